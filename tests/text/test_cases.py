"""Equal words are equal, and no text is lost or changed. cases/ is model-written."""

from pathlib import Path

import pytest
from helpers import csv_rows, write
from samples import SAMPLES

import robo_cli
from robo_cli.documents import parse_text, read_document
from robo_cli.text.languages import stems
from robo_cli.text.words import words

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    "command",
    [
        "glued-words.jsonl",
        "turkish-case.jsonl",
        "arabic-marks.jsonl",
        "limit-characters.jsonl --rouge-tokens characters --limit-words 5",
    ],
)
def test_equal_words_score_1(robo, command):
    name, *options = command.split()
    rows = csv_rows(robo("score", CASES / name, *options, "--format=csv").stdout)
    assert {row["f1"] for row in rows} == {"1.0"}


@pytest.mark.parametrize("language", ["en", "fr", "de", "es", "ru", "ar", "vi", "sr"])
def test_a_lost_space_after_a_sentence_changes_no_word(language):
    assert words("".join(SAMPLES[language])) == words(" ".join(SAMPLES[language]))


def test_initials_numbers_and_names_with_marks_stay_whole():
    text = "U.S. 3.5 Ph.D. a.m. lemonde.fr snake_case"
    assert words(text) == ["u.s", "3.5", "ph.d", "a.m", "lemonde.fr", "snake_case"]


def test_turkish_words_keep_their_stems():
    import Stemmer

    spelled = "kapılar kapının kitapları ışıklar tarihler evlerinde okulların yıllardır".split()
    expected = Stemmer.Stemmer("tr").stemWords(spelled)
    assert stems(words(" ".join(spelled)), "tr") == words(" ".join(expected))


def test_notices_about_letters_and_pieces(robo):
    found = robo("score", CASES / "ascii-on-chinese.jsonl", "--rouge-like=rouge-score")
    assert "drop most letters" in found.stderr and "1.0000" in found.stdout
    found = robo("score", CASES / "leftover-marks.jsonl", "--format=csv")
    assert "2 of 3 summaries" in found.stderr and csv_rows(found.stdout)[0]["f1"] == "1.0"


def test_one_damaged_byte_does_not_change_the_encoding(robo):
    system, gold = (CASES / "damaged-byte" / name for name in ("system.txt", "gold.txt"))
    command = "score", system, "--reference", gold, "--line-by-line"
    message = robo.error(*command)
    assert "line 8" in message and "--encoding utf-8" in message
    assert "line 8" in robo(*command, "--encoding=utf-8").stderr


@pytest.mark.parametrize(
    ("command", "held", "absent"),
    [
        ("banner.eml", "The council closed the old bridge", "<"),
        ("noscript.html", "港湾局は9日", "<"),
        ("spans.txt", "bought a second boat", "00"),
        ("speakers.srt", "Speaker 1: The ferry company has bought a second boat", "("),
        ("korean-glued.txt --words 12", "잠겼다.", "시는"),
        ("quote-ja.txt --max-sentences 2", "警察は", "「"),
        ("quote-ja.txt --max-sentences 2 --method best", "北浜市で", "「"),
        ("quote-ja.txt --max-sentences 3 --method lead", "」と述べた", "警察は"),
    ],
)
def test_summaries(robo, command, held, absent):
    name, *options = command.split()
    summary = robo("summarize", CASES / name, *options).stdout
    assert held in summary and absent not in summary


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<title>a</title><header>The dam held.</header>", "The dam held."),
        ('10<sup><a href="#six">6</a></sup> cells', "10^6 cells"),
        ('2<a href="/wiki/Eight"><sup>8</sup></a> cells', "2^8 cells"),
        ('10<span style="vertical-align: super">6</span> cells', "10^6 cells"),
        ('in 2019<sup><a href="#note-3">3</a></sup> too', "in 2019 too"),
    ],
)
def test_pages_read_as_a_browser_shows_them(markup, text):
    assert parse_text(markup, ".html", "a", whole=True).whole_text == text


def test_an_exponent_that_is_only_raised_in_word():
    assert "10^6" in read_document(CASES / "exponent" / "source.docx", "a").text


@pytest.mark.parametrize(
    "text",
    [
        "00:00:01 The backup began.\n00:04:10 The disk filled up.",
        "0:58:12 Ann Lee won the race.\n1:01:40 Bo Chan came second.",
        "09:00 - 10:00 The board meets.\n10:00 - 11:00 The members vote.",
    ],
)
def test_the_times_of_a_log_a_race_or_an_agenda_stay(text):
    found = robo_cli.summarize(write("a.txt", text), language="en").candidates
    assert [sentence.text for sentence in found] == text.splitlines()
