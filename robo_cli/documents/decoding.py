"""Bytes to text."""

import gzip
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from itertools import islice
from pathlib import Path

from robo_cli.errors import RoboError, notice

LARGEST_FILE = 100_000_000
# `clean` changes no text that has none of the characters in these ranges.
MAYBE_UNCLEAN = "\r-\r\u0300-\u2001\u20d0-\U0010ffff"

# What files are saved in. Rarer encodings are guessed wrongly more often than rightly.
_USUAL = frozenset(
    "ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le iso2022_jp_2 "
    "cp1252".split()
)
_REGIONAL = frozenset(
    "cp850 cp866 cp874 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso8859-2 iso8859-5 "
    "iso8859-7 koi8-r koi8-u mac-roman big5hkscs cp932 cp949 euc_jis_2004 gb18030".split()
)
# A byte beyond ASCII within a word, but for the quotation marks and dashes that code pages share.
_OWN_BYTE = rb"[\x80-\x84\x86-\x90\x98-\x9f\xa1-\xff]"
_OWN_LETTER = re.compile(rb"%b(?:(?<=[a-z\x80-\xff].)|(?=[a-z\x80-\xff]))" % _OWN_BYTE)
_FEWEST_LETTERS = 3
# A terminal's colours, padding, and the Ctrl-Z with which DOS ended a file are no part of the text.
_COLOUR = r"\x1b\[[0-9;]*[mK]"
_CTRL_Z = "\x1a"
_NOT_CONTROLS = b"\t\n\f\r" + bytes(range(32, 256))
_UNREADABLE = "\ufffd"


class NotTextError(RoboError):
    """The file is of a kind that holds no document. A folder's other files are still read."""


def require_size(size: int, name: object, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise RoboError(f"{name} is over the limit of {largest / 1e6:g} MB; split it")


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


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    require_size(size := path.stat().st_size, path, largest)
    with open_bytes(path) as file:
        data = file.read(size + 1)
        if len(data) > size:  # A pipe or a packed file does not tell its size.
            data += file.read(largest - size)
    require_size(len(data), path, largest)
    return data


def read_text(path: Path, encoding: str | None = None, largest: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, largest), path, encoding)


def decode(
    data: bytes, name: object, encoding: str | None = None, *, declared: str | None = None
) -> str:
    """The text of a file. `encoding` is the user's word, and `declared` is the file's own."""
    if encoding is None:
        if not data.translate(None, _NOT_CONTROLS):
            with suppress(UnicodeError):  # Sound UTF-8 leaves nothing to guess.
                return clean(data.decode("utf-8"))
        encoding = _detect(data, name)
        # Unicode is evident from the bytes, but a code page is a guess. The file may declare
        # another, and one stray byte makes UTF-8 pass for one, which would garble every accent.
        is_guess = not encoding.startswith(("utf", "ascii", "iso2022"))
        if is_guess and (text := _read_as(data, _codec(declared), name)):
            return without_controls(clean(text))
    try:
        return without_controls(clean(data.decode(encoding)))
    except UnicodeError:
        raise RoboError(f"{name} is not valid {encoding}; name another with --encoding") from None


def _detect(data: bytes, name: object) -> str:
    import chardet

    sample = re.sub(_COLOUR.encode(), b"", data).rstrip(_CTRL_Z.encode())
    # A text in a regional code page uses its letters. A lone "¾" or "é" is no evidence of one.
    letters = list(islice(_OWN_LETTER.finditer(sample), _FEWEST_LETTERS))
    possible = _USUAL | _REGIONAL if len(letters) == _FEWEST_LETTERS else _USUAL
    guess = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=possible, compat_names=False
    )
    if guess["encoding"] is None:
        raise NotTextError(
            f"{name} is not text: it holds control characters. To read it anyway, give --encoding"
        )
    return guess["encoding"]


def _codec(label: str | None) -> str:
    """What a browser takes a declaration to mean. What is legible as ASCII is no UTF-16."""
    import webencodings

    declared = webencodings.lookup(label or "")
    is_usable = declared is not None and not declared.name.startswith(("utf-16", "x-", "repl"))
    return str(declared.codec_info.name) if is_usable else "utf-8"


def _read_as(data: bytes, encoding: str, name: object) -> str | None:
    """The text, unless most of what it has beyond ASCII is unreadable in this encoding."""
    text = data.decode(encoding, "replace")
    unreadable = text.count(_UNREADABLE)
    if unreadable >= len(text) - len(text.encode("ascii", "ignore")) - unreadable:
        return None
    if unreadable:
        line = text.partition(_UNREADABLE)[0].count("\n") + 1
        notice(f"{name}, line {line}: bytes that are not {encoding} are read as {_UNREADABLE}")
    return text


def without_controls(text: str) -> str:
    return re.sub(_COLOUR, "", text).replace("\0", "").rstrip(_CTRL_Z)


def clean(text: str) -> str:
    """One spelling of what looks the same: accents, line ends, no byte-order mark."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    text = text.encode(errors="replace").decode()  # JSON and Python can hold half a character.
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))
