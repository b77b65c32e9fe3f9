"""The lines of a PDF's pages, with their place and size."""

import ctypes
import math
import re
import sys
import threading
from contextlib import closing
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from robo_cli.errors import RoboError, notice

_PDFIUM = threading.Lock()  # PDFium may be called by one thread at a time, even for two files.
_HYPHENS = "\x02\ufffe"  # PDFium's marks for a hyphen that ends a line
# TeX's bitmap fonts do not name their characters, which then come as the codes of its T1 encoding.
_TEX_CODES = str.maketrans("\x10\x11\x13\x14\x15\x16\x1b\x1c\x1d\x1e\x1f\x88", "“”«»–—ﬀﬁﬂﬃﬄ•")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_WORD = re.compile(rf"([\s\x00]*)([^\s\x00{_HYPHENS}]+[{_HYPHENS}]?)")
_FINAL_NUMBER = re.compile(r"[-−–+]?\d[\d,;–-]*[*†.,;:)]*$")
# A character of private use or an unknown one, within a word, is a letter that the file misnames.
_MISNAMED = re.compile(r"[^\W\d][\ue000-\uf8ff\ufffd]|[\ue000-\uefff\ufffd][^\W\d]")
# TeX prints an accent and its letter as two characters, one over the other.
_ACCENTS = dict(
    zip("`´ˆ˜˘˚ˇ¨¸", "\u0300\u0301\u0302\u0303\u0306\u030a\u030c\u0308\u0327", strict=True)
)
_ACCENTED = re.compile(rf"([{''.join(_ACCENTS)}])([a-zA-Zı])")
# Distances are in ems, that is, in multiples of the font size.
_MAX_SPACE = 4
_RAISED = 0.2
_MIN_LINE_NUMBERS = 10
_MIN_FONT_SIZE = 0.1  # points, so that no size is zero


class TextBox(NamedTuple):
    """A line, a word or a character, with its edges measured along its direction of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_margin: bool = False  # whether it is a running head, a page number or a line number

    @property
    def width(self) -> float:
        return self.right - self.left


def read_pages(source: bytes, name: str) -> list[list[TextBox]]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(source) as pdf:
            pages = [_read_words(page) for page in pdf]
    except pypdfium2.PdfiumError:
        raise RoboError(f"{name} is a damaged or password-protected PDF") from None
    if misnamed := next((w for words in pages for w, _ in words if _MISNAMED.search(w.text)), None):
        notice(
            f"{name} has a faulty character map, so letters are missing, as in {misnamed.text!a}"
        )
    return list(map(_page_lines, pages))


def _read_words(page: Any) -> list[tuple[TextBox, bool]]:
    """Each word, and whether PDFium starts a line with it."""
    page.set_rotation(0)  # PDFium gives the lines of a page that is shown turned in reverse.
    with closing(page), closing(page.get_textpage()) as characters:
        return [
            (_word(characters, found[2], found.start(2)), "\n" in found[1])
            for found in _WORD.finditer(_text(characters).translate(_TEX_CODES))
        ]


def _text(characters: Any) -> str:
    """The page's characters, each at the index by which PDFium gives its box."""
    count = characters.count_chars()
    if len(text := characters.get_text_range()) == count:
        return str(text)
    codes = (pdfium.FPDFText_GetUnicode(characters, index) for index in range(count))
    return "".join(chr(min(code, sys.maxunicode)) for code in codes)


def _character(characters: Any, index: int) -> TextBox:
    matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetMatrix(characters.raw, index, matrix)
    pdfium.FPDFText_GetCharOrigin(characters.raw, index, x, y)
    size = pdfium.FPDFText_GetFontSize(characters.raw, index) * math.hypot(matrix.c, matrix.d)
    left, bottom, right, top = characters.get_charbox(index, loose=True)
    if size < (top - bottom) / 5:  # A bitmap font does not tell its size.
        size = top - bottom
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)
    start, end = sorted((left * cos + bottom * sin, right * cos + top * sin))
    return TextBox("", start, end, y.value * cos - x.value * sin, max(size, _MIN_FONT_SIZE))


def _word(characters: Any, text: str, start: int) -> TextBox:
    first, last = _character(characters, start), _character(characters, start + len(text) - 1)
    main = last if last.size > first.size else first  # A footnote starts with its raised mark.
    if number := _FINAL_NUMBER.search(text, max(0, len(text) - 40)):
        places = range(number.start(), len(text))
        raised = (p for p in places if _is_raised(_character(characters, start + p), main))
        if (place := next(raised, None)) is not None:
            text = f"{text[:place]}^{text[place:]}"

    def accented(found: re.Match[str]) -> str:
        accent, letter = (_character(characters, start + found.start(n)) for n in (1, 2))
        is_over = letter.left < (accent.left + accent.right) / 2
        return found[2].replace("ı", "i") + _ACCENTS[found[1]] if is_over else found[0]

    text = _ACCENTED.sub(accented, text).translate(_LIGATURES)
    if text[-1] in _HYPHENS:
        text = f"{text[:-1]}-"
    left, right = min(first.left, last.left), max(first.right, last.right)
    return TextBox(text, left, right, main.baseline, main.size)


def _page_lines(words: list[tuple[TextBox, bool]]) -> list[TextBox]:
    if not (numbers := _line_numbers([word for word, _ in words])):
        return _lines(words)
    # The word beside a number may have lost its line break to it.
    lines = _lines([(word, True) for word, _ in words if word not in numbers])
    return [*lines, _line(numbers)._replace(is_margin=True)]


def _line_numbers(words: list[TextBox]) -> list[TextBox]:
    """The line numbers of a manuscript, which stand in the margins and count upwards."""
    prose = [word for word in words if not word.text.isdecimal()]
    if not prose:
        return []
    left, right = min(word.left for word in prose), max(word.right for word in prose)
    outside = [w for w in words if (w.right < left or w.left > right) and len(w.text) < 6]
    counting = sum(int(after.text) == int(word.text) + 1 for word, after in pairwise(outside))
    return outside if counting >= _MIN_LINE_NUMBERS else []


def _lines(words: list[tuple[TextBox, bool]]) -> list[TextBox]:
    """PDFium's own lines break at a superscript, and run on into a footnote of the next column."""
    lines: list[list[TextBox]] = []
    for word, after_break in words:
        before = lines[-1][-1] if lines else None
        if before is None or _opens_line(word, before, after_break=after_break):
            lines.append([word])
        elif _is_raised(word, before) and _FINAL_NUMBER.match(word.text):
            lines[-1][-1] = before._replace(text=f"{before.text}^{word.text}", right=word.right)
        elif word.text[0] in "^,.;:)" and word.left - before.right < word.size / 5:
            lines[-1][-1] = before._replace(text=before.text + word.text, right=word.right)
        else:
            lines[-1].append(word)
    return list(map(_line, lines))


def _is_raised(piece: TextBox, beside: TextBox) -> bool:
    is_higher = piece.baseline > beside.baseline + _RAISED * beside.size
    return is_higher and piece.size < 0.9 * beside.size


def _opens_line(word: TextBox, before: TextBox, *, after_break: bool) -> bool:
    size = max(word.size, before.size)
    gap = max(word.left - before.right, before.left - word.right)
    on_another_row = abs(word.baseline - before.baseline) > 0.7 * size
    may_wrap = after_break or before.text.endswith("-")
    return gap > _MAX_SPACE * size or (on_another_row and may_wrap)


def _line(words: list[TextBox]) -> TextBox:
    return TextBox(
        " ".join(word.text for word in words),
        min(word.left for word in words),
        max(word.right for word in words),
        median(word.baseline for word in words),
        median(word.size for word in words),
    )
