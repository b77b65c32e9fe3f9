"""Bytes to text."""

import gzip
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import TextIO

from robo_cli.errors import RoboError, notice

MAX_FILE_BYTES = 100_000_000
# `clean` changes no text that has none of the characters in these ranges.
MAYBE_UNCLEAN = "\r-\r\u0300-\u2001\u20d0-\U0010ffff"

# What files are saved in. Rarer encodings are guessed wrongly more often than rightly.
_ENCODINGS = frozenset(
    "ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le iso2022_jp_2 "
    "cp866 cp874 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso8859-2 "
    "iso8859-5 iso8859-7 koi8-r koi8-u big5hkscs cp932 cp949 euc_jis_2004 gb18030".split()
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_MAX_DAMAGED_SHARE = 0.1  # of the characters beyond ASCII. With more, the encoding is wrong.
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_DOS_END = "\x1a"  # Ctrl-Z ends many files of the DUC corpora, and is no part of their text.


class NotTextError(RoboError):
    """The file is of a kind that holds no document. A folder's other files are still read."""


def require_size(size: int, name: object, largest: int = MAX_FILE_BYTES) -> None:
    if size > largest:
        raise _too_large(name, largest)


def _too_large(name: object, largest: int) -> RoboError:
    return RoboError(f"{name} is over the limit of {largest / 1e6:g} MB; split it")


def bounded_lines(file: TextIO, name: object) -> Iterator[str]:
    """The lines of a file of any size. Each line has the limit that a whole file has."""
    for number, line in enumerate(iter(partial(file.readline, MAX_FILE_BYTES + 1), ""), 1):
        if len(line) > MAX_FILE_BYTES:
            raise _too_large(f"{name}, line {number}", MAX_FILE_BYTES)
        yield line


def suffix_of(path: Path) -> str:
    """The suffix that names a file's format, in lower case: `.jsonl` for `a.JSONL.gz`."""
    return os.path.splitext(path.name.lower().removesuffix(".gz"))[1]  # noqa: PTH122


@contextmanager
def open_bytes(path: Path) -> Iterator[BufferedReader | gzip.GzipFile]:
    """A file's content, unpacked if its name ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield file
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise RoboError(f"{path} is damaged, or not a gzip file") from None


def read_bytes(path: Path, largest: int = MAX_FILE_BYTES) -> bytes:
    require_size(size := path.stat().st_size, path, largest)
    with open_bytes(path) as file:
        data = file.read(size + 1)
        if len(data) > size:  # A pipe or a packed file does not tell its size.
            data += file.read(largest - size)
    require_size(len(data), path, largest)
    return data


def read_text(path: Path, encoding: str | None = None, largest: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, largest), path, encoding)


def decode(
    data: bytes, name: object, encoding: str | None = None, *, declared: str | None = None
) -> str:
    """The text of a file. `encoding` is given by the user, and `declared` by a mail's header."""
    codec = encoding or _detected_codec(data, name, declared)
    try:
        text = data.decode(codec)
    except UnicodeError as error:
        text = data.decode(codec, "replace")
        if encoding and not _is_slightly_damaged(text):
            raise RoboError(f"{name} is not valid {encoding}; give another `encoding=`") from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        notice(f"{name}, line {line}, has bytes that are not {codec}, which are read as \ufffd")
    return without_controls(clean(text))


def _is_slightly_damaged(text: str) -> bool:
    """Whether few of the characters beyond ASCII could not be decoded."""
    return text.count("\ufffd") <= max(1, _MAX_DAMAGED_SHARE * len(_NOT_ASCII.findall(text)))


def _refuse_damaged_utf8(data: bytes, name: object) -> None:
    """In a code page, every accent of such a file would be misread."""
    text = data.decode("utf-8", "replace")
    before, damage, _ = text.partition("\ufffd")
    if damage and _is_slightly_damaged(text) and not text.replace(damage, "").isascii():
        line = before.count("\n") + 1
        raise RoboError(
            f"{name} is UTF-8 but for a damaged byte on line {line}; mend it, or give "
            "`encoding=utf-8` to read it as it is"
        )


def _detected_codec(data: bytes, name: object, declared: str | None) -> str:
    import chardet

    text = data.removesuffix(_DOS_END.encode())
    found = chardet.detect(
        text, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    # Bytes prove Unicode, and a mail that was saved again as that still declares its old charset.
    if declared and not (found or "").startswith("utf"):
        return declared
    # No text in a code page has a zero byte, apart from padding at its end.
    if found is None or (b"\0" in text.rstrip(b"\0") and not found.startswith(("ascii", "utf"))):
        raise NotTextError(
            f"{name} is not text: it holds control characters. To read it anyway, give `encoding=`"
        )
    if not found.startswith(("ascii", "utf")):
        _refuse_damaged_utf8(data, name)
        remedy = "if it looks wrong, give `encoding=` utf-8, or another"
        notice(f"{name} is read as {found}, which is a guess; {remedy}", kind=found)
    return found


def codec_of(label: str | None) -> str | None:
    """The codec that a mail program takes a declared charset to mean, if any."""
    import webencodings

    declared = webencodings.lookup(label or "")
    # A header that was readable is not in UTF-16, and the other two name no real codec.
    if declared is None or declared.name.startswith(("utf-16", "x-user", "replacement")):
        return None
    return str(declared.codec_info.name)


def without_controls(text: str) -> str:
    """The text without a terminal's colours, padding, or the mark of a file's end."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return text.replace("\0", "").rstrip(_DOS_END)


def clean(text: str) -> str:
    """Normalise accents and line ends, and remove byte-order marks."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = text.encode(errors="replace").decode()  # JSON and Python can hold half a character.
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))
