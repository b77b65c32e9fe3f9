import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robo_cli.text.numbering import (
    chunk_numbering,
    count_each,
    word_numbering,
)
from robo_cli.text.words import chunk_words, count_words, words

AWKWARD = "aAbIİßé3 \n\t\x1c\xa0\u2003\0.,;:!?\")('’-_\u0301\u0307\u200dאก\u0e31猫😀\ud800"
texts = st.lists(st.text(st.sampled_from(AWKWARD), max_size=40) | st.text(), max_size=4)


def number_texts(texts, split):
    return chunk_numbering(split).number(texts)


def number_words(texts):
    return word_numbering().number(texts)


def spelled(vocabulary, ids, starts):
    return [[vocabulary[word] for word in ids[start:end]] for start, end in pairwise(starts)]


@given(texts)
def test_numbered_words_are_those_of_the_word_splitter(texts):
    expected = [[word for chunk in text.split() for word in chunk_words(chunk)] for text in texts]
    assert list(map(words, texts)) == expected
    numbered = number_words(texts)
    assert spelled(*numbered) == expected
    assert numbered[0] == list(dict.fromkeys(chain(*expected)))


@given(texts)
def test_any_splitter_of_chunks(texts):
    assert spelled(*number_texts(texts, str.split)) == [text.split() for text in texts]


def test_each_distinct_chunk_is_split_once_however_long_and_alike():
    chance = random.Random(0)
    chunks = [
        "x" * chance.randrange(20) + "".join(chance.choices("ab\0é", k=chance.randint(1, 6)))
        for _ in range(30_000)
    ]
    seen = []
    numbered = number_texts([" ".join(chunks)], lambda chunk: seen.append(chunk) or [chunk])
    assert seen == list(dict.fromkeys(chunks))
    assert spelled(*numbered) == [chunks]


def test_only_strings_are_numbered():
    with pytest.raises(TypeError, match="not bytes"):
        number_words([b"a"])


@given(texts | st.lists(st.text(st.characters(codec="ascii"))))
def test_lengths_are_those_of_the_word_counter(texts):
    assert count_each(texts) == list(map(count_words, texts))


@pytest.mark.parametrize("letter", "xé’😀")
def test_chunks_at_every_place_in_a_block_of_bytes(letter):
    texts = [" " * before + letter * size for before in range(70) for size in (1, 16, 17, 64, 65)]
    assert spelled(*number_texts(texts, str.split)) == [text.split() for text in texts]


def listed(rows):
    return [list(part) for part in rows]


@given(st.lists(texts, max_size=4))
def test_earlier_calls_change_no_result(calls):
    numbering = word_numbering()
    assert [listed(numbering.number(texts)) for texts in calls] == [
        listed(number_words(texts)) for texts in calls
    ]


def test_chunks_are_remembered_up_to_a_limit_and_forgotten_after_an_error():
    seen = []
    numbering = chunk_numbering(lambda chunk: seen.append(chunk) or [str(int(chunk[0]))])
    for text in "1 2", "2 3":
        numbering.number([text])
    assert seen == ["1", "2", "3"]
    with pytest.raises(ValueError, match="int"):
        numbering.number(["4 x 5"])
    assert spelled(*numbering.number(["5 4 1"])) == [["5", "4", "1"]]
    numbering.number(["6" * 3_000_000])
    seen.clear()
    numbering.number(["1"])
    assert seen == ["1"]


def test_threads_may_share_a_numbering():
    numbering = chunk_numbering(lambda chunk: time.sleep(0) or chunk.split("-"))
    texts = [" ".join(f"{n}-{n % 7}" for n in range(start, start + 50)) for start in range(400)]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda text: spelled(*numbering.number([text]))[0], texts))
    assert found == [text.replace("-", " ").split() for text in texts]
