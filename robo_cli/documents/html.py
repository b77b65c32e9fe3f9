"""The article of a saved page, as trafilatura finds it."""

import re
from itertools import takewhile
from typing import Any

import trafilatura
from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.body import Paragraph, body_text
from robo_cli.documents.places import prose_blocks, restored, squeezed, without_rest_of_page
from robo_cli.text.marks import ends_sentence

# The apparatus of papers and encyclopaedias, by the roles that the W3C gives it and by the classes
# that MediaWiki, JATS and LaTeXML do. These hold in any language.
_ROLES = "doc-bibliography doc-biblioref doc-endnotes doc-footnote doc-noteref doc-toc note".split()
_CLASSES = frozenset(
    "references reflist refbegin mw-editsection mw-empty-elt noprint hatnote infobox navbox ambox "
    "shortdescription printfooter thumbcaption gallerytext toc ref-list affiliations "
    "ltx_bibliography ltx_authors ltx_note".split()
)
_ASIDES = etree.XPath(
    "//caption | //pre[code] | //li//cite[contains(@class, 'citation')]"
    " | //*[self::h2 or self::h3]/span[a][starts-with(., '[')]"  # a wiki's link to its editor
    # Beside the article that has the headline, an article of articles is a list of other stories.
    " | /*[.//article[.//h1][.//p]]//article[not(ancestor-or-self::article[.//h1])][.//article]"
)
_SMALL_TYPE = re.compile(r"font-size: ?(?:(?:\d|1[0-2])(?:\.\d+)?px|\d(?:\.\d+)?pt|x-small)")
# A short page comes back as one run of text, so each block's start is marked, with a rare sign.
_BLOCK_START = "⸿"
_BLOCKS = ("p", "li", *markup.HEADINGS)
_AS_HTML = {"head": "h2", "lb": "br", "hi": "b", "ref": "a"}
_LABEL = re.compile(r"[^:]{1,25}: ")  # as in "Read more: "
_SENTENCE_END = re.compile(r"\w{3}[.!?]|[。！？]")
_DATE = re.compile(r"\d\d?[/.]\d\d?[/.]\d{4}|\d{4}-\d\d-\d\d|\d{4}\b.{0,8}\d:\d\d")
_LONGEST_SECTION_NAME, _LONGEST_DATE_LINE = 30, 120  # characters
_MOST_LABELS = 3  # above a headline, such as its section and its date


def extract(source: str, name: str) -> str:
    page = markup.parse(source)
    _drop_apparatus(page)
    _protect_words(page)
    links = {squeezed(link.text_content()) for link in page.xpath("//a[@href]")}
    headings = {
        squeezed(h.text_content()): h.tag for h in reversed(list(page.iter(*markup.HEADINGS)))
    }
    small = {squeezed(block.text_content()) for block in page.iter("p") if _is_small(block)}
    prose = prose_blocks(page)  # All these are read first, as finding the article changes the page.
    paragraphs = without_rest_of_page(restored(_article(page), prose), prose)
    own = [paragraph for paragraph in paragraphs if not _is_link(paragraph, links)]
    return body_text(_without_header(_without_footer(own, small), headings) or paragraphs)


def _drop_apparatus(page: Any) -> None:
    for element in page.xpath("//body//*[@role or @class]"):
        named = element.get("role") in _ROLES or _CLASSES & set(element.get("class", "").split())
        if named and element.find(".//h1") is None:  # A page's wrapper may have any class.
            element.drop_tree()
    for element in _ASIDES(page):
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


def _article(page: Any) -> list[Paragraph]:
    for block in page.iter(*_BLOCKS):
        if block.text_content().strip():
            block.text = _BLOCK_START + (block.text or "")
    found = trafilatura.bare_extraction(page, include_comments=False)
    if not isinstance(found, trafilatura.settings.Document):
        return []
    for element in found.body.iter(*_AS_HTML):
        element.tag = _AS_HTML[element.tag]
    return [
        paragraph._replace(text=text.strip())
        for paragraph in markup.paragraphs(found.body)
        for text in paragraph.text.split(_BLOCK_START)
        if text.strip()
    ]


def _is_link(paragraph: Paragraph, links: set[str]) -> bool:
    """A paragraph that is one link leads elsewhere. A heading may link to itself."""
    label = _LABEL.match(paragraph.text)
    words = paragraph.text[label.end() :] if label else paragraph.text
    return not paragraph.is_heading and not links.isdisjoint(map(squeezed, (paragraph.text, words)))


def _without_header(paragraphs: list[Paragraph], headings: dict[str, str]) -> list[Paragraph]:
    """Starts at the headline, and leaves out the teaser and the date above the prose."""
    kept: list[Paragraph] = []
    for place, paragraph in enumerate(paragraphs):
        level = headings.get(squeezed(paragraph.text))
        if level is None and ends_sentence(paragraph.text):
            return kept + paragraphs[place:]
        if level == "h1" and len(kept) <= _MOST_LABELS:
            kept.clear()
        if not _is_teaser_or_date(paragraph.text, level):
            kept.append(paragraph)
    return paragraphs


def _is_teaser_or_date(text: str, level: str | None) -> bool:
    if level is None:
        return len(text) < _LONGEST_DATE_LINE and bool(_DATE.search(text))
    return bool(_SENTENCE_END.search(text)) or (level != "h1" and len(text) > _LONGEST_SECTION_NAME)


def _is_small(block: Any) -> bool:
    is_wrapped = len(block) == 1 and not (block.text or block[0].tail or "").strip()
    styled = [block, *block] if is_wrapped else [block]
    return any(e.tag == "small" or _SMALL_TYPE.search(e.get("style", "")) for e in styled)


def _without_footer(paragraphs: list[Paragraph], small: set[str]) -> list[Paragraph]:
    """Leaves out the small print under an article, such as a disclaimer or "About us"."""
    footer = list(takewhile(lambda last: squeezed(last.text) in small, reversed(paragraphs)))
    return paragraphs[: -len(footer)] if 0 < len(footer) < len(paragraphs) / 3 else paragraphs
