"""Which sentences are part of a quotation, whose speaker is then named somewhere else."""

import re
from collections.abc import Sequence

_MARKS = '"“”„«»「」'
_MARK = re.compile(f"[{_MARKS}]")
_BARE = re.compile(rf"[{_MARKS}][^{_MARKS}]*+\W*|[—–] .*")  # someone's words and nothing else
# A single mark is an apostrophe, unless it has a partner or stands at the edge of a clause.
_SINGLE_AFTER_NO_WORD = re.compile(r"[‘'’](?<!\w.)")  # Both of the next two need one.
_SINGLE_PAIR = re.compile(r"[‘'](?<!\S.)(\w.{0,400}?)['’](?!\w)")
_SINGLE_EDGE = re.compile(r"[‘'’](?:(?<=^.)(?=[A-Z])|(?<=[:,] .)(?=[A-Z])|(?<=[.,!?].)(?!\w))")
_LONGEST_SPEECH = 5  # sentences: a longer quotation is a text of its own, or was never closed


def has_quotation(sentence: str) -> bool:
    return bool(_MARK.search(_doubled(sentence)))


def in_speech(sentences: Sequence[str], positions: Sequence[int]) -> list[bool]:
    """Whether each sentence is a bare quotation, or starts, continues or ends a longer one."""
    found = []
    opened = None
    for number, sentence in enumerate(map(_doubled, sentences)):
        if positions[number] == 0:
            opened = None
        has_lone_mark = len(_MARK.findall(sentence)) % 2 == 1
        found.append(has_lone_mark or bool(_BARE.fullmatch(sentence)))
        if not has_lone_mark:
            continue
        if opened is None or _ends_by_opening(sentence):
            opened = number
            continue
        if number - opened < _LONGEST_SPEECH:
            found[opened:number] = [True] * (number - opened)
        opened = None
    return found


def _doubled(sentence: str) -> str:
    """The sentence with double quotation marks for its single ones."""
    sentence = sentence.replace("``", "“").replace("''", "”")
    if _SINGLE_AFTER_NO_WORD.search(sentence):
        return _SINGLE_EDGE.sub('"', _SINGLE_PAIR.sub(r"“\1”", sentence))
    return sentence


def _ends_by_opening(sentence: str) -> bool:
    """Whether the last mark opens a quotation, as at each paragraph of a long speech."""
    *_, last = _MARK.finditer(sentence)
    return last.start() == 0 or sentence[last.end() : last.end() + 1].isalnum()
