"""Correlations as tables and as a figure."""

import math
from collections.abc import Iterator

from matplotlib.figure import Figure

from robo_cli.reporting.figures.intervals import draw_intervals, figure_of_rows
from robo_cli.reporting.figures.printing import print_figures
from robo_cli.reporting.scores import SIGNIFICANT, signature_notes
from robo_cli.reporting.tables import Cell, Table, with_interval
from robo_cli.results.correlation import Correlation, Correlations
from robo_cli.results.run import Quantity
from robo_cli.statistics.agreement import COEFFICIENTS
from robo_cli.text.safety import visible

_LEVELS = {"summary": "per input", "system": "per system", "pooled": "pooled"}


def _by_level(found: Correlations) -> dict[str, dict[Quantity, list[Correlation]]]:
    levels: dict[str, dict[Quantity, list[Correlation]]] = {}
    for row in found.rows:
        levels.setdefault(row.level, {}).setdefault(row.quantity, []).append(row)
    return levels


def _subject(found: Correlations) -> str:
    run = found.run
    systems = "1 system" if len(run.systems) == 1 else f"{len(run.systems):,} systems"
    return f"{run.title(found.against)} on {run.caption}, {systems}"


def correlation_tables(found: Correlations, style: str) -> list[Table]:
    def cell(row: Correlation) -> Cell:
        if math.isnan(row.estimate.value):
            return Cell("undefined")
        text = with_interval(row.estimate, digits=3 if style == "text" else 2)
        text += " best" if row.best and style == "text" else ""
        return Cell(text, row.best, row.p_holm < SIGNIFICANT)

    tables = [
        Table(
            f"Correlation with {_subject(found)}: {_LEVELS[level]}",
            ["metric", *(name.title() for name in COEFFICIENTS)],
            [[found.run.title(quantity), *map(cell, row)] for quantity, row in rows.items()],
            labels=1,
        )
        for level, rows in _by_level(found).items()
    ]
    mark = "*" if style == "text" else "†"
    note = (
        f"95% intervals resample systems and inputs. {mark} is below the best of its column "
        f"(paired bootstrap, p under {SIGNIFICANT} after Holm's correction)."
    )
    return [*tables[:-1], tables[-1]._replace(notes=[note, *signature_notes(found.run.systems)])]


def correlation_figure(found: Correlations, style: str) -> bytes:
    """Spearman's coefficient at each level."""
    levels = _by_level(found)
    names = list(map(found.run.title, levels["pooled"]))

    def figures() -> Iterator[tuple[str, Figure]]:
        figure, panels = figure_of_rows(names, len(levels))
        for panel, (level, rows) in zip(panels, levels.items(), strict=True):
            spearman = [row[COEFFICIENTS.index("spearman")] for row in rows.values()]
            panel.axvline(0, color="0.6", linewidth=0.8)
            draw_intervals(panel, [row.estimate for row in spearman])
            panel.set(title=_LEVELS[level], xlabel="Spearman, with 95% intervals")
        figure.suptitle(visible(f"Correlation with {_subject(found)}"), size=10)
        yield "correlations", figure

    [(_, content)] = print_figures(figures(), style, found.run.signature, [_subject(found), *names])
    return content
