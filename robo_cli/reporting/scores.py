"""Tables of the systems' means: by metric, or by corpus or slice."""

import math
from collections.abc import Sequence
from dataclasses import replace

from robo_cli.errors import RoboError, look_up
from robo_cli.reporting.correlations import correlation_table
from robo_cli.reporting.differences import contrast_table, number_style
from robo_cli.reporting.notes import closing_notes, comparison_notes
from robo_cli.reporting.published import paper_notes
from robo_cli.reporting.tables import NO_SCORE, TABLE_FORMATS, Cell, Table, with_interval
from robo_cli.results.comparison import Comparison, compare_runs
from robo_cli.results.corpora import by_corpus
from robo_cli.results.correlation import Correlations
from robo_cli.results.loading import find_runs
from robo_cli.results.merging import why_incomparable
from robo_cli.results.run import Quantity, Run, SystemScores
from robo_cli.statistics.resampling import row_means

_Cells = list[str | Cell]


def table(
    scores: Run | Sequence[Run] | Comparison | Correlations,
    format: str = "text",
    *,
    statistic: str | None = None,
) -> str:
    """The table that the commands print.

    As Markdown or LaTeX it is in points out of 100, with the best in bold, a mark on significant
    differences from the baseline, and the signature in a note.

    Args:
        scores: A run or a list of runs, whose first system is the baseline, or what `compare`
            or `correlate` returned. Several corpora or slices each get a group of columns.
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
    look_up("format", format, dict.fromkeys(TABLE_FORMATS))
    if isinstance(scores, Correlations):
        return correlation_table(scores, "spearman", format).render(format)
    if isinstance(scores, Run):
        scores = compare_runs([scores], statistic)
    elif isinstance(scores, list | tuple) and all(isinstance(run, Run) for run in scores):
        scores = compare_runs(by_corpus(find_runs(scores)), statistic)
    elif not isinstance(scores, Comparison):
        raise TypeError(
            f"table takes a Run or a Comparison, or Correlations, not {type(scores).__name__}"
        )
    elif statistic and scores.run.quantities((), statistic) != scores.quantities:
        raise RoboError(f"the comparison is not of {statistic}; give the statistic to compare")
    tables = comparison_tables(scores, [], points=format != "text")
    return "\n\n".join(found.render(format) for found in tables)


def comparison_tables(
    comparison: Comparison, detailed: Sequence[str], *, points: bool
) -> list[Table]:
    """One table of the means, and then a table of differences for each `detailed` metric.

    With `points`, means are as a paper gives them: out of 100, and with no intervals.
    """
    metrics = [quantity.metric for quantity in comparison.quantities]
    tables = [(_by_parts if comparison.has_parts else _by_metrics)(comparison, points)]
    for metric in (m for m in metrics if m in detailed and comparison.is_tested):
        if contrasts := [c for c in comparison.contrasts if c.quantity.metric == metric]:
            tables.append(contrast_table(comparison, contrasts, points))
    if not points:  # A paper's tables stand alone, and have their own notes.
        tables[-1] = tables[-1]._replace(notes=comparison_notes(comparison, metrics, "*"))
    return tables


def best_table(run: Run, count: int, statistic: str | None, *, points: bool) -> Table:
    """The best few of a large grid, ranked on its main metric."""
    quantity = run.ranked_quantity(statistic)
    systems = [run.systems[number] for number in run.ranking(quantity)[:count]]
    best = replace(run, systems=systems, summaries={})
    untested = Comparison([best], None, {"": best}, "", run.quantities((), statistic), [])
    [found] = comparison_tables(untested, [], points=points)
    choice = f"The best {count} of {len(run.systems):,} systems, by {run.title(quantity)}"
    title = f"{found.title}. {choice}" if count < len(run.systems) else found.title
    return found._replace(title=title, notes=[*found.notes, *paper_notes(run)])


def _by_metrics(comparison: Comparison, points: bool) -> Table:
    [(part, run)], quantities = comparison.parts.items(), comparison.quantities
    columns = [_column(comparison, part, q, points, intervals=not points) for q in quantities]
    rows: list[_Cells] = [
        [
            system.label(quantities),
            *_length(run, system),
            *(column[system.name] for column in columns),
        ]
        for system in run.systems
    ]
    labels = ["system", *_length_heading(run)]
    if run.groups:
        labels.insert(1, "runs")
        for row, system in zip(rows, run.systems, strict=True):
            row.insert(1, str(len(system.runs) or 1))
    if not points:
        return Table(_title(run), [*labels, *map(run.title, quantities)], rows, labels=len(labels))
    title, headings = _paper_headings(run, quantities, f"on {run.caption}", len(quantities))
    title += ". Length is in words" if _length_heading(run) else ""
    notes = comparison_notes(comparison, [quantity.metric for quantity in quantities], "†")
    return Table(title, [*map(str.title, labels), *headings], rows, notes, len(labels))


def _by_parts(comparison: Comparison, points: bool) -> Table:
    """A group of columns for each corpus or slice, with a column for each metric."""
    run, parts, quantities = comparison.run, comparison.parts, comparison.quantities
    intervals = not (points or comparison.contrasts)
    columns = [_column(comparison, p, q, points, intervals) for p in parts for q in quantities]
    labels = {
        system.name: system.label(quantities) for run in comparison.runs for system in run.systems
    }
    rows: list[_Cells] = [
        [label, *(column.get(name, NO_SCORE) for column in columns)]
        for name, label in labels.items()
    ]
    corpus = f"on {run.caption}, " if len(comparison.runs) == 1 else ""
    where, corner = f"{corpus}by {comparison.by or 'corpus'}", "System" if points else "system"
    notes = comparison_notes(comparison, [q.metric for q in quantities], "†") if points else []
    if len(quantities) == 1:
        title = f"Mean {run.title(quantities[0])} {where}"
        is_in_points = points and run.metrics[quantities[0].metric].fraction
        title += ", in points out of 100" if is_in_points else ""
        return Table(title, [corner, *parts], rows, notes, labels=1)
    title, headings = f"Mean scores {where}", list(map(run.title, quantities))
    if points:
        title, headings = _paper_headings(run, quantities, where, len(columns))
    groups = ["", *(part for part in parts for _ in quantities)]
    return Table(title, [corner, *headings * len(parts)], rows, notes, labels=1, groups=groups)


def _column(
    comparison: Comparison, part: str, quantity: Quantity, points: bool, intervals: bool
) -> dict[str, Cell]:
    """Each system's mean, with the best and the significant differences marked."""
    run, contrasts = comparison.parts[part], comparison.against_baseline(quantity)
    # Means that are printed alike are all the best.
    rounded = _means(run, quantity, points, intervals=False)
    best = rounded[run.ranking(quantity)[0]]
    has_best = best != NO_SCORE and _has_best(run, quantity.metric)
    texts, cells = _means(run, quantity, points, intervals), {}
    for system, mean, text in zip(run.systems, rounded, texts, strict=True):
        contrast = contrasts.get((part, system.name))
        is_best = has_best and mean == best and not system.ceiling
        text = _with_deviation(text, run, system, quantity, points)
        cells[system.name] = Cell(text, is_best, bool(contrast and contrast.is_significant))
    return cells


def statistics_table(run: Run) -> Table:
    """Every statistic of a lone system, with a row for each metric."""
    [system] = run.systems
    statistics = list(dict.fromkeys(s for scale in run.metrics.values() for s in scale.statistics))
    rows = []
    for metric, scale in run.metrics.items():
        means = {s: _means(run, Quantity(metric, s), False, True)[0] for s in scale.statistics}
        cells = (means.get(statistic, "") for statistic in statistics)
        label = system.label([Quantity(metric, statistic) for statistic in scale.statistics])
        rows.append([label, *_length(run, system), metric, *cells])
    header = ["system", *_length_heading(run), "metric", *statistics]
    return Table(_title(run), header, rows, closing_notes([run], run.metrics))


def _length_heading(run: Run) -> list[str]:
    """Length has a column of its own, unless it is one of the metrics."""
    return [] if "words" in run.metrics else ["length"]


def _length(run: Run, system: SystemScores) -> list[str]:
    return [f"{system.lengths.mean():.1f}"] if _length_heading(run) else []


def _means(run: Run, quantity: Quantity, points: bool, intervals: bool) -> list[str]:
    factor, digits = number_style(run, quantity, points)
    if intervals and len(run.clusters) > 1:
        return [with_interval(mean, digits=digits) for mean in run.means(*quantity).values()]
    means = row_means(run.values(quantity))
    return [NO_SCORE if math.isnan(mean) else f"{factor * mean:z.{digits}f}" for mean in means]


def _with_deviation(
    text: str, run: Run, system: SystemScores, quantity: Quantity, points: bool
) -> str:
    """A group's mean is followed by the standard deviation between its runs."""
    if not system.runs or text == NO_SCORE:
        return text
    factor, digits = number_style(run, quantity, points)
    mean, space, interval = text.partition(" ")
    return f"{mean} ± {factor * run.deviation(system, quantity):.{digits}f}{space}{interval}"


def _has_best(run: Run, metric: str) -> bool:
    rivals = [system for system in run.systems if not system.ceiling]
    ranked = run.metrics[metric].better != "neither"
    return ranked and len(rivals) > 1 and not why_incomparable(rivals, metric)


def _title(run: Run) -> str:
    return f"{run.caption}: means with 95% intervals" if len(run.clusters) > 1 else run.caption


def _paper_headings(
    run: Run, quantities: Sequence[Quantity], where: str, columns: int
) -> tuple[str, list[str]]:
    """The title of a paper's table, which names the statistic, and a heading for each metric."""
    scales = [run.metrics[quantity.metric] for quantity in quantities]
    chosen = [q.statistic for q in quantities if len(run.metrics[q.metric].statistics) > 1]
    statistic = chosen[0].replace("f1", "F1") if chosen else ""
    is_mixed = len(chosen) < len(quantities)
    title = f"Mean {'scores' if is_mixed else statistic} {where}"
    if any(scale.fraction for scale in scales):
        title += ", in points out of 100"
        if others := [scale.title for scale in scales if not scale.fraction]:
            title += f" except for {', '.join(others)}"
    if chosen and is_mixed:
        title += f". A metric that has recall and precision is shown as {statistic}"
    headings = [scale.title for scale in scales]
    if columns > 3 and any("ROUGE-" in heading for heading in headings):
        headings = [heading.replace("ROUGE-", "R-") for heading in headings]
        title += ". R stands for ROUGE"
    return title, headings
