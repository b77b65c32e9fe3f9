"""Whatever the format, a summary quotes its source, and reading loses no word."""

import csv
import io
import json
import re
import textwrap
from email.message import EmailMessage
from html import escape
from pathlib import Path

import pytest
from helpers import write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from saved_as import column, documents_at, pdf_file, word_file

import robo_cli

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


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(texts)
def test_text_is_neither_changed_nor_dropped(name, paragraphs):
    source = " ".join(paragraphs)
    documents = documents_at(write(name, FORMATS[name](paragraphs)))
    assert " ".join(document.text for document in documents).split() == source.split()
    for sentence in robo_cli.summarize(Path(name), language="en").sentences:
        assert sentence.text in source
