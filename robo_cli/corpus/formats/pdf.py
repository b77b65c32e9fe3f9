"""The text layer of a PDF, without its running heads and page numbers."""

import re
from collections import Counter

import pypdfium2

from robo_cli.errors import RoboError
from robo_cli.text.wrapping import ends_sentence

_EDGE = 3  # lines at each end of a page that may be a running head or foot
_CUT_WORD = re.compile("[\x02\ufffe]\\s*(\\S*) ?")  # PDFium's mark for a hyphen at a line's end


def extract(source: bytes, name: str) -> str:
    try:
        with pypdfium2.PdfDocument(source) as pdf:
            texts = [page.get_textpage().get_text_bounded() for page in pdf]
    except pypdfium2.PdfiumError:
        raise RoboError(f"{name} is a damaged or password-protected PDF") from None
    pages = [[line for line in text.splitlines() if line.strip()] for text in texts]
    edges = Counter(
        shape for page in pages for shape in set(map(_shape, page[:_EDGE] + page[-_EDGE:]))
    )
    running = {shape for shape, count in edges.items() if count > max(1, len(pages) / 3)}
    lines = [
        line
        for page in pages
        for number, line in enumerate(page)
        if _EDGE <= number < len(page) - _EDGE or _shape(line) not in running
    ]
    return _CUT_WORD.sub(_mend, "\n".join(lines)).replace("\n\n", "\n")


def _shape(line: str) -> str:
    """A running head changes only in its numbers. Two sentences that do are two facts."""
    return line if ends_sentence(line) else re.sub(r"\d+", "#", line.strip(" -–"))


def _mend(cut: re.Match[str]) -> str:
    """PDFium runs the word's two lines together. They are parted again, after the word."""
    return f"{'' if cut[1][:1].islower() else '-'}{cut[1]}\n"
