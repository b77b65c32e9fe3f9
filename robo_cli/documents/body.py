"""Tells the body of a paper or an encyclopaedia page from its apparatus.

The apparatus is the bibliography and the marks that cite it, captions, tables of contents, and
what says who wrote and published the work. Only a document with a bibliography is taken for a
paper, so that in others a number in brackets, or a section called Funding, stays.
"""

import re
from collections.abc import Iterable
from itertools import dropwhile, takewhile
from typing import NamedTuple

from robo_cli.text.marks import ends_sentence


class Paragraph(NamedTuple):
    text: str
    is_heading: bool = False
    is_small_print: bool = False
    is_cut: bool = False  # It stops mid-sentence at the end of a column or a page.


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
    r"acknowledge?ments?|funding|(?:declaration of )?(?:competing|conflicts? of) interests?"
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
    r"|this is an open[- ]access|permission to make digital)",
    re.IGNORECASE,
)
_AFFILIATION = re.compile(r"Universi|D[eé]part[ae]?ment|Institut|Laborato|College|School of|@")
_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|\bdoi\b|\bISBN\b")
_NUMBERED_SOURCE = re.compile(r"\[\d+\] ")

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–-] ?\d{1,3})*"
_AUTHORS = r"[A-ZÀ-Ý][\w'’-]+(?:,? (?:et al\.?|and|&|[A-ZÀ-Ý][\w'’.-]*))*"
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_WORK = (
    rf"(?!{_MONTH}){_AUTHORS},? (?:19|20)\d\d[a-z]?(?:, (?:(?:19|20)\d\d[a-z]?|pp?\. ?[\d–-]+))*"
)
_CITATION = re.compile(
    # A mark that a sentence needs as a word stays, as in "shown in [3]".
    rf"(?P<word>(?:\b(?i:in|by|of|see|from|to|as|with|than|unlike|refs?\.) |^)\[{_NUMBERS}\])"
    rf"| ?\[{_NUMBERS}\](?:[,–-] ?\[{_NUMBERS}\])*"
    rf"| \((?:e\.g\.,? |see )?{_WORK}(?:; {_WORK})*\)"
    # A number raised after a unit or a symbol is a power, as in m^2.
    rf"|(?<=[^\W\d_]{{4}})\^{_NUMBERS}|(?<=\D)\^(?=\d+[,;–]\d){_NUMBERS}"
)
_FOOTNOTE_MARK = re.compile(
    rf"(?<=[^\W\d][.,;:”])\^{_NUMBERS}"
    rf"|(?<=\w[.,;”])(?:\[(?:(?:note )?{_NUMBERS}|[a-z]|\w+ needed)\])+(?!\S)"
)
RAISED_NUMBER = re.compile(r"[-−–+]?\d[\d,;–-]*")  # Readers put ^ before it, so 10³ is not 103.

_PROSE_WORDS = 25
_LONGEST_ASIDE = 80  # words. Some journals set whole sections in small print.
_LONGEST_TITLE_BLOCK = 60  # paragraphs


def body_text(paragraphs: Iterable[Paragraph]) -> str:
    return "\n\n".join(paragraph.text for paragraph in body(paragraphs))


def body(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    whole = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    unsourced = _without_bibliographies(whole)
    kept = _without_lists_of_links(unsourced)
    if len(unsourced) < len(whole):
        kept = _body_of_paper(kept)
    kept = [
        paragraph._replace(text=_FOOTNOTE_MARK.sub("", paragraph.text))
        for paragraph in kept
        if not (_CAPTION.match(paragraph.text) or _CONTENTS_LINE.search(paragraph.text[-40:]))
    ]
    # A document that is nothing but a bibliography has that for its body.
    return kept if any(not paragraph.is_heading for paragraph in kept) else whole


def names_a_section(text: str) -> bool:
    """Whether a line is the heading of a part of the apparatus."""
    return any(names.fullmatch(text) for names in (_BIBLIOGRAPHY, _LINKS, _DECLARATIONS))


def _is_prose(paragraph: Paragraph) -> bool:
    return ends_sentence(paragraph.text) and len(paragraph.text.split()) >= _PROSE_WORDS


def _section_end(paragraphs: list[Paragraph], heading: int) -> int:
    """The place of the next heading."""
    for place in range(heading + 1, len(paragraphs)):
        if paragraphs[place].is_heading or names_a_section(paragraphs[place].text):
            return place
    return len(paragraphs)


def _without_bibliographies(paragraphs: list[Paragraph]) -> list[Paragraph]:
    left_out: set[int] = set()
    for place, paragraph in enumerate(paragraphs):
        if _BIBLIOGRAPHY.fullmatch(paragraph.text):
            section = paragraphs[place + 1 : _section_end(paragraphs, place)]
            entries = _entries(section)
            if entries:
                left_out.update(range(place, place + 1 + entries))
        elif _NUMBERED_SOURCE.match(paragraph.text) and _SOURCE.search(paragraph.text):
            left_out.add(place)
    # With no body after the last entry, what follows is the publisher's.
    last = max(left_out, default=0)
    if last and not _has_body(paragraphs[last + 1 :]):
        left_out.update(range(last, len(paragraphs)))
    return [paragraph for place, paragraph in enumerate(paragraphs) if place not in left_out]


def _has_body(paragraphs: list[Paragraph]) -> bool:
    """Whether there is prose, or a section that is mostly sentences, as no advertisement is."""
    written = [part for part in paragraphs if not _IMPRINT.match(part.text)]
    sections = dropwhile(lambda part: not part.is_heading, written)
    finished = [ends_sentence(part.text) for part in sections if not part.is_heading]
    return any(map(_is_prose, written)) or sum(finished) > len(finished) / 2


def _entries(section: list[Paragraph]) -> int:
    """How many paragraphs at the top of a section list sources. A heading alone is no proof."""
    listed = takewhile(lambda entry: _SOURCE.search(entry.text) or not _is_prose(entry), section)
    dated = [bool(_SOURCE.search(entry.text)) for entry in listed]
    while dated and not dated[-1]:
        dated.pop()
    # A PDF may give an entry as several paragraphs, of which one has the year.
    return len(dated) if sum(dated) >= len(dated) / 4 else 0


def _body_of_paper(paragraphs: list[Paragraph]) -> list[Paragraph]:
    start = _start_of_body(paragraphs)
    title = max(paragraphs[:start], key=_likeness_to_title, default=None)
    left_out = {
        place
        for place, line in enumerate(paragraphs[:start])
        if line is not title and (_is_mostly_names(line.text) or _is_aside(line))
    }
    for place, paragraph in enumerate(paragraphs):
        if _DECLARATIONS.fullmatch(paragraph.text):
            section = paragraphs[place + 1 : _section_end(paragraphs, place)]
            sentences = list(takewhile(lambda part: ends_sentence(part.text), section))
            left_out.update(range(place, place + 1 + len(sentences)))
        elif place > start + 1 and _is_aside(paragraph):  # An abstract may be in small print.
            left_out.add(place)
    return [
        paragraph._replace(text=_CITATION.sub(lambda mark: mark["word"] or "", paragraph.text))
        for place, paragraph in enumerate(paragraphs)
        if place not in left_out
    ]


def _start_of_body(paragraphs: list[Paragraph]) -> int:
    """The place of the abstract or the first prose, under the title, authors and addresses."""
    for place, paragraph in enumerate(paragraphs[:_LONGEST_TITLE_BLOCK]):
        text = paragraph.text
        is_wordy = len(text.split()) >= _PROSE_WORDS or ends_sentence(text)
        is_imprint = _is_mostly_names(text) or _IMPRINT.match(text)
        if _ABSTRACT.match(text) or (is_wordy and not is_imprint and not paragraph.is_heading):
            return place
    return 0


def _likeness_to_title(paragraph: Paragraph) -> tuple[bool, bool, int]:
    """A list of authors is as long as a title, but has commas and raised marks."""
    is_list = paragraph.text.count(",") > 1 or "^" in paragraph.text
    return not is_list, paragraph.is_heading, len(paragraph.text)


def _is_mostly_names(text: str) -> bool:
    words = text.split()
    capitalised = sum(word[0].isupper() or not word[0].isalpha() for word in words)
    return capitalised > len(words) * 0.6 and text.lower() != text


def _is_aside(paragraph: Paragraph) -> bool:
    """Whether a paragraph is a footnote, a label, an address or the publisher's."""
    text = paragraph.text
    if len(text.split()) > _LONGEST_ASIDE:
        return bool(_IMPRINT.match(text))
    is_address = _AFFILIATION.search(text) and _is_mostly_names(text) and "," in text
    return bool(paragraph.is_small_print or is_address or _IMPRINT.match(text))


def _without_lists_of_links(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Leaves out tables of contents and "See also", as far as they hold no sentence."""
    kept, in_list = [], False
    for paragraph in paragraphs:
        if _LINKS.fullmatch(paragraph.text):
            in_list = True
            continue
        if paragraph.is_heading or ends_sentence(paragraph.text):
            in_list = False
        if not in_list or len(paragraph.text.split()) >= _PROSE_WORDS:
            kept.append(paragraph)
    return kept
