"""Reads what `check` is given: a summary and its sources, or a table of those."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from robo_cli.documents import read_document
from robo_cli.documents.decoding import clean, read_text, suffix_of
from robo_cli.documents.model import Block, Document
from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.columns import Columns, ask_for_columns
from robo_cli.inputs.documents import documents_from
from robo_cli.inputs.frames import holds_rows, rereadable
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.join import join
from robo_cli.inputs.reading import ReadOptions, read_values
from robo_cli.inputs.splits import choose_split, rows_by_split
from robo_cli.inputs.tables import is_table
from robo_cli.settings import Settings
from robo_cli.text.words import words


class Case(NamedTuple):
    """A summary with its own sources and, if it is a table's row, that row's id and system."""

    summary: Document
    sources: Sequence[Document]
    id: str | None = None
    system: str | None = None
    question: str = ""  # that the summary answers


def read_cases(summary: Any, sources: Any, named: Columns, settings: Settings) -> Case | list[Case]:
    summary, sources = rereadable(summary), rereadable(sources)
    if sources is None:
        return _read_table(summary, named, settings)
    for role in "source", "system", "id":
        if getattr(named, role):
            raise RoboError(f"`{role}_column=` is for a table that is given alone")
    if isinstance(summary, str | os.PathLike):
        column = named.summaries[0] if named.summaries else None
        return _read_case(summary, sources, settings.encoding, column)
    return _read_lists(summary, sources)


def require_words(cases: Case | list[Case]) -> None:
    """An empty summary that is given alone is more likely the wrong file than a result."""
    if isinstance(cases, Case) and not words(cases.summary.whole_text):
        raise RoboError("the summary holds no words")


def _read_table(table: Any, named: Columns, settings: Settings) -> list[Case]:
    """A case for each row, in the table's order."""
    if isinstance(table, os.PathLike) and is_table(Path(table)):
        table = Path(table)
    elif not holds_rows(table):
        raise RoboError("give the summary's sources too, or a table that has both in each row")
    named, kinds = named._replace(needed=["sources"]), ["summaries", "sources"]
    records = read_table(table, kinds, named, settings.encoding, split=settings.split, by_row=True)
    if not records.has("sources"):
        remedy = "" if named.source else f"; {ask_for_columns(['sources'], records.offered)}"
        raise RoboError(f"no row of {records.name} has a source{remedy}")
    if settings.split and records.splits:
        split = choose_split(records.name, records.splits, settings.split)
        records = replace(records, ids=records.names).take(rows_by_split(records.splits)[split])
    cases = []
    for row, id in enumerate(records.names):
        sources, question = records.sources[row], records.tasks[row].query or ""
        for system, texts in records.summaries.items():
            if isinstance(text := texts[row], str):  # Only one system has each row.
                cases.append(Case(Document("summary", text), sources, id, system or None, question))
    if unsourced := [str(case.id) for case in cases if not case.sources]:
        notice(f"unsupported, as they have no source: {listing(unsourced)}")
    return cases


def _read_lists(summaries: Any, sources: Any) -> list[Case]:
    inputs = read_values(summaries, None, sources, {}, ReadOptions(Columns(), ["sources"]))
    records, _ = join(inputs, None, ["sources"], Columns())
    is_alone = len(records.summaries) == 1
    return [
        Case(Document("summary", text), documents, id, None if is_alone else system)
        for system, texts in records.summaries.items()
        for id, text, documents in zip(records.ids, texts, records.sources, strict=True)
    ]


def _read_case(
    summary: str | os.PathLike[str], sources: Any, encoding: str | None, column: str | None
) -> Case:
    written = _read_summary(summary, encoding)
    # A summary that is kept among its sources would be its own evidence.
    beside = [summary] if isinstance(summary, os.PathLike) else []
    if isinstance(sources, os.PathLike | Document):
        sources = [sources]
    if isinstance(sources, list | tuple) and column is None:
        sources = [_json_as_text(source, encoding) or source for source in sources]
    documents = documents_from(sources, encoding, column=column, leave_out=beside)
    if not any(document.whole_text.strip() for document in documents):
        raise RoboError("the sources hold no text; the summary's own file does not count")
    return Case(written, documents)


def _read_summary(summary: str | os.PathLike[str], encoding: str | None) -> Document:
    if isinstance(summary, os.PathLike) and (path := Path(summary)).exists():
        if path.is_dir():
            raise RoboError(f"{path} is a folder; give the summary's file first, then its sources")
        return read_document(path, path.as_posix(), encoding, whole=True)
    [document] = documents_from(summary, encoding)
    return document


def _json_as_text(source: object, encoding: str | None) -> Document | None:
    """A file of JSON, such as what a tool gave a chatbot. Each object is a passage."""
    if not isinstance(source, os.PathLike):
        return None
    if suffix_of(path := Path(source)) != ".json" or not path.is_file():
        return None
    try:
        text = json.dumps(json.loads(read_text(path, encoding)), ensure_ascii=False)
    except (json.JSONDecodeError, RecursionError):
        return None  # It may be JSON Lines, which is a table.
    passages = re.split(r"(?<=\},) ", clean(re.sub(r"\\[nrt]", " ", text)))
    return Document(path.as_posix(), "", "prose", tuple(Block(one, "code") for one in passages))
