"""Finds the article in a saved page. The rest of the page is the only text that robo discards.

The text comes from our own walk. trafilatura only tells which blocks are the article, and a few
rules mend what it is known to miss or to let in.
"""

import re
import warnings
from collections import Counter
from itertools import takewhile
from string import digits
from typing import Any, NamedTuple

from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.model import PROSE, Block, Role
from robo_cli.documents.roles import with_roles
from robo_cli.text.punctuation import ends_sentence

with warnings.catch_warnings():  # urllib3 warns of a proxy library that is never needed here.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Beside the article that has the headline, an article of articles is a list of other stories.
_OTHER_STORIES = etree.XPath(
    "/*[.//article[.//h1][.//p]]//article[not(ancestor-or-self::article[.//h1])][.//article]"
)
# A live blog's post has a time and a heading. The heading of another story would be a link.
_POSTS = etree.XPath(
    "//article[.//time][not(.//h1 or ancestor::aside or ancestor::footer)]"
    "[.//*[self::h2 or self::h3][not(.//a or ancestor::a)]]"
)
_NUMBER_TAG = re.compile(r"⸿(\d+)⸿")  # tells which block a piece of trafilatura's text is from
_SMALL_TYPE = re.compile(r"font-size: ?(?:(?:\d|1[0-2])(?:\.\d+)?px|\d(?:\.\d+)?pt|x-small)")
_SENTENCE_END = re.compile(r"\w{3}[.!?]|[。！？]")
_DATE = re.compile(
    r"\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d"  # a date in digits
    r"|\d{4}\b.{0,8}\d:\d\d|\d:\d\d.{0,40}\b\d{4}\b"  # a year near a time of day
)
_MAX_SECTION_NAME_LENGTH, _MAX_DATE_LINE_LENGTH = 30, 120  # characters
_MAX_LABELS = 3  # above a headline, such as its section and its date
_MAX_HEADER_LENGTH = 20  # blocks between a headline and its article
_KEPT_NEARBY: frozenset[Role] = frozenset(("table", "caption", "code", "note", "bibliography"))


class _PageBlock(NamedTuple):
    """A block, and where it stands in the page."""

    block: Block
    holder: Any  # the element whose text it is
    ancestors: list[Any]  # from the holder's parent up
    path: tuple[str, ...]  # the tag and the first class of each ancestor, less its number

    @property
    def is_paragraph(self) -> bool:
        is_boxed = any(above.tag in ("figure", "form") for above in self.ancestors[:3])
        is_plain = self.holder.tag == "p" and self.block.role in PROSE and not is_boxed
        return is_plain and ends_sentence(self.block.text)


def read(source: str, name: str) -> list[Block]:
    page = markup.parse(source, name)
    placed = list(markup.walk(page))
    blocks = [_page_block(*block) for block in placed]
    posts = set(_POSTS(page))
    found = _found_by_trafilatura(page, placed)
    if not found:
        return with_roles([item.block for item in blocks])
    article = _before_rest_of_page(blocks, sorted(found))
    article = _with_headings(blocks, _with_posts(blocks, article, posts))
    prose = set(article) - _header(blocks, article) - _small_print(blocks, article)
    start, kept = min(prose, default=0), []
    for index in _extent(blocks, article):
        block = blocks[index].block
        if block.role in PROSE and index not in prose:
            block = block._replace(role="front matter" if index < start else "aside")
        kept.append(block)
    return with_roles(kept)


def _page_block(block: Block, element: Any, is_inside: bool) -> _PageBlock:
    holder = element if is_inside else element.getparent()
    ancestors = list(holder.iterancestors())
    classes = (above.get("class", "").partition(" ")[0].rstrip(digits) for above in ancestors)
    path = tuple(f"{above.tag}.{name}" for above, name in zip(ancestors, classes, strict=True))
    return _PageBlock(block, holder, ancestors, path)


def _found_by_trafilatura(page: Any, placed: list[markup.PlacedBlock]) -> set[int]:
    """The indices of the article's blocks. This function changes the page."""
    for index, (block, element, is_inside) in enumerate(placed):
        if block.role in PROSE:
            side = "text" if is_inside else "tail"
            setattr(element, side, f"⸿{index}⸿{getattr(element, side) or ''}")
    # A long list of references or of other stories would be taken for the article.
    named = filter(markup.named_role, page.xpath("//body//*[@class or @role]"))
    for element in [*named, *_OTHER_STORIES(page)]:
        element.clear(keep_tail=True)
    article = trafilatura.extract(page, include_comments=False) or ""
    return set(map(int, _NUMBER_TAG.findall(article))).intersection(range(len(placed)))


def _before_rest_of_page(blocks: list[_PageBlock], article: list[int]) -> list[int]:
    """End the article where its paragraphs start to come from another part of the page."""
    paragraphs = [index for index in article if blocks[index].is_paragraph]
    sizes = Counter[tuple[str, ...]]()
    for index in paragraphs:
        sizes[blocks[index].path] += len(blocks[index].block.text)
    if max(sizes.values(), default=0) <= sum(len(blocks[n].block.text) for n in article) / 2:
        return article
    [(main_path, _)] = sizes.most_common(1)
    last = max(index for index in paragraphs if blocks[index].path == main_path)
    home = set(blocks[last].ancestors[:2])
    foreign = (n for n in paragraphs if n > last and home.isdisjoint(blocks[n].ancestors))
    end = next(foreign, len(blocks))
    return [index for index in article if index < end]


def _with_posts(blocks: list[_PageBlock], article: list[int], posts: set[Any]) -> list[int]:
    """Add the paragraphs of a live blog's `posts`, and those wrapped as the article's are."""
    found = set(article)
    paths = {blocks[index].path for index in article if blocks[index].is_paragraph}
    holders = {blocks[index].ancestors[0] for index in article if blocks[index].ancestors}
    for index in range(article[0] + 1, len(blocks)):
        item = blocks[index]
        if item.holder.tag == "h1" and index > article[-1]:  # Another story starts.
            break
        is_alike = item.path in paths and holders.isdisjoint(item.ancestors[:1])
        if item.is_paragraph and (is_alike or not posts.isdisjoint(item.ancestors)):
            found.add(index)
    return sorted(found)


def _with_headings(blocks: list[_PageBlock], article: list[int]) -> list[int]:
    """Add the heading above each block, which trafilatura leaves out of a short article."""
    above = {index - 1 for index in article if index and blocks[index - 1].block.role == "heading"}
    return sorted(above.union(article))


def _header(blocks: list[_PageBlock], article: list[int]) -> set[int]:
    """What stands above the headline, and the teaser and the date under it."""

    def is_in_header(index: int) -> bool:
        return blocks[index].block.role == "heading" or not ends_sentence(blocks[index].block.text)

    top = list(takewhile(is_in_header, article))
    if top == article:
        return set()
    headlines = [index for index in top[: _MAX_LABELS + 1] if blocks[index].holder.tag == "h1"]
    headline = max(headlines, default=0)
    return {index for index in top if index < headline or _is_teaser_or_date(blocks[index])}


def _is_teaser_or_date(item: _PageBlock) -> bool:
    text = item.block.text
    if item.block.role != "heading":
        return len(text) < _MAX_DATE_LINE_LENGTH and bool(_DATE.search(text))
    is_long = item.holder.tag != "h1" and len(text) > _MAX_SECTION_NAME_LENGTH
    return is_long or bool(_SENTENCE_END.search(text))


def _small_print(blocks: list[_PageBlock], article: list[int]) -> set[int]:
    """The closing paragraphs in small type, such as a disclaimer or "About us"."""

    def is_small(index: int) -> bool:
        holder = blocks[index].holder
        wrappers = [c for c in holder if c.text_content().strip() == blocks[index].block.text]
        styled = [holder, *wrappers]
        return any(e.tag == "small" or _SMALL_TYPE.search(e.get("style", "")) for e in styled)

    closing = set(takewhile(is_small, reversed(article)))
    return closing if len(closing) < len(article) / 3 else set()


def _extent(blocks: list[_PageBlock], article: list[int]) -> list[int]:
    """Every block from the headline to the article's end, and the tables and notes beside those."""
    first, last = article[0], article[-1]
    header = range(max(0, first - _MAX_HEADER_LENGTH), first + 1)
    start = max((index for index in header if blocks[index].holder.tag == "h1"), default=first)
    shared = (above for above in blocks[last].ancestors if above in blocks[start].ancestors)
    container = next(shared, None)
    return [
        index
        for index, item in enumerate(blocks)
        if start <= index <= last
        or (item.block.role in _KEPT_NEARBY and container in item.ancestors)
    ]
