"""Checks one summary, for `robo check` and for Python."""

import os
from pathlib import Path
from typing import Any, Literal

from robo_cli.checking.entailment import entail
from robo_cli.checking.findings import examine, mean_score
from robo_cli.checking.judge import judge_of
from robo_cli.checking.results import Check
from robo_cli.checking.sources import Sources
from robo_cli.corpus.given import Documents, documents_given
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError
from robo_cli.measures.tiles import worker_count
from robo_cli.settings import (
    READING,
    Settings,
    names_in,
    parse_as,
    public_name,
    takes,
)
from robo_cli.settings.parsers import FRACTION
from robo_cli.settings.table import CHECKING_METRIC, FOUND
from robo_cli.text.languages import language_of
from robo_cli.text.prepared import split


@takes(*READING, *names_in("entailment", "models"))
def check(
    summary: str | os.PathLike[str],
    sources: Documents,
    *,
    metric: Literal["support", "entailment"] | None = None,
    threshold: float = FOUND,
    column: str | None = None,
    workers: int = -1,
    **settings: Any,
) -> Check:
    """Find the evidence for each sentence of a summary, and the words that the evidence lacks.

    Args:
        summary: A text, or the `Path` of a file.
        sources: A text, texts, a mapping of names to texts, or `Path`s of files and folders.
        metric: `support` compares words, in any language and offline. `entailment` also has a
            model read the evidence. If not given, it is `support` unless a model's setting is.
        threshold: A sentence that scores less is in the result's `not_found`.
        column: The column of text, where a source is a CSV, TSV or JSON Lines file.
        workers: Cores for the model; -1 is all.

    Returns:
        A `Check`, with the mean score, and each sentence's score, evidence and lacking words.

    Raises:
        RoboError: A text is empty or unreadable, a setting is wrong, or the model is missing.

    Example:
        >>> source = "The flood closed 12 schools in Lyon. They will reopen on Monday."
        >>> [sentence] = check("The flood closed 40 schools.", {"wire": source}).sentences
        >>> sentence.evidence[0]
        Evidence(document='wire', position=1, text='The flood closed 12 schools in Lyon.')
        >>> sentence.lacking
        (Mark(text='40', start=17, end=19, kind='number', instead='12'),)
    """
    chosen = Settings.named(settings)
    threshold, threads = parse_as("threshold", FRACTION, threshold), worker_count(workers)
    judge = None
    if (scored_by := _metric(metric, list(map(public_name, settings)))) == "entailment":
        judge = judge_of(chosen)
    written = _read_summary(summary, chosen.encoding)
    documents = _read_sources(sources, summary, chosen.encoding, column)
    language = language_of([document.text for document in (*documents, written)], chosen.language)
    index = Sources(documents, language, chosen.sentences)
    if not (findings := examine(split(written, language, chosen.sentences), index)):
        raise RoboError("the summary holds no words")
    if judge:
        sentences, model = entail(findings, judge, threads), judge.model.stamp
    else:
        sentences, model = [finding.checked for finding in findings], None
    return Check(tuple(sentences), mean_score(sentences), scored_by, threshold, language, model)


def _metric(given: str | None, typed: list[str]) -> str:
    for_model = [name for name in typed if name in names_in("entailment", "models")]
    if given is None:
        return "entailment" if for_model else "support"
    metric: str = parse_as("metric", CHECKING_METRIC, given)
    if for_model and metric == "support":
        raise RoboError(f"{for_model[0]} is for the metric entailment; support uses no model")
    return metric


def _read_summary(summary: str | os.PathLike[str], encoding: str | None) -> Document:
    if not isinstance(summary, str | os.PathLike):
        raise RoboError("the summary is one string or Path; to check many, use robo_cli.score")
    if isinstance(summary, os.PathLike) and Path(summary).is_dir():
        raise RoboError(f"{summary} is a folder; give the summary's file first, then its sources")
    [document] = documents_given(summary, encoding)
    return document


def _read_sources(
    sources: Documents, summary: str | os.PathLike[str], encoding: str | None, column: str | None
) -> list[Document]:
    # A summary that is kept in its sources' folder would be its own evidence.
    beside = [summary] if isinstance(summary, os.PathLike) else []
    documents = documents_given(sources, encoding, column=column, leave_out=beside)
    if not any(document.text.strip() for document in documents):
        raise RoboError("the sources hold no text")
    return list(documents)
