"""Finds a corpus by name or path, and reads its clusters one at a time."""

import os
import weakref
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from robo_cli.corpus.files import typed_path
from robo_cli.corpus.layouts import LAYOUTS, recognise
from robo_cli.corpus.model import Cluster, Entry
from robo_cli.errors import RoboError, listing, notice, unknown

DEMO = Path(__file__).parent / "demo"


class Corpus:
    def __init__(self, path: Path, name: str | None = None, encoding: str | None = None) -> None:
        from robo_cli.corpus import archives

        root = path
        if archives.is_archive(path):
            import shutil
            import tempfile

            root = Path(tempfile.mkdtemp(prefix="robo-"))
            weakref.finalize(self, shutil.rmtree, root, ignore_errors=True)
            archives.unpack(path, root)
        if (found := recognise(root)) is None:
            raise RoboError(
                f"{path} is in no known corpus layout; use a folder per cluster with its "
                "references in references/, JSON Lines, RPM2, DUC, Opinosis or SacreROUGE"
                + ". If it holds plain documents, unpack it"
                * (root != path)
            )
        self.layout, self.root = found
        own_name = path.resolve().name.partition(".")[0] if path.is_file() else path.resolve().name
        self.name = name or ("rpm2" if self.layout == "rpm2" else own_name or "corpus")
        self.encoding = encoding

    def entries(self) -> Iterator[Entry]:
        seen = set()
        for entry in LAYOUTS[self.layout].entries(self.root, self.encoding):
            if entry.id in seen:
                raise RoboError(f"{self.name} has two clusters named {entry.id}; rename one")
            seen.add(entry.id)
            yield entry
        if not seen:
            raise RoboError(f"{self.name} has no cluster")

    def require_apart(self, output: Path | None) -> None:
        """Results inside a corpus of folders would be read as a cluster, or as documents."""
        if (
            output
            and self.layout == "folders"
            and output.resolve().is_relative_to(self.root.resolve())
        ):
            raise RoboError(f"{output} is inside the corpus {self.name}; give --output outside it")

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
        if split is None:
            split = "test" if "test" in splits else "all"
            placed = {name for key, names in splits.items() if key != "all" for name in names}
            if split == "test" and (loose := [n for n in splits["all"] if n not in placed]):
                notice(
                    f"left out of {self.name}, as in no split: {listing(loose)}; see --split all"
                )
        elif split in ("dev", "test") and splits.keys().isdisjoint(("dev", "test")):
            notice(f"{self.name} has no splits, so all of it is used")
            split = "all"
        if split not in splits:
            raise RoboError(f"{self.name} has no {split} split; it has {listing(splits, most=9)}")
        return split, splits[split]

    def clusters(self, split: str, *, need_documents: bool = True) -> Iterator[Cluster]:
        """Each cluster of a split, checked to have documents and references."""
        for entry in self.entries():
            if load := (entry.splits or {"all": entry.load}).get(split):
                cluster = load()
                references = tuple(text for text in cluster.references if text.strip())
                if need_documents and not any(
                    document.text.strip() for document in cluster.documents
                ):
                    raise RoboError(f"cluster {cluster.id} of {self.name} has no documents")
                if not references:
                    raise RoboError(f"cluster {cluster.id} of {self.name} has no references")
                yield replace(cluster, references=references)

    def cluster(self, name: str) -> Cluster:
        names, alike = [], []
        for entry in self.entries():
            if entry.id == name:
                return entry.load()
            names.append(entry.id)
            alike += [entry] * (name.casefold() in (entry.id.casefold(), entry.alias.casefold()))
        if name and alike:
            return alike[0].load()
        raise unknown(f"cluster of {self.name},", name, names)


def home() -> Path:
    """Where `robo corpus add` keeps corpora."""
    import platformdirs

    return Path(os.environ.get("ROBO_HOME") or platformdirs.user_data_dir("robo")) / "corpora"


def installed() -> dict[str, Path]:
    return {"demo": DEMO} | {path.name: path for path in sorted(home().glob("[!.]*"))}


def open_corpus(source: str | os.PathLike[str] | None, encoding: str | None = None) -> Corpus:
    """An installed name or a path. Given none: $ROBO_CORPUS, else RPM2, else the demo."""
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
