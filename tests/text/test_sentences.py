import re
from itertools import accumulate

import pytest
from helpers import ARTICLES
from hypothesis import given
from hypothesis import strategies as st
from samples import SAMPLES

from robo_cli.corpus.catalog import Corpus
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


def test_boundaries_in_rpm2(rpm2):
    def ends(sentences):
        return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))

    right = marked = cut = 0
    for entry in Corpus(rpm2).entries:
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


def test_thai_is_split_at_spaces_into_long_pieces():
    phrases = ["ฝนตกหนักในเมือง"] * 6
    assert split_sentences(" ".join(phrases), "th") == [" ".join(phrases[:3])] * 2


def test_the_revision_names_the_libraries():
    assert re.fullmatch(r"robo\d+\+sentencex[\d.]+\+stopwordsiso[\d.]+", splitter_revision())
