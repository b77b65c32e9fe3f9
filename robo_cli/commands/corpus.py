from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.base import RoboCommand
from robo_cli.commands.options import CORPUS_FIELDS, field_options, format_option
from robo_cli.commands.terminal import print_records, say
from robo_cli.errors import RoboError

if TYPE_CHECKING:
    from robo_cli.corpus.catalog import Corpus

column_option = click.option(
    "--column",
    metavar="NAME",
    help="The column of text in a table. Each row is a document.",
)


@click.group()
def corpus() -> None:
    """Install and list corpora.

    \b
    Example:
      robo corpus add rpm2
    """


def _splits(found: Corpus) -> str:
    return ", ".join(f"{split} {size:,}" for split, size in sorted(found.splits().items()))


@corpus.command(cls=RoboCommand)
@click.argument("name")
@click.argument("source", type=click.Path(), required=False)
@click.option("--sha256", metavar="HEX", help="The checksum that the source must have.")
@click.option("--force", is_flag=True, help="Replace another corpus of this name.")
@field_options(*CORPUS_FIELDS)
def add(name: str, source: str | None, sha256: str | None, force: bool, **fields: Any) -> None:
    """Install a corpus from a folder, a file, an archive or a URL.

    For rpm2, the source may be left out: the pinned archive is downloaded and checked.

    \b
    Example:
      robo corpus add duc2004 downloads/duc2004.tar.gz
    """
    from robo_cli.corpus.install import install
    from robo_cli.inputs.columns import Columns

    added = install(name, source, sha256=sha256, force=force, columns=Columns.of(fields))
    say(f"{added.name} is installed. Clusters: {_splits(added)}.")


@corpus.command("list", cls=RoboCommand)
@format_option("text", "json", "csv")
def list_corpora(style: str) -> None:
    """List the installed corpora.

    \b
    Example:
      robo corpus list
    """
    from robo_cli.corpus.catalog import Corpus, installed
    from robo_cli.reporting.tables import Table

    columns, rows = ["name", "layout", "clusters", "path"], []
    for name, path in installed().items():
        place = "bundled; model-written" if name == "demo" else str(path)
        try:
            found = Corpus(path, name)
            rows.append([name, found.layout, _splits(found), place])
        except RoboError:
            rows.append([name, "damaged", "", place])
    if style == "text":
        click.echo(Table("", columns, rows).render(style))
    else:
        print_records([dict(zip(columns, row, strict=True)) for row in rows], columns, style)
