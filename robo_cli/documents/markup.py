"""The paragraphs that a piece of HTML shows."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from robo_cli.documents.body import RAISED_NUMBER, Paragraph

_UNSHOWN = etree.XPath(
    "//body//*[self::style or self::template or self::svg or self::rt or self::rp or self::del"
    " or self::s or self::strike or (self::script and not(contains(@type, 'json')))]"
)
_NOTE_MARKS = etree.XPath("//sup[.//a or starts-with(., '[')] | //a[contains(@href, '#')][sup]")
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big br cite code data dfn em font i img ins kbd label mark nobr q "
    "ruby samp small span strong sub sup time tt u var wbr".split()
)
HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
# lxml refuses to hold control characters, whether they are typed or given by their numbers.
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#(?i:x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?"
)
_SPACES = re.compile(r"[ \t\n]+")


def parse(source: str) -> Any:
    """The tree of a page or a fragment, without what a reader would not take for its words."""
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # As bytes: lxml refuses a string that declares an encoding.
    page = etree.fromstring(_CONTROLS.sub(" ", source).encode(), parser)
    if page is None:
        return html.Element("html")
    for element in _UNSHOWN(page) + _NOTE_MARKS(page):
        element.drop_tree()
    for raised in page.iter("sup"):
        if RAISED_NUMBER.fullmatch(raised.text or ""):
            raised.text = f"^{raised.text}"
    return page


def paragraphs(root: Any) -> Iterator[Paragraph]:
    """Each run of text between the edges of blocks."""
    pieces: list[str] = []
    open_verbatim = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if element.tag not in _INLINE:
            if text := "".join(pieces).strip():
                yield Paragraph(text, is_heading=not opening and element.tag in HEADINGS)
            pieces = []
        if element.tag == "pre":
            open_verbatim += 1 if opening else -1
        if opening and element.tag == "br":
            pieces.append("\n")
        text = (element.text if opening else element.tail) or ""
        pieces.append(text if open_verbatim else _SPACES.sub(" ", text))


def shown_paragraphs(source: str) -> list[Paragraph]:
    """Every paragraph of a fragment, as an e-mail or Markdown holds one."""
    page = parse(source)
    etree.strip_elements(page, "head", "script", with_tail=False)
    return list(paragraphs(page))
