"""Turns what `summarize` is given on the command line into one cluster."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from robo_cli.corpus.archives import is_archive
from robo_cli.corpus.catalog import Corpus, open_corpus
from robo_cli.corpus.files import gather, subfolder
from robo_cli.corpus.layouts import recognise
from robo_cli.corpus.model import Cluster
from robo_cli.errors import RoboError, listing


def find_cluster(
    paths: Sequence[str],
    *,
    cluster: str | None = None,
    corpus: str | None = None,
    known: Sequence[str] = (),
    encoding: str | None = None,
) -> tuple[Cluster, Corpus | None]:
    """The cluster to summarize and, if it was picked by name, its corpus."""
    source = None
    if cluster is not None:
        if len(paths) > 1 or (paths and corpus):
            raise RoboError("--cluster takes one corpus: a PATH or --corpus")
        source = open_corpus(paths[0] if paths else corpus, encoding)
        found = source.cluster(cluster)
    elif corpus or not paths:
        raise RoboError("give the files or folders to summarize, or a corpus's --cluster")
    else:
        found = _cluster_at(paths, encoding)
    if known:
        found = replace(found, known=tuple(gather(known, encoding)))
        if not found.known:
            raise RoboError(f"no document was found in {listing(known)}")
    return found, source


def _cluster_at(paths: Sequence[str], encoding: str | None) -> Cluster:
    for path in paths:
        if (only := _only_cluster(Path(path), encoding)) and len(paths) == 1:
            return only
    return Cluster(listing(paths), tuple(gather(paths, encoding)))


def _only_cluster(path: Path, encoding: str | None) -> Cluster | None:
    """Refuse a corpus of many clusters. Read one of a single cluster, unless it is plain files."""
    if not path.exists() or not (is_archive(path) or recognise(path)):
        return None
    corpus = Corpus(path, encoding=encoding)
    names = [entry.id for entry in corpus.entries()]
    if len(names) > 1:
        raise RoboError(
            f"{path} holds {len(names):,} clusters; pick one with --cluster: {listing(names)}"
        )
    is_folder = path.is_dir() and corpus.layout in ("rpm2", "folders")
    if is_folder and corpus.root and not subfolder(corpus.root, "known"):
        return None
    return corpus.cluster(names[0])
