"""One file to one `Document`. Each format has a reader, which is imported when it is needed.

A reader has `read(source, name)`, which gives every block of the file in order. It drops only
markup, and what a person who opens the file does not see.
"""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from robo_cli.documents.decoding import NotTextError, clean, decode, read_bytes, suffix_of
from robo_cli.documents.model import Block, Document

_READERS = {
    ".pdf": "pdf",
    **dict.fromkeys((".docx", ".docm", ".dotx", ".dotm"), "docx"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "pages"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
}
_OPENINGS = {
    "sgml": re.compile(r"\s*<DOC[\s>]", re.IGNORECASE),
    "pages": re.compile(r"\s*(<[?!][^>]*>\s*){0,9}<(!doctype html|html|head|body)[\s>]", re.I),
    "subtitles": re.compile(r"WEBVTT\b|\s*\d+\n[\d:,]+ --> "),
}
# The line that opens a mailbox, or headers among which is one that only a mail program writes.
_MAIL = re.compile(
    rb"From \S+ .*\d:\d\d.*\n[\w-]+: "
    rb"|(?:[\w-]+: .*\n(?:[ \t].*\n)*){0,99}?"
    rb"(?:Return-Path|Delivered-To|Message-ID|MIME-Version): ",
    re.IGNORECASE,
)
_HEADERS_WITHIN = 50_000  # bytes from the start of a mail

# Read as plain text, these would give their markup as sentences.
_UNSUPPORTED = frozenset(
    ".bib .csv .db .doc .eps .gif .ipynb .jpeg .jpg .json .jsonl .mht .mhtml .mov .mp3 .mp4 "
    ".arrow .feather .ods .parquet .xls .xlsm "
    ".ndjson .odt .png .ps .rss .rtf .svg .tar .tex .tgz .tsv .url .webloc .webp .xlsx .zip".split()
)
# Code is skipped in a folder, but read if it is named: DUC's references end in .c and .h.
_CODE = frozenset(
    ".c .cfg .cpp .cs .css .go .h .ini .java .js .log .py .r .rb .rs .sh .sql .toml .ts .yaml "
    ".yml".split()
)


def has_known_suffix(path: Path) -> bool:
    return suffix_of(path) in (".txt", *_READERS, *_UNSUPPORTED)


def holds_prose(path: Path) -> bool:
    """Whether a file in a folder should be read, to judge by its suffix."""
    return suffix_of(path) not in _UNSUPPORTED and suffix_of(path) not in _CODE


def read_document(
    path: Path, name: str, encoding: str | None = None, *, whole: bool = False
) -> Document:
    """A file's document. With `whole`, as for a summary, a page is not cut to its article."""
    if (suffix := suffix_of(path)) in _UNSUPPORTED:
        raise NotTextError(f"{path} is not in a format that is read as a text; save it as one")
    document = parse_document(read_bytes(path), suffix, str(path), encoding, whole=whole)
    return document._replace(name=name)


def parse_document(
    data: bytes, suffix: str, name: str, encoding: str | None = None, *, whole: bool = False
) -> Document:
    reader = _reader_by_bytes(data) or _READERS.get(suffix)
    if reader in ("pdf", "docx"):
        return _read_with(reader, data, name)
    if reader == "mail":  # Each part of a message has an encoding of its own.
        return _read_with(reader, data, name, encoding=encoding)
    return parse_text(decode(data, name, encoding), suffix, name, whole=whole)


def parse_text(text: str, suffix: str, name: str, *, whole: bool = False) -> Document:
    """A string, read as a file of text with this suffix would be."""
    reader = _READERS.get(suffix) or _reader_by_opening(text)
    if reader:
        return _read_with("markup" if reader == "pages" and whole else reader, clean(text), name)
    if text.startswith(("{\\rtf", "<?xml", "<rss")):
        raise NotTextError(f"{name} is RTF or XML; save it as plain text")
    return Document(name, text)


def _reader_by_bytes(data: bytes) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if _MAIL.match(b"\n".join(data[:_HEADERS_WITHIN].splitlines())):
        return "mail"
    return "docx" if data.startswith(b"PK") and b"word/document.xml" in data else None


def _reader_by_opening(text: str) -> str | None:
    return next((reader for reader, opening in _OPENINGS.items() if opening.match(text)), None)


def _read_with(reader: str, source: bytes | str, name: str, **options: str | None) -> Document:
    from robo_cli.documents.prose import prose_text

    found: Iterable[Block] = import_module(f"{__name__}.{reader}").read(source, name, **options)
    blocks = tuple(block._replace(text=clean(block.text)) for block in found if block.text.strip())
    return Document(name, prose_text(blocks), "prose", blocks)
