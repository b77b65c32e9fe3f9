import textwrap

import pytest
from helpers import ARTICLES
from samples import SAMPLES, paragraph

from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.sentences import split_sentences
from robo_cli.text.wrapping import hyphenated_words


@pytest.mark.parametrize("width", [40, 60, 72, 80, 120, 10_000])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("article", range(len(ARTICLES)))
def test_wrapping_changes_nothing_and_titles_stay_apart(article, width, gap):
    title, *body = lines = ARTICLES[article].splitlines()
    blocks = title, " ".join(body[:3]), " ".join(body[3:])
    assert split_sentences(gap.join(textwrap.fill(block, width) for block in blocks), "fr") == lines


def test_double_spaced_and_chinese_wrapping():
    body = ARTICLES[0].splitlines()[1:]
    assert split_sentences("\n\n".join(textwrap.wrap(" ".join(body), 60)), "fr") == body
    assert (
        split_sentences("\n".join(textwrap.wrap(paragraph("zh") * 3, 20)), "zh")
        == SAMPLES["zh"] * 3
    )


def test_indents_and_one_long_line_leave_wrapping_visible():
    title, *body = ARTICLES[0].splitlines()
    source = "Source : https://example.org/" + "long/" * 30
    wrapped = [
        textwrap.fill(" ".join(part), 60, initial_indent="    ") for part in (body[:3], body[3:])
    ]
    assert split_sentences("\n".join([title, *wrapped, "", source]), "fr") == [title, *body, source]


@pytest.mark.parametrize(
    ("language", "title", "body"),
    [
        ("hi", "दिल्ली में शुक्रवार को आए भूकंप से बारह लोगों की मौत", SAMPLES["hi"]),
        ("zh", "四川发生六级地震十二人遇难数百人受伤", SAMPLES["zh"]),
        ("en", "Heavy rain forces thousands from their homes", ["eBay shut its doors on Monday."]),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n"])
def test_a_title_alone_is_no_sign_of_wrapping(language, title, body, gap):
    assert split_sentences(gap.join([title, *body]), language) == [title, *body]


@pytest.mark.parametrize(("width", "marks"), [(72, ""), (28, ""), (74, "> "), (76, "> > ")])
def test_a_name_at_the_start_of_a_wrapped_line(width, marks):
    sentences = [
        "Heavy rain on Monday caused the worst flood of the year in the state of New York, "
        "forcing about 4,000 residents of the valley to leave their homes.",
        *SAMPLES["en"],
    ]
    text = textwrap.fill(" ".join(sentences), width, initial_indent=marks, subsequent_indent=marks)
    assert split_sentences(text, "en") == sentences


def test_columns_of_different_widths():
    wide = "The river rose through the night, and by morning the engineers had come to see it at"
    narrow = textwrap.wrap(" ".join(SAMPLES["en"]), 40)
    found = split_sentences("\n".join([wide, "Eastport.", *narrow]), "en", "prose")
    assert found == [f"{wide} Eastport.", *SAMPLES["en"]]


NAMED = [
    "Heavy rain closed the road from Eastport to Marlow Bay on Monday, said Dr. Ann K. Lee.",
    "About 4,000 people in the U.S. state of New York left their homes with the Red Cross.",
    *SAMPLES["en"],
]


def test_no_width_moves_an_end():
    for width in range(16, 200):
        assert split_sentences(textwrap.fill(" ".join(NAMED * 4), width), "en") == NAMED * 4, width


def test_lines_broken_with_no_margin():
    tokens, lines = " ".join(NAMED * 2).split(), []
    for length in [3, 14, 6, 9, 2, 11] * 4:
        lines.append(" ".join(tokens[:length]))
        del tokens[:length]
    assert split_sentences("\n".join(["Floods", "", *lines]), "en") == ["Floods", *NAMED * 2]


def test_a_hyphen_at_the_margin_follows_the_texts_own_spelling():
    text = (
        "The government says that the well-known river has flooded, and the gov-\n"
        "ernment will pay for the repairs that engineers have asked for at a well-\n"
        "known price."
    )
    [sentence] = split_sentences(text, "en")
    assert "the government will" in sentence and "a well-known price" in sentence


def test_a_typeset_hyphen_goes_unless_its_first_half_makes_compounds():
    text = "An in-depth look at self-care: self-\nmaintenance will in-\ncrease the bud-\nget."
    assert hyphenated_words(text, typeset=True) == {("in", "crease"), ("bud", "get")}
    assert hyphenated_words(text) == set()


def test_hyphens_with_no_evidence_follow_the_others():
    text = "A budget, a river, a bank, sand: bud-\nget ri-\nver sand-\nbank flood-\ning"
    assert hyphenated_words(text) == {("bud", "get"), ("ri", "ver"), ("flood", "ing")}


@pytest.mark.parametrize(
    "lines",
    [
        ["Write to the harbour office", "office@example.org", "We answer within a day."],
        ["good kettle for the price", "boils fast", "The lid broke."],
        ["- The flood closed 12 schools", "- They will open on Monday", "- Buses run."],
        ["The flood did three things to the town:", "1. it closed 12 schools", "2. it cut a road."],
        ["Good kettle.", "boils fast", "too loud.", "nice colour."],
        ["The ferry stopped.[1]", "The bus ran.[2]", "Nobody came.[3]"] * 3,
    ],
)
def test_lines_that_only_look_wrapped(lines):
    assert split_sentences("\n".join(lines), "en") == lines
    assert ends_sentence(lines[-1])


def test_captions_between_long_paragraphs_are_no_margin():
    caption, sentences = "The ferry at the harbour of Marlow Bay", NAMED * 2
    text = "\n".join([caption, " ".join(sentences)] * 3)
    assert split_sentences(text, "en") == [caption, *sentences] * 3


def test_one_line_a_little_too_long_leaves_the_margin_where_it_was():
    lines = textwrap.wrap(" ".join(NAMED * 8), 60)
    lines[3] = lines[3].replace(" ", " " * (67 - len(lines[3])), 1)
    assert split_sentences("\n".join(lines), "en") == NAMED * 8


def test_a_wrapped_transcript_without_punctuation_is_one_run():
    speech = " ".join(SAMPLES["en"] * 3).lower().replace(".", "")
    assert split_sentences(textwrap.fill(speech, 50), "en") == [speech]
