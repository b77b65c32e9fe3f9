"""Who says what in a transcript whose turns open with a name."""

import re
from collections.abc import Iterator, Sequence

from robo_cli.documents.model import Block
from robo_cli.text.lexicon import UNKNOWN, lexicon
from robo_cli.text.words import words

TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d+)?"
_STAMP = rf"[\[(]?{TIME}[\])]?"
_TURN = re.compile(
    rf"""
    ^ [^\S\n]* (?: {_STAMP} [^\S\n]+ )?                      # the time of day, as in a chat
    (?P<bracket> [\[(] )? (?P<name> (?:[^\W\d]|\#\w) [^:：\n]{{0,100}}? ) (?(bracket) [\])] )
    (?: (?: [^\S\n]+ {_STAMP} )? (?: [^\S\n]? : (?:[^\S\n]+|$) | ： )
      | [^\S\n]+ {_STAMP} [^\S\n]* (?= \n.*[.?!。] ) )       # Teams and Otter write no colon.
    """,
    re.VERBOSE | re.MULTILINE,
)

_CAPITALISED = r"(?:[^\W\d_a-zß-ÿа-я][\w.'’-]{0,24}|\d\d?|#\w+#)"
_PARTICLE = "(?:de|da|del|van|von|der|bin|al)"
PROPER_NAME = re.compile(
    rf"{_CAPITALISED}(?:,? (?:{_PARTICLE} )*{_CAPITALISED}){{0,3}}"
    r"(?: \([^()\d]{1,40}\))?"  # as in "Ann Lee (Chair)"
    r"|(?:M\.|Mme) l[ea] [\w -]{1,40}"  # as in "M. le président"
)
_MAX_NAME_WORDS = 7
_MAX_PARAGRAPHS_PER_TURN = 3  # on average
_NEARLY_ALL = 0.9


def with_speakers(blocks: Sequence[Block]) -> list[Block]:
    """Split a transcript's blocks at each "Name:". Any other text is left as it is."""
    speakers = _speakers("\n".join(block.text for block in blocks if lacks_speaker(block)))
    return list(_turns(blocks, speakers)) if speakers else list(blocks)


def lacks_speaker(block: Block) -> bool:
    return block.role == "body" and not block.speaker


def _speakers(text: str) -> set[str]:
    """The names that open turns, or none if the text is no transcript."""
    lines = list(filter(None, map(str.strip, text.split("\n"))))
    paragraphs = sum(not line[0].islower() for line in lines)  # The other lines are wrapped.
    if text.count(":") + text.count("：") < paragraphs / _MAX_PARAGRAPHS_PER_TURN:
        return set()
    names = [name for name in map(_name, _TURN.finditer(text)) if _may_be_name(name)]
    proper = list(filter(PROPER_NAME.fullmatch, names))
    # A program such as Zoom opens every line with a name as its owner typed it: "ann's iPhone".
    if len(names) >= _NEARLY_ALL * len(lines) and _some_recur(names):
        return set(names)
    is_dialogue = len(set(proper)) > 1 and _some_recur(proper)
    if is_dialogue and paragraphs <= _MAX_PARAGRAPHS_PER_TURN * len(proper):
        return set(proper)
    has_only_full_names = paragraphs == len(proper) > 1 and all(" " in name for name in proper)
    return set(proper) if has_only_full_names else set()


def _name(turn: re.Match[str]) -> str:
    return " ".join(turn["name"].split())


def _may_be_name(opening: str) -> bool:
    """A label such as "Note" or "Step 2" is part of what the writer says."""
    said = set(filter(str.isalpha, words(opening)))
    known = lexicon(UNKNOWN)
    is_label = bool(said) and (said <= known.non_speaker_labels or said & known.myth_labels)
    return len(opening.split()) <= _MAX_NAME_WORDS and not is_label


def _some_recur(names: list[str]) -> bool:
    return len(names) > 2 and len(set(names)) < len(names)


def _turns(blocks: Sequence[Block], speakers: set[str]) -> Iterator[Block]:
    speaker = None
    for block in blocks:
        if not lacks_speaker(block):
            yield block
            continue
        start = 0
        for turn in _TURN.finditer(block.text):
            if _name(turn) in speakers:
                if said := block.text[start : turn.start()].strip():
                    yield Block(said, speaker=speaker)
                speaker, start = _name(turn), turn.end()
        if said := block.text[start:].strip():
            yield Block(said, speaker=speaker)
