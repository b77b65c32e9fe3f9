"""The kernel's passes over many strings, against Python's own string methods."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robo_cli._kernel.strings import checksums, texts_holding
from robo_cli.documents.decoding import MAYBE_UNCLEAN, clean
from robo_cli.text.numbering import count_each

# Python stores these in one, one, two and four bytes a character.
ALPHABETS = "ab~ ", "abé ", "aé’\ud800 ", "aé’😀 "
texts = st.lists(st.one_of(st.text(st.sampled_from(a), max_size=70) for a in ALPHABETS), max_size=6)
characters = st.sampled_from("".join(ALPHABETS) + "\0ÿ\uffff\U0010ffff")


@given(texts, st.lists(st.tuples(characters, characters), max_size=3))
def test_texts_holding(texts, ranges):
    expected = [
        index
        for index, text in enumerate(texts)
        if any(first <= char <= last for char in text for first, last in ranges)
    ]
    assert texts_holding(texts, "".join(map("-".join, ranges))) == expected


def test_every_space_parts_words():
    spaces = [char for char in map(chr, range(0x3100)) if char.isspace()]
    assert count_each([f"a{space}b" for space in spaces]) == [2] * len(spaces)


def test_text_outside_the_doubtful_ranges_is_clean():
    characters = list(map(chr, range(0x3000)))
    doubtful = set(texts_holding(characters, MAYBE_UNCLEAN))
    plain = [char for code, char in enumerate(characters) if code not in doubtful]
    assert len(plain) > 100
    for first in plain:
        assert clean(first.join(plain)) == first.join(plain)


def test_checksums_see_every_character_and_the_name_but_not_order_or_last_spaces():
    rows = [["x" * at + char + "x" * (20 - at)] for at in range(21) for char in "yé’😀"]
    rows += [[], [""], ["a"], ["a\0"], ["a", "a"], ["a", "b"], ["ab"], ["扡"]]
    assert len({*checksums(["1"] * len(rows), rows), *checksums(["2"], [["a"]])}) == len(rows) + 1
    assert checksums(["1"], [["a\u3000\n", "b"]]) == checksums(["1"], [["b", "a"]])


def test_checksums_never_change_as_stored_runs_hold_them():
    assert checksums(["1", "é"], [["The river rose."], ["l’été", "😀"]]) == [3969228815, 2948726802]


def test_only_strings_are_read():
    with pytest.raises(TypeError, match="not NoneType"):
        texts_holding([None], "a-z")
