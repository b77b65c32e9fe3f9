"""The lines under a table, which say how to read it and what to quote."""

from collections.abc import Collection, Sequence

from robo_cli.reporting.published import paper_notes
from robo_cli.results.comparison import Comparison
from robo_cli.results.run import Run, SystemScores, score_notes
from robo_cli.statistics.resampling import SIGNIFICANT


def comparison_notes(comparison: Comparison, metrics: Collection[str], mark: str) -> list[str]:
    baseline, notes = comparison.baseline, []
    if comparison.is_tested:
        notes.append(
            f"{mark} differs from {baseline} (paired permutation test, p under {SIGNIFICANT} "
            "after Holm's correction)."
        )
    if comparison.has_parts:
        sizes = (f"{len(run.clusters):,} in {name}" for name, run in comparison.parts.items())
        notes.append(f"Clusters: {'; '.join(sizes)}.")
    return notes + closing_notes(comparison.runs, metrics)


def closing_notes(runs: Sequence[Run], metrics: Collection[str]) -> list[str]:
    """Any cut of the summaries, the missing scores, the signatures, and what the paper found."""
    notes = score_notes(runs, metrics)
    oracles = [(run, system) for run in runs for system in run.systems if system.ceiling]
    notes += dict.fromkeys(_oracle_note(*oracle) for oracle in oracles)
    for run in runs:
        limits = {system.scoring[m].get("limit", "no") for system in run.systems for m in metrics}
        if cuts := " or ".join(sorted(limits - {"no"}, key=int)):
            note = f"Length is of the whole summary. ROUGE read it cut to {cuts} words."
            if len(runs) > 1:
                note = f"On {run.corpus.name}, ROUGE read each summary cut to {cuts} words."
            notes.insert(0, note)
    for run in runs:
        names: dict[str, list[str]] = {}
        for system in (system for system in run.systems if system.signature):
            names.setdefault(system.signature, []).append(system.name)
        for signature, sharing in names.items():
            whose = f" of {', '.join(sharing)}" if len(names) > 1 else ""
            notes.append(f"Signature{whose}: {signature}")
    for run in runs:
        corpus = f"{run.corpus.name}: " if len(runs) > 1 else ""
        notes += [corpus + note for note in paper_notes(run)]
    return notes


def _oracle_note(run: Run, system: SystemScores) -> str:
    if system.maximizes and system.maximizes.metric in run.metrics:
        return f"oracle is the best extract in {run.title(system.maximizes)}, and in that alone."
    return "oracle reads the references, but another extract may score more here."
