"""Finds a corpus by name or path, and reads its clusters one at a time."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import repeat
from pathlib import Path
from typing import Any

from robo_cli.corpus.layouts import LAYOUTS, archive_stem, is_archive, recognise
from robo_cli.corpus.layouts.entry import Entry
from robo_cli.errors import RoboError, listing, notice, unknown
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.files import typed_path
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.model import Cluster, Input, bare_name
from robo_cli.inputs.splits import choose_split, rows_by_split
from robo_cli.inputs.spool import Spool, SpooledList
from robo_cli.inputs.tables import TableSource

DEMO = Path(__file__).parent / "demo"
CorpusSource = str | os.PathLike[str] | Iterable[Any]  # a name, a path, clusters, or a table's rows


class Corpus:
    """The clusters at a path, or given in memory. `root` is None for the latter."""

    def __init__(
        self,
        source: TableSource,
        name: str | None = None,
        encoding: str | None = None,
        columns: Columns | None = None,
    ) -> None:
        self.root: Path | None = None
        self.layout, self.name = "given", name or "given"
        if isinstance(source, Path):
            self.layout, self.root = self._locate(source)
            self.name = name or _name_of(source, self.layout)
        self._encoding, self._table = encoding, None
        if self.layout not in LAYOUTS:
            rows = self.root or ([source] if isinstance(source, Cluster | Mapping) else source)
            if not isinstance(rows, Path | Iterable):
                raise RoboError(
                    f"a corpus is a name, a path or clusters, not {type(rows).__name__}"
                )
            kinds = "references", "sources"
            self._table = read_table(rows, kinds, columns or Columns(), encoding, "the corpus")

    @cached_property
    def entries(self) -> list[Entry]:
        if table := self._table:
            rows = enumerate(zip(table.names, table.splits or repeat("all"), strict=False))
            return [Entry(id, partial(table.cluster, row), split) for row, (id, split) in rows]
        assert self.root
        _, list_entries = LAYOUTS[self.layout]
        if not (entries := list(list_entries(self.root, self._encoding))):
            raise RoboError(f"{self.name} has no cluster")
        return entries

    def _locate(self, path: Path) -> tuple[str, Path]:
        """The layout and the root. An archive stays unpacked for as long as the corpus lives."""
        from robo_cli.corpus.archives import unpack_for

        packed = is_archive(path)
        if found := recognise(unpack_for(self, path) if packed else path):
            return found
        hint = ". If it holds plain documents, unpack it" if packed else ""
        raise RoboError(
            f"{path} is in no known corpus layout; use a folder per cluster with its references in "
            "references/, a table, test.source and test.target, RPM2, DUC, "
            f"Opinosis or SacreROUGE{hint}"
        )

    def require_apart(self, output: Path | None) -> None:
        """Results inside a corpus of folders would be read as a cluster, or as documents."""
        if output is None or self.root is None or self.layout != "folders":
            return
        if output.resolve().is_relative_to(self.root.resolve()):
            raise RoboError(f"{output} is inside the corpus {self.name}; give `output=` outside it")

    @cached_property
    def _rows_by_split(self) -> dict[str, list[int]]:
        return rows_by_split([entry.split for entry in self.entries])

    def splits(self) -> dict[str, list[str]]:
        """The clusters of each split. A corpus with no splits of its own has `all`."""
        by_split = self._rows_by_split.items()
        return {split: [self.entries[row].id for row in rows] for split, rows in by_split}

    def select(self, split: str | None) -> tuple[str, list[str]]:
        """The split to use, and the names of its clusters."""
        split = choose_split(self.name, [entry.split for entry in self.entries], split)
        splits = self.splits()
        names = splits[split]
        if len(set(names)) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            remedy = "give `split=`" if len(splits) > 1 and split == "all" else "rename one"
            raise RoboError(f"{self.name} has two clusters named {name}; {remedy}")
        return split, names

    def clusters(
        self, split: str, *, need_documents: bool = True, need_references: bool = True
    ) -> Iterator[Cluster]:
        """Each cluster of a split, checked to have what is needed."""
        for row in self._rows_by_split[split]:
            entry = self.entries[row]
            cluster = (entry.load_update or entry.load)()
            references = tuple(text for text in cluster.references if text.strip())
            if need_documents and not any(text.strip() for text in cluster.texts):
                remedy = "; name their field `documents`" if self.layout == "table" else ""
                raise RoboError(f"cluster {cluster.id} of {self.name} has no documents{remedy}")
            if need_references and not references:
                raise RoboError(f"cluster {cluster.id} of {self.name} has no references")
            yield replace(cluster, references=references)

    def as_input(self, split: str | None) -> Input:
        """Every cluster as a record. Only those of the split that is used have their texts."""
        if self._table:
            return replace(self._table, name=self.name)
        split, spool = self.select(split)[0], Spool()
        references, sources, tasks = SpooledList(spool), SpooledList(spool), SpooledList(spool)
        used = set(self._rows_by_split[split])
        clusters = self.clusters(split, need_documents=False, need_references=False)
        for row, entry in enumerate(self.entries):
            cluster = next(clusters) if row in used else Cluster(entry.id)
            references.append(cluster.references)
            sources.append(cluster.documents)
            tasks.append(replace(cluster, documents=(), references=()))
        # Lines are numbered within their split, so they pair only with what covers that split.
        is_numbered = self.entries[0].is_numbered
        found = Input(
            self.name,
            len(self.entries),
            ids=() if is_numbered else [entry.id for entry in self.entries],
            splits=[entry.split for entry in self.entries],
            references=references,
            sources=sources,
            tasks=tasks,
            is_folder=self.layout not in ("lines", "sacrerouge"),
            aliases={entry.alias: entry.id for entry in self.entries if entry.alias},
        )
        return found.take(self._rows_by_split[split]) if is_numbered else found

    def cluster(self, name: str) -> Cluster:
        """The cluster of this id, or else of this id or alias in any letter case."""
        found = [entry for entry in self.entries if entry.id == name] or [
            entry
            for entry in self.entries
            if name and name.casefold() in (entry.id.casefold(), entry.alias.casefold())
        ]
        if len(found) > 1:
            raise RoboError(f"{self.name} has two clusters named {name}; rename one")
        if not found:
            raise unknown(f"cluster of {self.name},", name, (entry.id for entry in self.entries))
        return found[0].load()


def _name_of(path: Path, layout: str) -> str:
    if layout == "rpm2":
        return "rpm2"
    path = path.resolve()
    if is_archive(path):
        return archive_stem(path)
    return (bare_name(path) if path.is_file() else path.name) or "corpus"


def home() -> Path:
    """Where `robo corpus add` keeps corpora."""
    import platformdirs

    return Path(os.environ.get("ROBO_HOME") or platformdirs.user_data_dir("robo")) / "corpora"


def installed() -> dict[str, Path]:
    return {"demo": DEMO} | {path.name: path for path in sorted(home().glob("[!.]*"))}


def open_corpus(
    source: CorpusSource | None, encoding: str | None = None, columns: Columns | None = None
) -> Corpus:
    """An installed name, a path or clusters. Given none: $ROBO_CORPUS, RPM2, or the demo."""
    if not isinstance(source, str | os.PathLike | None):
        return Corpus(source)
    names = installed()
    source = source or os.environ.get("ROBO_CORPUS") or ("rpm2" if "rpm2" in names else None)
    if source is None:
        notice("using the model-written demo corpus; get the real one with: robo corpus add rpm2")
        source = "demo"
    if isinstance(source, str) and (name := source.lower()) in names:
        if Path(source).exists() and recognise(Path(source)):
            notice(
                f"using the installed corpus {name}; for the one in this folder, write ./{source}"
            )
        return Corpus(names[name], name, encoding, columns)
    if (path := typed_path(source)).exists():
        return Corpus(path, None, encoding, columns)
    if str(source).lower() == "rpm2":
        raise RoboError("RPM2 is not installed; get it with: robo corpus add rpm2")
    raise RoboError(f"corpus {source} is neither a path nor installed ({listing(names)})")


def read_corpus(
    name_or_path: CorpusSource | None = None,
    *,
    split: str | None = None,
    encoding: str | None = None,
) -> list[Cluster]:
    """Read the clusters of a corpus, as plain data that `evaluate` accepts.

    Args:
        name_or_path: An installed corpus's name, or the path of a folder, a file or an archive.
            Without it, the corpus that `evaluate` would use.
        split: `dev`, `test`, `all` or another that the corpus has. Without it, `test` if there
            is one, `dev` beside a `train`, and else `all`.
        encoding: The files' encoding, which is otherwise detected.

    Returns:
        The clusters in the corpus's order, each with its `id`, `documents`, `references`,
        `known` documents, `query` and budget in `words`. `cluster.texts` gives the documents as
        strings.

    Raises:
        RoboError: The corpus or the split does not exist, or a file cannot be read.

    Example:
        >>> cluster = read_corpus("demo", split="dev")[0]
        >>> cluster.id, len(cluster.documents), len(cluster.references)
        ('tramway', 3, 2)
    """
    corpus = open_corpus(name_or_path, encoding)
    split, _ = corpus.select(split)
    return list(corpus.clusters(split, need_documents=False, need_references=False))
