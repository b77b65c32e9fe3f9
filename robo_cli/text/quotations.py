"""Whether a sentence is part of a quotation, whose speaker is then named somewhere else."""

import re
from collections.abc import Sequence

_MARK = re.compile("[\"“”„«»「」]|``|''")
_BARE = re.compile(r"""["“„«»「][^"“”«»」]*+["”“»«」]?\W*|[—–] .*""")
_PAIRS = (("(", ")"), ("[", "]"))
_LONGEST_SPEECH = 5  # sentences: a longer quotation is a text of its own, or was never closed


def has_quotation(sentence: str) -> bool:
    return bool(_MARK.search(sentence))


def is_bare_quotation(sentence: str) -> bool:
    """Whether the sentence is someone's words and nothing else."""
    return bool(_BARE.fullmatch(sentence.replace("``", "“").replace("''", "”")))


def is_balanced(sentence: str) -> bool:
    """Whether the sentence closes each quotation and bracket that it opens."""
    brackets_close = all(sentence.count(left) == sentence.count(right) for left, right in _PAIRS)
    return brackets_close and not _turns_quotation(sentence)


def in_short_quotations(sentences: Sequence[str], positions: Sequence[int]) -> list[bool]:
    """Whether each sentence lies between one that opens a quotation and one that closes it."""
    inside = [False] * len(sentences)
    opened = None
    for number, sentence in enumerate(sentences):
        if positions[number] == 0:
            opened = None
        if not _turns_quotation(sentence):
            continue
        if opened is not None and not _ends_by_opening(sentence):
            if number - opened < _LONGEST_SPEECH:
                inside[opened + 1 : number] = [True] * (number - opened - 1)
            opened = None
        else:
            opened = number
    return inside


def _turns_quotation(sentence: str) -> bool:
    return len(_MARK.findall(sentence)) % 2 == 1


def _ends_by_opening(sentence: str) -> bool:
    """Whether the last mark opens a quotation, as at each paragraph of a long speech."""
    *_, last = _MARK.finditer(sentence)
    return last.start() == 0 or sentence[last.end() : last.end() + 1].isalnum()
