"""robo check"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import (
    ParsedValue,
    field_options,
    format_option,
    setting_options,
    typed_settings,
    workers_option,
)
from robo_cli.commands.terminal import FAILED_STATUS, has_colour, print_json, say, stdout_to_stderr
from robo_cli.errors import notice
from robo_cli.settings import READING, names_in
from robo_cli.settings.parsers import FRACTION
from robo_cli.settings.table import CHECKING_METRIC, FOUND_THRESHOLD

if TYPE_CHECKING:
    from robo_cli.checking.results import Check, CheckedSentence, Mark

_FAILING = {None: (), "unsupported": ("unsupported",), "unsure": ("unsupported", "unsure")}
_COLOURS = {"unsupported": "red", "unsure": "yellow", "supported": "green", "skipped": None}
_INDENT = " " * 4


@command(common="--metric --fail-on --threshold --format --column")
@click.argument("summary", type=click.Path(path_type=Path, allow_dash=True))
@click.argument("sources", nargs=-1, type=click.Path(path_type=Path), metavar="[SOURCE]...")
@click.option(
    "--metric",
    "scored_by",
    type=ParsedValue(CHECKING_METRIC),
    metavar=CHECKING_METRIC.metavar,
    help="Compare words, or also have a model read the evidence.  [default: support]",
)
@click.option(
    "--fail-on",
    type=click.Choice(["unsupported", "unsure"], case_sensitive=False),
    help=f"Exit with status {FAILED_STATUS} if a sentence has this verdict, or a worse one.",
)
@click.option(
    "--threshold",
    type=ParsedValue(FRACTION),
    metavar="X",
    help=f"Exit with status {FAILED_STATUS} if a sentence scores under X.",
)
@format_option("text", "json", "html")
@click.option(
    "--column",
    metavar="NAME",
    help="The column of text in a SOURCE that is a table; or else SUMMARY's column of summaries.",
)
@field_options("source-column", "system-column", "id-column", "lists")
@setting_options("split", *names_in("entailment", "models"), *READING)
@workers_option
def check(
    summary: Path,
    sources: tuple[Path, ...],
    scored_by: str | None,
    fail_on: str | None,
    threshold: float | None,
    style: str,
    workers: int,
    **options: Any,
) -> None:
    """Give each sentence of a summary a verdict, and show its evidence in the sources.

    SUMMARY is a file, or - for standard input. A SOURCE is a file or a folder. Without a SOURCE,
    SUMMARY is a table, and each row's summary is checked against that row's sources.

    A sentence is supported, unsure or unsupported, or skipped if it claims nothing. The words that
    it adds, and those of its evidence that it leaves out, are in colour, or else in [brackets].

    \b
    Examples:
      robo check summary.txt articles/ --fail-on unsupported
      robo check outputs.jsonl --format html > review.html
    """
    from robo_cli.checking.api import CheckRequest
    from robo_cli.checking.inputs import read_cases, require_words
    from robo_cli.inputs.columns import Columns

    typed = typed_settings(options)
    request = CheckRequest.of(
        typed, scored_by, FOUND_THRESHOLD if threshold is None else threshold, workers
    )
    cases = read_cases(summary, sources or None, Columns.of(options), request.settings)
    if fail_on is None and threshold is None:  # A gate fails an empty summary instead.
        require_words(cases)
    with stdout_to_stderr():
        checked = list(request._replace(shows_sources=style == "html").checks(cases))
    checks = [found for found, _ in checked]
    if style == "html":
        from robo_cli.reporting.review import render_review

        click.echo(render_review(checks, [cited for _, cited in checked]))
    elif style == "json":
        _print_json(checks)
    else:
        _print_text(checks, fail_on, threshold)
    if empty := sum(found.claims_nothing for found in checks):
        notice(f"summaries that claim nothing, and so count as unsupported: {empty:,}")
    if any(_fails(found, fail_on, threshold) for found in checks):
        raise click.exceptions.Exit(FAILED_STATUS)


def _fails(found: Check, fail_on: str | None, threshold: float | None) -> bool:
    if threshold is not None and (found.not_found or found.claims_nothing):
        return True
    return found.verdict in _FAILING[fail_on]


def _print_json(checks: list[Check]) -> None:
    from robo_cli.text.safety import json_text

    for found in checks:
        if found.id is None:
            print_json(found.to_dict())
        else:
            click.echo(json_text(found.to_dict()))


def _print_text(checks: list[Check], fail_on: str | None, threshold: float | None) -> None:
    """Of a table, only the sentences that are unsupported or that fail the gate are shown."""
    from robo_cli.checking.results import tally
    from robo_cli.text.safety import visible

    for found in checks:
        low = found.not_found if threshold is not None else []
        shown = list(found.sentences)
        if found.title:
            failing = _FAILING[fail_on or "unsupported"]
            shown = [s for s in shown if s.verdict in failing or s in low]
            if shown or found.claims_nothing:
                click.secho(visible(f"== {found.title}: {found.verdict}"), bold=True)
        for sentence in shown:
            click.echo("\n".join(_lines(sentence, sentence in low)) + "\n")
    first = checks[0]
    sentences = tally(sentence.verdict for found in checks for sentence in found.sentences)
    if first.id is None:
        click.echo(f"{sentences}; {first.metric} {_floored(first.score)}")
    else:
        click.echo(f"sentences: {sentences}")
        click.echo(f"summaries: {tally(found.verdict for found in checks)}")
    if first.model:
        say(f"checked by {first.model}")


def _lines(sentence: CheckedSentence, is_under_threshold: bool) -> Iterator[str]:
    from robo_cli.text.safety import visible

    verdict = click.style(f"{sentence.verdict:<11}", fg=_COLOURS[sentence.verdict], bold=True)
    score = "    " if sentence.verdict == "skipped" else _floored(sentence.score)
    yield f"{verdict} {score}  {_marked(sentence.text, sentence.lacking, 'yellow')}"
    if is_under_threshold:
        yield _INDENT + click.style("not found", fg="red")
    for mark in sentence.lacking:
        if mark.kind != "word":
            yield _INDENT + click.style(visible(_described(mark)), fg="red")
    for evidence in sentence.evidence:
        place = f"{evidence.document}, sentence {evidence.position}"
        if note := evidence.speaker or (evidence.role != "body" and evidence.role):
            place += f" ({note})"
        text = _marked(evidence.text, evidence.omitted, "magenta")
        yield f"{_INDENT}{click.style(visible(place) + ':', fg='cyan')} {text}"


def _floored(score: float) -> str:
    """Rounded down, so that a score under the threshold never looks as if it reached it."""
    return f"{score:.6f}"[:4]


def _marked(text: str, marks: Sequence[Mark], colour: str) -> str:
    """Brackets look like citations, so they serve only where there is no colour."""
    from robo_cli.text.safety import visible

    line, done = "", 0
    for mark in marks:
        marked = f"[{visible(mark.text)}]"
        if has_colour():
            shade = colour if mark.kind == "word" else "red"
            marked = click.style(visible(mark.text), fg=shade, underline=True)
        line += visible(text[done : mark.start]) + marked
        done = mark.end
    return line + visible(text[done:])


def _described(mark: Mark) -> str:
    fault = f'where the source has "{mark.instead}"' if mark.instead else "is not in the evidence"
    return f'{mark.kind}: "{mark.text}" {fault}'
