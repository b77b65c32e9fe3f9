"""Copies or downloads a corpus into the user's data folder, whole or not at all."""

import re
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from robo_cli.corpus import archives
from robo_cli.corpus.catalog import Corpus, home
from robo_cli.corpus.files import sha256_of, typed_path, walk
from robo_cli.corpus.layouts import rpm2
from robo_cli.errors import RoboError


def install(
    name: str, source: str | None = None, *, sha256: str | None = None, force: bool = False
) -> Corpus:
    name = name.lower()
    if not re.fullmatch(r"\w[\w.-]*", name) or name == "demo":
        raise RoboError(f"a corpus cannot be named {name!r}; use letters and digits, and not demo")
    target = home() / name
    if name == "rpm2":
        if source is None and target.exists() and not force:
            return Corpus(target, name)
        source = source or rpm2.URL
        sha256 = sha256 or (None if typed_path(source).is_dir() else rpm2.SHA256)
    if source is None:
        raise RoboError(f"only rpm2 has a known address; run: robo corpus add {name} SOURCE")
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".adding-", dir=home()) as scratch:
        path = _download(source, Path(scratch)) if "://" in source else typed_path(source)
        if not path.exists():
            raise RoboError(f"{source} does not exist")
        if sha256:
            _verify(path, source, sha256.lower())
        found = Corpus(path, name)
        if name == "rpm2" and found.layout != "rpm2":
            raise RoboError(f"{source} is not RPM2; add it under another name")
        content = _content(found)
        if target.exists() and not force:
            if _content(Corpus(target, name)) != content:
                raise RoboError(f"another corpus is installed as {name}; replace it with --force")
            return Corpus(target, name)
        staged = Path(scratch, "new")
        _copy(found, staged)
        if target.exists():
            target.rename(Path(scratch, "old"))
        staged.rename(target)
    return Corpus(target, name)


def _content(corpus: Corpus) -> dict[str, list[int]]:
    """Reads every cluster, which checks it, and keeps enough to tell two corpora apart."""
    return {split: list(map(hash, corpus.clusters(split))) for split in corpus.splits()}


def _copy(corpus: Corpus, folder: Path) -> None:
    assert corpus.root
    root = corpus.root.resolve()
    if folder.resolve().is_relative_to(root):
        raise RoboError(f"{root} holds robo's own data folder; give the corpus's folder alone")
    # Under its own name, which a single cluster takes. Permissions are not copied.
    for file in [root] if root.is_file() else walk(root):
        copy = folder / file.relative_to(root.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _verify(path: Path, source: str, expected: str) -> None:
    if path.is_dir():
        raise RoboError(f"{source} is a folder, which has no checksum; leave out --sha256")
    if (actual := sha256_of(path)) != expected:
        raise RoboError(
            f"wrong checksum for {source}: its SHA-256 is {actual}, not {expected}. "
            "Nothing was installed; get the file again"
        )


def _download(url: str, folder: Path) -> Path:
    import pooch

    path = folder / "download" / (Path(urlsplit(url).path).name or "corpus.tar.gz")
    path.parent.mkdir()
    try:
        pooch.HTTPDownloader(timeout=30, progressbar=_SizeGuard(url))(url, str(path), None)
    except OSError as error:
        cause = getattr(getattr(error, "response", None), "status_code", type(error).__name__)
        raise RoboError(f"cannot download {url} ({cause}); give a local copy as SOURCE") from None
    return path


class _SizeGuard:
    """Stands as pooch's progress bar, the one place that sees a download grow."""

    def __init__(self, url: str) -> None:
        self.url, self.total, self.received = url, 0, 0

    def update(self, size: int) -> None:
        self.received += size
        if max(self.total, self.received) > archives.LARGEST_UNPACKED:
            raise RoboError(f"{self.url} is over the limit on archives; unpack it yourself")

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass
