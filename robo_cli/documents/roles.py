"""Labels the parts of a paper or an encyclopaedia page that no markup names.

Only a document with a bibliography is taken for a paper. In any other, a line of names or a
section called Acknowledgments is body.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from robo_cli.documents.model import PROSE, Block, Role, is_paper
from robo_cli.text.lexicon import SHARED, any_of, lexicon
from robo_cli.text.punctuation import ends_sentence, is_mostly_names

RoleChanges = Iterator[tuple[int, Role]]  # the index of a block, and its new role

_WORDS = lexicon(SHARED)


def _heading(names: tuple[str, ...]) -> re.Pattern[str]:
    """A heading that has one of these names, after any number."""
    return re.compile(rf"(?:[\dIVX]+[.\d]*\s+)?(?:{'|'.join(names)})\s*[:.]?", re.IGNORECASE)


_BIBLIOGRAPHY = _heading(_WORDS.bibliography_headings)
_NAVIGATION = _heading(_WORDS.navigation_headings)
_BACK_MATTER = _heading(_WORDS.back_matter_headings)
_ABSTRACT = re.compile(rf"(?:{'|'.join(_WORDS.abstract_headings)})(?: ?[.:—–]|$)", re.IGNORECASE)
_CAPTION = re.compile(
    rf"(?i:{'|'.join(_WORDS.caption_labels)})"
    r" ?(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)"  # its number: 2, A1, 3.2 or IV
    r"(?: ?[:|–—]|\.(?!\d)| [A-ZÀ-ÝА-Я-])"  # what shows that it is no sentence: "Table 2 shows"
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*[\divx]+$")  # dots that lead to a page number
_IMPRINT = re.compile(rf"[*†\s]*(?:{'|'.join(_WORDS.imprints)})", re.IGNORECASE)
_AFFILIATION = any_of(_WORDS.affiliations)
_CITED_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bISBN\b")
# An entry opens with its number and its first author: "[1] A. Lind", "1. Lind, A.", "1 Lind AB,".
_NUMBERED_ENTRY = re.compile(
    r"\[?\d+[\].]? (?:(?:[A-Z]\.[ -]?)+[A-Z]\w|[A-Z][\w'’-]+(?:, [A-Z]\.| [A-Z]{1,3}[,.:]))"
)

_PARAGRAPH_WORDS = 25
_MAX_ADDRESS_LENGTH = 80  # words
_MAX_TITLE_BLOCK_LENGTH = 60  # blocks
_MIN_ENTRIES = 5  # of a bibliography that has no heading


def with_roles(blocks: list[Block]) -> list[Block]:
    """The blocks with more roles. Only a block of prose is given another role."""
    blocks = _relabelled(blocks, _bibliographies(blocks))
    blocks = _relabelled(blocks, _navigation(blocks))
    if is_paper(blocks):
        blocks = _relabelled(blocks, _front_matter(blocks))
        blocks = _relabelled(blocks, _back_matter(blocks))
    return _relabelled(blocks, _captions(blocks))


def is_known_heading(text: str) -> bool:
    """Whether a line is the heading of a part that is not body."""
    return any(names.fullmatch(text) for names in (_BIBLIOGRAPHY, _NAVIGATION, _BACK_MATTER))


def _relabelled(blocks: list[Block], labels: RoleChanges) -> list[Block]:
    blocks = blocks.copy()
    for index, role in labels:
        if blocks[index].role in PROSE:
            blocks[index] = blocks[index]._replace(role=role)
    return blocks


def _sections(blocks: list[Block], names: re.Pattern[str]) -> Iterator[tuple[int, list[Block]]]:
    """The index of each heading that has one of these names, and the blocks under it."""
    for index, block in enumerate(blocks):
        if names.fullmatch(block.text):
            end = index + 1
            while end < len(blocks) and not _is_heading(blocks[end]):
                end += 1
            yield index, blocks[index + 1 : end]


def _is_heading(block: Block) -> bool:
    return block.role == "heading" or is_known_heading(block.text)


def _changes(start: int, count: int, role: Role) -> RoleChanges:
    return ((index, role) for index in range(start, start + count))


def _is_paragraph(block: Block) -> bool:
    return ends_sentence(block.text) and len(block.text.split()) >= _PARAGRAPH_WORDS


def _bibliographies(blocks: list[Block]) -> RoleChanges:
    for heading, section in _sections(blocks, _BIBLIOGRAPHY):
        if entries := _count_entries(section):
            yield from _changes(heading, 1 + entries, "bibliography")
    # Without a heading, a bibliography is a run of numbered entries that ends the text.
    numbered = [
        index
        for index, block in enumerate(blocks)
        if index > 0 and _NUMBERED_ENTRY.match(block.text) and _CITED_SOURCE.search(block.text)
    ]
    if len(numbered) >= _MIN_ENTRIES:
        rest = blocks[numbered[0] :]
        entries = _count_entries(rest)
        if not _has_body(rest[entries:]):
            yield from _changes(numbered[0], entries, "bibliography")


def _count_entries(section: list[Block]) -> int:
    """How many blocks at the top of a section list sources. A heading alone is no proof."""
    listed = takewhile(
        lambda part: _CITED_SOURCE.search(part.text) or not _is_paragraph(part), section
    )
    dated = [bool(_CITED_SOURCE.search(entry.text)) for entry in listed]
    while dated and not dated[-1]:
        dated.pop()
    # A PDF may give an entry as several blocks, of which one has the year.
    return len(dated) if sum(dated) >= len(dated) / 4 else 0


def _navigation(blocks: list[Block]) -> RoleChanges:
    """Tables of contents and "See also", as far as they hold no sentence."""
    for heading, section in _sections(blocks, _NAVIGATION):
        lines = takewhile(lambda line: not _is_sentence_like(line.text), section)
        yield from _changes(heading, 1 + len(list(lines)), "navigation")
    for index, block in enumerate(blocks):
        if _CONTENTS_LINE.search(block.text[-40:]):
            yield index, "navigation"


def _is_sentence_like(text: str) -> bool:
    return ends_sentence(text) or len(text.split()) >= _PARAGRAPH_WORDS


def _captions(blocks: list[Block]) -> RoleChanges:
    return ((index, "caption") for index, block in enumerate(blocks) if _CAPTION.match(block.text))


def _front_matter(blocks: list[Block]) -> RoleChanges:
    """The names above the abstract, but for the title, and addresses and imprints anywhere."""
    top = blocks[: start_of_body(blocks)]
    title = max(top, key=_title_rank, default=None)
    for index, block in enumerate(blocks):
        is_byline = index < len(top) and is_mostly_names(block.text)
        is_imprint = _is_address(block.text) or _IMPRINT.match(block.text)
        if block is not title and (is_byline or is_imprint):
            yield index, "front matter"


def start_of_body(blocks: list[Block]) -> int:
    """The index of the abstract or of the first prose, under the title, authors and addresses."""
    for index, (text, role, _) in enumerate(blocks[:_MAX_TITLE_BLOCK_LENGTH]):
        is_imprint = is_mostly_names(text) or _IMPRINT.match(text)
        if _ABSTRACT.match(text) or (role == "body" and _is_sentence_like(text) and not is_imprint):
            return index
    return 0


def _title_rank(block: Block) -> tuple[bool, bool, bool, int]:
    """A list of authors is as long as a title, but has commas and raised marks."""
    is_list = block.text.count(",") > 1 or "^" in block.text
    return block.role in PROSE, not is_list, block.role == "heading", len(block.text)


def _is_address(text: str) -> bool:
    is_short = len(text.split()) <= _MAX_ADDRESS_LENGTH
    return is_short and "," in text and bool(_AFFILIATION.search(text)) and is_mostly_names(text)


def _back_matter(blocks: list[Block]) -> RoleChanges:
    """Thanks and declarations, and what a publisher adds after the last entry."""
    for heading, section in _sections(blocks, _BACK_MATTER):
        sentences = takewhile(lambda block: ends_sentence(block.text), section)
        yield from _changes(heading, 1 + len(list(sentences)), "back matter")
    end = 1 + max(index for index, block in enumerate(blocks) if block.role == "bibliography")
    if not _has_body(blocks[end:]):
        yield from _changes(end, len(blocks) - end, "back matter")


def _has_body(blocks: list[Block]) -> bool:
    """Whether there is a paragraph, or a heading above mostly whole sentences."""
    prose = [block for block in blocks if block.role in PROSE]
    sections = dropwhile(lambda block: block.role != "heading", prose)
    finished = [ends_sentence(block.text) for block in sections if block.role != "heading"]
    return any(map(_is_paragraph, prose)) or sum(finished) > len(finished) / 2
