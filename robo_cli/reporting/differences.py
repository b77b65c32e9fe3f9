"""Tables of how systems differ: overall, and on the clusters where they lose most."""

import math
from collections.abc import Sequence

import numpy as np

from robo_cli.reporting.tables import NO_SCORE, Cell, Table, with_interval
from robo_cli.results.comparison import Comparison, Contrast
from robo_cli.results.losses import Loss
from robo_cli.results.run import Quantity, Run
from robo_cli.statistics.resampling import Estimate, row_means


def contrast_table(comparison: Comparison, contrasts: list[Contrast], points: bool) -> Table:
    quantity, parts = contrasts[0].quantity, comparison.parts
    factor, digits = number_style(comparison.run, quantity, points)
    systems = comparison.systems()
    title = f"Differences in {comparison.run.title(quantity)}"
    columns: dict[str, Sequence[str | Cell]] = {}
    if comparison.has_parts:
        columns["slice" if comparison.by else "corpus"] = [c.part for c in contrasts]
    columns["system"] = [systems[c.part, c.system].label([quantity]) for c in contrasts]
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
    has_direction = comparison.run.metrics[quantity.metric].better != "neither"
    outcomes = "win/tie/loss" if has_direction else "higher/equal/lower"
    columns |= {
        "difference": [with_interval(found, sign="+", digits=digits) for found in differences],
        "p": [p_text(c.p) for c in contrasts],
        "p (Holm)": [Cell(p_text(c.p_holm), significant=c.is_significant) for c in contrasts],
        outcomes: [f"{c.wins}/{c.ties}/{c.losses}" for c in contrasts],
    }
    if len(parts) > 1:  # This makes room for the parts' names.
        del columns["p"]
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)), labels=labels)


def loss_table(loss: Loss, run: Run) -> Table:
    """Its texts are notes, which every style sets as paragraphs."""
    place = ", ".join(filter(None, [loss.corpus, loss.slice]))
    header = ["system", run.title(Quantity(loss.metric, loss.statistic))]
    rows = [[loss.system, f"{loss.score:z.4f}"], [loss.against, f"{loss.against_score:z.4f}"]]
    texts = [(loss.system, loss.summary), (loss.against, loss.against_summary)]
    texts += [("Reference", text) for text in loss.references]
    texts += [(f"Reason for {loss.system}", loss.reason)] if loss.reason else []
    notes = [f"{label}: {' '.join(text.split())}" for label, text in texts]
    return Table(f"Cluster {loss.cluster} of {place}", header, rows, notes)


def p_text(value: float) -> str:
    if math.isnan(value):
        return NO_SCORE
    return f"{value:.4f}" if value >= 0.00005 else f"{value:.0e}"


def number_style(run: Run, quantity: Quantity, points: bool) -> tuple[int, int]:
    """What a score is multiplied by, and its decimals."""
    if run.metrics[quantity.metric].fraction:
        return (100, 2) if points else (1, 4)
    # Two decimals would not tell small scores apart.
    is_small = not np.any(abs(row_means(run.values(quantity))) >= (1 if points else 10))
    return 1, 4 if is_small else 2
