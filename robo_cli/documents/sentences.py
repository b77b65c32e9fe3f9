"""A document's sentences, each with its role and its speaker."""

import re
from collections.abc import Iterator, Sequence

from robo_cli.documents.model import Block, Document
from robo_cli.text.sentences import split_sentences

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:\.\d+)?[\])]?"
_NAME_PART = r"(?:[^\W\d_a-zß-ÿа-я][\w.'’-]{0,24}|\d\d?|#\w+#)"
_NAME = rf"(?!\d){_NAME_PART}(?:,? (?:(?:de|da|del|van|von|der|bin|al) )*{_NAME_PART}){{0,3}}"
_TITLE = r"\([^()\d\n]{1,40}\)"  # as in "Ann Lee (Chair)"
_OPENING = rf"^ *(?:{_TIME} +)?(?P<name>{_NAME}(?: {_TITLE})?)(?: {_TIME})?(?: ?:(?: +|$)|：)"
_TURN = re.compile(_OPENING.replace(" ", r"[^\S\n]"), re.MULTILINE)  # with spaces of any kind
_FRESH_LINE = re.compile(r"^ *[^\sa-zß-ÿа-я]", re.MULTILINE)  # one that may open a paragraph
_LONGEST_TURN = 3  # such lines, on average


def sentences_of(
    document: Document, language: str, form: str = "auto", *, turns: bool = True
) -> list[Block]:
    """Every sentence, whatever its role. A `form` other than `auto` overrides the document's.

    Without `turns`, a "Name:" stays in the sentence that it opens.
    """
    blocks: Sequence[Block] = document.blocks or [Block(document.text)]
    if turns and document.form != "lines":
        blocks = with_speakers(blocks)
    form = document.form if form == "auto" else form
    return [
        Block(sentence, block.role, block.speaker)
        for block in blocks
        for sentence in split_sentences(block.text, language, form)
    ]


def with_speakers(blocks: Sequence[Block]) -> list[Block]:
    """A transcript's blocks, parted at each "Name:". Any other text's stay as they are."""
    return list(_turns(blocks)) if _is_transcript(blocks) else list(blocks)


def _is_transcript(blocks: Sequence[Block]) -> bool:
    """Whether many lines open with a name, and one comes back, or all open with a full name."""
    text = "\n".join(block.text for block in blocks if block.role == "body" and not block.speaker)
    names = [turn["name"] for turn in _TURN.finditer(text)]
    if len(names) < 2:
        return False
    lines = len(_FRESH_LINE.findall(text))
    if len(set(names)) < len(names):
        return len(names) > 2 and lines <= _LONGEST_TURN * len(names)
    return lines == len(names) and all(" " in name for name in names)


def _turns(blocks: Sequence[Block]) -> Iterator[Block]:
    speaker = None
    for block in blocks:
        if block.role != "body" or block.speaker:
            yield block
            continue
        start = 0
        for turn in _TURN.finditer(block.text):
            if said := block.text[start : turn.start()].strip():
                yield Block(said, speaker=speaker)
            speaker, start = " ".join(turn["name"].split()), turn.end()
        if said := block.text[start:].strip():
            yield Block(said, speaker=speaker)
