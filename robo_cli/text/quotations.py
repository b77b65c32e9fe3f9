"""Which sentences are part of a quotation, whose speaker is then named somewhere else."""

import re
from collections.abc import Sequence

_MARKS = '"“”„«»「」'
_MARK = re.compile(f"[{_MARKS}]")
_ONLY_QUOTATION = re.compile(rf"[{_MARKS}][^{_MARKS}]*+\W*|[—–] .*")
# A single mark is an apostrophe, unless it is one of a pair or is at the edge of a clause.
_SINGLE_AFTER_NO_WORD = re.compile(r"[‘'’](?<!\w.)")  # This quick test guards the next two.
_SINGLE_PAIR = re.compile(r"[‘'](?<!\S.)(\w.{0,400}?)['’](?!\w)")
_SINGLE_EDGE = re.compile(r"[‘'’](?:(?<=^.)(?=[A-Z])|(?<=[:,] .)(?=[A-Z])|(?<=[.,!?].)(?!\w))")
_MAX_SPEECH_LENGTH = 5  # sentences: a longer quotation is a text of its own, or was never closed


def has_quotation(sentence: str) -> bool:
    return bool(_MARK.search(_with_double_quotes(sentence)))


def is_in_quotation(sentences: Sequence[str], positions: Sequence[int]) -> list[bool]:
    """Whether each sentence is a bare quotation, or starts, continues or ends a longer one."""
    found = []
    opened = None
    for number, sentence in enumerate(map(_with_double_quotes, sentences)):
        if positions[number] == 0:
            opened = None
        is_unbalanced = len(_MARK.findall(sentence)) % 2 == 1
        found.append(is_unbalanced or bool(_ONLY_QUOTATION.fullmatch(sentence)))
        if not is_unbalanced:
            continue
        if opened is None or _ends_by_opening(sentence):
            opened = number
            continue
        if number - opened < _MAX_SPEECH_LENGTH:
            found[opened:number] = [True] * (number - opened)
        opened = None
    return found


def _with_double_quotes(sentence: str) -> str:
    """The sentence with double quotation marks for its single ones."""
    sentence = sentence.replace("``", "“").replace("''", "”")
    if _SINGLE_AFTER_NO_WORD.search(sentence):
        return _SINGLE_EDGE.sub('"', _SINGLE_PAIR.sub(r"“\1”", sentence))
    return sentence


def _ends_by_opening(sentence: str) -> bool:
    """Whether the last mark opens a quotation, as at each paragraph of a long speech."""
    *_, last = _MARK.finditer(sentence)
    return last.start() == 0 or sentence[last.end() : last.end() + 1].isalnum()
