"""The article of a saved page. Its surroundings are the one thing that reading leaves out.

The text comes from our own walk. trafilatura only tells which blocks are the article, and a few
rules mend what it is known to miss or to let in.
"""

import re
import warnings
from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.model import PROSE, Block, Role
from robo_cli.documents.roles import with_roles
from robo_cli.text.marks import ends_sentence

with warnings.catch_warnings():  # urllib3 warns of a proxy library that is never needed here.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Beside the article that has the headline, an article of articles is a list of other stories.
_OTHER_STORIES = etree.XPath(
    "/*[.//article[.//h1][.//p]]//article[not(ancestor-or-self::article[.//h1])][.//article]"
)
_NUMBER_TAG = re.compile(r"⸿(\d+)⸿")  # tells which block a piece of trafilatura's text is from
_SMALL_TYPE = re.compile(r"font-size: ?(?:(?:\d|1[0-2])(?:\.\d+)?px|\d(?:\.\d+)?pt|x-small)")
_SENTENCE_END = re.compile(r"\w{3}[.!?]|[。！？]")
_DATE = re.compile(
    r"\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d|\d{4}\b.{0,8}\d:\d\d|\d:\d\d.{0,40}\b\d{4}\b"
)
_LONGEST_SECTION_NAME, _LONGEST_DATE_LINE = 30, 120  # characters
_MOST_LABELS = 3  # above a headline, such as its section and its date
_LONGEST_HEADER = 20  # blocks between a headline and its article
_EVIDENCE: frozenset[Role] = frozenset(("table", "caption", "code", "note", "bibliography"))


class _Spot(NamedTuple):
    """A block, and where it stands in the page."""

    block: Block
    holder: Any  # the element whose text it is
    ancestors: list[Any]  # from the holder's parent up
    path: tuple[str, ...]  # the tag and the first class of each ancestor

    @property
    def is_paragraph(self) -> bool:
        is_boxed = any(above.tag in ("figure", "form") for above in self.ancestors[:3])
        is_plain = self.holder.tag == "p" and self.block.role in PROSE and not is_boxed
        return is_plain and ends_sentence(self.block.text)


def read(source: str, name: str) -> list[Block]:
    page = markup.parse(source, name)
    placed = list(markup.walk(page))
    spots = [_spot(*block) for block in placed]
    found = _found_by_trafilatura(page, placed)
    if not found:
        return with_roles([spot.block for spot in spots])
    article = _before_rest_of_page(spots, sorted(found))
    article = _with_headings(spots, article)
    prose = set(article) - _header(spots, article) - _small_print(spots, article)
    start, blocks = min(prose, default=0), []
    for place in _extent(spots, article):
        block = spots[place].block
        if block.role in PROSE and place not in prose:
            block = block._replace(role="front matter" if place < start else "aside")
        blocks.append(block)
    return with_roles(blocks)


def _spot(block: Block, element: Any, is_inside: bool) -> _Spot:
    holder = element if is_inside else element.getparent()
    ancestors = list(holder.iterancestors())
    path = tuple(f"{a.tag}.{a.get('class', '').partition(' ')[0]}" for a in ancestors)
    return _Spot(block, holder, ancestors, path)


def _found_by_trafilatura(page: Any, placed: list[markup.PlacedBlock]) -> set[int]:
    """The places of the article's blocks. This changes the page."""
    for place, (block, element, is_inside) in enumerate(placed):
        if block.role in PROSE:
            side = "text" if is_inside else "tail"
            setattr(element, side, f"⸿{place}⸿{getattr(element, side) or ''}")
    # A long list of references or of other stories would be taken for the article.
    named = filter(markup.named_role, page.xpath("//body//*[@class or @role]"))
    for element in [*named, *_OTHER_STORIES(page)]:
        element.clear(keep_tail=True)
    article = trafilatura.extract(page, include_comments=False) or ""
    return set(map(int, _NUMBER_TAG.findall(article))).intersection(range(len(placed)))


def _before_rest_of_page(spots: list[_Spot], article: list[int]) -> list[int]:
    """End the article where its paragraphs start to come from another part of the page."""
    paragraphs = [place for place in article if spots[place].is_paragraph]
    sizes = Counter[tuple[str, ...]]()
    for place in paragraphs:
        sizes[spots[place].path] += len(spots[place].block.text)
    if max(sizes.values(), default=0) <= sum(len(spots[n].block.text) for n in article) / 2:
        return article
    [(main_path, _)] = sizes.most_common(1)
    last = max(place for place in paragraphs if spots[place].path == main_path)
    home = set(spots[last].ancestors[:2])
    foreign = (n for n in paragraphs if n > last and home.isdisjoint(spots[n].ancestors))
    end = next(foreign, len(spots))
    return [place for place in article if place < end]


def _with_headings(spots: list[_Spot], article: list[int]) -> list[int]:
    """Add the heading above each block, which trafilatura leaves out of a short article."""
    above = {place - 1 for place in article if place and spots[place - 1].block.role == "heading"}
    return sorted(above.union(article))


def _header(spots: list[_Spot], article: list[int]) -> set[int]:
    """What stands above the headline, and the teaser and the date under it."""

    def is_in_header(place: int) -> bool:
        return spots[place].block.role == "heading" or not ends_sentence(spots[place].block.text)

    top = list(takewhile(is_in_header, article))
    if top == article:
        return set()
    headlines = [place for place in top[: _MOST_LABELS + 1] if spots[place].holder.tag == "h1"]
    headline = max(headlines, default=0)
    return {place for place in top if place < headline or _is_teaser_or_date(spots[place])}


def _is_teaser_or_date(spot: _Spot) -> bool:
    text = spot.block.text
    if spot.block.role != "heading":
        return len(text) < _LONGEST_DATE_LINE and bool(_DATE.search(text))
    is_long = spot.holder.tag != "h1" and len(text) > _LONGEST_SECTION_NAME
    return is_long or bool(_SENTENCE_END.search(text))


def _small_print(spots: list[_Spot], article: list[int]) -> set[int]:
    """The closing paragraphs in small type, such as a disclaimer or "About us"."""

    def is_small(place: int) -> bool:
        holder = spots[place].holder
        wrappers = [c for c in holder if c.text_content().strip() == spots[place].block.text]
        styled = [holder, *wrappers]
        return any(e.tag == "small" or _SMALL_TYPE.search(e.get("style", "")) for e in styled)

    closing = set(takewhile(is_small, reversed(article)))
    return closing if len(closing) < len(article) / 3 else set()


def _extent(spots: list[_Spot], article: list[int]) -> list[int]:
    """Every block from the headline to the article's end, and the tables and notes beside those."""
    first, last = article[0], article[-1]
    header = range(max(0, first - _LONGEST_HEADER), first + 1)
    start = max((place for place in header if spots[place].holder.tag == "h1"), default=first)
    shared = (above for above in spots[last].ancestors if above in spots[start].ancestors)
    container = next(shared, None)
    return [
        place
        for place, spot in enumerate(spots)
        if start <= place <= last or (spot.block.role in _EVIDENCE and container in spot.ancestors)
    ]
