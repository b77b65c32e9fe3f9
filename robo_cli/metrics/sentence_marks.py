"""The marks that data sets and models put between a summary's sentences."""

import re
from collections.abc import Iterable

SENTENCE_MARK = re.compile(r"</?[ts]>|<[nq]>|\[X_SEP\]")


def without_sentence_marks(texts: Iterable[str]) -> list[str]:
    """The texts, with a blank line where marks parted their sentences."""
    return [_unmarked(text) if "<" in text or "[" in text else text for text in texts]


def _unmarked(text: str) -> str:
    sentences = SENTENCE_MARK.split(text)
    return "\n\n".join(filter(None, map(str.strip, sentences))) if len(sentences) > 1 else text
