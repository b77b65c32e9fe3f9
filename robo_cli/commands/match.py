from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

from robo_cli.commands.base import command
from robo_cli.commands.corpus import column_option
from robo_cli.commands.options import (
    COMPARING,
    WEIGHING,
    ParsedValue,
    format_option,
    setting_options,
    typed_settings,
    workers_option,
)
from robo_cli.commands.terminal import stdout_to_stderr
from robo_cli.errors import notice
from robo_cli.settings import READING, Settings
from robo_cli.settings.parsers import COUNT, FRACTION, number
from robo_cli.settings.table import MATCH_THRESHOLD, MIN_WORDS, PAIR_DEFAULTS
from robo_cli.text.safety import json_text, visible, write_csv

if TYPE_CHECKING:
    from robo_cli.pairs.groups import Groups
    from robo_cli.pairs.reuse import Excerpt, Passage, Reuse
    from robo_cli.pairs.search import ScoredPair

Found = TypeVar("Found")

_SENTENCE_COLUMNS = ("score", "file_a", "position_a", "text_a", "file_b", "position_b", "text_b")
_FILE_COLUMNS = ("file_a", "share_a", "file_b", "share_b")
_PASSAGE_COLUMNS = ("score", "start_a", "end_a", "text_a", "start_b", "end_b", "text_b")


@command(common="--by --threshold --top --measure --format")
@click.argument("path", type=click.Path())
@click.argument("other", type=click.Path(), required=False, metavar="[PATH]")
@click.option(
    "--by",
    type=click.Choice(["sentence", "document"], case_sensitive=False),
    default="sentence",
    show_default=True,
    help="List pairs of sentences, or pairs of files with their shares and passages.",
)
@click.option(
    "--threshold",
    type=ParsedValue(FRACTION),
    default=MATCH_THRESHOLD,
    show_default=True,
    help="Least similarity of two sentences.",
)
@click.option("--top", type=ParsedValue(COUNT), help="List only the first N pairs.")
@click.option(
    "--min-words",
    type=ParsedValue(number(0, whole=True)),
    default=MIN_WORDS,
    show_default=True,
    help="Leave out fragments with fewer words; numbers do not count.",
)
@format_option("text", "csv", "json")
@column_option
@setting_options(*COMPARING, *WEIGHING, *READING, defaults=PAIR_DEFAULTS)
@workers_option
def match(
    path: str,
    other: str | None,
    by: str,
    threshold: float,
    top: int | None,
    min_words: int,
    style: str,
    column: str | None,
    workers: int,
    **options: Any,
) -> None:
    """Find what was copied, by sentence or by file.

    With one path, pairs within it. With two, what the first has in common with the second.

    \b
    Examples:
      robo match essay.txt articles/ --threshold 0.7
      robo match articles/ --by document
    """
    from robo_cli.inputs.files import read_documents, require_table
    from robo_cli.measures.scorers import notice_unused_measure_options, require_use_of_vectors
    from robo_cli.pairs.groups import read_groups
    from robo_cli.pairs.reuse import reuse

    settings = Settings.named(PAIR_DEFAULTS | typed_settings(options))
    require_use_of_vectors([settings])
    notice_unused_measure_options(typed_settings(options), [settings])
    paths = [path] if other is None else [path, other]
    require_table(paths, column)
    sides = {
        where: read_documents([where], settings.encoding, column=column, full_names=True)
        for where in paths
    }
    groups = read_groups(sides, settings, min_words)
    out = sys.stdout
    with stdout_to_stderr():
        if by == "document":
            files = reuse(groups, threshold, top, workers)
            _write_files(out, _started(files, threshold), style)
        else:
            pairs = groups.pairs(threshold, top, workers)
            _write_sentences(out, groups, _started(pairs, threshold), style)


def _started(pairs: Iterator[Found], threshold: float) -> Iterable[Found]:
    """Fetch the first result now, which runs the search, so that errors come before any output."""
    if first := next(pairs, None):
        return chain([first], pairs)
    notice(f"no pair reaches {threshold:g}; try a lower --threshold")
    return []


def _write_sentences(out: TextIO, groups: Groups, pairs: Iterable[ScoredPair], style: str) -> None:
    text = groups.text

    @cache
    def cells(sentence: int) -> tuple[str, int, str]:
        name = groups.names[text.documents[sentence]]
        return name, int(text.positions[sentence]) + 1, text.texts[sentence]

    @cache
    def line(sentence: int) -> str:
        return visible("{}, sentence {}: {}".format(*cells(sentence)))

    rows = ((score, *cells(a), *cells(b)) for score, a, b in pairs)
    if style == "csv":
        write_csv(out, chain([_SENTENCE_COLUMNS], rows))
    elif style == "json":
        _write_json(out, (dict(zip(_SENTENCE_COLUMNS, row, strict=True)) for row in rows))
    else:
        out.writelines(_scored_lines(score, line(a), line(b)) for score, a, b in pairs)


def _write_files(out: TextIO, found: Iterable[Reuse], style: str) -> None:
    if style == "csv":
        rows = ((*files, *_cells(passage)) for *files, passages in found for passage in passages)
        write_csv(out, chain([_FILE_COLUMNS + _PASSAGE_COLUMNS], rows))
    elif style == "json":
        _write_json(out, map(_record, found))
    else:
        for pair in found:
            sides = (pair.file_a, pair.share_a), (pair.file_b, pair.share_b)
            title = " and ".join(f"{name} ({_percent(share)} reused)" for name, share in sides)
            out.write(f"{visible(title)}\n")
            for score, a, b in pair.passages:
                out.write(_scored_lines(score, _quoted(a), _quoted(b)))
            out.write("\n")


def _cells(passage: Passage) -> tuple[object, ...]:
    return passage.score, *passage.a, *passage.b


def _record(pair: Reuse) -> dict[str, object]:
    passages = [dict(zip(_PASSAGE_COLUMNS, _cells(p), strict=True)) for p in pair.passages]
    return pair._asdict() | {"passages": passages}


def _quoted(excerpt: Excerpt) -> str:
    start, end, text = excerpt
    place = f"sentence {start}" if start == end else f"sentences {start}-{end}"
    return f"{place}: {visible(text)}"


def _percent(share: float) -> str:
    """A percentage that shows 0 or 100 only if it is exactly that."""
    return f"{share if share == 1 else min(max(share, 0.01), 0.99):.0%}"


def _scored_lines(score: float, first: str, second: str) -> str:
    """Only a perfect score shows as 1."""
    shown = 0.999 if 0.999 < score < 1 else score
    return f"{shown:.3f}  {first}\n       {second}\n"


def _write_json(out: TextIO, records: Iterable[object]) -> None:
    """A record a line, each as it comes."""
    separator = "\n"
    out.write("[")
    for record in records:
        out.write(f"{separator}  {json_text(record)}")
        separator = ",\n"
    out.write("\n]\n")
