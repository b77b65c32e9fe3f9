"""Runs and comparisons as tables for people."""

from collections.abc import Sequence
from dataclasses import replace

from robo_cli.errors import RoboError, look_up
from robo_cli.reporting.tables import STYLES, Cell, Table, with_interval
from robo_cli.results.comparison import Comparison, comparable_metrics, compare
from robo_cli.results.run import Quantity, Run, SystemScores
from robo_cli.results.together import obstacle
from robo_cli.statistics.resampling import Estimate, mean_intervals

SIGNIFICANT = 0.05


def table(scores: Run | Comparison, format: str = "text", *, statistic: str | None = None) -> str:
    """The table that the commands print.

    As Markdown or LaTeX it is in points out of 100, with the best in bold, a mark on significant
    differences from the baseline, and the signature in a note.

    Args:
        scores: A run, whose first system is the baseline, or what `compare` returned.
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
    if isinstance(scores, Comparison):
        if statistic and scores.run.quantities((), statistic) != scores.quantities:
            raise RoboError(f"the comparison is not of {statistic}; give the statistic to compare")
        found = score_table(scores.run, scores.quantities, scores, points=format != "text")
    elif isinstance(scores, Run):
        comparison = comparison_within(scores, statistic)
        quantities = scores.quantities((), statistic)
        found = score_table(scores, quantities, comparison, points=format != "text")
    else:
        raise TypeError(f"table takes a Run or a Comparison, not {type(scores).__name__}")
    return found.render(format)


def comparison_within(
    run: Run, statistic: str | None = None, baseline: str | None = None
) -> Comparison | None:
    """A run's systems against its baseline, if they can be compared on any metric."""
    if not (metrics := comparable_metrics(run)):
        return None
    statistic = run.statistic_among(metrics, statistic)
    return compare(run, metric=metrics, statistic=statistic, baseline=baseline)


def best_table(run: Run, most: int, statistic: str | None, *, points: bool = False) -> Table:
    """The best few of a large grid, ranked on its main metric."""
    quantity = run.ranked_quantity(statistic)
    shown = replace(run, systems=[run.systems[number] for number in run.ranking(quantity)[:most]])
    found = score_table(shown, run.quantities((), statistic), points=points)
    choice = f"The best {most} of {len(run.systems):,} systems, by {run.title(quantity)}"
    return found._replace(title=f"{found.title}. {choice}")


def score_table(
    run: Run,
    quantities: Sequence[Quantity],
    comparison: Comparison | None = None,
    *,
    points: bool = False,
) -> Table:
    """Each system's mean length and mean scores: with intervals, or as a paper gives them."""
    marked = set()
    notes = []
    if comparison:
        against = (c for c in comparison.contrasts if c.against == comparison.baseline)
        marked = {(c.system, c.quantity) for c in against if c.p_holm < SIGNIFICANT}
        notes.append(
            f"{'†' if points else '*'} differs from {comparison.baseline} (paired permutation "
            f"test, p under {SIGNIFICANT} after Holm's correction)."
        )
    columns = [
        [
            cell._replace(significant=(system.name, quantity) in marked)
            for system, cell in zip(run.systems, _means(run, quantity, points), strict=True)
        ]
        for quantity in quantities
    ]
    rows = [
        [system.label, _length(system), *cells]
        for system, *cells in zip(run.systems, *columns, strict=True)
    ]
    if points:
        title = _paper_title(run, quantities)
        header = ["System", "Length", *_paper_headings(run, quantities)]
    else:
        title, header = _title(run), ["system", "length", *map(run.title, quantities)]
    return Table(title, header, rows, [*notes, *signature_notes(run.systems)], labels=2)


def statistics_table(run: Run) -> Table:
    """Every statistic of a lone system, with a row for each metric."""
    [system] = run.systems
    statistics = list(dict.fromkeys(s for scale in run.metrics.values() for s in scale.statistics))
    rows = []
    for metric, scale in run.metrics.items():
        means = {s: _means(run, Quantity(metric, s), False)[0].text for s in scale.statistics}
        rows.append(
            [system.label, _length(system), metric, *(means.get(s, "") for s in statistics)]
        )
    header = ["system", "length", "metric", *statistics]
    return Table(_title(run), header, rows, signature_notes(run.systems))


def contrast_table(comparison: Comparison, quantity: Quantity, *, points: bool = False) -> Table:
    run = comparison.run
    systems = {system.name: system for system in run.systems}
    factor, digits = _scale(run, quantity, points)
    rows: list[list[str | Cell]] = [
        [
            systems[c.system].label,
            c.against,
            f"{_length(systems[c.system])} vs {_length(systems[c.against])}",
            with_interval(Estimate(*(factor * x for x in c.difference)), sign="+", digits=digits),
            p_text(c.p),
            Cell(p_text(c.p_holm), significant=c.p_holm < SIGNIFICANT),
            f"{c.wins}/{c.ties}/{c.losses}",
        ]
        for c in comparison.contrasts
        if c.quantity == quantity
    ]
    header = ["system", "against", "length", "difference", "p", "p (Holm)", "win/tie/loss"]
    title = f"Differences in {run.title(quantity)}"
    if any(c.against != comparison.baseline for c in comparison.contrasts):
        return Table(title, header, rows, labels=2)
    header, rows = header[:1] + header[2:], [row[:1] + row[2:] for row in rows]
    return Table(f"{title}, against {comparison.baseline}", header, rows, labels=1)


def p_text(value: float) -> str:
    return f"{value:.4f}" if value >= 0.00005 else f"{value:.0e}"


def signature_notes(systems: Sequence[SystemScores]) -> list[str]:
    names: dict[str, list[str]] = {}
    for system in systems:
        names.setdefault(system.signature, []).append(system.name)
    if len(names) == 1:
        return [f"Signature: {systems[0].signature}"]
    return [f"Signature of {', '.join(sharing)}: {text}" for text, sharing in names.items()]


def _length(system: SystemScores) -> str:
    return f"{system.lengths.mean():.1f}"


def _scale(run: Run, quantity: Quantity, points: bool) -> tuple[int, int]:
    """What a score is multiplied by, and its decimals."""
    if run.metrics[quantity.metric].fraction:
        return (100, 2) if points else (1, 4)
    # Two decimals would not tell small scores apart.
    is_small = abs(run.values(quantity).mean(axis=1)).max() < (1 if points else 10)
    return 1, 4 if is_small else 2


def _means(run: Run, quantity: Quantity, points: bool) -> list[Cell]:
    values = run.values(quantity)
    factor, digits = _scale(run, quantity, points)
    texts = [f"{factor * mean:.{digits}f}" for mean in values.mean(axis=1)]
    best = texts[run.ranking(quantity)[0]] if _has_best(run, quantity.metric) else None
    bold = [text == best and not s.ceiling for text, s in zip(texts, run.systems, strict=True)]
    if not points and len(run.clusters) > 1:
        texts = [with_interval(mean, digits=digits) for mean in mean_intervals(values)]
    return list(map(Cell, texts, bold))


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
    parts = [subject, "Length is in words"]
    if chosen and is_mixed:
        parts.append(f"A metric that has recall and precision is shown as {statistic}")
    if lower := [scale.title for scale in scales if scale.better == "lower"]:
        parts.append(f"Lower is better for {', '.join(lower)}")
    if _abbreviated(run, quantities):
        parts.append("R stands for ROUGE")
    return ". ".join(parts)


def _paper_headings(run: Run, quantities: Sequence[Quantity]) -> list[str]:
    titles = [run.metrics[quantity.metric].title for quantity in quantities]
    if _abbreviated(run, quantities):
        return [title.replace("ROUGE-", "R-") for title in titles]
    return titles


def _abbreviated(run: Run, quantities: Sequence[Quantity]) -> bool:
    rouges = [q for q in quantities if run.metrics[q.metric].title.startswith("ROUGE-")]
    return len(quantities) > 3 and bool(rouges)
