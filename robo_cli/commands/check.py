"""robo check"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.corpus import column_option
from robo_cli.commands.help import command
from robo_cli.commands.options import Checked, format_option, setting_options, workers_option
from robo_cli.commands.terminal import print_json
from robo_cli.settings import READING, names_in
from robo_cli.settings.parsers import FRACTION
from robo_cli.settings.table import CHECKING_METRIC, FOUND

if TYPE_CHECKING:
    from robo_cli.checking.results import Check, CheckedSentence, Mark

# Apart from 1, which is an error's, so that a pipeline can tell the two.
NOT_FOUND_STATUS = 3
_INDENT = " " * 6


@command()
@click.argument("summary", type=click.Path(path_type=Path, allow_dash=True))
@click.argument(
    "sources", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="SOURCE..."
)
@click.option(
    "--metric",
    "scored_by",
    type=Checked(CHECKING_METRIC),
    metavar=CHECKING_METRIC.metavar,
    help="Compare words, or also have a model read the evidence.  [default: support]",
)
@click.option(
    "--threshold",
    type=Checked(FRACTION),
    metavar="X",
    help=f"Exit with status {NOT_FOUND_STATUS} if a sentence scores under X; try {FOUND}.",
)
@format_option("text", "json")
@column_option
@setting_options(*names_in("entailment", "models"), *READING)
@workers_option
def check(
    summary: Path,
    sources: tuple[Path, ...],
    scored_by: Any,
    threshold: float | None,
    style: str,
    **options: Any,
) -> None:
    """Show each sentence of a summary beside its evidence in the sources.

    SUMMARY is a file, or - for standard input. A SOURCE is a file or a folder. Words that the
    evidence lacks are in [brackets]. A sentence that is not found may still be true.

    \b
    Example:
      robo check summary.txt articles/ --threshold 0.5
    """
    from robo_cli.checking import checker

    typed = {name: value for name, value in options.items() if value is not None}
    found = checker.check(
        summary,
        sources,
        metric=scored_by,
        threshold=FOUND if threshold is None else threshold,
        **typed,
    )
    if style == "json":
        print_json(found.to_dict())
    else:
        _print_text(found)
    if threshold is not None and found.not_found:
        raise click.exceptions.Exit(NOT_FOUND_STATUS)


def _print_text(found: Check) -> None:
    from robo_cli.text.safety import visible

    for sentence in found.sentences:
        click.echo(f"{click.style(_floored(sentence.score), bold=True)}  {_marked(sentence)}")
        if sentence.score < found.threshold:
            click.echo(_INDENT + click.style("not found", fg="red", bold=True))
        for mark in sentence.lacking:
            if mark.kind != "word":
                click.secho(_INDENT + visible(_described(mark)), fg="red")
        for evidence in sentence.evidence:
            place = visible(f"{evidence.document}, sentence {evidence.position}:")
            click.echo(f"{_INDENT}{click.style(place, fg='cyan')} {visible(evidence.text)}")
        click.echo()
    total = len(found.sentences)
    click.echo(
        f"{found.metric} {_floored(found.score)}; "
        f"{total - len(found.not_found)} of {total} sentence{'s' if total > 1 else ''} found"
    )
    if found.model:
        click.echo(visible(f"model {found.model}"))


def _floored(score: float) -> str:
    """Rounded down, so that a score under the threshold never looks as if it reached it."""
    return f"{score:.6f}"[:4]


def _marked(sentence: CheckedSentence) -> str:
    from robo_cli.text.safety import visible

    line, done = "", 0
    for mark in sentence.lacking:
        colour = "yellow" if mark.kind == "word" else "red"
        line += visible(sentence.text[done : mark.start])
        line += click.style(f"[{visible(mark.text)}]", fg=colour)
        done = mark.end
    return line + visible(sentence.text[done:])


def _described(mark: Mark) -> str:
    fault = f'where the source has "{mark.instead}"' if mark.instead else "is not in the evidence"
    return f'{mark.kind}: "{mark.text}" {fault}'
