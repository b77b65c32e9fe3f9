"""Runs and comparisons as tables for people."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from robo_cli.errors import RoboError, look_up
from robo_cli.reporting.published import paper_notes
from robo_cli.reporting.tables import NO_SCORE, STYLES, Cell, Table, with_interval
from robo_cli.results.comparison import Comparison, Contrast, compared
from robo_cli.results.loading import find_runs
from robo_cli.results.run import Quantity, Run, SystemScores, gap_notes
from robo_cli.results.together import by_corpus, obstacle
from robo_cli.statistics.resampling import SIGNIFICANT, Estimate, mean_intervals, row_means

Row = list[str | Cell]


def table(
    scores: Run | Sequence[Run] | Comparison, format: str = "text", *, statistic: str | None = None
) -> str:
    """The table that the commands print.

    As Markdown or LaTeX it is in points out of 100, with the best in bold, a mark on significant
    differences from the baseline, and the signature in a note.

    Args:
        scores: A run or a list of runs, whose first system is the baseline, or what `compare`
            returned. Several corpora or slices give a table of systems by those for each metric.
        format: text, markdown or latex.
        statistic: For a run's ROUGE, recall, precision or f1. By default it is recall if the
            systems share a word budget or `limit_words`, and else f1.

    Returns:
        The table's text.

    Example:
        >>> run = robo_cli.score({"a": ["x", "y"], "b": ["x y", "y z"]}, ["x y", "y z"])
        >>> print(robo_cli.table(run, "markdown").split("\\n\\n")[1])
        | System | Length | ROUGE-1 | ROUGE-2 |
        |---|---|---|---|
        | a | 1.0 | 66.67 | 0.00 |
        | b | 2.0 | **100.00** | **100.00** |
    """
    look_up("format", format, dict.fromkeys(STYLES))
    if isinstance(scores, Run):
        scores = compared([scores], statistic)
    elif isinstance(scores, list | tuple) and all(isinstance(run, Run) for run in scores):
        scores = compared(by_corpus(find_runs(scores)), statistic)
    elif not isinstance(scores, Comparison):
        raise TypeError(f"table takes a Run or a Comparison, not {type(scores).__name__}")
    elif statistic and scores.run.quantities((), statistic) != scores.quantities:
        raise RoboError(f"the comparison is not of {statistic}; give the statistic to compare")
    tables = comparison_tables(scores, list(scores.run.metrics), [], points=format != "text")
    return "\n\n".join(found.render(format) for found in tables)


def comparison_tables(
    comparison: Comparison, shown: Sequence[str], detailed: Sequence[str], *, points: bool
) -> list[Table]:
    """The means, and then the differences on the `detailed` metrics.

    One table of means has every metric, but several corpora or slices take a table for each metric
    that is `shown`. With `points`, means are as a paper gives them: out of 100, with no intervals.
    """
    quantities = comparison.quantities
    if comparison.has_parts:
        means = [([q], _by_parts(comparison, q, points)) for q in quantities if q.metric in shown]
    else:
        means = [(quantities, _by_metrics(comparison, points))]
    differences = [
        _contrast_table(comparison, contrasts, points)
        for q in quantities
        if q.metric in detailed and _is_tested(comparison)
        if (contrasts := [c for c in comparison.contrasts if c.quantity == q])
    ]
    if points:  # In a paper each table stands alone.
        return [t._replace(notes=_notes(comparison, some, "†")) for some, t in means] + differences
    *tables, last = [table for _, table in means] + differences
    every = [quantity for some, _ in means for quantity in some]
    return [*tables, last._replace(notes=_notes(comparison, every, "*"))]


def best_table(run: Run, most: int, statistic: str | None, *, points: bool) -> Table:
    """The best few of a large grid, ranked on its main metric."""
    quantity = run.ranked_quantity(statistic)
    systems = [run.systems[number] for number in run.ranking(quantity)[:most]]
    best = replace(run, systems=systems, summaries={})
    untested = Comparison([best], None, {"": best}, "", run.quantities((), statistic), [])
    [found] = comparison_tables(untested, [], [], points=points)
    choice = f"The best {most} of {len(run.systems):,} systems, by {run.title(quantity)}"
    title = f"{found.title}. {choice}" if most < len(run.systems) else found.title
    return found._replace(title=title, notes=[*found.notes, *paper_notes(run)])


def _by_metrics(comparison: Comparison, points: bool) -> Table:
    [(part, run)], quantities = comparison.parts.items(), comparison.quantities
    columns = [_column(comparison, part, q, points, intervals=not points) for q in quantities]
    rows: list[Row] = [
        [system.label, *_length(run, system), *(column[system.name] for column in columns)]
        for system in run.systems
    ]
    labels = ["system", *_length_heading(run)]
    title, header = _title(run), [*labels, *map(run.title, quantities)]
    if points:
        titles = [run.metrics[quantity.metric].title for quantity in quantities]
        short = [text.replace("ROUGE-", "R-") for text in titles] if len(titles) > 3 else titles
        title = _paper_title(run, quantities) + (". R stands for ROUGE" if short != titles else "")
        header = [*map(str.title, labels), *short]
    return Table(title, header, rows, labels=len(labels))


def _by_parts(comparison: Comparison, quantity: Quantity, points: bool) -> Table:
    run, parts, baseline = comparison.run, comparison.parts, comparison.baseline
    intervals = not (points or comparison.contrasts)
    columns = [_column(comparison, part, quantity, points, intervals) for part in parts]
    labels = {system.name: system.label for run in comparison.runs for system in run.systems}
    rows: list[Row] = [
        [label, *(column.get(name, NO_SCORE) for column in columns)]
        for name, label in labels.items()
    ]
    header = ["System" if points else "system", *parts]
    if standings := comparison.standings():
        header += ["Gain", "Wins"] if points else ["gain", "wins"]
        for name, row in zip(labels, rows, strict=True):
            if found := standings.get((name, baseline, quantity)):
                gain = found["mean_relative_gain"]
                row.append(NO_SCORE if math.isnan(gain) else f"{gain:+.1%}")
                row.append(f"{found['corpora_won']}/{found['corpora']}")
            else:
                row += ["baseline" if name == baseline else NO_SCORE, ""]
    scale = run.metrics[quantity.metric]
    corpus = f" on {run.caption}" if len(comparison.runs) == 1 else ""
    title = f"Mean {run.title(quantity)}{corpus}, by {comparison.by or 'corpus'}"
    title += ", in points out of 100" if points and scale.fraction else ""
    title += ". Lower is better" if scale.better == "lower" else ""
    return Table(title, header, rows, labels=1)


def _column(
    comparison: Comparison, part: str, quantity: Quantity, points: bool, intervals: bool
) -> dict[str, Cell]:
    """Each system's mean, with the best and the significant differences marked."""
    run, contrasts = comparison.parts[part], comparison.against_baseline(quantity)
    texts = _means(run, quantity, points, intervals=False)
    best = texts[run.ranking(quantity)[0]] if _has_best(run, quantity.metric) else None
    shown, cells = _means(run, quantity, points, intervals), {}
    for system, text, full in zip(run.systems, texts, shown, strict=True):
        contrast = contrasts.get((part, system.name))
        is_best = text == best != NO_SCORE and not system.ceiling
        cells[system.name] = Cell(full, is_best, bool(contrast and contrast.is_significant))
    return cells


def statistics_table(run: Run) -> Table:
    """Every statistic of a lone system, with a row for each metric."""
    [system] = run.systems
    statistics = list(dict.fromkeys(s for scale in run.metrics.values() for s in scale.statistics))
    rows = []
    for metric, scale in run.metrics.items():
        means = {s: _means(run, Quantity(metric, s), False, True)[0] for s in scale.statistics}
        cells = (means.get(statistic, "") for statistic in statistics)
        rows.append([system.label, *_length(run, system), metric, *cells])
    header = ["system", *_length_heading(run), "metric", *statistics]
    return Table(_title(run), header, rows, closing_notes([run], run.metrics))


def _contrast_table(comparison: Comparison, contrasts: list[Contrast], points: bool) -> Table:
    quantity, parts = contrasts[0].quantity, comparison.parts
    factor, digits = _scale(comparison.run, quantity, points)
    systems = comparison.systems()
    title = f"Differences in {comparison.run.title(quantity)}"
    columns: dict[str, Sequence[str | Cell]] = {}
    if comparison.has_parts:
        columns["slice" if comparison.by else "corpus"] = [c.part for c in contrasts]
    columns["system"] = [systems[c.part, c.system].label for c in contrasts]
    if any(c.against != comparison.baseline for c in contrasts):
        columns["against"] = [c.against for c in contrasts]
    else:
        title += f", against {comparison.baseline}"
    labels = len(columns)
    if quantity.metric != "words":
        lengths = {key: f"{system.lengths.mean():.1f}" for key, system in systems.items()}
        columns["length"] = [
            f"{lengths[c.part, c.system]} vs {lengths[c.part, c.against]}" for c in contrasts
        ]
    if any(c.pairs < len(parts[c.part].clusters) for c in contrasts):
        columns["pairs"] = [f"{c.pairs} of {len(parts[c.part].clusters)}" for c in contrasts]
    differences = (Estimate(*(factor * number for number in c.difference)) for c in contrasts)
    columns |= {
        "difference": [with_interval(found, sign="+", digits=digits) for found in differences],
        "p": [p_text(c.p) for c in contrasts],
        "p (Holm)": [Cell(p_text(c.p_holm), significant=c.is_significant) for c in contrasts],
        "win/tie/loss": [f"{c.wins}/{c.ties}/{c.losses}" for c in contrasts],
    }
    if len(parts) > 1:  # This makes room for the parts' names.
        del columns["p"]
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)), labels=labels)


def loss_table(loss: Mapping[str, Any], title: str) -> Table:
    """One of `worst_losses`. Its texts are notes, which every style sets as paragraphs."""
    place = ", ".join(filter(None, [loss["corpus"], loss["slice"]]))
    rows = [
        [loss["system"], f"{loss['score']:.4f}"],
        [loss["against"], f"{loss['against_score']:.4f}"],
    ]
    texts = [(loss["system"], loss["summary"]), (loss["against"], loss["against_summary"])]
    texts += [("Reference", text) for text in loss["references"]]
    texts += [(f"Reason for {loss['system']}", loss["reason"])] if loss["reason"] else []
    notes = [f"{label}: {' '.join(text.split())}" for label, text in texts]
    return Table(f"Cluster {loss['cluster']} of {place}", ["system", title], rows, notes)


def p_text(value: float) -> str:
    if math.isnan(value):
        return NO_SCORE
    return f"{value:.4f}" if value >= 0.00005 else f"{value:.0e}"


def closing_notes(runs: Sequence[Run], metrics: Collection[str]) -> list[str]:
    """Any cut of the summaries, the missing scores, the signatures, and what the paper found."""
    notes = gap_notes(runs, metrics)
    limits = {s.scoring[m].get("limit", "no") for run in runs for s in run.systems for m in metrics}
    if cuts := " or ".join(sorted(limits - {"no"}, key=int)):
        notes.insert(0, f"Length is of the whole summary. ROUGE read it cut to {cuts} words.")
    for run in runs:
        names: dict[str, list[str]] = {}
        for system in run.systems:
            names.setdefault(system.signature, []).append(system.name)
        for signature, sharing in names.items():
            whose = f" of {', '.join(sharing)}" if len(names) > 1 else ""
            notes.append(f"Signature{whose}: {signature}")
    return notes + [note for run in runs for note in paper_notes(run)]


def _is_tested(comparison: Comparison) -> bool:
    return bool(comparison.contrasts) and any(len(run.clusters) > 1 for run in comparison.runs)


def _notes(comparison: Comparison, quantities: Sequence[Quantity], mark: str) -> list[str]:
    baseline, notes = comparison.baseline, []
    if _is_tested(comparison):
        notes.append(
            f"{mark} differs from {baseline} (paired permutation test, p under {SIGNIFICANT} "
            "after Holm's correction)."
        )
    if comparison.standings():
        notes.append(
            f"Gain is the mean of the relative gains on {baseline}. "
            "Wins counts the corpora where a system is ahead of it."
        )
    if comparison.has_parts:
        sizes = (f"{len(run.clusters):,} in {name}" for name, run in comparison.parts.items())
        notes.append(f"Clusters: {'; '.join(sizes)}.")
    return notes + closing_notes(comparison.runs, [quantity.metric for quantity in quantities])


def _length_heading(run: Run) -> list[str]:
    """Length has a column of its own, unless it is one of the metrics."""
    return [] if "words" in run.metrics else ["length"]


def _length(run: Run, system: SystemScores) -> list[str]:
    return [f"{system.lengths.mean():.1f}"] if _length_heading(run) else []


def _scale(run: Run, quantity: Quantity, points: bool) -> tuple[int, int]:
    """What a score is multiplied by, and its decimals."""
    if run.metrics[quantity.metric].fraction:
        return (100, 2) if points else (1, 4)
    # Two decimals would not tell small scores apart.
    is_small = not np.any(abs(row_means(run.values(quantity))) >= (1 if points else 10))
    return 1, 4 if is_small else 2


def _means(run: Run, quantity: Quantity, points: bool, intervals: bool) -> list[str]:
    factor, digits = _scale(run, quantity, points)
    values = run.values(quantity)
    if intervals and len(run.clusters) > 1:
        return [with_interval(mean, digits=digits) for mean in mean_intervals(values)]
    return [NO_SCORE if math.isnan(m) else f"{factor * m:.{digits}f}" for m in row_means(values)]


def _has_best(run: Run, metric: str) -> bool:
    rivals = [system for system in run.systems if not system.ceiling]
    ranked = run.metrics[metric].better != "neither"
    return ranked and len(rivals) > 1 and not obstacle(rivals, metric)


def _title(run: Run) -> str:
    return f"{run.caption}: means with 95% intervals" if len(run.clusters) > 1 else run.caption


def _paper_title(run: Run, quantities: Sequence[Quantity]) -> str:
    scales = [run.metrics[quantity.metric] for quantity in quantities]
    chosen = [q.statistic for q in quantities if len(run.metrics[q.metric].statistics) > 1]
    statistic = chosen[0].replace("f1", "F1") if chosen else ""
    is_mixed = len(chosen) < len(quantities)
    subject = f"Mean {'scores' if is_mixed else statistic} on {run.caption}"
    if any(scale.fraction for scale in scales):
        subject += ", in points out of 100"
        if others := [scale.title for scale in scales if not scale.fraction]:
            subject += f" except for {', '.join(others)}"
    parts = [subject, "Length is in words"] if _length_heading(run) else [subject]
    if chosen and is_mixed:
        parts.append(f"A metric that has recall and precision is shown as {statistic}")
    if lower := [scale.title for scale in scales if scale.better == "lower"]:
        parts.append(f"Lower is better for {', '.join(lower)}")
    return ". ".join(parts)
