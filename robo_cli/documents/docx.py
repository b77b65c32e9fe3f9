"""The body of a Word document, as it reads with its tracked changes accepted."""

import io
import zipfile
import zlib
from typing import Any

from lxml import etree

from robo_cli.documents.body import RAISED_NUMBER, Paragraph, body_text
from robo_cli.documents.decoding import require_size
from robo_cli.errors import RoboError

# Tags are matched in any namespace, as Word has two: the usual one and the strict one.
_UNSHOWN = ("{*}del", "{*}moveFrom", "{*}txbxContent", "{*}rt", "{*}rPrChange", "{*}pPrChange")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_APPARATUS_STYLES = ("toc ", "table of figures", "caption", "bibliography")
_OFF = ("0", "false", "off")


def extract(source: bytes, name: str) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            require_size(sum(part.file_size for part in archive.infolist()), f"{name}, unpacked,")
            document, styles = _part(archive, _main_part(archive)), _style_names(archive)
    except (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, RuntimeError):
        raise RoboError(f"{name} is a damaged or password-protected Word file") from None
    etree.strip_elements(document, *_UNSHOWN)
    paragraphs = []
    for paragraph in document.iter("{*}p"):
        style = styles.get(_value(paragraph.find("{*}pPr/{*}pStyle")), "")
        if not style.startswith(_APPARATUS_STYLES):
            text = "".join(map(_run_text, paragraph.iter("{*}r")))
            paragraphs.append(Paragraph(text.strip(), style.startswith(("heading", "title"))))
    return body_text(paragraphs)


def _part(archive: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))


def _main_part(archive: zipfile.ZipFile) -> str:
    links = {
        link.get("Type", "").rpartition("/")[2]: link.get("Target", "")
        for link in _part(archive, "_rels/.rels")
    }
    return str(links["officeDocument"].lstrip("/"))


def _style_names(archive: zipfile.ZipFile) -> dict[str | None, str]:
    """A style's id is in the user's language, and its name is in English."""
    if "word/styles.xml" not in archive.namelist():
        return {}
    styles = _part(archive, "word/styles.xml").iter("{*}style")
    return {_value(s, "styleId"): (_value(s.find("{*}name")) or "").lower() for s in styles}


def _value(element: Any, attribute: str = "val") -> str | None:
    if element is None:
        return None
    value: str | None = element.get(etree.QName(etree.QName(element).namespace, attribute))
    return value


def _run_text(run: Any) -> str:
    hidden = run.find("{*}rPr/{*}vanish")
    if hidden is not None and _value(hidden) not in _OFF:
        return ""
    text = ""
    for part in run.iterchildren(etree.Element):
        tag = etree.QName(part).localname
        text += (part.text or "") if tag == "t" else _SIGNS.get(tag, "")
    raised = _value(run.find("{*}rPr/{*}vertAlign")) == "superscript"
    return f"^{text}" if raised and RAISED_NUMBER.fullmatch(text) else text
