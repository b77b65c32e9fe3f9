"""Hashes of cells. Rows are compared by these, so that their text need not stay in memory."""

import re
from collections.abc import Iterable, Sequence

from robo_cli.documents.model import Document
from robo_cli.inputs.cells import as_label

Keys = Sequence[int]

_MAX_ID_LENGTH = 100  # characters. A longer value is a text, which is hashed as it is.
_NUMBERED = re.compile(r"(\D*)([0-9]{1,15})(\D*)")


def key_of(value: object) -> int:
    """The key does not depend on the table's format. Those of `a-7` and `a-8` differ by 1."""
    if isinstance(value, str) and len(value) > _MAX_ID_LENGTH:
        return hash(value.strip())
    label = as_label(value) or ""
    if not (numbered := _NUMBERED.fullmatch(label)):
        return hash(label)
    before, number, after = numbered.groups()
    return hash(before + after) // 2 + int(number)  # The hash of "" is 0.


def joined(texts: Iterable[str | Document]) -> str:
    """A cluster's references, or its sources, as one text."""
    return "\n".join([text if isinstance(text, str) else text.text for text in texts])
