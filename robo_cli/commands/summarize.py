from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from robo_cli.commands.options import (
    SUMMARIZING,
    corpus_option,
    format_option,
    given,
    setting_options,
    workers_option,
)
from robo_cli.commands.terminal import print_json, print_records, say
from robo_cli.errors import RoboError, listing, notice
from robo_cli.settings import Settings

if TYPE_CHECKING:
    from robo_cli.corpus.catalog import Corpus
    from robo_cli.corpus.model import Cluster


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(), metavar="PATH...")
@click.option(
    "--known",
    multiple=True,
    type=click.Path(),
    help="Summarize only what is new since these documents.",
)
@click.option("--sources", is_flag=True, help="Cite each sentence's file.")
@click.option(
    "--all-sentences", is_flag=True, help="In JSON and CSV, list every sentence with its score."
)
@format_option("text", "json", "csv")
@click.option("--cluster", metavar="ID", help="Summarize this cluster of a corpus.")
@corpus_option
@setting_options(*SUMMARIZING)
@workers_option
def summarize(
    paths: tuple[str, ...],
    known: tuple[str, ...],
    sources: bool,
    all_sentences: bool,
    style: str,
    cluster: str | None,
    corpus: str | None,
    workers: int,
    **options: Any,
) -> None:
    """Summarize files, folders, or - for standard input.

    \b
    Example:
      robo summarize articles/ --method best --words 80 --sources
    """
    from robo_cli.corpus.files import gather
    from robo_cli.summarizers import pipeline
    from robo_cli.text.languages import UNKNOWN, has_stemmer, stop_words

    settings = Settings.named(given(options))
    if all_sentences and style == "text":
        raise click.UsageError("--all-sentences needs --format json or csv.")
    found, source = _find(paths, cluster, corpus, settings.encoding)
    if known:
        found = replace(found, known=tuple(gather(known, settings.encoding)))
        if not found.known:
            raise RoboError(f"no document was found in {listing(known)}")
    weights = {}
    if source and settings.idf == "corpus":
        weights[pipeline.weighting_key(settings)] = pipeline.corpus_idf(source, settings)
    summary = pipeline.summarize_cluster(found, settings, corpus_weights=weights, workers=workers)
    if summary.language == UNKNOWN and settings.language == "auto":
        notice("the language is unclear, so words are used as they are; name it with --language")
    elif summary.language != UNKNOWN and not (
        has_stemmer(summary.language) or stop_words(summary.language)
    ):
        notice(f"language {summary.language} has no stop list or stemmer, so plain words are used")
    if style == "text":
        for sentence in summary.sentences:
            say(f"{sentence.text} [{sentence.document}]" if sources else sentence.text)
        return
    chosen, listed = summary.sentences, summary.candidates if all_sentences else summary.sentences
    taken = set(chosen)
    rows = [sentence._asdict() | {"chosen": sentence in taken} for sentence in listed]
    if style == "csv":
        print_records(rows, ["document", "index", "score", "chosen", "text"], style)
    else:
        result = {"language": summary.language, "sentences": [s._asdict() for s in chosen]}
        print_json(result | ({"all_sentences": rows} if all_sentences else {}))


def _find(
    paths: tuple[str, ...], name: str | None, corpus: str | None, encoding: str | None
) -> tuple[Cluster, Corpus | None]:
    from robo_cli.corpus.catalog import open_corpus
    from robo_cli.corpus.files import gather
    from robo_cli.corpus.model import Cluster

    if name is not None:
        if len(paths) + bool(corpus) > 1:
            raise click.UsageError("--cluster takes one corpus: a PATH or --corpus.")
        source = open_corpus(paths[0] if paths else corpus, encoding)
        return source.cluster(name), source
    if corpus or not paths:
        raise click.UsageError("Give the files or folders to summarize, or a corpus's --cluster.")
    for path in paths:
        if (only := _only_cluster(Path(path), encoding)) and len(paths) == 1:
            return only, None
    return Cluster(listing(paths), tuple(gather(paths, encoding))), None


def _only_cluster(path: Path, encoding: str | None) -> Cluster | None:
    """Refuse a corpus of many clusters. Read one of a single cluster, unless it is plain files."""
    from robo_cli.corpus.archives import is_archive
    from robo_cli.corpus.catalog import Corpus
    from robo_cli.corpus.files import subfolder
    from robo_cli.corpus.layouts import recognise

    if not path.exists() or not (is_archive(path) or recognise(path)):
        return None
    corpus = Corpus(path, encoding=encoding)
    names = [entry.id for entry in corpus.entries()]
    if len(names) > 1:
        raise RoboError(
            f"{path} holds {len(names):,} clusters; pick one with --cluster: {listing(names)}"
        )
    plain = (
        path.is_dir()
        and corpus.layout in ("rpm2", "folders")
        and not subfolder(corpus.root, "known")
    )
    return None if plain else corpus.cluster(names[0])
