"""The lines of a PDF's pages, with their place and size."""

import re
import sys
import threading
from contextlib import closing
from statistics import median
from typing import Any, NamedTuple

import pypdfium2

from robo_cli.errors import RoboError

_PDFIUM = threading.Lock()  # PDFium may be called by one thread at a time, even for two files.
_HYPHENS = "\x02\ufffe"  # PDFium's marks for a hyphen that ends a line
_WORD = re.compile(rf"([\s\x00]*)([^\s\x00{_HYPHENS}]+[{_HYPHENS}]?)")
_FINAL_NUMBER = re.compile(r"([-−–+]?\d(?:[\d,–-]*\d)?)[.,;:)]*$")
# Distances are in heights of the type.
_WIDEST_SPACE = 4
_RAISED = 0.2


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    size: float  # the height of its type

    @property
    def width(self) -> float:
        return self.right - self.left


def read_pages(source: bytes, name: str) -> list[list[Line]]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(source) as pdf:
            return [_read_page(page) for page in pdf]
    except pypdfium2.PdfiumError:
        raise RoboError(f"{name} is a damaged or password-protected PDF") from None


def _read_page(page: Any) -> list[Line]:
    """PDFium's own lines break at a superscript, and run on into a footnote of the next column."""
    lines: list[list[Line]] = []
    with closing(page), closing(page.get_textpage()) as characters:
        for found in _WORD.finditer(_text(characters)):
            word = _word(characters, found[2], found.start(2))
            before = lines[-1][-1] if lines else None
            if before is None or _opens_line(word, before, broken="\n" in found[1]):
                lines.append([word])
            elif _is_raised(word, before) and _FINAL_NUMBER.match(word.text):
                lines[-1][-1] = before._replace(text=f"{before.text}^{word.text}", right=word.right)
            elif word.text[0] in ",.;:)" and "\n" in found[1]:
                lines[-1][-1] = before._replace(text=before.text + word.text, right=word.right)
            else:
                lines[-1].append(word)
    return list(map(_line, lines))


def _text(characters: Any) -> str:
    """The page's characters, each at the index by which PDFium gives its box."""
    count = characters.count_chars()
    if len(text := characters.get_text_range()) == count:
        return str(text)
    codes = (pypdfium2.raw.FPDFText_GetUnicode(characters, index) for index in range(count))
    return "".join(chr(min(code, sys.maxunicode)) for code in codes)


def _character(characters: Any, index: int) -> Line:
    left, bottom, right, top = characters.get_charbox(index, loose=True)
    return Line("", left, right, bottom, top - bottom)


def _word(characters: Any, text: str, start: int) -> Line:
    first, last = _character(characters, start), _character(characters, start + len(text) - 1)
    if text[-1] in _HYPHENS:
        text = f"{text[:-1]}-"
    elif not text[-1].isalpha() and (number := _FINAL_NUMBER.search(text[-40:])):
        text = _mark_raised(characters, text, start, first, len(number[0]))
    return first._replace(
        text=text, left=min(first.left, last.left), right=max(first.right, last.right)
    )


def _mark_raised(characters: Any, text: str, start: int, first: Line, tail: int) -> str:
    """Puts ^ before the first raised character among a word's last `tail`."""
    for place in range(max(1, len(text) - tail), len(text)):
        if _is_raised(_character(characters, start + place), first):
            return f"{text[:place]}^{text[place:]}"
    return text


def _is_raised(piece: Line, beside: Line) -> bool:
    return piece.size < 0.9 * beside.size and piece.bottom > beside.bottom + _RAISED * beside.size


def _opens_line(word: Line, before: Line, *, broken: bool) -> bool:
    size = max(word.size, before.size)
    gap = max(word.left - before.right, before.left - word.right)
    on_another_row = abs(word.bottom - before.bottom) > 0.7 * size
    return gap > _WIDEST_SPACE * size or (on_another_row and (broken or before.text.endswith("-")))


def _line(words: list[Line]) -> Line:
    return Line(
        " ".join(word.text for word in words),
        min(word.left for word in words),
        max(word.right for word in words),
        median(word.bottom for word in words),
        median(word.size for word in words),
    )
