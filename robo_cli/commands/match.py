from typing import Any

import click

from robo_cli.commands.options import (
    COMPARING,
    WEIGHING,
    Checked,
    format_option,
    given,
    setting_options,
    workers_option,
)
from robo_cli.commands.terminal import print_records
from robo_cli.errors import notice
from robo_cli.settings import READING, Settings
from robo_cli.settings.kinds import COUNT, FRACTION
from robo_cli.settings.measure import PAIR_DEFAULTS, THRESHOLD

_COLUMNS = ("score", "file_a", "position_a", "text_a", "file_b", "position_b", "text_b")


@click.command()
@click.argument("path", type=click.Path())
@click.argument("other", type=click.Path(), required=False, metavar="[PATH]")
@click.option(
    "--threshold",
    type=Checked(FRACTION),
    default=THRESHOLD,
    show_default=True,
    help="Least similarity.",
)
@click.option("--top", type=Checked(COUNT), help="Keep only the N closest pairs.")
@format_option("text", "csv", "json")
@setting_options(*COMPARING, *WEIGHING, *READING, defaults=PAIR_DEFAULTS)
@workers_option
def match(
    path: str,
    other: str | None,
    threshold: float,
    top: int | None,
    style: str,
    workers: int,
    **options: Any,
) -> None:
    """Find near-duplicate or reused sentences.

    With one path, pairs within it. With two, sentences of the first that the second holds.

    \b
    Example:
      robo match essay.txt articles/ --threshold 0.7
    """
    from robo_cli.corpus.files import gather
    from robo_cli.pairs.reuse import match_documents
    from robo_cli.text.safety import visible

    settings = Settings.named(PAIR_DEFAULTS | given(options))
    sides = {
        where: gather([where], settings.encoding, full_names=True)
        for where in (path, other)
        if where
    }
    found = match_documents(sides, settings, threshold, top, workers)
    if style != "text":
        print_records(
            [dict(zip(_COLUMNS, (s, *a, *b), strict=True)) for a, b, s in found], _COLUMNS, style
        )
    elif not found:
        notice(f"no pair reaches {threshold:g}; try a lower --threshold")
    else:
        for a, b, score in found:
            first, second = (visible(f"{p.file}, sentence {p.position}: {p.text}") for p in (a, b))
            print(f"{score:.3f}  {first}\n       {second}")
