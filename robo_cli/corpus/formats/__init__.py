"""One reader per document format. Each is imported only when its format appears."""

import re
from importlib import import_module
from pathlib import Path

from robo_cli.corpus.decoding import NotTextError, clean, decode, read_bytes
from robo_cli.corpus.model import Document

# A module here has `extract(source, name)`, and gives paragraphs parted by blank lines.
_TEXT = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
}
_OPENINGS = {
    re.compile(r"\s*<DOC[\s>]", re.IGNORECASE): "sgml",
    re.compile(
        r"\s*(<[?!][^>]*>\s*){0,9}<(!doctype html|html|head|body)[\s>]", re.IGNORECASE
    ): "html",
}
# Text that is not prose, and media, which need not be opened to be skipped.
_NO_PROSE = frozenset(
    ".bib .c .cfg .cpp .cs .css .csv .db .doc .eml .eps .gif .go .gz .h .ini .ipynb .java .jpeg "
    ".jpg .js .json .jsonl .log .mht .mhtml .mov .mp3 .mp4 .odt .png .ps .py .r .rb .rs .rss .rtf "
    ".sh .sql .srt .svg .tex .toml .ts .tsv .url .vtt .webloc .webp .xlsx .yaml .yml .zip".split()
)


def read_document(path: Path, name: str, encoding: str | None = None) -> Document:
    if (suffix := path.suffix.lower()) in _NO_PROSE:
        raise NotTextError(f"{path} is not plain text, Markdown, HTML, PDF or .docx")
    return parse_document(read_bytes(path), suffix, str(path), encoding)._replace(name=name)


def parse_document(data: bytes, suffix: str, name: str, encoding: str | None = None) -> Document:
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        return _extract("pdf", data, name)
    if (data.startswith(b"PK") and b"word/document.xml" in data) or suffix == ".docx":
        return _extract("docx", data, name)
    text = decode(data, name, encoding)
    opening = next((module for start, module in _OPENINGS.items() if start.match(text)), None)
    if module := _TEXT.get(suffix, opening):
        return _extract(module, text, name)
    if text.startswith(("{\\rtf", "<?xml", "<rss")):
        raise NotTextError(f"{name} is RTF or XML; save it as plain text")
    return Document(name, text)


def _extract(module: str, source: bytes | str, name: str) -> Document:
    text = import_module(f"{__name__}.{module}").extract(source, name)
    return Document(name, clean(text), "prose")
