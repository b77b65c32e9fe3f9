"""Finds a corpus by name or path, and reads the clusters of a split as an `Input`."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any, cast

from robo_cli.corpus.layouts import LAYOUTS, archive_stem, is_archive, recognise
from robo_cli.corpus.layouts.entry import Entry
from robo_cli.corpus.saved_columns import with_saved_columns
from robo_cli.errors import RoboError, WrongTypeError, listing, notice, unknown
from robo_cli.inputs.columns import Columns, ask_for_columns
from robo_cli.inputs.files import typed_path
from robo_cli.inputs.frames import is_frame
from robo_cli.inputs.from_table import read_table
from robo_cli.inputs.join import kept_fields
from robo_cli.inputs.model import TEXT_KINDS, Cluster, Input, bare_name
from robo_cli.inputs.splits import choose_split, rows_by_split
from robo_cli.inputs.spool import Spool, SpooledList, empty_rows
from robo_cli.inputs.tables import TableSource, stored_sizes, stored_splits
from robo_cli.text.numbering import count_each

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
        self.encoding, self.columns = encoding, columns or Columns()
        self._tables: dict[str | None, Input] = {}  # by the split that was asked for
        if isinstance(source, Path):
            self.layout, self.root = self._locate(source)
            self.name = name or _name_of(source, self.layout)
            self.columns = with_saved_columns(source, self.columns)
        self._rows = self.root or _given_rows(source)
        if not self.is_table and (self.columns.references or self.columns.source):
            raise RoboError(f"{self.name} is no table, so it has no fields to name")

    @property
    def is_table(self) -> bool:
        return self.layout not in LAYOUTS

    @cached_property
    def entries(self) -> list[Entry]:
        """The clusters of any layout but a table, which are found but not read."""
        assert self.root
        _, list_entries = LAYOUTS[self.layout]
        if not (entries := list(list_entries(self.root, self.encoding))):
            raise RoboError(f"{self.name} has no cluster")
        return entries

    @cached_property
    def _stored_splits(self) -> list[str]:
        return list(stored_splits(self._rows)) if self.is_table else []

    def _table(self, split: str | None) -> Input:
        """The table's records. Of one that stores its splits apart, only those of this split."""
        split = split if self._stored_splits else None
        if split not in self._tables:
            found = read_table(
                self._rows, TEXT_KINDS, self.columns, self.encoding, "the corpus", split=split
            )
            self._tables[split] = replace(found, name=self.name)
        return self._tables[split]

    def _index(self, split: str | None) -> Input:
        """The records' names and splits. A layout's texts are not read for this."""
        if self.is_table:
            return self._table(split)
        return Input(
            self.name,
            len(self.entries),
            ids=[entry.id for entry in self.entries],
            splits=[entry.split for entry in self.entries],
            aliases={entry.alias: entry.id for entry in self.entries if entry.alias},
            is_folder=self.layout not in ("lines", "sacrerouge"),
        )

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

    def _own_splits(self) -> Sequence[str]:
        """Each cluster's split, or each split once if they are stored apart."""
        if self._stored_splits:
            return self._stored_splits
        index = self._index(None)
        return index.splits or ["all"] * index.size

    def splits(self) -> dict[str, int]:
        """How many clusters each split has. A corpus with no splits of its own has `all`."""
        sizes = Counter(self._own_splits())
        if self.root and self._stored_splits:
            sizes = stored_sizes(self.root)
        own = list(sizes)
        return {name: sum(sizes[own[n]] for n in some) for name, some in rows_by_split(own).items()}

    def select(self, split: str | None) -> str:
        """The split to use, given the one that was asked for."""
        return choose_split(self.name, self._own_splits(), split)

    def as_input(self, split: str | None) -> Input:
        """The clusters as records. Those outside the split may lack their texts, or be left out."""
        split = self.select(split)
        found = self._index(split)
        if self.is_table:
            return found
        spool, used = Spool(), _rows_of(found, split)
        references, sources, tasks = SpooledList(spool), SpooledList(spool), SpooledList(spool)
        lengths, is_used = [], set(used).__contains__
        for row, entry in enumerate(self.entries):
            cluster = (entry.load_update or entry.load)() if is_used(row) else Cluster(entry.id)
            references.append(tuple(text for text in cluster.references if text.strip()))
            sources.append(cluster.documents)
            lengths.append(sum(count_each(cluster.texts)))
            tasks.append(replace(cluster, documents=(), references=()))
        found = replace(
            found, references=references, sources=sources, source_lengths=lengths, tasks=tasks
        )
        # Lines are numbered within their split, so they pair only with what covers that split.
        return replace(found, ids=()).take(used) if self.entries[0].is_numbered else found

    def records(self, split: str, needed: Collection[str] = TEXT_KINDS) -> Input:
        """The clusters of a split, each of which has the `needed` kinds of text."""
        every = self.as_input(split)
        rows = _rows_of(every, split)
        names = [every.names[row] for row in rows]
        if len(set(names)) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            remedy = "give `split=`" if every.splits and split == "all" else "rename one"
            raise RoboError(f"{self.name} has two clusters named {name}; {remedy}")
        chosen = every.take(rows)
        self._require_texts(chosen, names, needed)
        return Input(
            self.name,
            len(names),
            ids=names,
            references=chosen.references,
            sources=chosen.sources,
            source_lengths=chosen.source_lengths,
            tasks=chosen.tasks,
            fields=kept_fields([chosen], self.columns.kept),
        )

    def _require_texts(self, records: Input, names: list[str], needed: Collection[str]) -> None:
        found = {"references": records.columns.references, "sources": records.columns.source}
        lacking = [kind for kind in needed if not found[kind]]
        if lacking and self.is_table:
            raise RoboError(f"in {self.name}, {ask_for_columns(lacking, records.offered)}")
        if "sources" in needed:
            for name, length in zip(names, records.source_lengths or repeat(0), strict=False):
                if not length:
                    raise RoboError(f"cluster {name} of {self.name} has no documents")
        if "references" in needed:
            for row in empty_rows(records.references):
                raise RoboError(f"cluster {names[row]} of {self.name} has no references")

    def clusters(self, split: str, needed: Collection[str] = TEXT_KINDS) -> Iterator[Cluster]:
        records = self.records(split, needed)
        return map(records.cluster, range(records.size))

    def every_cluster(self) -> Iterator[Cluster]:
        """The clusters of all splits, without what an update's reader knows."""
        if not self.is_table:
            return (entry.load() for entry in self.entries)
        table = self._table("all")
        return map(table.cluster, range(table.size))

    def names(self) -> Sequence[str]:
        """The clusters' names. Of splits that are stored apart, only the default one is read."""
        return self._index(None).names

    def cluster(self, name: str) -> Cluster:
        """The cluster of this id, or else of this id or alias in any letter case."""
        index = self._index(None)
        found = index.find(name) if name else None
        rows = [row for row, own in enumerate(index.names) if own == found]
        if len(rows) > 1:
            raise RoboError(f"{self.name} has two clusters named {name}; rename one")
        if not rows:
            raise unknown(f"cluster of {self.name},", name, index.names)
        return index.cluster(rows[0]) if self.is_table else self.entries[rows[0]].load()


def _given_rows(source: Any) -> TableSource:
    if is_frame(source):
        return cast(TableSource, source)
    if isinstance(source, Cluster | Mapping):
        return [source]
    if not isinstance(source, Iterable):
        raise WrongTypeError(f"a corpus is a name, a path or clusters, not {type(source).__name__}")
    return list(source)


def _rows_of(records: Input, split: str) -> Sequence[int]:
    return rows_by_split(records.splits)[split] if records.splits else range(records.size)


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
        return Corpus(source, None, encoding, columns)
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
    reference_column: str | Iterable[str] = (),
    source_column: str | None = None,
    id_column: str | None = None,
    lists: str | None = None,
) -> list[Cluster]:
    """Read the clusters of a corpus, as plain data that `evaluate` accepts.

    Args:
        name_or_path: An installed corpus's name, or the path of a folder, a file or an archive.
            Without it, the corpus that `evaluate` would use.
        split: `dev`, `test`, `all` or another that the corpus has. Without it, `test` if there
            is one, `dev` beside a `train`, and else `all`.
        encoding: The files' encoding, which is otherwise detected.
        reference_column: A table's field of references, or several, if it has no usual name.
        source_column: The same for the documents.
        id_column: The same for the clusters' names.
        lists: "texts" or "sentences": what a list in a cell is, if its field's name does not say.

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
    columns = Columns.of(
        {
            "reference_column": reference_column,
            "source_column": source_column,
            "id_column": id_column,
            "lists": lists,
        }
    )
    corpus = open_corpus(name_or_path, encoding, columns)
    return list(corpus.clusters(corpus.select(split), needed=()))
