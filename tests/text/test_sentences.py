import textwrap
from itertools import accumulate

import pytest
from helpers import ARTICLES
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES, paragraph

from robo_cli.corpus.catalog import Corpus
from robo_cli.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["M. Durand et le Dr. J. Morel ont payé 4,9 millions."],
        ["Il a porté plainte contre X.", "Le juge enquête."],
        ["Elle a parlé.", "« Nous irons », dit-elle.", "Tout est prêt…", "Le train part."],
        ["MM. Durand et J.-P. Morel sont venus.", "Ils sont repartis."],
    ],
)
def test_french_prose(sentences):
    assert split_sentences(" ".join(sentences), "fr") == sentences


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


def test_a_sentence_a_line_is_told_apart_and_can_be_overruled():
    lines = [*ARTICLES[0].splitlines(), "Pas sûr. On verra."]
    assert split_sentences("\n".join(lines), "fr") == lines
    assert split_sentences("\n".join(lines), "fr", "prose")[-2:] == ["Pas sûr.", "On verra."]
    assert split_sentences("Un chat. Un chien.", "fr", "lines") == ["Un chat. Un chien."]
    bare = [
        "the battery lasts all week",
        "great screen but the case feels cheap to me",
        "too slow",
        "would buy it again",
    ]
    assert split_sentences("\n".join(bare), "en") == bare


def test_boundaries_in_rpm2(data):
    def ends(sentences):
        return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))

    right = total = 0
    for entry in Corpus(data / "rpm2").entries():
        for document in entry.load().documents:
            # RPM2 marks no paragraphs, so one runs to the next line with no full stop.
            paragraphs = [[]]
            for line in split_sentences(document.text, "fr", "lines")[1:]:
                paragraphs[-1].append(line)
                paragraphs += [[]] * (line[-1] not in '.!?…»"')
            for lines in paragraphs:
                expected, found = ends(lines), ends(split_sentences(" ".join(lines), "fr"))
                right, total = right + 2 * len(expected & found), total + len(expected) + len(found)
    assert right / total >= 0.95


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("vi", "Mưa gây ngập tại TP. Hồ Chí Minh, theo PGS. TS. Nam.", "Các trường học đóng cửa."),
        ("pt", "Vamos à Av. Paulista! — disse ele.", "A chuva parou."),
        ("de", "Im 19. Jahrhundert gab es den 1. FC Köln nicht.", "Er kam später."),
        ("pl", "W 2020 r. rzeka wylała.", "Szkoły zamknięto."),
        ("en", "They met at 3 p.m. Monday in the hall.", '"We won!" Ann Smith said.'),
        ("pt", "Segundo o gov. Alckmin, o ten. Souza saiu.", "A chuva parou."),
        ("es", "Madrid, 3 mar (EFE).- El Lic. Gómez llegó.", "La lluvia paró."),
        ("ja", "約３．５万世帯が停電している。", "復旧は遅い。"),
        ("en", "Atty. Gen. Reno went to Main St.", "The mayor came too."),
        ("en", "In the '90s the town grew.", "The workers' homes were new."),
        ("pl", "Pojechał do St. Louis z dep. Rossim.", "Szkoły zamknięto."),
        ("en", "1. Close the doors.", "Then leave."),
    ],
)
def test_full_stops_that_end_no_sentence(language, first, second):
    assert split_sentences(f"{first} {second}", language) == [first, second]


def test_stray_quotation_marks_do_not_swallow_a_paragraph():
    sentences = ['The pipe is 5" wide.', *SAMPLES["en"] * 3, 'The other is 7" wide.']
    assert split_sentences(" ".join(sentences), "en") == sentences


def test_indents_and_one_long_line_leave_wrapping_visible():
    title, *body = ARTICLES[0].splitlines()
    source = "Source : https://example.org/" + "long/" * 30
    wrapped = [
        textwrap.fill(" ".join(part), 60, initial_indent="    ") for part in (body[:3], body[3:])
    ]
    assert split_sentences("\n".join([title, *wrapped, "", source]), "fr") == [title, *body, source]


PIECES = [
    "Le",
    "chat",
    "M.",
    "J.",
    "3.",
    ". ",
    "? ",
    "…",
    " ",
    " ",
    "\n",
    "\xa0",
    '"',
    "'",
    "«",
    "»",
    "(",
    ")",
    "-",
    "猫。",
    "mot " * 120,
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from(["fr", "de", "zh", "und"]),
    st.sampled_from(["auto", "prose"]),
)
def test_splitting_loses_and_invents_nothing(text, language, layout):
    assert "".join("".join(split_sentences(text, language, layout)).split()) == "".join(
        text.split()
    )


def test_a_paragraph_longer_than_the_window():
    sentences = [
        *ARTICLES[0].splitlines()[1:] * 40,
        "Puis " + "mot " * 9_000 + "fin.",
        "Le reste suit.",
    ]
    assert split_sentences(" ".join(sentences), "fr") == sentences


@pytest.mark.parametrize("shift", range(0, 640, 40))
def test_where_a_window_ends_changes_nothing(shift):
    sentences = [f"Un mot{'s' * shift}.", *ARTICLES[0].splitlines()[1:] * 30]
    assert split_sentences(" ".join(sentences), "fr") == sentences


def test_thai_abbreviations_end_nothing():
    text = "เมื่อวันที่ 5 ต.ค. 2567 เกิดน้ำท่วมที่ อ.เมือง"
    assert split_sentences(text, "th") == [text]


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
