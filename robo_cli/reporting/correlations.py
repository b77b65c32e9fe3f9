"""Correlations as a table of metrics by criteria, and as a figure."""

from collections.abc import Sequence

from robo_cli.reporting.notes import closing_notes
from robo_cli.reporting.tables import NO_SCORE, Cell, Table, with_interval
from robo_cli.results.correlation import Correlation, Correlations
from robo_cli.statistics.resampling import SIGNIFICANT

_LEVELS = {"summary": "per input", "system": "per system", "pooled": "pooled"}
_COEFFICIENTS = {"pearson": "Pearson's r", "spearman": "Spearman's rho", "kendall": "Kendall's tau"}


def _columns(found: Correlations, coefficient: str) -> dict[tuple[str, str], list[Correlation]]:
    """By the titles of a criterion and of a level, a correlation for each metric."""
    rows = [row for row in found.rows if row.coefficient == coefficient]
    return {
        (found.run.title(criterion), _LEVELS[level]): [
            row for row in rows if (row.against, row.level) == (criterion, level)
        ]
        for criterion in found.criteria
        for level in found.levels
    }


def _title(found: Correlations, coefficient: str) -> str:
    run = found.run
    systems = "1 system" if len(run.systems) == 1 else f"{len(run.systems):,} systems"
    level = f" {_LEVELS[found.levels[0]]}," if len(found.levels) == 1 else ""
    return f"{_COEFFICIENTS[coefficient]},{level} on {run.caption}, {systems}"


def _metric_titles(found: Correlations) -> Sequence[str]:
    return [found.run.title(quantity) for quantity in dict.fromkeys(r.quantity for r in found.rows)]


def correlation_table(found: Correlations, coefficient: str, style: str) -> Table:
    run, columns = found.run, _columns(found, coefficient)
    is_text = style == "text"
    summaries = len(run.systems) * len(run.clusters)
    has_gaps = any(row.pairs < summaries for row in found.rows)
    # Many criteria leave no room for intervals, which the figure and CSV still have.
    has_intervals = len(columns) <= 3 if is_text else len(found.criteria) == 1

    def cell(row: Correlation) -> Cell:
        text = with_interval(row.estimate, digits=3 if is_text else 2)
        if not has_intervals and text != NO_SCORE:
            text = f"{row.estimate.value:z.3f}"
        text += f" (n={row.pairs})" if has_gaps else ""
        text += " best" if row.best and is_text else ""
        return Cell(text, row.best, row.p_holm < SIGNIFICANT)

    rows = zip(_metric_titles(found), *(map(cell, c) for c in columns.values()), strict=True)
    note = ""
    if any(row.p_holm < SIGNIFICANT for rows in columns.values() for row in rows):
        note = (
            f"{'*' if is_text else '†'} is below the best of its column (paired bootstrap of "
            f"systems and inputs, p under {SIGNIFICANT} after Holm's correction)."
        )
    note += " Intervals are 95%." if has_intervals else ""
    if has_gaps:
        note += " n counts the summaries that have both scores."
        note += " Two metrics are set against each other only on those that both have."
    criteria, levels = zip(*columns, strict=True)
    headings, groups = (criteria, ()) if len(found.levels) == 1 else (levels, ("", *criteria))
    header = ["metric" if is_text else "Metric", *headings]
    notes = [note.strip()] if note else []
    notes += closing_notes([run], run.metrics)
    return Table(_title(found, coefficient), header, list(rows), notes, labels=1, groups=groups)


def correlation_figure(found: Correlations, coefficient: str, style: str) -> bytes:
    from robo_cli.reporting.figures import interval_figures
    from robo_cli.reporting.printing import figure_files

    panels = {
        f"{criterion}, {level}" if len(found.levels) > 1 else criterion: [r.estimate for r in rows]
        for (criterion, level), rows in _columns(found, coefficient).items()
    }
    title = _title(found, coefficient)
    figures = interval_figures(_metric_titles(found), panels, "Correlation", title, zero=True)
    unnamed = (("", figure) for figure in figures)
    [(_, content), *_] = figure_files(unnamed, style, [found.run], list(found.run.metrics))
    return content
