import re
import unicodedata

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from robo_cli.text.facts import number_value, states_fact
from robo_cli.text.signs import is_sign, signed_words, word_spans
from robo_cli.text.words import fold, words

TEXTS = st.text(
    st.sampled_from(list("aCé19 .,'-–−+#$€%<>=!()/ßﬁ½²⁻İ\u0301\xad\u200b我们ทำ한👍"))
    | st.characters(),
    max_size=30,
)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("at -18 degrees", "at 18 degrees"),
        ("at (−18)", "at (18)"),
        ("r = -.5", "r = .5"),
        ("气温-18度", "气温18度"),
        ("a change of +3", "a change of 3"),
        ("a loss of -$40", "a loss of $40"),
        ("a loss of $-40", "a loss of $40"),
        ("costs $40", "costs €40"),
        ("costs 40 £", "costs 40 ₹"),
        ("up 5%", "up 5"),
        ("up 5%", "up 5‰"),
        ("a C++ job", "a C# job"),
        ("a C# job", "a C job"),
        ("blood type O+", "blood type O-"),
        ("a grade of A-", "a grade of A"),
        ("dose < 5", "dose > 5"),
        ("p<0.05", "p≤0.05"),
        ("x = 1", "x != 1"),
        ("dose ⩽ 5", "dose ⩾ 5"),
        ("at \u201118 degrees", "at 18 degrees"),
        ("at **-18** degrees", "at 18 degrees"),
        ("blood type AB-", "blood type AB"),
        ("take .5 mg", "take 5 mg"),
        ("10² cells", "102 cells"),
        ("in base 10₂", "in base 102"),
        ("a turn of 5°", "a turn of 5"),
        ("5′ long", "5″ long"),
        ("about √2", "about 2"),
    ],
)
def test_a_sign_tells_sentences_apart_but_not_their_words(first, second):
    assert signed_words(first) != signed_words(second)
    assert words(first) == words(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("at -18", "at −18"),
        ("at -18", "at –18"),
        ("up 5%", "up 5\xa0%"),
        ("up 5%", "up ５％"),
        ("costs $40", "costs $ 40"),
        ("p<=0.05", "p ≤ 0.05"),
        ("pages 10-20", "pages 10 – 20"),
        ("pages 10-20", "pages 10--20"),
        ("up 5%-10%", "up 5% - 10%"),
        ("wait --5 more", "wait 5 more"),
        ("COVID-19", "covid 19"),
        ("pre- and post-war", "pre and post war"),
        ("- Close the door.", "Close the door"),
        ("p<.05 (r = -.5)", "p < 0.05 (r = −0.5)"),
        ("it cost $.99", "it cost $0.99"),
        ("No.5 left ...5 stayed", "no 5 left 5 stayed"),
        ("10⁻³ and 2¹⁰", "10^-3 and 2^10"),
        ("1½ cups", "1 ½ cups"),
        ("5 m² of CO₂ at 18℃", "5 m2 of CO2 at 18 °C"),
    ],
)
def test_spellings_of_the_same_signs(first, second):
    assert signed_words(first) == signed_words(second)


@given(TEXTS)
def test_signs_add_to_the_words_and_change_only_numbers(text):
    assume(not re.search(r"\.\d", fold(text)) and not re.search(r"\d[¹²³¼-¾⁰-⅞]", text))
    bare = [token.strip("-+#") for token in signed_words(text) if not is_sign(token)]
    assert bare == words(text)


@given(TEXTS)
def test_spans_are_the_tokens_in_order_and_in_place(text):
    spans = word_spans(text)
    assert [span.word for span in spans] == signed_words(text)
    assert [span.start for span in spans] == sorted(span.start for span in spans)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
    assert all(s.word in fold(text[s.start : s.end]) for s in spans if s.word.isalnum())


def test_spans_point_into_the_text_as_written():
    text = unicodedata.normalize("NFD", "«Straße» de l'ÉTÉ: −18 %, ﬁn")
    found = [unicodedata.normalize("NFC", text[start:end]) for _, start, end in word_spans(text)]
    assert found == ["Straße", "de", "l", "ÉTÉ", "−18", "%", "ﬁn"]


@pytest.mark.parametrize(
    ("token", "language", "value"),
    [
        ("three", "en", "3"),
        ("trois", "fr", "3"),
        ("trois", "en", None),
        ("1,500", "en", "1500"),
        ("1,500", "fr", "1.5"),
        ("1.500", "es", "1500"),
        ("1.500", "en", "1.5"),
        ("0.500", "de", "0.5"),
        ("1.234,50", "en", "1234.5"),
        ("1,234,567", "fr", "1234567"),
        ("-3.0", "en", "-3"),
        ("100", "en", "100"),
        ("١٢", "ar", "12"),
        ("1.2.3", "en", "1.2.3"),
        ("3rd", "en", None),
    ],
)
def test_a_number_has_one_value(token, language, value):
    assert number_value(token, language) == value


@pytest.mark.parametrize(
    ("text", "language", "facts"),
    [
        ("It didn't cost two C++ jobs $40 by the 3rd.", "en", "t two c++ $ 40 3rd"),
        ("Il n'a pas vu deux chats.", "fr", "n pas deux"),
        ("確認されなかった", "ja", "なか"),
        ("No hubo tres heridos.", "es", "no tres"),
        ("Ele está no barco, não em casa.", "pt", "não"),
    ],
)
def test_the_words_that_state_facts(text, language, facts):
    assert [token for token in signed_words(text) if states_fact(token, language)] == facts.split()
