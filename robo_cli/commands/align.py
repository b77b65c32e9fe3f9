from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.options import format_option, setting_options, typed_settings
from robo_cli.commands.terminal import print_json, print_records, say
from robo_cli.errors import RoboError
from robo_cli.settings import READING, Settings

if TYPE_CHECKING:
    from robo_cli.measures.pair import Edit
    from robo_cli.text.weights import Idf

_COLOURS = {"keep": None, "replace": "yellow", "insert": "green", "delete": "red"}


@command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--idf-from", type=click.Path(), metavar="PATH", help="Weigh words by their idf in this text."
)
@format_option("text", "json", "csv")
@setting_options("k", "vectors", *READING)
def align(a: str, b: str, idf_from: str | None, style: str, **options: Any) -> None:
    """Show the distance between two sentences, edit by edit.

    \b
    Example:
      robo align "The cat sat on the mat" "The old cat lay on the mat"
    """
    from robo_cli.measures import pair

    typed = typed_settings(options)
    settings = Settings.named(typed)
    if not idf_from and (unread := [f"--{name}" for name in typed if name in READING]):
        raise RoboError(f"{unread[0]} says how to read the text of --idf-from, which is not given")
    weights = _idf_of(idf_from, settings) if idf_from else None
    found = pair.align(a, b, k=settings.k, weights=weights, vectors=settings.vectors)
    source = f"idf from {idf_from}" if idf_from else "every word weighs 1 (see --idf-from)"
    edits = [edit._asdict() for edit in found.edits]
    if style == "json":
        print_json(found._asdict() | {"edits": edits, "k": settings.k, "weights": source})
    elif style == "csv":
        print_records(edits, pair.Edit._fields, style)
    else:
        for block in _blocks(found.edits):
            click.echo(block + "\n")
        say(
            f"distance {found.distance:z.4f}, similarity {found.similarity:z.4f}; "
            f"k = {settings.k:g}; {source}"
        )


def _idf_of(path: str, settings: Settings) -> Idf:
    from robo_cli.inputs.files import read_documents
    from robo_cli.text.prepared import prepare
    from robo_cli.text.weights import idf

    words = prepare(read_documents([path], settings.encoding), settings, signs=True).words
    if not (weights := idf(filter(None, words.to_lists()))):
        raise RoboError(f"no sentence was found in {path}")
    return weights


def _blocks(edits: list[Edit]) -> Iterator[str]:
    """A column per edit, in as many blocks of four lines as the terminal's width needs."""
    import shutil

    from rich.cells import cell_len

    from robo_cli.text.safety import visible

    labels = ["A     ", "B     ", "edit  ", "cost  "]
    lines, used, room = labels, 0, shutil.get_terminal_size().columns - len(labels[0])
    for edit in edits:
        words = (visible(str(word or "-")) for word in (edit.a, edit.b))
        cells = [*words, edit.operation, f"{edit.cost:.4g}"]
        width = max(map(cell_len, cells)) + 2
        if used and used + width > room:
            yield "\n".join(lines)
            lines, used = labels, 0
        padded = (cell + " " * (width - cell_len(cell)) for cell in cells)
        lines = [
            line + click.style(cell, fg=_COLOURS[edit.operation])
            for line, cell in zip(lines, padded, strict=True)
        ]
        used += width
    if used:
        yield "\n".join(lines)
