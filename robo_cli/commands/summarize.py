"""robo summarize"""

from typing import Any

import click

from robo_cli.commands.base import command
from robo_cli.commands.corpus import column_option
from robo_cli.commands.options import (
    corpus_option,
    format_option,
    setting_options,
    typed_settings,
    workers_option,
)
from robo_cli.commands.terminal import print_json, print_records, say, stdout_to_stderr
from robo_cli.errors import notice
from robo_cli.settings import READING, SUMMARIZING, Settings
from robo_cli.settings.table import PRESETS
from robo_cli.summarizers.summary import Summary

_SETTINGS = (*(name for name in SUMMARIZING if name != "known-documents"), *READING)
_DEFAULTS = {"preset": "reader", **PRESETS["reader"]}


@command(common="--words --max-sentences --query --method --preset --column --sources --format")
@click.argument("paths", nargs=-1, type=click.Path(), metavar="PATH...")
@setting_options(*_SETTINGS, defaults=_DEFAULTS, without=["oracle"])
@click.option(
    "--known",
    multiple=True,
    type=click.Path(),
    help="Summarize only what is new since these documents.",
)
@column_option
@click.option("--sources", is_flag=True, help="Cite each sentence's file or row.")
@format_option("text", "json", "csv")
@click.option(
    "--all-sentences", is_flag=True, help="In JSON and CSV, list every sentence and its role."
)
@click.option("--cluster", metavar="ID", help="Summarize this cluster of a corpus.")
@corpus_option
@workers_option
def summarize(
    paths: tuple[str, ...],
    known: tuple[str, ...],
    column: str | None,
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
    Examples:
      robo summarize articles/ --words 80 --sources
      robo summarize reviews.csv --column text --query "How loud is it?"
      robo summarize articles/ --preset paper
    """
    from robo_cli.commands.cluster import find_cluster
    from robo_cli.summarizers.pipeline import summarize_cluster

    typed = typed_settings(options)
    settings = Settings.named(typed)
    if all_sentences and style == "text":
        raise click.UsageError("--all-sentences needs --format json or csv.")
    if callable(settings.method) and (sources or style != "text"):
        raise click.UsageError("Your own method gives only text: leave out --sources and --format.")
    found, source = find_cluster(
        paths,
        cluster=cluster,
        corpus=corpus,
        known=known,
        encoding=settings.encoding,
        column=column,
    )
    with stdout_to_stderr():
        summary = summarize_cluster(found, typed, source, workers)
    _notice_plain_words(summary.language, settings)
    if style != "text":
        _print_table(summary, style, all_sentences)
    elif sources:
        for line, sentence in zip(summary.text.split("\n"), summary.sentences, strict=False):
            say(f"{line} [{sentence.document}]")
    else:
        for line in summary.text.splitlines():
            say(line)


def _notice_plain_words(language: str, settings: Settings) -> None:
    from robo_cli.text.languages import UNKNOWN, has_stemmer, stop_words

    if language == UNKNOWN and settings.language == "auto":
        notice("the language is unclear, so words are used as they are; name it with --language")
    elif language != UNKNOWN and not (has_stemmer(language) or stop_words(language)):
        notice(f"language {language} has no stop list or stemmer, so plain words are used")


def _print_table(summary: Summary, style: str, all_sentences: bool) -> None:
    chosen = set(summary.sentences)
    listed = summary.candidates if all_sentences else summary.sentences
    rows = [sentence._asdict() | {"chosen": sentence in chosen} for sentence in listed]
    if style == "csv":
        print_records(
            rows, ["document", "index", "score", "chosen", "text", "role", "speaker"], style
        )
        return
    sentences = [sentence._asdict() for sentence in summary.sentences]
    result = {"language": summary.language, "sentences": sentences}
    if all_sentences:
        result["all_sentences"] = rows
    print_json(result)
