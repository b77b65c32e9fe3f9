"""The marks that data sets and models put between a summary's sentences."""

import re
from collections.abc import Iterable

SENTENCE_MARK = re.compile(r"</?[ts]>|<[nq]>")


def without_marks(texts: Iterable[str]) -> list[str]:
    """The texts, with a blank line where marks parted their sentences."""
    return [_as_paragraphs(text) if "<" in text else text for text in texts]


def _as_paragraphs(text: str) -> str:
    if len(sentences := SENTENCE_MARK.split(text)) == 1:
        return text
    return "\n\n".join(filter(None, map(str.strip, sentences)))
