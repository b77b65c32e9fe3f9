"""The evidence is the best that the sources have, and support follows its definition."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ARTICLES
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

import robo_cli
from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import Wording, term_numbering
from robo_cli.documents.model import Document
from robo_cli.text.prepared import TokenIds

WIRE = (
    "The river burst its banks on Monday. Firefighters rescued twelve families by boat. "
    "Schools stayed shut all week. The market moved to the square. "
    "Insurers expect a record bill for the cellars."
)
WORDS = st.lists(
    st.sampled_from("ash birch cedar elm fir oak pine yew".split()), min_size=1, max_size=12
)


def one(summary, sources=WIRE, **settings):
    [sentence] = robo_cli.check(summary, sources, **{"language": "en"} | settings).sentences
    return sentence


def places(sentence):
    return [(evidence.document, evidence.position) for evidence in sentence.evidence]


def test_a_copied_sentence_is_cited_by_its_document_and_position():
    sentence = one("Schools stayed shut all week.", {"a": "Nothing happened.", "b": WIRE})
    assert (sentence.score, places(sentence), sentence.lacking) == (1, [("b", 3)], ())
    assert sentence.evidence[0].text == "Schools stayed shut all week."


def test_further_evidence_is_for_the_words_still_missing():
    sentence = one("Insurers expect a record bill, the river burst its banks.")
    assert sorted(places(sentence)) == [("1", 1), ("1", 5)] and not sentence.lacking


def test_evidence_stops_at_four_sentences():
    sentence = one(
        "River burst, firefighters rescued, schools shut, market moved, insurers expect."
    )
    assert len(sentence.evidence) == 4 and len(sentence.lacking) == 1


def test_one_shared_word_far_away_is_no_evidence():
    sentence = one("The river burst its banks and filled cellars.")
    assert places(sentence) == [("1", 1)]
    assert [mark.text for mark in sentence.lacking] == ["and filled cellars"]


def test_stop_words_alone_are_no_evidence():
    sentence = one("The penguins went to the opera.")
    assert (sentence.score, sentence.evidence) == (0, ())


def test_of_two_sentences_that_hold_it_the_closer_is_cited():
    sources = "Some say that prices rose in May, but others doubt it. Prices rose in May."
    assert places(one("Prices rose in May.", sources)) == [("1", 2)]


def test_support_by_hand():
    """Each word is in one sentence of three, so all weigh ln 4, as a word that none has does."""
    sources = "Ash birch cedar.\nElm fir.\nOak pine."

    def support(summary):
        return one(summary, sources, sentences="lines").score

    # The shares of its words, of those near the best evidence, and of its pairs of words.
    assert support("ash birch cedar yew") == pytest.approx((3 / 4 + 3 / 4 + 2 / 3) / 3)
    assert support("cedar ash") == pytest.approx((1 + 1 + 0) / 3)
    assert support("ash birch cedar elm fir") == 0.9  # Only a quotation scores more.
    assert support("ash birch cedar oak pine") == pytest.approx((1 + 3 / 5 + 3 / 4) / 3)
    assert support("ash birch cedar 7") == pytest.approx((3 / 4 + 3 / 4 + 2 / 3) / 3 / 2)


def test_a_rare_word_weighs_more_than_a_common_one():
    sources = Sources([Document("a", "ash elm\nash fir\nash oak")], "en", "lines")
    weights = sources.weigh(Wording("ash elm yew", "en"))
    assert weights == pytest.approx(
        {"ash": math.log(4 / 3), "elm": math.log(4), "yew": math.log(4)}
    )


@given(st.lists(WORDS, min_size=1, max_size=3), st.permutations("ash birch cedar elm fir".split()))
def test_the_search_keeps_what_a_longest_common_subsequence_does(queries, order):
    lines = [order, order[::-1], order * 2]  # Every word is in each, so that all weigh alike.
    sources = Sources([Document("a", "\n".join(map(" ".join, lines)))], "und", "lines")
    expected = [LCSseq.similarity(query, line) for query in queries for line in lines]
    kept = sources.kept_weights(queries) / math.log(4 / 3)
    assert kept.ravel().tolist() == pytest.approx(expected, abs=1e-4)


@given(st.lists(WORDS, min_size=1, max_size=8), st.data())
def test_any_run_of_a_source_sentence_has_the_most_that_words_can_show(lines, data):
    line = data.draw(st.sampled_from(lines))
    start = data.draw(st.integers(0, len(line) - 1))
    sentence = one(" ".join(line[start:]), "\n".join(map(" ".join, lines)), sentences="lines")
    assert (sentence.score, sentence.lacking) == (1 if line[start:] in lines else 0.9, ())


ODD = st.lists(
    st.sampled_from([*"not The Ann 5 5km ½x -3 % , ' \" İ 水 不 e\u0301 ﬁ 1. \n".split(" "), " "])
)


@given(ODD, ODD, st.sampled_from(["en", "de", "none"]))
def test_scores_are_shares_and_marks_quote_the_sentence(summary, source, language):
    summary, source = (" ".join(["go", *words]) + "".join(words) for words in (summary, source))
    [numbered] = TokenIds.from_arrays(term_numbering("en").number([summary])).to_lists()
    assert numbered == list(Wording(summary, "en").terms)
    for sentence in robo_cli.check(summary, source, language=language).sentences:
        assert 0 <= sentence.score <= 1
        assert all(sentence.text[m.start : m.end] == m.text for m in sentence.lacking)
        edges = [edge for mark in sentence.lacking for edge in (mark.start, mark.end)]
        assert edges == sorted(edges)


def test_a_sentence_scores_the_same_among_many():
    sentences = [f"Firefighters rescued {n} families near the market." for n in range(70)]
    together = robo_cli.check(" ".join(sentences), WIRE, language="en")
    assert list(together.sentences[::23]) == [one(sentence) for sentence in sentences[::23]]
    assert together.score == pytest.approx(sum(s.score for s in together.sentences) / 70)


def test_an_endless_sentence_is_checked_in_pieces():
    line = " ".join(f"w{n}" for n in range(3_000))
    found = robo_cli.check(line, f"A title.\n{line}", sentences="lines", language="en")
    assert (len(found.sentences), found.score) == (15, 1)
    assert {evidence.position for s in found.sentences for evidence in s.evidence} == {2}


def test_results_pickle_and_threads_agree():
    def run(summary):
        return robo_cli.check(summary, ARTICLES[1:])

    with ThreadPoolExecutor(4) as pool:
        assert (
            list(pool.map(run, ARTICLES * 2))
            == pickle.loads(pickle.dumps(list(map(run, ARTICLES)))) * 2
        )
