"""Bytes to text."""

import unicodedata
from pathlib import Path

import chardet

from robo_cli.errors import RoboError

LARGEST_FILE = 100_000_000
# On 1,500 French sentences in cp1252, no wrong guess scored 0.3, and none named cp1252.
_SURE, _SURE_OF_CP1252 = 0.3, 0.1


class NotTextError(RoboError):
    """The file is of a kind that holds no document. A folder's other files are still read."""


def require_size(size: int, name: object, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise RoboError(f"{name} is over the limit of {largest / 1e6:g} MB; split it")


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    require_size(path.stat().st_size, path, largest)
    with path.open("rb") as file:
        data = file.read(largest + 1)  # a pipe has no size
    require_size(len(data), path, largest)
    return data


def read_text(path: Path, encoding: str | None = None, largest: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, largest), path, encoding)


def decode(data: bytes, name: object, encoding: str | None = None) -> str:
    if encoding is None:
        guess = chardet.detect(data, prefer_superset=True, max_bytes=len(data) + 1)
        if (encoding := guess["encoding"]) is None:
            raise NotTextError(f"{name} is not text")
        if data and guess["confidence"] <= (_SURE_OF_CP1252 if "1252" in encoding else _SURE):
            raise RoboError(f"cannot tell the encoding of {name}; give it, as in --encoding cp1252")
    try:
        return clean(data.decode(encoding))
    except UnicodeError:
        raise RoboError(f"{name} is not valid {encoding}; name another with --encoding") from None


def clean(text: str) -> str:
    """One spelling of what looks the same: accents, line ends, no byte-order mark."""
    text = text.encode(errors="replace").decode()  # JSON and Python can hold half a character
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
