import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker
from samples import SAMPLES, paragraph

import robo_cli
from robo_cli.text.languages import language_code, language_of, stop_words, terms
from robo_cli.text.words import count_words, first_words, fold, words


@pytest.mark.parametrize(
    "text",
    [
        "L'ex-otage libéré",
        "l’ex-otage\xa0libéré",
        unicodedata.normalize("NFD", "L'EX-OTAGE LIBÉRÉ"),
        "l'ex-o\xadtage\u202flibéré\u200b",
    ],
)
def test_spellings_of_the_same_words(text):
    assert words(text) == ["l", "ex", "otage", "libéré"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dell'ospedale", "dell ospedale"),
        ("Straße İzmir ﬁn 4,9", "strasse izmir fin 4,9"),
        ("स्कूल बंद।", "स्कूल बंद"),
        ("我们喜欢北京。", "我们 喜欢 北京"),
        ("ทำงานวันนี้", "ทำงาน วัน นี้"),
        ("... !!!", ""),
    ],
)
def test_scripts(text, expected):
    assert words(text) == expected.split()


@given(
    st.text(
        st.characters(max_codepoint=0x24F, categories=["Lu", "Ll"])
        | st.sampled_from('.,:!"(»“ -1×')
    )
)
def test_the_shortcuts_agree_with_icu(text):
    assert words(text) == [w for w in WordBreaker(fold(text), "und") if any(map(str.isalnum, w))]


@given(st.sampled_from(list(SAMPLES)), st.integers(1, 20))
def test_a_limit_cuts_where_the_budget_counts(language, limit):
    assert count_words(first_words(paragraph(language), limit)) == limit


@pytest.mark.parametrize("language", SAMPLES)
def test_every_language_with_no_option(language):
    budget = max(map(count_words, SAMPLES[language]))
    summary = robo_cli.summarize(paragraph(language), words=budget)
    assert summary.language == language
    assert [sentence.text for sentence in summary.candidates] == SAMPLES[language]
    assert summary.text in SAMPLES[language] and budget >= 7


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("fr", "les écoles", "l'école"),
        ("de", "die Häuser", "das Haus"),
        ("ru", "и школы", "школа"),
        ("pt", "as escolas", "escola"),
        ("ar", "في المدينة", "مدينة"),
        ("hi", "के स्कूलों", "स्कूल"),
        ("zh", "的城市", "城市"),
    ],
)
def test_stop_words_and_stems(language, first, second):
    ours, theirs = terms([words(first), words(second)], language, drop_stop_words=True, stem=True)
    assert ours == theirs != []


def test_thin_evidence_and_missing_lists_leave_words_alone(robo):
    assert (
        "language is unclear"
        in robo("summarize", "-", input="Le chat dort. Le chien mange.").stderr
    )
    assert "no stop list or stemmer" in robo("summarize", "-", input=paragraph("is")).stderr
    latin = "Jaka kiša je tokom noći poplavila centar grada. "
    latin += "Ministar je rekao da će šteta biti manja nego prošle godine."
    assert language_of([latin]) in ("sr", "und")
    assert not stop_words("sr") | stop_words("is") | stop_words("und")


def test_a_language_by_code_or_name(robo):
    assert {language_code(name) for name in ("fr", "french", "Français", "fr-ca")} == {"fr"}
    assert language_code("hebrew") == "he"
    assert "did you mean french" in robo.error(
        "summarize", "-", "--language", "frensh", input="Oui."
    )
