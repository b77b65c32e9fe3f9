"""Mends trafilatura's article by where each paragraph stands in the page.

It keeps only the first post of a live blog, and it drops an element for a word in its name, as in
id="related-work". It also runs on into the notices at the foot of a page.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.body import Paragraph
from robo_cli.text.marks import ends_sentence

_SHOWN_PARAGRAPHS = etree.XPath(
    "//p[not(ancestor-or-self::*[position() < 4][self::aside or self::figure or self::form"
    " or @hidden or @aria-hidden or contains(@style, 'none') or contains(@class, 'aption')])]"
)
_POST = etree.XPath(
    "ancestor::*[self::article or @itemprop = 'articleBody' or @itemprop = 'liveBlogUpdate'"
    " or contains(@class, 'post') or contains(@class, 'entry') or contains(@class, 'live')][1]"
)
_KNOWN_BY = 60  # characters of a paragraph, as trafilatura may have changed others


class Block(NamedTuple):
    """A paragraph of sentences, and its place in the page."""

    paragraph: Paragraph
    ancestors: list[Any]  # from its parent up
    post: Any  # the post that holds it, if any
    path: tuple[str, ...]  # the tag and first class of each element above it


def prose_blocks(page: Any) -> list[Block]:
    # What has a headline of its own is an article, and not one post of many.
    headed = {above for headline in page.iter("h1") for above in headline.iterancestors("article")}
    blocks = []
    for element in _SHOWN_PARAGRAPHS(page):
        above = list(element.iterancestors())
        path = tuple(f"{e.tag}.{e.get('class', '').partition(' ')[0]}" for e in above)
        post = next(iter(_POST(element)), None)
        if len(headed) > 1 and not headed.isdisjoint(above):
            post = None
        for paragraph in markup.paragraphs(element):
            if ends_sentence(paragraph.text):
                blocks.append(Block(paragraph, above, post, path))
    return blocks


def restored(article: list[Paragraph], blocks: list[Block]) -> list[Paragraph]:
    """The article with its omitted blocks, each after the kept one that the page has before it."""
    places = {squeezed(kept.text)[:_KNOWN_BY]: place for place, kept in enumerate(article)}
    endings = {squeezed(kept.text)[-_KNOWN_BY:] for kept in article}
    texts = [squeezed(block.paragraph.text) for block in blocks]
    found = [number for number, text in enumerate(texts) if text[:_KNOWN_BY] in places]
    omitted = _between(blocks, found) | _in_other_posts(blocks, found)
    after, place = defaultdict[int, list[Paragraph]](list), 0
    for number, text in enumerate(texts):
        if text[:_KNOWN_BY] in places:
            place = places[text[:_KNOWN_BY]] + 1
        elif number in omitted and text[-_KNOWN_BY:] not in endings:
            after[place].append(blocks[number].paragraph)
    whole = after[0]
    for place, kept in enumerate(article, 1):
        whole += [kept, *after[place]]
    return whole


def _between(blocks: list[Block], found: list[int]) -> set[int]:
    """The blocks between two that were kept, at about their depth."""
    return {
        number
        for first, last in pairwise(found)
        for number in range(first + 1, last)
        if set.intersection(*(set(blocks[n].ancestors[:2]) for n in (first, number, last)))
    }


def _in_other_posts(blocks: list[Block], found: list[int]) -> set[int]:
    """The blocks of posts that are built like one that was kept."""
    paths = {blocks[number].path for number in found if blocks[number].post is not None}
    read = {None, *(blocks[number].post for number in found)}
    return {n for n, block in enumerate(blocks) if block.path in paths and block.post not in read}


def without_rest_of_page(article: list[Paragraph], blocks: list[Block]) -> list[Paragraph]:
    """Ends the article where its paragraphs start to come from another part of the page."""
    by_text = {squeezed(block.paragraph.text): block for block in blocks}
    texts = [squeezed(paragraph.text) for paragraph in article]
    found = {place: by_text[text] for place, text in enumerate(texts) if text in by_text}
    sizes = Counter[tuple[str, ...]]()
    for place, block in found.items():
        sizes[block.path] += len(texts[place])
    if max(sizes.values(), default=0) <= sum(map(len, texts)) / 2:
        return article
    [(main_path, _)] = sizes.most_common(1)
    last = max(place for place, block in found.items() if block.path == main_path)
    home = {*found[last].ancestors[:2], found[last].post}
    foreign = (p for p, block in found.items() if p > last and home.isdisjoint(block.ancestors))
    return article[: next(foreign, len(article))]


def squeezed(text: str) -> str:
    return "".join(text.split())
