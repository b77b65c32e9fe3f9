import math
from pathlib import Path
from typing import Any

import click

from robo_cli.commands.evaluate import results_format
from robo_cli.commands.options import COMPARING, PATH, WEIGHING, given, setting_options
from robo_cli.commands.terminal import print_records
from robo_cli.settings import PAIR_DEFAULTS

_COLUMNS = ("measure", "metric", "value", "low", "high", "threshold")


@click.command("evaluate-pairs")
@click.argument("file", type=PATH)
@click.option(
    "--columns",
    nargs=3,
    metavar="A B LABEL",
    help="Column names, or numbers from 1, if they cannot be told.",
)
@results_format
@setting_options(
    *COMPARING,
    *WEIGHING,
    "encoding",
    "language",
    repeated=["measure"],
    defaults=PAIR_DEFAULTS | {"measure": "all"},
)
def evaluate_pairs(file: Path, columns: tuple[str, ...] | None, style: str, **options: Any) -> None:
    """Judge measures on labelled or rated pairs.

    FILE is CSV, TSV or JSON Lines. Ratings give Spearman and Pearson; two labels give AUC and the
    accuracy at the best threshold.

    \b
    Example:
      robo evaluate-pairs pairs.csv --measure robo --measure cosine
    """
    from robo_cli.experiments.plan import Plan
    from robo_cli.pairs.judging import PairSet
    from robo_cli.pairs.labelled import read_pairs
    from robo_cli.reporting.tables import Table, with_interval

    plan = Plan("pairs").with_settings(PAIR_DEFAULTS | {"measure": "all"} | given(options))
    systems, base = plan.systems(), plan.base
    pairs = PairSet(read_pairs(file, base.encoding, columns or ()), base)
    verdicts = [verdict for system in systems for verdict in pairs.judge(system.settings)]
    if style in ("csv", "json"):
        # JSON has no NaN, which is the correlation of a measure that gives every pair one score.
        rows = [
            (
                v.measure,
                v.metric,
                *(
                    x if x is not None and math.isfinite(x) else None
                    for x in (*v.estimate, v.threshold)
                ),
            )
            for v in verdicts
        ]
        print_records([dict(zip(_COLUMNS, row, strict=True)) for row in rows], _COLUMNS, style)
        return
    cells = [
        [
            v.measure,
            v.metric,
            with_interval(v.estimate),
            "" if v.threshold is None else f"{v.threshold:.4f}",
        ][: 3 + pairs.labelled]
        for v in sorted(verdicts, key=lambda v: v.metric != verdicts[0].metric)
    ]
    title = (
        f"{file.name}, {len(pairs.values):,} pairs, language {pairs.language}, with 95% intervals"
    )
    notes = [
        "Thresholds are chosen on these same pairs, so accuracy is optimistic."
    ] * pairs.labelled
    click.echo(
        Table(
            title, ["measure", "metric", "value", "threshold"][: 3 + pairs.labelled], cells, notes
        ).render(style)
    )
