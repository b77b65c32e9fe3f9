"""A Word document, as it reads with its tracked changes accepted. mammoth makes HTML of it."""

import io
import zlib
from typing import Any
from zipfile import BadZipFile, ZipFile

import mammoth
from lxml import etree

from robo_cli.documents import markup
from robo_cli.documents.decoding import require_size
from robo_cli.documents.formulas import linear
from robo_cli.documents.model import Block
from robo_cli.errors import RoboError, notice

_LARGEST_XML = 50_000_000  # bytes, which take mammoth two minutes and 2 GB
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
_OFF = ("0", "false", "off")


def read(source: bytes, name: str) -> list[Block]:
    try:
        converted = mammoth.convert_to_html(
            _prepared(source, name),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        )
    except RoboError:
        raise
    except _DAMAGE:
        raise RoboError(f"{name} is a damaged or password-protected Word file") from None
    if any("w:sym" in warning.message for warning in converted.messages):
        notice(f"{name} has symbols in a font that is not known, which are left out")
    # mammoth ends each note with an arrow that links back to its mark.
    return markup.read(converted.value.replace(">↑</a>", "></a>"), name)


def _prepared(source: bytes, name: str) -> io.BytesIO:
    """A copy of the file's XML, with what mammoth would misread put in terms that it knows."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(source)) as original, ZipFile(copy, "w") as prepared:
        parts = [part for part in original.infolist() if part.filename.endswith((".xml", ".rels"))]
        require_size(sum(part.file_size for part in parts), f"{name}, unpacked,", _LARGEST_XML)
        for part in parts:
            root = etree.fromstring(original.read(part), etree.XMLParser(resolve_entities=False))
            if etree.QName(root).localname in ("document", "footnotes", "endnotes"):
                _simplify(root)
            prepared.writestr(part.filename, etree.tostring(root))
    return copy


def _simplify(root: Any) -> None:
    w = f"{{{etree.QName(root).namespace}}}"  # Word has two namespaces: the usual and the strict.
    for formula in list(root.iter("{*}oMath")):
        text = linear(formula)
        formula.clear()
        formula.tag = f"{w}r"
        etree.SubElement(formula, f"{w}t").text = text
    # mammoth drops these wrappers with their text.
    wrappers = ("oMathPara", "fldSimple", "ruby", "rubyBase", "dir", "bdo")
    etree.strip_tags(root, *(f"{{*}}{wrapper}" for wrapper in wrappers))
    # A reading would join its word, and a change of type would cut an exponent in two.
    etree.strip_elements(root, f"{w}rt", f"{w}b", f"{w}i")
    for line_break in root.iter(f"{w}cr", f"{w}ptab"):
        line_break.tag = f"{w}br"
    for style in list(root.iter(f"{w}vanish", f"{w}dstrike", f"{w}rFonts")):
        run = style.getparent().getparent()
        if style.tag == f"{w}rFonts":
            if style.get(f"{w}ascii") == "Symbol":
                _spell_symbols(run, w)
        elif run.tag == f"{w}r" and style.get(f"{w}val") not in _OFF:
            run.tag = f"{w}del"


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
