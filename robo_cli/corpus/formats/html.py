"""The article of a saved page, as trafilatura finds it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import trafilatura
from lxml import etree

from robo_cli.corpus.formats import markup
from robo_cli.corpus.formats.body import Paragraph, body_text
from robo_cli.text.marks import ends_sentence

# The apparatus of papers and encyclopaedias, by the roles that the W3C gives it and by the classes
# that MediaWiki, JATS and LaTeXML do. These hold in any language.
_ROLES = "doc-bibliography doc-biblioref doc-endnotes doc-footnote doc-noteref doc-toc note".split()
_CLASSES = frozenset(
    "references reflist refbegin mw-editsection mw-empty-elt noprint hatnote infobox navbox ambox "
    "shortdescription printfooter thumbcaption gallerytext toc ref-list affiliations "
    "ltx_bibliography ltx_authors ltx_note".split()
)
# A short page comes back as one run of text, so each block's start is marked, with a rare sign.
_BLOCK_START = "⸿"
_BLOCKS = ("p", "li", "h1", "h2", "h3", "h4", "h5", "h6")
_AS_HTML = {"head": "h2", "lb": "br", "hi": "b", "ref": "a"}
_LABEL = re.compile(r"[^:]{1,25}: ")  # as in "Read more: "
_OPENING = 60  # characters, by which a paragraph is known again


def extract(source: str, name: str) -> str:
    page = markup.parse(source)
    _drop_apparatus(page)
    _protect_words(page)
    links = {_squeezed(link.text_content()) for link in page.xpath("//a[@href]")}
    prose = _prose_blocks(page)
    for block in page.iter(*_BLOCKS):
        if block.text_content().strip():
            block.text = _BLOCK_START + (block.text or "")
    article = trafilatura.bare_extraction(page, include_comments=False)
    if not isinstance(article, trafilatura.settings.Document):
        return ""
    paragraphs = _with_gaps_filled(list(_paragraphs(article.body)), prose)
    return body_text([p for p in paragraphs if not _is_link(p, links)] or paragraphs)


def _drop_apparatus(page: Any) -> None:
    for element in page.xpath("//body//*[@role or @class]"):
        named = element.get("role") in _ROLES or _CLASSES & set(element.get("class", "").split())
        if named and element.find(".//h1") is None:  # A page's wrapper may have any class.
            element.drop_tree()
    for element in page.xpath("//caption | //pre[code] | //li//cite[contains(@class, 'citation')]"):
        element.drop_tree()


def _protect_words(page: Any) -> None:
    """trafilatura deletes these elements with their words, even from the middle of a sentence."""
    in_sentence = "//p[text()[normalize-space()]]//"
    for formula in page.xpath(f"{in_sentence}math"):
        etree.strip_elements(formula, "annotation", "annotation-xml")
        words = "".join(formula.text_content().split())
        formula.clear(keep_tail=True)
        formula.text = words
    for element in page.xpath(f"{in_sentence}*[self::time or self::label or self::math]"):
        element.drop_tag()


def _paragraphs(article: Any) -> Iterator[Paragraph]:
    for element in article.iter(*_AS_HTML):
        element.tag = _AS_HTML[element.tag]
    for paragraph in markup.paragraphs(article):
        for text in paragraph.text.split(_BLOCK_START):
            if text.strip():
                yield paragraph._replace(text=text.strip())


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _is_link(paragraph: Paragraph, links: set[str]) -> bool:
    """A paragraph that is one link leads elsewhere. A heading may link to itself."""
    label = _LABEL.match(paragraph.text)
    words = paragraph.text[label.end() :] if label else paragraph.text
    return not paragraph.is_heading and not links.isdisjoint(
        map(_squeezed, (paragraph.text, words))
    )


def _prose_blocks(page: Any) -> list[tuple[Paragraph, set[Any]]]:
    """The page's shown paragraphs of sentences, each with the two elements above it."""
    blocks = page.xpath(
        "//p[not(ancestor-or-self::*[position() < 4][self::aside or self::figure or self::form"
        " or @hidden or @aria-hidden or contains(@style, 'none') or contains(@class, 'aption')])]"
    )
    return [
        (paragraph, set(block.xpath(".. | ../..")))
        for block in blocks
        for paragraph in markup.paragraphs(block)
        if ends_sentence(paragraph.text)
    ]


def _with_gaps_filled(
    article: list[Paragraph], prose: list[tuple[Paragraph, set[Any]]]
) -> list[Paragraph]:
    """Puts back the prose that stands between two of the article's paragraphs, at their depth.

    trafilatura drops an element for a word in its name, as in id="related-work".
    """
    places = {_squeezed(p.text)[:_OPENING]: place for place, p in enumerate(article)}
    whole = _squeezed("".join(paragraph.text for paragraph in article))
    openings = [_squeezed(paragraph.text)[:_OPENING] for paragraph, _ in prose]
    found = [number for number, opening in enumerate(openings) if opening in places]
    after: dict[int, list[Paragraph]] = {}
    for first, last in pairwise(found):
        frames = prose[first][1] & prose[last][1]
        after[places[openings[first]]] = [
            paragraph
            for paragraph, above in prose[first + 1 : last]
            if frames & above and _squeezed(paragraph.text)[-_OPENING:] not in whole
        ]
    return [p for place, kept in enumerate(article) for p in (kept, *after.get(place, ()))]
