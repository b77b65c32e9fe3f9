"""Copies or downloads a corpus into the user's data folder, whole or not at all."""

import re
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from robo_cli.corpus import archives
from robo_cli.corpus.catalog import Corpus, home
from robo_cli.corpus.layouts import published
from robo_cli.corpus.saved_columns import save_columns
from robo_cli.errors import RoboError
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.files import typed_path, walk
from robo_cli.writing import sha256_of


def install(
    name: str,
    source: str | None = None,
    *,
    sha256: str | None = None,
    force: bool = False,
    columns: Columns | None = None,
) -> Corpus:
    name = name.lower()
    if not re.fullmatch(r"\w[\w.-]*", name) or name == "demo":
        raise RoboError(f"a corpus cannot be named {name!r}; use letters and digits, and not demo")
    target = home() / name
    if name == "rpm2":
        if source is None and target.exists() and not force:
            return Corpus(target, name)
        source = source or published.RPM2_URL
        sha256 = sha256 or (None if typed_path(source).is_dir() else published.RPM2_SHA256)
    if source is None:
        raise RoboError(f"only rpm2 has a known address; run: robo corpus add {name} SOURCE")
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".adding-", dir=home()) as scratch:
        path = _download(source, Path(scratch)) if "://" in source else typed_path(source)
        if not path.exists():
            raise RoboError(f"{source} does not exist")
        if sha256:
            _verify(path, source, sha256.lower())
        found = Corpus(path, name, columns=columns)
        if name == "rpm2" and found.layout != "rpm2":
            raise RoboError(f"{source} is not RPM2; add it under another name")
        content = _content(found)
        if target.exists() and not force:
            if _content(Corpus(target, name)) != content:
                raise RoboError(f"another corpus is installed as {name}; replace it with --force")
            return Corpus(target, name)
        staged = Path(scratch, "new")
        _copy(found, staged)
        save_columns(staged, found.columns)
        _swap(staged, target, Path(scratch, "old"))
    return Corpus(target, name)


def _swap(new: Path, target: Path, aside: Path) -> None:
    """A folder cannot replace another in one step, so the old one returns if the new one fails."""
    try:
        if target.exists():
            target.rename(aside)
        new.rename(target)
    finally:
        if aside.exists() and not target.exists():
            aside.rename(target)


def _content(corpus: Corpus) -> dict[str, list[int]]:
    """Reads the clusters, which checks them, and keeps enough to tell two corpora apart.

    A training set beside other splits is only counted, as it is large and seldom used.
    """
    sizes = corpus.splits()
    content = {split: [size] for split, size in sizes.items()}
    own = [split for split in sizes if split != "all"]
    for split in [split for split in own if split != "train"] or own or ["all"]:
        content[split] = list(map(hash, corpus.clusters(split)))
    return content


def _copy(corpus: Corpus, folder: Path) -> None:
    assert corpus.root
    root = corpus.root.resolve()
    if folder.resolve().is_relative_to(root):
        raise RoboError(f"{root} holds robo's own data folder; give the corpus's folder alone")
    # It goes under its own name, which a single cluster takes.
    folder.mkdir()
    for file in [root] if root.is_file() else walk(root):
        place = file.relative_to(root.parent)
        for above in reversed(place.parents):
            mode = (root.parent / above).stat().st_mode
            (folder / above).mkdir(mode & 0o777 | 0o700, exist_ok=True)
        with file.open("rb") as content:
            archives.write_new(folder / place, content, file.stat().st_mode)


def _verify(path: Path, source: str, expected: str) -> None:
    if path.is_dir():
        raise RoboError(f"{source} is a folder, which has no checksum; leave out --sha256")
    if (actual := sha256_of(path)) != expected:
        raise RoboError(
            f"wrong checksum for {source}: its SHA-256 is {actual}, not {expected}. "
            "Nothing was installed; get the file again"
        )


def _download(url: str, folder: Path) -> Path:
    if urlsplit(url).scheme not in ("http", "https"):
        raise RoboError(f"cannot download {url}; give an http or https address, or a local copy")
    path = folder / "download" / (Path(urlsplit(url).path).name or "corpus.tar.gz")
    path.parent.mkdir()
    try:
        with urlopen(url, timeout=30) as response, path.open("wb") as file:
            while block := response.read(1 << 20):
                file.write(block)
                if file.tell() > archives.MAX_UNPACKED_BYTES:
                    raise RoboError(f"{url} is over the limit on archives; unpack it yourself")
            if response.length:
                raise ConnectionError("cut short")
    except (OSError, HTTPException, UnicodeError) as error:
        cause = getattr(error, "code", None) or getattr(error, "reason", error)
        raise RoboError(f"cannot download {url} ({cause}); give a local copy as SOURCE") from None
    return path
