import gzip
import re
import unicodedata

import pytest
from helpers import ARTICLES, write, write_all
from samples import paragraph
from saved_as import (
    BODY,
    TITLE,
    documents_at,
    paragraphs_of,
)

from robo_cli.documents.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
def test_encodings_and_line_ends(robo, encoding, ending):
    write_all("saved", [text.strip().replace("\n", ending).encode(encoding) for text in ARTICLES])
    assert (
        robo("summarize", "saved").stdout == robo("summarize", write_all("clean", ARTICLES)).stdout
    )


def test_decomposed_accents_and_legacy_scripts():
    assert decode(unicodedata.normalize("NFD", TITLE).encode(), "file") == TITLE
    for language, encoding in (
        ("ru", "cp1251"),
        ("ru", "koi8-r"),
        ("ja", "shift_jis"),
        ("zh", "gb18030"),
        ("de", "latin-1"),
        ("pt", "cp1252"),
    ):
        assert decode(paragraph(language).encode(encoding), "file") == paragraph(language)


def test_utf8_whose_first_accent_comes_late():
    assert decode(("Plain words here.\n" * 25_000 + "Été.").encode(), "file").endswith("Été.")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Thanks to +Michelle for the photos of the flood.", "ascii"),
        ("Write ~{ and ~} around it, or +ADw- and +AD4-.", "ascii"),
        ("BM is short for the museum, and GIF89a is a format.", "ascii"),
        ('The tag <meta charset="koi8-r"> garbles a café.', "utf-8"),
        (
            "The old mill has a green wooden door. A sack leans on the back of a cart. Add ½ cup.",
            "cp1252",
        ),
        ("Pociąg do Łodzi został odwołany z powodu śnieżycy. Są też inne pociągi.", "iso8859-2"),
        ("Поезда отменены из-за снегопада в Москве.", "cp866"),
        ("Река вышла из берегов и затопила город.", "cp1251"),
    ],
)
def test_short_texts_are_read_as_typed(text, encoding):
    assert documents_at(write("a.txt", text.encode(encoding)))[0].text == text


def test_single_sentences_in_cp1252_are_read():
    lines = "".join(ARTICLES).splitlines()
    assert [decode(line.encode("cp1252"), "file") for line in lines] == lines


def test_the_users_encoding_is_obeyed(robo):
    path = write("a.txt", "Café.".encode("cp850"))
    assert documents_at(path, encoding="cp850")[0].text == "Café."
    write(path, "Café près de l'été.".encode("cp850"))
    assert "not valid utf-8" in robo.error("summarize", path, "--encoding", "utf8")


@pytest.mark.parametrize("saved", ["\x1b[32m{}\x1b[0m", "{}\x1a", "\x1b[1;31m{}\x1b[K"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_colours_and_ctrl_z_are_no_part_of_a_text(saved, encoding):
    text = " ".join(BODY)  # In a few words, so many control characters are taken for binary data.
    assert decode(saved.format(text).encode(encoding), "file") == text


def test_control_characters_are_named(robo):
    message = robo.error("summarize", write("a.txt", "The\x01\x02\x03 river."))
    assert "control characters" in message and "--encoding" in message


@pytest.mark.parametrize("data", [BODY[0].encode("cp1252"), b"Add \xbe cup."])
def test_a_guessed_code_page_is_named(caplog, data):
    text = decode(data, "a.txt")
    guess = re.fullmatch(r"a.txt is read as (\S+), which is a guess.*", caplog.messages[0])[1]
    assert text == data.decode(guess)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_notice(caplog, encoding):
    assert decode(BODY[0].encode(encoding), "a.txt") == BODY[0] and not caplog.messages


def test_opinosis_is_read_in_its_own_code_pages(data):
    files = [file for file in (data / "opinosis").rglob("*") if file.is_file()]
    assert len(files) > 51
    for file in files:
        saved = file.read_bytes()
        is_utf8 = saved.decode(errors="ignore").encode() == saved
        assert decode(saved, file) == decode(saved, file, "utf-8" if is_utf8 else "cp1252")


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Šest žáků přišlo pozdě."),
        ("iso-8859-1", "cp1252", "L’œuvre coûte 5 €."),
        ("iso-8859-1", "utf-8", BODY[0]),
        ("no-such-thing", "cp1252", BODY[0]),
    ],
)
def test_a_declaration_is_believed_unless_the_bytes_prove_unicode(declared, actual, text):
    page = f"<meta charset={declared}><p>{text}</p>"
    assert paragraphs_of(write("a.html", page.encode(actual))) == [text]


def test_packed_files(robo):
    packed = gzip.compress(f"<p>{BODY[0]}</p>".encode())
    assert paragraphs_of(write("a.html.gz", packed)) == BODY[:1]
    assert "damaged" in robo.error("summarize", write("cut.txt.gz", packed[:30]))
