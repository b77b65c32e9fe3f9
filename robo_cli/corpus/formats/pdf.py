"""The text layer of a PDF, without its running heads and page numbers."""

import re
from collections import Counter

import pypdfium2

from robo_cli.errors import RoboError
from robo_cli.text.hyphens import cut_words, halves
from robo_cli.text.marks import ends_sentence

_EDGE = 3  # lines at each end of a page that may be a running head or foot
_HYPHEN = re.compile("[\x02\ufffe]\\s*")  # PDFium's mark for one at a line's end
_BROKEN = re.compile(r"(?<!\S)(\S+)-\n(\S+) ?")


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
    return _mend(_HYPHEN.sub("-\n", "\n".join(lines)))


def _shape(line: str) -> str:
    """A running head changes only in its numbers. Two sentences that do are two facts."""
    return line if ends_sentence(line) else re.sub(r"\d+", "#", line.strip(" -–"))


def _mend(text: str) -> str:
    """Moves the end of each broken word up to its start."""
    cuts = cut_words(text, typeset=True)

    def whole(found: re.Match[str]) -> str:
        hyphen = "" if halves(f"{found[1]}-", found[2]) in cuts else "-"
        return f"{found[1]}{hyphen}{found[2]}\n"

    return _BROKEN.sub(whole, text).replace("\n\n", "\n")
