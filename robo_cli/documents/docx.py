"""A Word document, as it reads with its tracked changes accepted. mammoth makes HTML of it."""

import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any
from zipfile import BadZipFile, ZipFile

import mammoth
from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.decoding import require_size
from robo_cli.documents.formulas import formula_text
from robo_cli.documents.model import Block
from robo_cli.errors import RoboError, listing, notice

_MAX_XML_BYTES = 50_000_000  # So much takes mammoth over a minute, and 2 GB.
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name^='TOC '] => nav:fresh
p[style-name='Table of Figures'] => nav:fresh
p[style-name='Bibliography'] => p.references:fresh
p[style-name='Footnote Text'] => p.footnotes:fresh
p[style-name='Endnote Text'] => p.footnotes:fresh
br[type='page'] => br
br[type='column'] => br
"""
_DAMAGE = (BadZipFile, zlib.error, OSError, LookupError, SyntaxError, RuntimeError, ValueError)
# What mammoth leaves out without a warning, by the name of its element.
_EMBEDDED = {
    **dict.fromkeys(("altChunk", "subDoc"), "embedded documents"),
    "OLEObject": "embedded objects",
    "chart": "charts",
    "relIds": "SmartArt",
    "ddList": "drop-down lists",
}
_HIDING_PROPERTIES = ("vanish", "strike", "dstrike")
_MAX_SCRIPT_LENGTH = 6  # characters
_OFF = ("0", "false", "off")


def read(source: bytes, name: str) -> list[Block]:
    try:
        prepared, roots = _prepared(source, name)
        converted = mammoth.convert_to_html(
            prepared,
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    except RoboError:
        raise
    except _DAMAGE:
        raise RoboError(f"{name} is a damaged or password-protected Word file") from None
    if unread := _unread(roots, [warning.message for warning in converted.messages]):
        notice(f"left out of {name}: {listing(unread, most=9)}")
    # mammoth ends each note with an arrow that links back to its mark.
    return markup.read(converted.value.replace(">↑</a>", "></a>"), name)


def _unread(roots: list[Any], warnings: list[str]) -> list[str]:
    """mammoth also warns of elements that hold no text, and does not warn of what is embedded."""
    ignored = {re.split("[:}]", text)[-1] for text in warnings if "unrecognised element" in text}
    unread = ["symbols in an unknown font"] if any("w:sym" in text for text in warnings) else []
    for element in chain.from_iterable(root.iter(etree.Element) for root in roots):
        if (tag := element.tag.rpartition("}")[2]) in _EMBEDDED:
            unread.append(_EMBEDDED[tag])
        elif tag in ignored and element.find(".//{*}t") is not None:
            unread.append(f"the text in <{tag}>")
    return list(dict.fromkeys(unread))


def _prepared(source: bytes, name: str) -> tuple[io.BytesIO, list[Any]]:
    """A copy of the file in terms that mammoth reads rightly, and the parts that hold text."""
    copy, parser = io.BytesIO(), etree.XMLParser(resolve_entities=False)
    with ZipFile(io.BytesIO(source)) as original, ZipFile(copy, "w") as prepared:
        parts = [part for part in original.infolist() if part.filename.endswith((".xml", ".rels"))]
        require_size(sum(part.file_size for part in parts), f"{name}, unpacked,", _MAX_XML_BYTES)
        roots = {part.filename: etree.fromstring(original.read(part), parser) for part in parts}
        styles = [style for root in roots.values() for style in root.iterfind("{*}style")]
        kinds = "document", "footnotes", "endnotes"
        texts = [root for root in roots.values() if etree.QName(root).localname in kinds]
        for root in texts:
            w = f"{{{etree.QName(root).namespace}}}"  # Word has a usual namespace and a strict one.
            _lift_text_boxes(root, w)
            _delete_hidden_runs(root, {style.get(f"{w}styleId"): style for style in styles}, w)
            _simplify(root, w)
        for filename, root in roots.items():
            prepared.writestr(filename, etree.tostring(root))
    return copy, texts


def _lift_text_boxes(root: Any, w: str) -> None:
    """The text of any shape moves to after the paragraph that holds the shape."""
    for choice in list(root.iter("{*}Choice")):  # A fallback shows the same text again.
        if choice.getparent().find("{*}Fallback") is not None:
            choice.clear()
        else:
            choice.tag = choice.tag.replace("Choice", "Fallback")
    for box in reversed(list(root.iter(f"{w}txbxContent"))):
        if next(box.iterancestors(f"{w}del", f"{w}moveFrom"), None) is None:
            next(box.iterancestors(f"{w}p"), box.getparent()).addnext(box)


def _delete_hidden_runs(root: Any, styles: dict[str, Any], w: str) -> None:
    """A run is hidden or struck by its own properties, by its style, or by its paragraph's."""

    def formats(run: Any) -> Iterator[Any]:
        yield run
        paragraph = next(run.iterancestors(f"{w}p"), run)
        for link in run.find(f"{w}rPr/{w}rStyle"), paragraph.find(f"{w}pPr/{w}pStyle"):
            for _ in styles:  # Styles may be based on each other in a circle.
                if link is None or (style := styles.get(link.get(f"{w}val"))) is None:
                    break
                yield style
                link = style.find(f"{w}basedOn")

    for run in list(root.iter(f"{w}r")):
        values: dict[str, str] = {}
        for holder in formats(run):
            for setting in holder.iterfind(f"{w}rPr/*"):
                values.setdefault(setting.tag, setting.get(f"{w}val", "1"))
        if any(values.get(w + name, "0") not in _OFF for name in _HIDING_PROPERTIES):
            run.tag = f"{w}del"


def _simplify(root: Any, w: str) -> None:
    for formula in list(root.iter("{*}oMath")):
        text = formula_text(formula)
        formula.clear()
        formula.tag = f"{w}r"
        etree.SubElement(formula, f"{w}t").text = text
    # mammoth drops these wrappers with their text.
    wrappers = ("oMathPara", "fldSimple", "ruby", "rubyBase", "dir", "bdo")
    etree.strip_tags(root, *(f"{{*}}{wrapper}" for wrapper in wrappers))
    # Ruby text would run into its word, and bold or italic would cut an exponent in two.
    etree.strip_elements(root, f"{w}rt", f"{w}b", f"{w}i")
    # mammoth joins a paragraph whose end is deleted to the next one, and loses it if there is none.
    for deleted_end in root.findall(f".//{w}pPr/{w}rPr/{w}del"):
        if next(next(deleted_end.iterancestors(f"{w}p")).itersiblings(f"{w}p"), None) is None:
            deleted_end.getparent().remove(deleted_end)
    for line_break in root.iter(f"{w}cr", f"{w}ptab"):
        line_break.tag = f"{w}br"
    for shift in root.findall(f".//{w}r/{w}rPr/{w}position"):
        _as_script(shift, w)
    for font in list(root.iter(f"{w}rFonts")):
        if font.get(f"{w}ascii") == "Symbol":
            _spell_symbols(font.getparent().getparent(), w)


def _as_script(shift: Any, w: str) -> None:
    """A few characters that are raised or lowered by some points are an exponent or an index."""
    run, points = shift.getparent().getparent(), shift.get(f"{w}val", "0")
    if points.strip("-0.pt") and len("".join(run.itertext(f"{w}t"))) <= _MAX_SCRIPT_LENGTH:
        shift.tag = f"{w}vertAlign"
        shift.set(f"{w}val", "subscript" if points.startswith("-") else "superscript")


def _spell_symbols(run: Any, w: str) -> None:
    """In the font Symbol, "m" shows as μ. mammoth knows that only of a symbol's own element."""
    for text in run.findall(f"{w}t"):
        for letter in text.text or "":
            symbol = {f"{w}font": "Symbol", f"{w}char": f"{ord(letter):04X}"}
            is_symbol = letter.isascii() or "\uf000" <= letter <= "\uf0ff"
            spelled = etree.Element(f"{w}sym", symbol) if is_symbol else etree.Element(f"{w}t")
            spelled.text = letter
            text.addprevious(spelled)
        run.remove(text)
