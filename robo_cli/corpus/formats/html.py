"""The article of a saved page, as trafilatura finds it."""

import logging
from collections.abc import Iterator
from typing import Any

import trafilatura
from lxml import etree

from robo_cli.corpus.formats import markup
from robo_cli.corpus.formats.body import Paragraph, body_text

logging.getLogger("trafilatura").addHandler(logging.NullHandler())

# The apparatus of papers and encyclopaedias, by the roles that the W3C gives it and by the classes
# that MediaWiki, JATS and LaTeXML do. These hold in any language.
_ROLES = "doc-bibliography doc-biblioref doc-endnotes doc-footnote doc-noteref doc-toc note".split()
_CLASSES = frozenset(
    "references reflist refbegin mw-editsection mw-empty-elt noprint hatnote infobox navbox ambox "
    "thumbcaption gallerytext toc ref-list affiliations ltx_bibliography ltx_authors".split()
)
# A short page comes back as one run of text, so each block's start is marked, with a rare sign.
_BLOCK_START = "⸿"
_BLOCKS = ("p", "li", "h1", "h2", "h3", "h4", "h5", "h6")
# trafilatura deletes these with their words, even from the middle of a sentence.
_WITHIN_SENTENCES = etree.XPath("//p[text()[normalize-space()]]//*[self::time or self::label]")
_AS_HTML = {"head": "h2", "lb": "br", "hi": "b", "ref": "a"}


def extract(source: str, name: str) -> str:
    page = markup.parse(source)
    _drop_apparatus(page)
    for element in _WITHIN_SENTENCES(page):
        element.drop_tag()
    for block in page.iter(*_BLOCKS):
        if block.text_content().strip():
            block.text = _BLOCK_START + (block.text or "")
    article = trafilatura.bare_extraction(page, include_comments=False)
    if not isinstance(article, trafilatura.settings.Document):
        return ""
    return body_text(_paragraphs(article.body))


def _drop_apparatus(page: Any) -> None:
    for element in page.xpath("//body//*[@role or @class] | //caption | //pre[code]"):
        named = element.get("role") in _ROLES or _CLASSES & set(element.get("class", "").split())
        if named or element.tag in ("caption", "pre"):
            element.drop_tree()


def _paragraphs(article: Any) -> Iterator[Paragraph]:
    for element in article.iter(*_AS_HTML):
        element.tag = _AS_HTML[element.tag]
    for paragraph in markup.paragraphs(article):
        for text in paragraph.text.split(_BLOCK_START):
            yield paragraph._replace(text=text.strip())
