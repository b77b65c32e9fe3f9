"""The body of a Word document, as it reads with its tracked changes accepted."""

import io
import zipfile

import docx
from docx.opc.exceptions import OpcError

from robo_cli.corpus.decoding import require_size
from robo_cli.errors import RoboError

# python-docx's own `paragraphs` leaves out insertions, tables and content controls.
_RUNS = "(./w:r | ./*[not(self::w:del or self::w:moveFrom)]//w:r)[not(w:rPr/w:vanish)]"


def extract(source: bytes, name: str) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            require_size(sum(part.file_size for part in archive.infolist()), f"{name}, unpacked,")
        body = docx.Document(io.BytesIO(source)).element.body
    except (zipfile.BadZipFile, OpcError, KeyError, SyntaxError):
        raise RoboError(f"{name} is a damaged or password-protected .docx file") from None
    paragraphs = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    return "\n\n".join("".join(run.text for run in each.xpath(_RUNS)) for each in paragraphs)
