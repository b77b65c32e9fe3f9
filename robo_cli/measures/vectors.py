"""Word vectors, from a word2vec or fastText text file or from a sentence-transformers model."""

import codecs
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.files import typed_path
from robo_cli.models import Model, find_model
from robo_cli.settings import Settings
from robo_cli.text.languages import stems
from robo_cli.text.words import fold
from robo_cli.writing import sha256_of

# A row for each word; zeros for a word that has no vector.
Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_FILE_SUFFIXES = (".txt", ".vec", ".bin", ".gz", ".zip")
_MAX_LINE_LENGTH = 1_000_000
_SAMPLE, _COMMON_DIRECTIONS = 512, 3


def open_vectors(source: str) -> Embed:
    path = typed_path(source)
    if path.is_file():
        return _open_file(path.resolve(), path.stat().st_mtime_ns)
    if not path.is_dir() and (
        source.endswith(_FILE_SUFFIXES) or source.startswith(("/", ".", "~"))
    ):
        raise RoboError(f"vectors: {source} does not exist")
    return _open_model(_find_model(source))


def _find_model(source: str) -> Model:
    # sentence-transformers takes a bare name for one of its own models.
    is_bare = "/" not in source and not typed_path(source).is_dir()
    name = f"sentence-transformers/{source}" if is_bare else source
    return find_model(
        name, f"vectors: {source} is not a file, and a model", "sentence_transformers"
    )


def embed_terms(
    settings: Settings, sentences: Iterable[list[str]], language: str, embed: Embed | None = None
) -> Embed | None:
    """Vectors for the terms that these sentences' words come to, if the settings ask for any."""
    if not settings.vectors:
        return None
    source = embed or open_vectors(settings.vectors)
    if not settings.stem:
        return source
    # A stem has no vector of its own, so it takes that of its shortest word.
    longest_first = sorted(
        set().union(*sentences), key=lambda word: (len(word), word), reverse=True
    )
    spelling = dict(zip(stems(longest_first, language), longest_first, strict=True))
    return lambda tokens: source([spelling[token] for token in tokens])


def fingerprint(source: str) -> str:
    """A checksum of the vectors' file, or the model's name and revision."""
    return sha256_of(path) if (path := typed_path(source)).is_file() else _find_model(source).stamp


class FixedVectors:
    """The vectors of some words, small enough to send to another process."""

    def __init__(self, embed: Embed, words: Sequence[str]) -> None:
        self.rows, self.table = {word: row for row, word in enumerate(words)}, embed(words)

    def __call__(self, words: Sequence[str]) -> NDArray[np.float32]:
        return self.table[[self.rows[word] for word in words]]


@lru_cache(maxsize=2)
def _open_file(path: Path, modified: int) -> Embed:
    """Only note where each word's line is: files hold millions, and a job needs a few thousand.

    `modified` is part of the cache's key, so that a changed file is read again.
    """
    offsets: dict[str, int] = {}
    capitalised: dict[str, int] = {}  # used only where the lower-case spelling is missing
    size = offset = 0
    with path.open("rb") as file:
        for line in iter(lambda: file.readline(_MAX_LINE_LENGTH), b""):
            fields = line.removeprefix(codecs.BOM_UTF8).split(None, 2)
            header = not size and len(fields) == 2 and fields[0].isdigit()
            if fields and not header:
                size = size or len(_numbers(line, path, 0))
                word = fields[0].decode(errors="replace")
                # Commoner words come first, so the first line of each wins.
                (offsets if fold(word) == word else capitalised).setdefault(fold(word), offset)
            offset += len(line)
    offsets = capitalised | offsets
    if not offsets:
        raise RoboError(f"{path} holds no vectors")

    def embed(words: Sequence[str]) -> NDArray[np.float32]:
        table = np.zeros((len(words), size), np.float32)
        with path.open("rb") as file:
            for row, word in enumerate(map(fold, words)):
                if word in offsets:
                    file.seek(offsets[word])
                    table[row] = _numbers(file.readline(_MAX_LINE_LENGTH), path, size)
        if len(words) and not table.any():
            notice(f"{path.name} has a vector for none of the words compared")
        return table

    return embed


def _numbers(line: bytes, path: Path, size: int) -> NDArray[np.float32]:
    word, *fields = line.split()
    try:
        vector = np.array(fields, np.float32)
    except ValueError:
        vector = np.zeros(0, np.float32)
    if not len(vector) or len(vector) != (size or len(vector)) or not np.isfinite(vector).all():
        raise RoboError(
            f"{path}: the line of {word[:30].decode(errors='replace')!r} is not a word and "
            f"{size or 'some'} numbers; vectors must be in word2vec's UTF-8 text format, unpacked"
        )
    return vector


@lru_cache(maxsize=1)
def _open_model(source: Model) -> Embed:
    import stopwordsiso
    from sentence_transformers import SentenceTransformer

    model = source.load(SentenceTransformer, device="cpu")

    def encode(words: Sequence[str]) -> NDArray[np.float32]:
        return unit_rows(model.encode(words, batch_size=256, show_progress_bar=False))

    # A model trained on sentences puts lone words close together, most of all outside English.
    # What a fixed sample of stop words has in common is therefore taken out of every vector.
    stop_words = sorted(stopwordsiso.stopwords(stopwordsiso.langs()))
    sample = encode(stop_words[:: len(stop_words) // _SAMPLE])
    centre = sample.mean(axis=0)
    common = np.linalg.svd(sample - centre, full_matrices=False)[2][:_COMMON_DIRECTIONS]
    known: dict[str, NDArray[np.float32]] = {}
    lock = Lock()

    def embed(words: Sequence[str]) -> NDArray[np.float32]:
        with lock:
            if new := sorted(set(words) - known.keys()):
                centred = encode(new) - centre
                known.update(zip(new, centred - centred @ common.T @ common, strict=True))
        return np.array([known[word] for word in words], np.float32).reshape(-1, len(centre))

    return embed


def unit_rows(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: NDArray[np.float32] = vectors / np.maximum(lengths, np.float32(1e-30))
    return unit
