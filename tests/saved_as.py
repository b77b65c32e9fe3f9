"""Writes small documents in each format, and reads them back as sentences."""

import io
from pathlib import Path

import docx
from helpers import ARTICLES

from robo_cli.commands.cluster import find_cluster
from robo_cli.text.sentences import split_sentences

TITLE, *BODY = LINES = ARTICLES[0].splitlines()
PARAGRAPHS = " ".join(BODY[:3]), " ".join(BODY[3:])
FERRY = [
    "The Marlow Bay ferry will stop running in March after inspectors found cracks in its hull.",
    "The harbour board said repairs to the ferry would cost two million pounds.",
    "A bus will replace the ferry until the repairs are finished.",
]


def documents_at(*paths, **options):
    return find_cluster(list(map(str, paths)), **options)[0].documents


def sentences_of(path, language="fr"):
    return [s for d in documents_at(path) for s in split_sentences(d.text, language, d.form)]


def paragraphs_of(path):
    [document] = documents_at(path)
    return document.text.split("\n\n")


def blocks_of(path):
    [document] = documents_at(path)
    return document.blocks


def word_file(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(content := io.BytesIO())
    return content.getvalue()


def column(lines, *, left=50, top=780, size=10):
    """Lines under each other, as (left, baseline, size, text). An empty one leaves a gap."""
    return [(left, top - 1.2 * size * row, size, text) for row, text in enumerate(lines) if text]


def pdf_file(*pages, turned=False):
    """A PDF in Courier, whose letters are 0.6 of their size wide."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    objects.append(b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>")
    for page in pages:
        shown = "0 1 -1 0 842 0 cm\n" if turned else ""
        for left, baseline, size, text in page:
            shown += f"BT /F {size} Tf {left} {baseline} Td <{text.encode('cp1252').hex()}> Tj ET\n"
        objects.append(f"<</Length {len(shown)}>>stream\n{shown}endstream".encode())
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 842 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % len(objects)
        )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode()
    content, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    trailer = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return content + table + trailer % (len(objects) + 1, len(content))


def write_pdf(*pages, **options):
    Path("a.pdf").write_bytes(pdf_file(*pages, **options))
    return Path("a.pdf")
