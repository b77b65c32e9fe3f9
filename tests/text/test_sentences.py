import re
import textwrap
from itertools import accumulate

import pytest
from helpers import ARTICLES
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES, paragraph

from robo_cli.corpus.catalog import Corpus
from robo_cli.text.hyphens import cut_words
from robo_cli.text.marks import ends_sentence
from robo_cli.text.sentences import split_sentences, splitter_revision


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


def test_a_line_of_two_sentences_is_split_unless_lines_are_asked_for():
    lines = ARTICLES[0].splitlines()
    found = split_sentences("\n".join([*lines, "Pas sûr. On verra."]), "fr")
    assert found == [*lines, "Pas sûr.", "On verra."]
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

    right = marked = cut = 0
    for entry in Corpus(data / "rpm2").entries():
        for document in entry.load().documents:
            # RPM2 marks no paragraphs, so one runs to the next line with no full stop.
            paragraphs = [[]]
            for line in split_sentences(document.text, "fr", "lines")[1:]:
                paragraphs[-1].append(line)
                paragraphs += [[]] * (line[-1] not in '.!?…»"')
            for lines in paragraphs:
                expected, found = ends(lines), ends(split_sentences(" ".join(lines), "fr"))
                right += len(expected & found)
                marked, cut = marked + len(expected), cut + len(found)
    print(f"recall {right / marked:.3f}, precision {right / cut:.3f}")
    # RPM2 keeps a quotation of several sentences on one line, and robo does not.
    assert right / marked >= 0.97 and right / cut >= 0.88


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


def test_a_very_long_paragraph():
    sentences = [
        *ARTICLES[0].splitlines()[1:] * 40,
        "Puis " + "mot " * 9_000 + "fin.",
        "Le reste suit.",
    ]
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


# Each case has a bar where a sentence ends.
@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "spurs ' team won .|glen played .|burnley 's ings scored ."),
        ("en", "he said : ` we won . '|`` no , '' mr . lee said .|really ?|yes !|j . k . left ."),
        ("en", "-LRB- It rained . -RRB-|Then it stopped ."),
        ("en", "he won.|the u.s. team waited... and left.|mr. smith stayed."),
        ("en", "THE END CAME.|MR. SMITH LEFT."),
        ("en", "Our depot is in 's-Gravenzande.|Wages are weekly.|Press the 'send' button."),
        ("en", "She moved to the U.S.|Her son stayed.|The U.S. Senate voted."),
        ("en", "He said no.|Smith was No. 5 on Jan. 3.|It was in May.|John is ill.|Ann knows."),
        ("en", "SYCAMORE, Ill. --A man was held.|The trial is in May."),
        ("en", '"We go."|Tom said nothing.'),
        ("en", "so do i .|smith left ."),
        ("en", "The ferry stopped.|buses ran all day."),
        ("de", "Er kam 1999.|Peter blieb."),
        ("nl", "Hij sprak met dhr. Jansen.|Daarna ging hij weg."),
        ("en", "Lee et al. (2010) agree.|It rose in 2010.|2011 was worse."),
        ("en", '"Why?" she asked.|"Go!" Tom shouted.|"No!"|Tom left.|Wait... what?'),
        ("en", "She came.[2]|**It works.**|eBay climbed.|prices fell."),
        ("en", "It is 5 in. wide.|It costs .5 more.|We won. 😀"),
        ("fr", "« Quoi ? » demande-t-il.|Ils sont sept.|Paul part le 3 sept. 2008."),
        ("de", "Am 3. Oktober kam er, z. B. mit Dr. Meier.|Er wurde 25.|Der Rest blieb."),
        ("es", "¿Qué pasa?|Vive en EE. UU.|Su hijo no."),
        ("ru", "Иван приехал в г. Москву.|А. С. Пушкин жил там."),
        ("el", "Τι έγινε;|Τίποτα."),
        ("hi", "बारिश हुई।|स्कूल बंद हैं।"),
        ("und", "It was ten.|Mr. Lee left.|M. Durand aussi."),
    ],
)
def test_where_sentences_end(language, marked):
    assert split_sentences(marked.replace("|", " "), language) == marked.split("|")


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("zh", "“渡轮已经停运了。”船长说。|乘客都在等待。|“我们明天恢复运行。”港口经理表示。"),
        ("zh", '"渡轮停运了。"船长说。|乘客在等待!|"我们走吧。"|大家都回家了。'),
        ("und", "“停运了。”船长说。|乘客在等待。"),
        ("ja", "「行きます。」と彼は言った。|雨だ。"),
        ("en", "It ended.|Then we used Node.js and PS4.The today."),
    ],
)
def test_ends_without_a_space(language, marked):
    assert split_sentences(marked.replace("|", ""), language) == marked.split("|")


QUOTES = [
    '""',
    "“”",
    "‘’",
    "''",
    "«»",
    "»«",
    "„“",
    "()",
    ("« ", " »"),
    ("`` ", " ''"),
    ('" ', ' "'),
]
LANGUAGES = st.sampled_from(["en", "fr", "de", "es", "pt", "it", "ru", "vi"])


@given(LANGUAGES, st.sampled_from(QUOTES), st.integers(0, 8), st.integers(0, 8), st.booleans())
def test_quotation_marks_move_no_end(language, marks, first, extent, closed):
    sentences = SAMPLES[language] * 6
    sentences[first] = marks[0] + sentences[first]
    if closed:
        sentences[first + extent] += marks[1]
    assert split_sentences(" ".join(sentences), language) == sentences


@given(LANGUAGES, st.lists(st.sampled_from([" ", "  ", "\n", "\r\n", "\n\n"]), min_size=9))
def test_what_parts_the_sentences_moves_no_end(language, gaps):
    sentences = SAMPLES[language] * 3
    text = "".join(sentence + gap for sentence, gap in zip(sentences, gaps, strict=False))
    assert split_sentences(text, language) == sentences


@given(LANGUAGES, st.booleans(), st.sampled_from([" ", "\n"]))
def test_tokenized_punctuation_moves_no_end(language, lower, gap):
    sentences = [re.sub(r"([.,'])", r" \1", sentence) for sentence in SAMPLES[language]]
    sentences = [sentence.lower() if lower else sentence for sentence in sentences]
    assert split_sentences(gap.join(sentences), language) == sentences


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
    assert cut_words(text, typeset=True) == {("in", "crease"), ("bud", "get")}
    assert cut_words(text) == set()


def test_hyphens_with_no_evidence_follow_the_others():
    text = "A budget, a river, a bank, sand: bud-\nget ri-\nver sand-\nbank flood-\ning"
    assert cut_words(text) == {("bud", "get"), ("ri", "ver"), ("flood", "ing")}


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


def test_thai_is_split_at_spaces_into_long_pieces():
    phrases = ["ฝนตกหนักในเมือง"] * 6
    assert split_sentences(" ".join(phrases), "th") == [" ".join(phrases[:3])] * 2


def test_the_revision_names_the_libraries():
    assert re.fullmatch(r"robo\d+\+sentencex[\d.]+\+stopwordsiso[\d.]+", splitter_revision())
