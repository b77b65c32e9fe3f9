import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker
from samples import SAMPLES, paragraph

from robo_cli.text.words import GLUE, count_words, first_words, fold, words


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
        | st.sampled_from('.,:;!"([»“—–$% -190×яЁїệ')
    )
)
def test_the_shortcuts_agree_with_icu(text):
    pieces = WordBreaker(GLUE.sub(" ", fold(text)), "und")
    assert words(text) == [piece for piece in pieces if any(map(str.isalnum, piece))]


@given(st.sampled_from(list(SAMPLES)), st.integers(1, 20))
def test_a_limit_cuts_where_the_budget_counts(language, limit):
    assert count_words(first_words(paragraph(language), limit)) == limit


def test_a_budget_counts_chunks_where_the_script_has_spaces():
    assert count_words("l'ex-otage — 4,9 %") == 4
    assert count_words("NASA 我们喜欢北京。") == 4
    assert first_words("one  two three", 2).rstrip() == "one  two"
