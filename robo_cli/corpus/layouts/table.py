"""A table with a row for each cluster, under robo's names or those of the public corpora."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.rows import IDS, INDEX, QUERIES, REFERENCES, SOURCES, Row, number_in
from robo_cli.corpus.tables import is_json, is_table, read_rows
from robo_cli.errors import RoboError, listing


def root_of(path: Path) -> Path | None:
    return path if is_table(path) and path.is_file() else None


def holds_clusters(path: Path, encoding: str | None) -> bool:
    """Whether a file's rows are plainly clusters, and not one document each."""
    for row in islice(read_rows(path, encoding) if is_json(path) else (), 1):
        is_summarized = row.first_of(chain(*SOURCES)) and row.first_of(chain(*REFERENCES))
        return bool(is_summarized or row.first_of(SOURCES[0]))
    return False


def entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    return entries_of(read_rows(path, encoding))


def entries_of(rows: Iterable[Row]) -> Iterator[Entry]:
    for number, row in enumerate(rows, 1):
        own_id, split = row.label(row.first_of(IDS)), row.split
        load = partial(_cluster, row, name := own_id or str(number))
        # An update is another task, so it is no part of `all`.
        splits = [split] if split.startswith("update") else [split, "all"]
        yield Entry(name, load, dict.fromkeys(splits, load), is_numbered=own_id is None)


def _cluster(row: Row, name: str) -> Cluster:
    documents = row.only_of(SOURCES, "the document", "Name it `documents`")
    references = row.only_of(REFERENCES, "the reference", "Name it `references`")
    if not (documents or references):
        raise RoboError(
            f"{row.where}: expected the fields `documents` and `references`, "
            f"found {listing(row.fields, most=8)}"
        )
    query = row.first_of(QUERIES)
    # Beside another corpus's names, `words` is more likely the article's length.
    budget = "words" if documents == "documents" else None
    taken = row.first_of(IDS), documents, references, INDEX, "known", query, budget
    others = [field for field in row.fields if field not in taken]
    return Cluster(
        name,
        row.documents(documents),
        row.texts(references),
        row.documents("known"),
        "\n".join(row.texts(query)).strip() or None,
        _budget(row, budget),
        own if isinstance(own := row.fields.get("fields"), dict) else row.labels(others),
    )


def _budget(row: Row, name: str | None) -> int | None:
    if (written := row.label(name)) is None:
        return None
    if (words := number_in(written) or 0) < 1 or words % 1:
        raise RoboError(f"{row.where}: `words` is the summary's budget, not {written[:40]}")
    return int(words)
