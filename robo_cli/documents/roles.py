"""Labels the parts of a paper or an encyclopaedia page that no markup names.

Only a document with a bibliography is taken for a paper. In any other, a line of names or a
section called Acknowledgments is body.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from robo_cli.documents.model import PROSE, Block, Role
from robo_cli.text.marks import ends_sentence, is_mostly_names

Labels = Iterator[tuple[int, Role]]  # places among a document's blocks, each with its role


def _heading(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?:[\dIVX]+[.\d]*\s+)?(?:{names})\s*[:.]?", re.IGNORECASE)


_BIBLIOGRAPHY = _heading(
    r"(?:notes and |cited )?references(?: and notes| cited)?|reference list|bibliography|citations"
    r"|(?:works|literature) cited|(?:foot|end)notes|(?:notes et )?références(?: bibliographiques)?"
    r"|bibliographie|refer[eê]ncias(?: bibliográficas)?|bibliograf[ií]a|note e riferimenti"
    r"|literatur(?:verzeichnis)?|einzelnachweise|referenties|(?:список )?литератур[аы]|примечания"
    r"|(?:tài liệu )?tham khảo|参考文献|參考文獻|참고 ?문헌|المراجع"
)
_LINKS = _heading(
    r"(?:table of )?contents|list of (?:figures|tables)|see also|external links|further reading"
    r"|table des matières|sommaire|voir aussi|liens externes|articles connexes|índice|sumário"
    r"|véase también|enlaces externos|ver também|ligações externas|inhaltsverzeichnis|siehe auch"
    r"|weblinks|содержание|mục lục|目录|目次"
)
_DECLARATIONS = _heading(
    r"acknowledge?ments?|(?:declaration of )?(?:competing|conflicts? of) interests?"
    r"|authors?['’]?s?['’]? (?:contributions?|details|information|affiliations)|affiliations"
    r"|publisher['’]s note|remerciements|agradecim(?:ie|e)ntos|danksagung"
)
_ABSTRACT = re.compile(r"(?:abstract|résumé|resum(?:en|o)|zusammenfassung)(?: ?[.:—–]|$)", re.I)
_CAPTION = re.compile(
    r"(?i:fig(?:ure|ura|\.)|tab(?:le|leau|la|ela|elle)|abb(?:ildung|\.)|рис(?:унок|\.)|таблица"
    r"|gráfico|[cq]uadro|hình|bảng)"
    r" ?(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+)(?: ?[:|–—]|\.(?!\d)| [A-ZÀ-ÝА-Я-])"
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*[\divx]+$")
_IMPRINT = re.compile(
    r"[*†\s]*(?:©|copyright\b.{0,5}\d{4}|doi ?:|arxiv:|correspond(?:ence|ing author)|cite this"
    r"|(?:received|accepted):? \w+ \w+,? \d{4}|(?:key ?words|index terms|mots[- ]cl[eé]s) ?[:—.]"
    r"|this is an open[- ]access|permission to make digital"
    r"|this (?:work|research|study) (?:was|is|has been) (?:\w+ )?(?:supported|funded) (?:in|by))",
    re.IGNORECASE,
)
_AFFILIATION = re.compile(r"Universi|D[eé]part[ae]?ment|Institut|Laborato|College|School of|@")
_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bISBN\b")
# An entry opens with its number and its first author: "[1] A. Lind", "1. Lind, A.", "1 Lind AB,".
_NUMBERED_ENTRY = re.compile(
    r"\[?\d+[\].]? (?:(?:[A-Z]\.[ -]?)+[A-Z]\w|[A-Z][\w'’-]+(?:, [A-Z]\.| [A-Z]{1,3}[,.:]))"
)

_PARAGRAPH_WORDS = 25
_LONGEST_ADDRESS = 80  # words
_LONGEST_TITLE_BLOCK = 60  # blocks
_FEWEST_ENTRIES = 5  # of a bibliography that has no heading


def with_roles(blocks: list[Block]) -> list[Block]:
    """The same blocks. A role that the reader took from markup stays, unless it is one of prose."""
    blocks = _relabelled(blocks, _bibliographies(blocks))
    blocks = _relabelled(blocks, _lists_of_links(blocks))
    if is_paper(blocks):
        blocks = _relabelled(blocks, _front_matter(blocks))
        blocks = _relabelled(blocks, _back_matter(blocks))
    return _relabelled(blocks, _captions(blocks))


def is_paper(blocks: Sequence[Block]) -> bool:
    return any(block.role == "bibliography" for block in blocks)


def names_a_section(text: str) -> bool:
    """Whether a line is the heading of a part that is not body."""
    return any(names.fullmatch(text) for names in (_BIBLIOGRAPHY, _LINKS, _DECLARATIONS))


def _relabelled(blocks: list[Block], labels: Labels) -> list[Block]:
    blocks = blocks.copy()
    for place, role in labels:
        if blocks[place].role in PROSE:
            blocks[place] = blocks[place]._replace(role=role)
    return blocks


def _sections(blocks: list[Block], names: re.Pattern[str]) -> Iterator[tuple[int, list[Block]]]:
    """The place of each heading that has one of these names, and the blocks under it."""
    for place, block in enumerate(blocks):
        if names.fullmatch(block.text):
            end = place + 1
            while end < len(blocks) and not _is_heading(blocks[end]):
                end += 1
            yield place, blocks[place + 1 : end]


def _is_heading(block: Block) -> bool:
    return block.role == "heading" or names_a_section(block.text)


def _span(start: int, count: int, role: Role) -> Labels:
    return ((place, role) for place in range(start, start + count))


def _is_paragraph(block: Block) -> bool:
    return ends_sentence(block.text) and len(block.text.split()) >= _PARAGRAPH_WORDS


def _bibliographies(blocks: list[Block]) -> Labels:
    for heading, section in _sections(blocks, _BIBLIOGRAPHY):
        if entries := _count_entries(section):
            yield from _span(heading, 1 + entries, "bibliography")
    # With no heading, it takes a run of numbered entries that has text above it and none below.
    numbered = [
        place
        for place, block in enumerate(blocks)
        if place > 0 and _NUMBERED_ENTRY.match(block.text) and _SOURCE.search(block.text)
    ]
    if len(numbered) >= _FEWEST_ENTRIES:
        rest = blocks[numbered[0] :]
        entries = _count_entries(rest)
        if not _has_body(rest[entries:]):
            yield from _span(numbered[0], entries, "bibliography")


def _count_entries(section: list[Block]) -> int:
    """How many blocks at the top of a section list sources. A heading alone is no proof."""
    listed = takewhile(lambda part: _SOURCE.search(part.text) or not _is_paragraph(part), section)
    dated = [bool(_SOURCE.search(entry.text)) for entry in listed]
    while dated and not dated[-1]:
        dated.pop()
    # A PDF may give an entry as several blocks, of which one has the year.
    return len(dated) if sum(dated) >= len(dated) / 4 else 0


def _lists_of_links(blocks: list[Block]) -> Labels:
    """Tables of contents and "See also", as far as they hold no sentence."""
    for heading, section in _sections(blocks, _LINKS):
        lines = takewhile(lambda line: not _is_wordy(line.text), section)
        yield from _span(heading, 1 + len(list(lines)), "navigation")
    for place, block in enumerate(blocks):
        if _CONTENTS_LINE.search(block.text[-40:]):
            yield place, "navigation"


def _is_wordy(text: str) -> bool:
    return ends_sentence(text) or len(text.split()) >= _PARAGRAPH_WORDS


def _captions(blocks: list[Block]) -> Labels:
    return ((place, "caption") for place, block in enumerate(blocks) if _CAPTION.match(block.text))


def _front_matter(blocks: list[Block]) -> Labels:
    """The names above the abstract, but for the title, and addresses and imprints anywhere."""
    top = blocks[: start_of_body(blocks)]
    title = max(top, key=_likeness_to_title, default=None)
    for place, block in enumerate(blocks):
        is_byline = place < len(top) and is_mostly_names(block.text)
        is_imprint = _is_address(block.text) or _IMPRINT.match(block.text)
        if block is not title and (is_byline or is_imprint):
            yield place, "front matter"


def start_of_body(blocks: list[Block]) -> int:
    """The place of the abstract or the first prose, under the title, authors and addresses."""
    for place, (text, role, _) in enumerate(blocks[:_LONGEST_TITLE_BLOCK]):
        is_imprint = is_mostly_names(text) or _IMPRINT.match(text)
        if _ABSTRACT.match(text) or (role == "body" and _is_wordy(text) and not is_imprint):
            return place
    return 0


def _likeness_to_title(block: Block) -> tuple[bool, bool, bool, int]:
    """A list of authors is as long as a title, but has commas and raised marks."""
    is_list = block.text.count(",") > 1 or "^" in block.text
    return block.role in PROSE, not is_list, block.role == "heading", len(block.text)


def _is_address(text: str) -> bool:
    is_short = len(text.split()) <= _LONGEST_ADDRESS
    return is_short and "," in text and bool(_AFFILIATION.search(text)) and is_mostly_names(text)


def _back_matter(blocks: list[Block]) -> Labels:
    """Thanks and declarations, and what a publisher adds after the last entry."""
    for heading, section in _sections(blocks, _DECLARATIONS):
        sentences = takewhile(lambda block: ends_sentence(block.text), section)
        yield from _span(heading, 1 + len(list(sentences)), "back matter")
    end = 1 + max(place for place, block in enumerate(blocks) if block.role == "bibliography")
    if not _has_body(blocks[end:]):
        yield from _span(end, len(blocks) - end, "back matter")


def _has_body(blocks: list[Block]) -> bool:
    """Whether there is a paragraph, or a heading above mostly whole sentences."""
    prose = [block for block in blocks if block.role in PROSE]
    sections = dropwhile(lambda block: block.role != "heading", prose)
    finished = [ends_sentence(block.text) for block in sections if block.role != "heading"]
    return any(map(_is_paragraph, prose)) or sum(finished) > len(finished) / 2
