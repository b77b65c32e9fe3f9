"""The lines under a table, which say how to read it and what to quote."""

from collections.abc import Collection, Sequence
from itertools import chain, product

from robo_cli.errors import listing
from robo_cli.reporting.published import paper_notes
from robo_cli.results.comparison import Comparison
from robo_cli.results.run import Run, SystemScores, score_notes
from robo_cli.statistics.resampling import SIGNIFICANT

# These parts of a signature follow from a corpus's texts, and are no settings.
_OF_THE_TEXTS = ("references", "sources", "language")


def comparison_notes(comparison: Comparison, metrics: Collection[str], mark: str) -> list[str]:
    baseline, notes = comparison.baseline, []
    groups = [system for run in comparison.runs for system in run.groups]
    singles = [system for run in comparison.runs for system in run.systems if not system.runs]
    if comparison.is_tested and any(contrast.is_significant for contrast in comparison.contrasts):
        tests = ["t-test over runs and clusters"] if groups else []
        tests += ["paired permutation test"] if len(singles) > 1 or not groups else []
        notes.append(
            f"{mark} differs from {baseline} ({' or '.join(tests)}, p under {SIGNIFICANT} "
            "after Holm's correction)."
        )
    if groups:
        notes.append("± is the standard deviation between runs.")
    if groups and singles:
        names = listing(dict.fromkeys(system.name for system in singles))
        notes.append(f"A test of {names} is about its one run, and not about its method.")
    if comparison.has_parts:
        sizes = (f"{len(run.clusters):,} in {name}" for name, run in comparison.parts.items())
        notes.append(f"Clusters: {'; '.join(sizes)}.")
    return notes + closing_notes(comparison.runs, metrics)


def closing_notes(runs: Sequence[Run], metrics: Collection[str]) -> list[str]:
    """Any cut of the summaries, the missing scores, the signatures, and what the paper found."""
    notes = score_notes(runs, metrics)
    notes += _unlike_settings(runs, metrics)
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


def _unlike_settings(runs: Sequence[Run], metrics: Collection[str]) -> list[str]:
    """A note if the corpora of one table were scored with different settings."""
    settings: dict[str, dict[str, str]] = {run.corpus.name: {} for run in runs}
    for run, metric in product(runs, metrics):
        settings[run.corpus.name] |= run.systems[0].scoring[metric]
    differing = []
    for name in dict.fromkeys(chain(*settings.values())):
        values = {corpus: own.get(name, "none") for corpus, own in settings.items()}
        is_setting = name not in _OF_THE_TEXTS and not name.endswith("-unversioned")
        if is_setting and len(set(values.values())) > 1:
            each = ", ".join(f"{value} on {corpus}" for corpus, value in values.items())
            differing.append(f"{name} is {each}")
    note = f"The corpora were scored with different settings: {'; '.join(differing)}."
    return [note] if differing else []


def _oracle_note(run: Run, system: SystemScores) -> str:
    if system.maximizes and system.maximizes.metric in run.metrics:
        return f"oracle is the best extract in {run.title(system.maximizes)}, and in that alone."
    return "oracle reads the references, but another extract may score more here."
