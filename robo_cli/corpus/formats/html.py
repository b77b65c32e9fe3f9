"""The prose of a saved page, without its navigation, comments or code.

Article extractors keep one container, and so lose half of a live blog or of a story cut by an ad.
A stray line does a summary less harm, so this takes furniture out and keeps the rest.
"""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

_NEVER_PROSE = (
    "script style noscript template svg math iframe button select textarea rt rp del head"
)
_FURNITURE_TAGS = {"nav", "aside", "footer", "header", "figure", "dialog", "form", "pre"}
_FURNITURE_NAMES = re.compile(
    r"(?<![a-z])(ads?|advert\w*|banner|breadcrumbs?|comments?|complementary|consent|contentinfo"
    r"|cookies?|footer|menu|modal|nav|navbar|navigation|newsletter|promo|related|share|sharing"
    r"|sidebar|social|subscribe|teaser|toc|toolbar)(?![a-z])"
)
# Classes that say what an element has or is about, not what it is.
_DESCRIPTIONS = ("has-", "with-", "no-", "tag-", "category-")
_SECTIONS = ("section", "h1", "h2", "h3", "h4")
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big br cite code data dfn em font i img ins kbd label mark nobr q "
    "ruby s samp small span strike strong sub sup time tt u var wbr".split()
)
_MOSTLY = 0.6


def extract(source: str, name: str) -> str:
    # As bytes: lxml refuses a string that declares an encoding.
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    if (page := etree.fromstring(source.encode(), parser)) is None:
        return ""
    etree.strip_elements(page, *_NEVER_PROSE.split(), with_tail=False)
    for footnote_mark in page.xpath("//sup[a]"):
        footnote_mark.drop_tree()
    size = _size(page)
    titled = {
        ancestor
        for title in page.xpath("//article//h1 | //main//h1") or page.xpath("//h1")
        for ancestor in title.iterancestors()
    }
    for element in list(page.iterdescendants()):
        # Whatever it is called, what holds most of the page is not furniture.
        titles = element in titled and element.tag != "nav"
        if _is_furniture(element) and not titles and _size(element) < _MOSTLY * size:
            element.drop_tree()
    for marked in (
        "//article[not(ancestor::article)] | //h1[not(ancestor::article)]",
        "(//main)[1]",
        ".",
    ):
        if sum(map(_size, parts := page.xpath(marked))) >= _MOSTLY * _size(page):
            break
    return "\n\n".join(block for part in parts for block in _blocks(part))


def _size(element: Any) -> int:
    return int(element.xpath("string-length(normalize-space())"))


def _is_furniture(element: Any) -> bool:
    style = element.get("style", "").replace(" ", "")
    if (
        element.tag in _FURNITURE_TAGS
        or element.get("hidden") is not None
        or "display:none" in style
    ):
        return True
    names = f"{element.get('class', '')} {element.get('role', '')}".lower().split()
    names = [name for name in names if not name.startswith(_DESCRIPTIONS)]
    # Site generators make a section's id from its heading, as in "related-work".
    own = element.get("id", "").lower()
    titled = element.tag in _SECTIONS or "section" in names
    if not titled or _FURNITURE_NAMES.fullmatch(own):
        names.append(own)
    return element.tag not in _INLINE and any(map(_FURNITURE_NAMES.search, names))


def _blocks(root: Any) -> Iterator[str]:
    """Each run of inline text, unless it is mostly links."""
    pieces: list[str] = []
    linked = links_open = verbatim = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if element.tag not in _INLINE:
            block = "".join(pieces).strip()
            if block and linked < _MOSTLY * len(block):
                yield block
            pieces, linked = [], 0
        links_open += (element.tag == "a" and "href" in element.attrib) * (1 if opening else -1)
        verbatim += (element.tag == "pre") * (1 if opening else -1)
        text = (element.text if opening else element.tail) or ""
        if opening and element.tag == "br":
            pieces.append("\n")
        elif opening and element.tag == "sup" and text.isdigit():
            pieces.append("^")
        pieces.append(text if verbatim else re.sub(r"[ \t\n]+", " ", text))
        linked += len(pieces[-1]) * bool(links_open)
