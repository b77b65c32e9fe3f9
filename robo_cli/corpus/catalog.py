"""Finds a corpus by name or path, and reads its clusters one at a time."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from robo_cli.corpus.files import typed_path
from robo_cli.corpus.layouts import LAYOUTS, recognise
from robo_cli.corpus.layouts.table import entries_of
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.corpus.rows import split_name
from robo_cli.corpus.tables import read_rows
from robo_cli.errors import RoboError, listing, notice, unknown

DEMO = Path(__file__).parent / "demo"
Rows = Iterable[Any]  # Clusters, mappings with the fields of a table, or a DataFrame of those
CorpusSource = str | os.PathLike[str] | Rows


class Corpus:
    """The clusters at a path, or given in memory. `root` is None for the latter."""

    def __init__(
        self, source: Path | Rows, name: str | None = None, encoding: str | None = None
    ) -> None:
        self._entries: Callable[[], Iterable[Entry]]
        self.root: Path | None
        if isinstance(source, Path):
            self.layout, self.root = self._locate(source)
            self.name = name or _name_of(source, self.layout)
            _, entries = LAYOUTS[self.layout]
            self._entries = partial(entries, self.root, encoding)
            if self.root.is_dir():  # A folder is surveyed once. A file is streamed at each pass.
                self._entries = list(self._entries()).copy
        else:
            self.layout, self.root, self.name = "given", None, name or "given"
            rows = [source] if isinstance(source, Cluster | Mapping) else source
            if not isinstance(rows, Iterable):
                raise RoboError(
                    f"a corpus is a name, a path or clusters, not {type(rows).__name__}"
                )
            self._entries = list(entries_of(read_rows(rows, name="the corpus"))).copy

    def _locate(self, path: Path) -> tuple[str, Path]:
        """The layout and the root. An archive stays unpacked for as long as the corpus lives."""
        from robo_cli.corpus import archives

        packed = archives.is_archive(path)
        if found := recognise(archives.unpack_for(self, path) if packed else path):
            return found
        hint = ". If it holds plain documents, unpack it" if packed else ""
        raise RoboError(
            f"{path} is in no known corpus layout; use a folder per cluster with its "
            f"references in references/, a table, RPM2, DUC, Opinosis or SacreROUGE{hint}"
        )

    def entries(self) -> Iterator[Entry]:
        entry = None
        for entry in self._entries():
            yield entry
        if entry is None:
            raise RoboError(f"{self.name} has no cluster")

    def require_apart(self, output: Path | None) -> None:
        """Results inside a corpus of folders would be read as a cluster, or as documents."""
        if output is None or self.root is None or self.layout != "folders":
            return
        if output.resolve().is_relative_to(self.root.resolve()):
            raise RoboError(f"{output} is inside the corpus {self.name}; give `output=` outside it")

    def splits(self) -> dict[str, list[str]]:
        """The clusters of each split. A corpus with none of its own has `all`."""
        splits: dict[str, list[str]] = {}
        for entry in self.entries():
            for split in entry.splits or ["all"]:
                splits.setdefault(split, []).append(entry.id)
        return splits

    def select(self, split: str | None) -> tuple[str, list[str]]:
        """The split that a request comes to, and its clusters."""
        splits = self.splits()
        split = self._default_split(splits) if split is None else split_name(split)
        if split in ("dev", "test") and splits.keys().isdisjoint(("train", "dev", "test")):
            notice(f"{self.name} has no splits, so all of it is used")
            split = "all"
        if split not in splits:
            raise RoboError(f"{self.name} has no {split} split; it has {listing(splits, most=9)}")
        if len(set(names := splits[split])) < len(names):
            [(name, _)] = Counter(names).most_common(1)
            remedy = "give `split=`" if len(splits) > 1 and split == "all" else "rename one"
            raise RoboError(f"{self.name} has two clusters named {name}; {remedy}")
        return split, names

    def _default_split(self, splits: dict[str, list[str]]) -> str:
        if "test" not in splits and "train" not in splits:
            return "all"
        if "test" not in splits and "dev" not in splits:
            raise RoboError(f"{self.name} has no test or dev split; to use it, give `split=train`")
        placed = {name for split, names in splits.items() if split != "all" for name in names}
        if loose := [name for name in splits["all"] if name not in placed]:
            notice(f"left out of {self.name}, as in no split: {listing(loose)}; see `split=all`")
        return "test" if "test" in splits else "dev"

    def clusters(
        self, split: str, *, need_documents: bool = True, need_references: bool = True
    ) -> Iterator[Cluster]:
        """Each cluster of a split, checked to have what is needed."""
        for entry in self.entries():
            if load := (entry.splits or {"all": entry.load}).get(split):
                cluster = load()
                references = tuple(text for text in cluster.references if text.strip())
                if need_documents and not any(text.strip() for text in cluster.texts):
                    remedy = "; name their field `documents`" if self.layout == "table" else ""
                    raise RoboError(f"cluster {cluster.id} of {self.name} has no documents{remedy}")
                if need_references and not references:
                    raise RoboError(f"cluster {cluster.id} of {self.name} has no references")
                yield replace(cluster, references=references)

    def cluster(self, name: str) -> Cluster:
        """The cluster of this id, or else of this id or alias in any letter case."""
        names, exact, alike = [], [], []
        for entry in self.entries():
            names.append(entry.id)
            if entry.id == name:
                exact.append(entry)
            elif name and name.casefold() in (entry.id.casefold(), entry.alias.casefold()):
                alike.append(entry)
        if len(found := exact or alike) > 1:
            raise RoboError(f"{self.name} has two clusters named {name}; rename one")
        if found:
            return found[0].load()
        raise unknown(f"cluster of {self.name},", name, names)


def _name_of(path: Path, layout: str) -> str:
    if layout == "rpm2":
        return "rpm2"
    name = path.resolve().name
    return (name.partition(".")[0] if path.is_file() else name) or "corpus"


def home() -> Path:
    """Where `robo corpus add` keeps corpora."""
    import platformdirs

    return Path(os.environ.get("ROBO_HOME") or platformdirs.user_data_dir("robo")) / "corpora"


def installed() -> dict[str, Path]:
    return {"demo": DEMO} | {path.name: path for path in sorted(home().glob("[!.]*"))}


def open_corpus(source: CorpusSource | None, encoding: str | None = None) -> Corpus:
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
        return Corpus(names[name], name, encoding)
    if (path := typed_path(source)).exists():
        return Corpus(path, encoding=encoding)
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
