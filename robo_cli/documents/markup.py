"""Turns HTML into blocks. Pages, Word, Markdown and mail are all read through here."""

import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import Any, NamedTuple

from lxml import etree, html
from selectolax.lexbor import LexborHTMLParser

from robo_cli.documents.formulas import formula_text
from robo_cli.documents.model import PROSE, Block, Role
from robo_cli.documents.roles import with_roles
from robo_cli.errors import RoboError
from robo_cli.text.punctuation import ends_sentence

_BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav "
    "noscript ol option p pre section summary table td th tr ul".split()
)
_TAG_ROLES: dict[str, Role] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    "li": "list item",
    "nav": "navigation",
    **dict.fromkeys(("aside", "noscript"), "aside"),
}
_ARIA_ROLES: dict[str, Role] = {
    "doc-bibliography": "bibliography",
    **dict.fromkeys(("doc-endnotes", "doc-footnote"), "note"),
    **dict.fromkeys(("note", "tooltip", "alert"), "aside"),
    "doc-toc": "navigation",
    "cell": "table",
}
# The classes that MediaWiki, WordPress, JATS, LaTeXML and mail programs use, in any language.
_CLASSES: dict[Role, str] = {
    "bibliography": "references reflist refbegin ref-list ltx_bibliography",
    "note": "footnotes ltx_note",
    "aside": "hatnote ambox shortdescription printfooter noprint hovercard hover-card "
    "popover-content tooltip-content tooltip-text tooltiptext admonition markdown-alert",
    "navigation": "toc navbox mw-editsection",
    "caption": "thumbcaption gallerytext wp-caption caption",
    "table": "infobox",
    "front matter": "affiliations ltx_authors gmail_attr moz-cite-prefix",
    "signature": "gmail_signature gmail_signature_prefix moz-signature",
}
_CLASS_ROLES = {name: role for role, names in _CLASSES.items() for name in names.split()}
_ID_ROLES: dict[str, Role] = dict.fromkeys(
    ("Signature", "x_Signature", "ms-outlook-mobile-signature"), "signature"
)

_INVISIBLE = ("head", "script", "style", "template", "svg", "rt", "rp", "del", "s", "strike")
# A page may hide all of itself until its scripts have run, and a formula behind a picture of it.
_HIDDEN = etree.XPath(
    "//body//*[@hidden != 'until-found' or contains(translate(@style, ' ', ''), 'display:none')"
    " or contains(translate(@style, ' ', ''), 'visibility:hidden')"
    " or contains(@style, 'line-through') or @class = 'katex-html'][not(.//h1 or .//math)]"
)
_RAISED = etree.XPath(
    "//span[contains(translate(@style, ' ', ''), 'vertical-align:super')"
    " or contains(@style, 'mso-text-raise')][string-length() < 7]"
)
_NOTE_MARK = etree.XPath(
    "//sup[.//a[@href] or starts-with(., '[')] | //a[contains(@href, '#')][sup][not(text())]"
    " | //a[@role = 'doc-noteref']"
)
# What a page floats beside a sentence: a card that holds only links, or a link to a wiki's editor.
_FLOATING = etree.XPath(
    "//p//span[count(a) > 2][not(text()[normalize-space()])]"
    " | //*[self::h2 or self::h3]/span[a][starts-with(., '[')]"
)
# An exponent has a digit or is one letter, other than those that end the ordinals 1a, 2e and 3o.
_EXPONENT = re.compile(r"[^^]*\d.*|[^\Waeo]")
# lxml refuses to hold control characters, whether they are typed or given by their numbers.
_CONTROLS = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#(?i:x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?"
)
_SPACES = re.compile(r"[\t\n][ \t\n]*| [ \t\n]+")
_LINK_LABEL = re.compile(r"(?:[^:]{1,25}:|\w+(?=\W+,))?\W*")  # "Read more: ", or "Tags , ,"
_MANY_TAGS = 20_000
_MAX_VALUE_LENGTH = 15  # characters in a cell of data that ends in a full stop
_MAX_CELL_LENGTH = 200  # characters in any other cell of data


class PlacedBlock(NamedTuple):
    """A block, and the tag after which it starts."""

    block: Block
    element: Any
    is_inside: bool  # whether the block follows the element's opening tag, or its closing tag


def read(source: str, name: str) -> list[Block]:
    return with_roles([placed.block for placed in walk(parse(source, name))])


def _tree(source: str, name: str) -> Any:
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # As bytes: lxml refuses a string that declares an encoding.
    page = etree.fromstring(_CONTROLS.sub(" ", source).encode(), parser)
    if any("depth" in error.message for error in parser.error_log):  # lxml stops reading there.
        raise RoboError(f"{name} nests its tags too deeply to be read; save it as plain text")
    return page


def parse(source: str, name: str) -> Any:
    """The tree of a page or a fragment, with its text as a reader sees it."""
    if source.count("<") > _MANY_TAGS:  # The standard's parser is quadratic in their depth.
        _tree(source, name)
    # lxml loses text from a page that is not well formed, so it is given what a browser builds.
    if not source.lstrip().startswith("<?xml"):
        source = LexborHTMLParser(source).html or ""
    page = _tree(source, name)
    if page is None:
        return html.Element("html")
    etree.strip_elements(page, *_INVISIBLE, with_tail=False)
    for element in _RAISED(page):
        element.tag = "sup"
    for element in _HIDDEN(page):
        element.drop_tree()
    for element in filterfalse(_is_linked_exponent, _NOTE_MARK(page)):
        element.drop_tree()
    for box in page.xpath("//input[@type = 'checkbox']"):
        box.tail = f"{'☐' if box.get('checked') is None else '☒'} {box.tail or ''}"
    for formula in list(page.iter("math")):
        text = formula_text(formula)
        formula.clear(keep_tail=True)
        formula.tag, formula.text = "span", text
    for script in page.iter("sup", "sub"):
        _mark_script(script)
    for element in _FLOATING(page):
        element.set("role", "tooltip")
    for element in page.xpath("//span[@class or @role]"):
        if named_role(element):
            _move_after_block(element)
    for row in list(page.iter("tr")):
        _join_cells(row)
    return page


def _text_before(element: Any) -> str:
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail or previous.text) or ""


def _is_linked_exponent(mark: Any) -> bool:
    """A raised link is a note's mark, unless it follows a 10, or a number and leads to no note."""
    before = _text_before(mark)
    if not (before[-1:].isdigit() and re.fullmatch(r"[-−+]?\d+", mark.text_content().strip())):
        return False
    links = mark.xpath("descendant-or-self::a/@href")
    return bool(re.search(r"(?<![\d.,])10$", before[-4:])) or "#" not in "".join(links)


def _mark_script(script: Any) -> None:
    """Write 10³ as 10^3, 10₂ as 10_2 and 1¹/₂ as 1 1/2, so that none becomes another number."""
    text = script.text_content().strip()
    if script.tail in ("/", "⁄") and script.xpath("self::sup/following-sibling::*[1][self::sub]"):
        script.text = f" {script.text or ''}"
    elif script.tag == "sup" and _EXPONENT.fullmatch(text):
        script.text = f"^{script.text or ''}"
    elif text[:1].isdigit() and _text_before(script)[-1:].isdigit():
        script.text = f"_{script.text or ''}"


def _move_after_block(element: Any) -> None:
    """Move an element out of its sentence, to be a block after it."""
    holder = next(element.iterancestors(*_BLOCK_TAGS))
    element.drop_tree()
    element.tag, element.tail = "div", None
    holder.append(element)


def _join_cells(row: Any) -> None:
    """A row of data becomes one block. Tables also lay out prose, whose cells stay apart."""
    if len(row) < 2 or row.xpath(".//table | .//h1 | .//h2 | .//h3"):
        return
    cells = [" ".join(placed.block.text for placed in walk(cell)) for cell in row]
    has_box = any(len(cell) == 1 and not cell.isalnum() for cell in cells)  # ☐ belongs to its row.
    if any(map(_holds_prose, cells)) and not has_box:
        for cell, text in zip(row, cells, strict=True):
            if not _holds_prose(text):
                cell.set("role", "cell")
    else:
        row.clear(keep_tail=True)
        etree.SubElement(row, "td", role="cell").text = " | ".join(cells) if any(cells) else ""


def _holds_prose(cell: str) -> bool:
    return len(cell) > _MAX_CELL_LENGTH or (len(cell) > _MAX_VALUE_LENGTH and ends_sentence(cell))


def named_role(element: Any) -> Role | None:
    """The role that an element's attributes give it. A page's wrapper may have any class."""
    classes = (_CLASS_ROLES.get(name) for name in element.get("class", "").split())
    named = _ARIA_ROLES.get(element.get("role")), _ID_ROLES.get(element.get("id")), *classes
    role = next(filter(None, named), None)
    return role if role and element.find(".//h1") is None else None


def _role(element: Any, outer: Role) -> Role:
    if outer not in PROSE:
        return outer
    if element.tag == "pre" and element.find("code") is not None:
        return "code"
    return named_role(element) or _TAG_ROLES.get(element.tag, outer)


def _is_boundary(element: Any) -> bool:
    """Whether an element starts and ends a block, as two line breaks in a row also do."""
    if element.tag == "br":
        following = element.getnext()
        return following is not None and following.tag == "br" and not (element.tail or "").strip()
    return element.tag in _BLOCK_TAGS


def walk(root: Any) -> Iterator[PlacedBlock]:
    """Each run of text between two tags that start or end a block."""
    roles: list[Role] = ["body"]
    open_tags = {"a": 0, "pre": 0}
    start, text, unlinked = (root, True), [""], [""]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if _is_boundary(element):
            if block := _block("".join(text), "".join(unlinked), roles[-1]):
                yield PlacedBlock(block, *start)
            start, text, unlinked = (element, opening), [], []
            if opening:
                roles.append(_role(element, roles[-1]))
            else:
                roles.pop()
        if element.tag == "pre" or (element.tag == "a" and element.get("href")):
            open_tags[element.tag] += 1 if opening else -1
        if opening and element.tag == "br":
            text.append("\n")
        if piece := element.text if opening else element.tail:
            text.append(piece if open_tags["pre"] else _SPACES.sub(" ", piece))
            if not open_tags["a"]:
                unlinked.append(text[-1])


def _block(text: str, unlinked: str, role: Role) -> Block | None:
    if not (text := text.strip()):
        return None
    if role in ("body", "list item") and _is_only_links(text, unlinked.strip()):
        role = "navigation"
    return Block(text if role == "code" else re.sub("  +", " ", text), role)


def _is_only_links(text: str, unlinked: str) -> bool:
    """Whether a block has links, and beside them at most a label and punctuation."""
    return len(unlinked) < len(text) and bool(_LINK_LABEL.fullmatch(unlinked))
