"""The marks that data sets and models put between a summary's sentences."""

import re
from collections.abc import Iterable

from robo_cli._kernel.strings import texts_holding

SENTENCE_MARK = re.compile(r"</?[ts]>|<[nq]>")


def without_marks(texts: Iterable[str]) -> list[str]:
    """The texts, with a blank line where marks parted their sentences."""
    plain = list(texts)
    for index in texts_holding(plain, "<-<"):
        if len(sentences := SENTENCE_MARK.split(plain[index])) > 1:
            plain[index] = "\n\n".join(filter(None, map(str.strip, sentences)))
    return plain
