"""Turns the paths that a command is given into one cluster."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from robo_cli.corpus.catalog import Corpus, open_corpus
from robo_cli.corpus.layouts import folders, is_archive, recognise
from robo_cli.errors import RoboError, listing
from robo_cli.inputs.field_names import REFERENCES, SOURCES
from robo_cli.inputs.files import read_documents, require_table
from robo_cli.inputs.model import Cluster
from robo_cli.inputs.tables import is_spreadsheet, read_rows


def find_cluster(
    paths: Sequence[str],
    *,
    cluster: str | None = None,
    corpus: str | None = None,
    known: Sequence[str] = (),
    encoding: str | None = None,
    column: str | None = None,
) -> tuple[Cluster, Corpus | None]:
    """The cluster at some paths and, if it was picked by name, its corpus."""
    source = None
    require_table([*known] if cluster is not None else [*paths, *known], column)
    if cluster is not None:
        if len(paths) > 1 or (paths and corpus):
            raise RoboError("--cluster takes one corpus: a PATH or --corpus")
        source = open_corpus(paths[0] if paths else corpus, encoding)
        found = source.cluster(cluster)
    elif corpus or not paths:
        raise RoboError("give the files or folders to summarize, or a corpus's --cluster")
    else:
        found = _cluster_at(paths, encoding, column)
    if known:
        documents = read_documents(known, encoding, column=column, skip_references=True)
        if not documents:
            raise RoboError(f"no document was found in {listing(known)}")
        found = replace(found, known=tuple(documents))
    return found, source


def _cluster_at(paths: Sequence[str], encoding: str | None, column: str | None) -> Cluster:
    for path in map(Path, paths):
        if column is None and _is_corpus(path, encoding):
            only = _only_cluster(path, encoding)
            if only and len(paths) == 1:
                return only
    documents = read_documents(paths, encoding, column=column, skip_references=True)
    return Cluster(listing(paths), tuple(documents))


def _is_corpus(path: Path, encoding: str | None) -> bool:
    if not (found := recognise(path)):
        return is_archive(path)
    layout, root = found
    return layout != "table" or _holds_clusters(root, encoding)


def _holds_clusters(table: Path, encoding: str | None) -> bool:
    """Whether a table's rows are plainly clusters, and not one document each."""
    for row in islice(() if is_spreadsheet(table) else read_rows(table, encoding), 1):
        is_summarized = row.first_of(chain(*SOURCES)) and row.first_of(chain(*REFERENCES))
        return bool(is_summarized or row.first_of(SOURCES[0]))
    return False


def _only_cluster(path: Path, encoding: str | None) -> Cluster | None:
    """Refuse a corpus of many clusters. Read one of a single cluster, unless it is plain files."""
    corpus = Corpus(path, encoding=encoding)
    names = corpus.names()
    if len(names) > 1:
        rows = ". To read its rows as documents, give --column" if corpus.layout == "table" else ""
        raise RoboError(
            f"{path} holds {len(names):,} clusters; pick one with --cluster: {listing(names)}{rows}"
        )
    is_folder = path.is_dir() and corpus.layout in ("rpm2", "folders")
    if is_folder and corpus.root and not folders.has_known_or_query(corpus.root):
        return None
    return corpus.cluster(names[0])
