"""Whatever the format, a summary quotes its source, and reading loses no word."""

import csv
import gzip
import io
import json
import re
import textwrap
import unicodedata
from collections import Counter
from email.message import EmailMessage
from html import escape
from pathlib import Path

import docx
import pypdfium2
import pytest
from helpers import write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import html
from saved_as import column, documents_at, pdf_file, word_file

import robo_cli
from robo_cli.documents import parse_document, read_document

WORDS = (
    "the river fell rose town ferry harbour board repairs will was and of in café Müller l'eau "
    "isn’t +Michelle -18 $40 €5 $$ ½ 10% 3.5 1,200 2031 C++ C# R&D < > <5 x_y 2*3 [3] (twice) "
    '"quoted" “curly” e-mail ann@example.org — a/b 10:15 Figure references #1 ~2'
).split()
sentences = st.builds(
    lambda start, words: f"{start} {' '.join(words)} on that day.",
    st.sampled_from(["The mayor saw", "Nobody said that", "A report found"]),
    st.lists(st.sampled_from(WORDS), min_size=3, max_size=12),
)
texts = st.lists(
    st.lists(sentences, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=4, unique=True
)


def as_markdown(paragraphs):
    return "\n\n".join(paragraphs).replace("*", "\\*")


def as_page(paragraphs):
    body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    return f"<html><body><article>{body}</article></body></html>"


def as_newswire(paragraphs):
    return f"<DOC><TEXT>{''.join(f'<P>{escape(text)}</P>' for text in paragraphs)}</TEXT></DOC>"


def lines_of(text):
    """A dash or a chevron that opens a line has a meaning of its own, so none does."""
    lines = textwrap.wrap(re.sub(" (?=[—>[])", "\0", text), 60, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def as_pdf(paragraphs):
    return pdf_file(column([line for text in paragraphs for line in (*lines_of(text), "")]))


def as_subtitles(paragraphs):
    lines = (escape(line, quote=False) for text in paragraphs for line in lines_of(text))
    return "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{line}\n\n" for line in lines)


def as_mail(paragraphs):
    message = EmailMessage()
    message.set_content("\n\n".join(paragraphs))
    return bytes(message)


def as_csv(paragraphs):
    csv.writer(content := io.StringIO()).writerows([("id", "text"), *enumerate(paragraphs)])
    return content.getvalue()


FORMATS = {
    "a.txt": "\n\n".join,
    "wide.txt": lambda paragraphs: "\r\n\r\n".join(paragraphs).encode("utf-16"),
    "a.md": as_markdown,
    "a.html": as_page,
    "APW1": as_newswire,
    "a.pdf": as_pdf,
    "a.docx": word_file,
    "a.vtt": as_subtitles,
    "a.eml": as_mail,
    "a.csv": as_csv,
    "a.jsonl": lambda paragraphs: "\n".join(json.dumps({"text": text}) for text in paragraphs),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts)
def test_text_is_neither_changed_nor_dropped(name, paragraphs):
    source = " ".join(paragraphs)
    documents = documents_at(write(name, FORMATS[name](paragraphs)))
    assert " ".join(document.text for document in documents).split() == source.split()
    for sentence in robo_cli.summarize(Path(name), language="en").sentences:
        assert sentence.text in source


# Parts that a reader sets aside, or might take for such. A list stands for a row of a table.
PARTS = [
    "References",
    "Acknowledgments",
    "Contents",
    "Funding",
    "Abstract",
    "Ann Lee, Department of Boats, University of Marlow",
    "Figure 1: The ferry in 1902.",
    "[1] A. Lind. Old ferries. Boat Review 12, 2019.",
    "[2] On 3 May 2019 the tenant signed a lease.",
    "The hull cracked (Lind, 2019) and 40 rivets fell [1, 2].",
    "Copyright 2031 by the board",
    "Results ......... 12",
    "Ann Lee: We sold 3 boats.",
    "On 3 May 2024 at 10:15 the inspector wrote:",
    "(ATTN: 9 editors)",
    ["Homes lost", "Cost"],
    ["9000", "5.5 billion"],
]


def flat(parts):
    return [" ".join(part) if isinstance(part, list) else part for part in parts]


def structured_page(parts):
    def element(part):
        if isinstance(part, list):
            return f"<table><tr><td>{'</td><td>'.join(part)}</td></tr></table>"
        return f"<p>{escape(part)}</p>" if " " in part else f"<h2>{part}</h2>"

    return f"<html><body><article>{''.join(map(element, parts))}</article></body></html>"


def structured_markdown(parts):
    def marked(part):
        if isinstance(part, list):
            return f"| {' | '.join(part)} |\n|-|-|"
        return part if " " in part else f"## {part}"

    return as_markdown(map(marked, parts))


def structured_word(parts):
    document = docx.Document()
    for part in parts:
        if isinstance(part, list):
            for cell, text in zip(document.add_table(1, 2).rows[0].cells, part, strict=True):
                cell.text = text
        else:
            document.add_paragraph(part, None if " " in part else "Heading 2")
    document.save(content := io.BytesIO())
    return content.getvalue()


def structured_mail(parts):
    message = EmailMessage()
    message.set_content(structured_page(parts), subtype="html")
    return bytes(message)


STRUCTURED = {
    ".html": structured_page,
    ".md": structured_markdown,
    ".docx": structured_word,
    ".eml": structured_mail,
    ".mbox": lambda parts: b"From a@example.org Mon Jan  4 10:15:00 2031\n" + as_mail(flat(parts)),
    ".pdf": lambda parts: as_pdf(flat(parts)),
    ".sgml": lambda parts: as_newswire(flat(parts)),
    ".vtt": lambda parts: as_subtitles(flat(parts)),
}


def tokens(text):
    """Words, and numbers with their signs and separators."""
    return re.findall(r"[-+$]?\d+(?:[.,:]\d+)*|[^\W\d_]+", unicodedata.normalize("NFC", text))


@pytest.mark.slow
@pytest.mark.parametrize("suffix", STRUCTURED)
@settings(max_examples=30)
@given(sentences, st.lists(st.sampled_from(PARTS) | sentences, max_size=12), sentences)
def test_every_word_is_in_a_block_in_order_and_no_number_changes(suffix, first, middle, last):
    parts = [f"{first} {first}", *middle, f"{last} {last}"]
    if suffix == ".vtt":  # A speaker and a sound move out of their line.
        parts = [part for part in flat(parts) if not part.startswith(("(", "Ann"))]
    saved = STRUCTURED[suffix](parts)
    document = parse_document(saved.encode() if isinstance(saved, str) else saved, suffix, "a")
    assert tokens(document.whole_text) == tokens(" ".join(flat(parts)))


WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)
RUN = "<w:r><w:t>{0}</w:t></w:r>"
BOX = f"<w:txbxContent><w:p>{RUN}</w:p></w:txbxContent>"
OLD_SHAPE = f"<w:pict><v:oval><v:textbox>{BOX}</v:textbox></v:oval></w:pict>"
NEW_SHAPE = (
    f'<mc:Choice Requires="wps"><w:drawing><wps:txbx>{BOX}</wps:txbx></w:drawing></mc:Choice>'
)
# Each holds a sentence, in the place of {0}.
WORD_CONSTRUCTS = [
    RUN,
    f"<w:r>{OLD_SHAPE}</w:r>",
    f"<w:r><mc:AlternateContent>{NEW_SHAPE}</mc:AlternateContent></w:r>",
    f"<w:r><mc:AlternateContent>{NEW_SHAPE}<mc:Fallback>{OLD_SHAPE}</mc:Fallback>"
    "</mc:AlternateContent></w:r>",
    f"<w:moveFrom>{RUN}</w:moveFrom><w:moveTo>{RUN}</w:moveTo>",
    f"<w:sdt><w:sdtContent>{RUN}</w:sdtContent></w:sdt>",
    f"<w:smartTag>{RUN}</w:smartTag>",
    f"<w:fldSimple>{RUN}</w:fldSimple>",
]
MARKDOWN_CONSTRUCTS = [
    "{0}",
    "- [ ] {0}",
    "> [!WARNING]\n> {0}",
    "!!! note\n    {0}",
    ":::tip\n{0}\n:::",
    "> " * 30 + "{0}",
    "- " * 20 + "{0}",
    "<details>\n\n{0}\n\n</details>",
]


def word_file_of(paragraphs):
    document = docx.Document()
    for content in paragraphs:
        document.element.body.append(docx.oxml.parse_xml(f"<w:p {WORD_NAMESPACES}>{content}</w:p>"))
    document.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(WORD_CONSTRUCTS), sentences), min_size=1, max_size=6))
def test_every_word_of_a_shape_or_a_wrapper_in_word_comes_out_once(parts):
    saved = word_file_of(construct.format(escape(text)) for construct, text in parts)
    document = parse_document(saved, ".docx", "a")
    assert tokens(document.whole_text) == tokens(" ".join(text for _, text in parts))


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(MARKDOWN_CONSTRUCTS), sentences), min_size=1, max_size=6))
def test_every_word_of_a_box_or_a_deep_list_in_markdown_comes_out_once(parts):
    saved = as_markdown(construct.format(text) for construct, text in parts)
    document = parse_document(saved.encode(), ".md", "a")
    assert tokens(document.whole_text) == tokens(" ".join(text for _, text in parts))
    assert document.whole_text.count("[ ]") == saved.count("[ ]")


def characters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def is_in_order(pieces, text):
    end = 0
    for piece in pieces:
        if (start := text.find(piece, end)) < 0:
            return False
        end = start + len(piece)
    return True


def test_real_pages_lose_only_their_surroundings(data):
    articles = json.loads((data / "pages" / "articles.json").read_bytes())
    assert len(articles) == 37
    for name, article in articles.items():
        path = data / "pages" / f"{name}.html.gz"
        read, whole = (read_document(path, name, whole=w).whole_text for w in (False, True))
        # The true text is what people marked, so it is a check on the walk that we did not write.
        lines = [line for line in map(characters, article.splitlines()) if line]
        assert is_in_order(lines, characters(whole)), name
        missing = Counter(tokens(article)) - Counter(tokens(read))
        assert missing.total() <= 0.05 * len(tokens(article)), name
        page = html.fromstring(gzip.decompress(path.read_bytes()).decode())
        shown = set(re.findall(r"\d+", f"{page.text_content()} {' '.join(page.itertext())}"))
        assert set(re.findall(r"\d+", read)) <= shown, name


@pytest.mark.parametrize("name", ["datta-2010.pdf", "tully-2010.pdf"])
def test_real_papers_lose_nothing(data, name):
    with pypdfium2.PdfDocument(data / "papers" / name) as pdf:
        shown = "\n".join(page.get_textpage().get_text_range() for page in pdf)
    read = read_document(data / "papers" / name, name).whole_text
    assert Counter(characters(read)) == Counter(characters(shown))
    assert Counter(re.findall(r"\d+", read)) == Counter(re.findall(r"\d+", shown))
    # A paragraph is put together across what interrupts it, so only lines keep their order.
    letters = characters(read)
    # PDFium itself runs one line on into the footnote of the next column.
    lines = shown.replace("* Correspondence", "\nCorrespondence").splitlines()
    assert all(characters(line) in letters for line in lines)
