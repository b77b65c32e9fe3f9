"""One reader per document format. Each is imported only when its format appears.

A reader has `extract(source, name)`, which gives paragraphs parted by blank lines.
"""

import re
from importlib import import_module
from pathlib import Path

from robo_cli.documents.decoding import NotTextError, clean, decode, read_bytes, suffix_of
from robo_cli.documents.model import Block, Document

_READERS = {
    ".pdf": "pdf",
    **dict.fromkeys((".docx", ".docm", ".dotx", ".dotm"), "docx"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".srt", ".vtt"), "subtitles"),
    ".eml": "mail",
}
_OPENINGS = {
    "sgml": re.compile(r"\s*<DOC[\s>]", re.IGNORECASE),
    "html": re.compile(r"\s*(<[?!][^>]*>\s*){0,9}<(!doctype html|html|head|body)[\s>]", re.I),
    "subtitles": re.compile(r"WEBVTT\b|\s*\d+\n[\d:,]+ --> "),
}
_MAIL = re.compile(rb"(?:Return-Path|Delivered-To|Message-ID): <?\S+@", re.IGNORECASE)
_CHARSET = re.compile(rb"<(?:meta|\?xml)\b[^<>]*?(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.I)
_CHARSET_WITHIN = 20_000  # bytes from the start of a page

# Read as plain text, these would give their markup as sentences.
_UNREAD = frozenset(
    ".bib .csv .db .doc .eps .gif .ipynb .jpeg .jpg .json .jsonl .mbox .mht .mhtml .mov .mp3 .mp4 "
    ".ndjson .odt .png .ps .rss .rtf .svg .tar .tex .tgz .tsv .url .webloc .webp .xlsx .zip".split()
)
# These are read when they are named: DUC has references that end in .c and .h.
_CODE = frozenset(
    ".c .cfg .cpp .cs .css .go .h .ini .java .js .log .py .r .rb .rs .sh .sql .toml .ts .yaml "
    ".yml".split()
)


def has_known_suffix(path: Path) -> bool:
    return suffix_of(path) in (".txt", *_READERS, *_UNREAD)


def holds_prose(path: Path) -> bool:
    """Whether a file that is only found in a folder is worth opening."""
    return suffix_of(path) not in _UNREAD and suffix_of(path) not in _CODE


def read_document(
    path: Path, name: str, encoding: str | None = None, *, whole: bool = False
) -> Document:
    """A file's document. With `whole`, as for a summary, a page is not cut to its article."""
    if (suffix := suffix_of(path)) in _UNREAD:
        raise NotTextError(f"{path} is not in a format that is read as a text; save it as one")
    document = parse_document(read_bytes(path), suffix, str(path), encoding, whole=whole)
    return document._replace(name=name)


def parse_document(
    data: bytes, suffix: str, name: str, encoding: str | None = None, *, whole: bool = False
) -> Document:
    reader = _reader_by_bytes(data) or _READERS.get(suffix)
    if reader in ("pdf", "docx"):
        return _extract(reader, name, data)
    if reader == "mail":  # Each part of a message has an encoding of its own.
        return _extract(reader, name, data, encoding=encoding)
    is_page = reader == "html" or (reader is None and data[:100].lstrip().startswith(b"<"))
    text = decode(data, name, encoding, declared=_declared_charset(data) if is_page else None)
    return parse_text(text, suffix, name, whole=whole)


def parse_text(text: str, suffix: str, name: str, *, whole: bool = False) -> Document:
    """A string, read as a file with this suffix would be."""
    reader = _READERS.get(suffix) or _reader_by_opening(text)
    if reader == "html" and whole:
        from robo_cli.documents.markup import shown_paragraphs

        return Document.of(name, (Block(clean(shown.text)) for shown in shown_paragraphs(text)))
    if reader:
        return _extract(reader, name, clean(text))
    if text.startswith(("{\\rtf", "<?xml", "<rss")):
        raise NotTextError(f"{name} is RTF or XML; save it as plain text")
    return Document(name, text)


def _reader_by_bytes(data: bytes) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if _MAIL.match(data):
        return "mail"
    return "docx" if data.startswith(b"PK") and b"word/document.xml" in data else None


def _reader_by_opening(text: str) -> str | None:
    return next((reader for reader, opening in _OPENINGS.items() if opening.match(text)), None)


def _declared_charset(page: bytes) -> str | None:
    found = _CHARSET.search(page, endpos=_CHARSET_WITHIN)
    return found[1].decode() if found else None


def _extract(reader: str, name: str, source: bytes | str, **options: str | None) -> Document:
    text = import_module(f"{__name__}.{reader}").extract(source, name, **options)
    return Document.of(name, map(Block, clean(text).split("\n\n")))
