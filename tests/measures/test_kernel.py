"""The native code against plain definitions and outside libraries. `make sanitize` runs these."""

import inspect
import random
import sys

import numpy as np
import plain
import pytest
from Bio.Align import PairwiseAligner
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, Indel, Jaro, Levenshtein

from robo_cli import _kernel, align, distance, match, similarity, similarity_matrix
from robo_cli.measures import MEASURES

sentences = st.lists(st.sampled_from("abcdefg"), max_size=11)
weightings = st.fixed_dictionaries(dict.fromkeys("abcdefg", st.floats(1e-3, 1e3)))
ks = st.sampled_from([0, 0.3, 1, 1.5, 1.99, 2, 7])
every_measure = pytest.mark.parametrize("measure", MEASURES)


def random_text(seed, count, longest, vocabulary=40):
    chance = random.Random(seed)
    rarity = [1 / (1 + word) for word in range(vocabulary)]
    texts = [
        chance.choices(range(vocabulary), rarity, k=chance.randint(0, longest))
        for _ in range(count)
    ]
    return texts, {word: chance.uniform(0.05, 8) for word in range(vocabulary)}


@pytest.fixture
def each_variant():
    def switch():
        for name in _kernel.variants():
            _kernel.use_variant(name)
            yield name

    yield switch()
    _kernel.use_variant(_kernel.variants()[0])


@given(sentences, sentences, weightings, ks)
def test_distance_is_algorithm_1(a, b, weights, k):
    assert distance(a, b, k=k, weights=weights) == pytest.approx(
        plain.algorithm_1(a, b, weights.get, k)
    )


@every_measure
@given(st.lists(sentences, max_size=4), st.lists(sentences, max_size=3), weightings, ks)
def test_measures_follow_their_definitions(measure, queries, choices, weights, k):
    options = {"measure": measure, "k": k, "weights": weights}
    matrix = similarity_matrix(queries, choices, **options)
    assert matrix.shape == (len(queries), len(choices))
    for (i, j), found in np.ndenumerate(matrix):
        expected = plain.similarity(measure, queries[i], choices[j], weights.get, k)
        assert found == pytest.approx(expected, abs=1e-5)
        assert similarity(queries[i], choices[j], **options) == pytest.approx(expected, abs=1e-7)


@given(sentences, sentences)
def test_unit_weights_agree_with_rapidfuzz(a, b):
    assert 2 * distance(a, b) == Levenshtein.distance(a, b, weights=(2, 2, 3))
    assert distance(a, b, k=1) == Levenshtein.distance(a, b)
    assert distance(a, b, k=2) == distance(a, b, k=9) == Indel.distance(a, b)
    swapped = 1 - OSA.distance(a, b) / (len(a) + len(b) or 1)
    assert similarity_matrix([a], [b], measure="damerau")[0, 0] == pytest.approx(swapped)


@given(sentences.filter(len), sentences.filter(len))
def test_jaro_is_rapidfuzz_but_for_its_rounding(a, b):
    # RapidFuzz drops half a transposition from an odd count, which takes at least three matches.
    shortfall = Jaro.similarity(a, b) - similarity(a, b, measure="jaro")
    assert any(
        shortfall == pytest.approx(s, abs=1e-9) for s in [0, *(1 / 6 / m for m in range(3, 12))]
    )


@given(sentences.filter(len), sentences.filter(len))
def test_smith_waterman_agrees_with_biopython(a, b):
    aligner = PairwiseAligner(
        mode="local", match_score=1, mismatch_score=-1, open_gap_score=-1, extend_gap_score=-0.5
    )
    expected = aligner.score("".join(a), "".join(b)) / min(len(a), len(b))
    assert similarity_matrix([a], [b], measure="smith-waterman")[0, 0] == pytest.approx(expected)


@pytest.mark.parametrize(("measure", "k"), [*((name, 1.5) for name in MEASURES), ("robo", 2)])
def test_every_variant_thread_count_and_tiling_gives_the_same_bits(measure, k, each_variant):
    texts, weights = random_text(1, 300, 30)
    texts += random_text(2, 6, 400)[0]
    options = {"measure": measure, "k": k, "weights": weights}
    first = similarity_matrix(texts, **options)
    assert np.array_equal(first, first.T)
    assert (first.diagonal() == 1).all() and first.min() >= 0 and first.max() <= 1
    for _ in each_variant:
        assert similarity_matrix(texts, workers=3, **options).tobytes() == first.tobytes()
        assert similarity_matrix(texts, texts, workers=2, **options).tobytes() == first.tobytes()


@every_measure
def test_matrix_matches_float64_on_both_sides_of_the_lanes_limit(measure):
    chance = random.Random(3)
    base = chance.choices(range(30), k=600)
    texts = [
        [w if chance.random() < 0.9 else 0 for w in base[:n]]
        for n in (1, 63, 64, 65, 255, 256, 257, 600)
    ]
    weights = {word: 0.1 + word / 7 for word in range(30)}
    expected = [[similarity(a, b, measure=measure, weights=weights) for b in texts] for a in texts]
    assert np.allclose(
        similarity_matrix(texts, measure=measure, weights=weights), expected, 0, 1e-5
    )
    if measure != "smith-waterman":  # its plain twin is cubic
        assert expected[3][6] == pytest.approx(
            plain.similarity(measure, texts[3], texts[6], weights.get)
        )


def test_no_cap_on_length_or_vocabulary():
    long = list(range(70_000))
    assert distance(long, [5, 69_999, -1]) == 69_999
    assert similarity_matrix([long[:9_000]], [long[1:9_000]])[0, 0] == pytest.approx(
        1 - 1 / 17_999, abs=1e-7
    )


@every_measure
@pytest.mark.parametrize("scale", [1e-300, 1e-20, 1e20, 1e306])
def test_the_scale_of_weights_changes_nothing(measure, scale):
    texts, weights = random_text(4, 12, 20)
    scaled = {word: weight * scale for word, weight in weights.items()}
    found, expected = (
        similarity_matrix(texts, measure=measure, weights=w) for w in (scaled, weights)
    )
    assert np.allclose(found, expected, 0, 1e-5)


@given(sentences, sentences, weightings, ks)
def test_an_alignment_spells_both_sentences_and_sums_to_the_distance(a, b, weights, k):
    found = align(a, b, k=k, weights=weights)
    assert [edit.a for edit in found.edits if edit.operation != "insert"] == a
    assert [edit.b for edit in found.edits if edit.operation != "delete"] == b
    assert sum(edit.cost for edit in found.edits) == pytest.approx(
        distance(a, b, k=k, weights=weights)
    )
    assert found.similarity == pytest.approx(similarity(a, b, k=k, weights=weights))


@given(
    st.lists(sentences, max_size=12),
    st.none() | st.lists(sentences, max_size=6),
    weightings | st.none(),
    ks,
    st.sampled_from([0, 0.25, 0.5, 0.6, 0.75, 0.8, 1]),
    st.sampled_from([*MEASURES, "robo", "robo"]),
    st.integers(1, 2),
)
@settings(max_examples=600)
def test_match_is_brute_force(queries, choices, weights, k, threshold, measure, ngram):
    options = {"measure": measure, "k": k, "weights": weights, "ngram": ngram}
    expected = {
        (i, j)
        for i, a in enumerate(queries)
        for j, b in enumerate(queries if choices is None else choices)
        if a and b and (choices is not None or i < j)
        if similarity(a, b, **options) >= threshold - 1e-12
    }
    found = match(queries, choices, threshold=threshold, **options)
    assert sorted((m.query, m.choice) for m in found) == sorted(expected)
    assert match(queries, choices, threshold=threshold, top=3, **options) == found[:3]


@pytest.mark.parametrize("threshold", [0.45, 0.7])
def test_match_across_many_tiles_and_threads(threshold):
    texts, weights = random_text(5, 1_500, 9, vocabulary=60)
    texts = list(filter(None, texts))
    matrix = np.triu(similarity_matrix(texts, weights=weights), 1)
    found = match(texts, threshold=threshold, weights=weights, workers=2)
    assert len(found) > 1_000
    assert {m[:2] for m in found} == set(map(tuple, np.argwhere(matrix >= threshold).tolist()))
    assert match(texts, threshold=threshold, weights=weights, top=7) == found[:7]


class Meddler:
    """A token that empties its own sentence, and the weights, whenever it is hashed."""

    def __init__(self, *victims):
        self.victims = victims

    def __hash__(self):
        for victim in self.victims:
            victim.clear()
        return 1


ODD = [
    None,
    3,
    -1,
    float("nan"),
    b"ab",
    "",
    "\ud800",
    [[]],
    [None],
    [[1], None],
    {"a": 0},
    {"a": "x"},
    object(),
    2**80,
]


@pytest.mark.parametrize("function", [distance, similarity, similarity_matrix, align, match])
def test_odd_arguments_raise_and_never_crash(function):
    def is_refused(*arguments, **options):
        try:
            function(*arguments, **options)
        except (TypeError, ValueError):
            return True
        return False

    assert not is_refused(["a"], ["a"])
    assert sum(is_refused(odd, ["a"]) for odd in ODD) >= 5
    assert sum(is_refused(["a"], odd) for odd in ODD) >= 5
    for name in list(inspect.signature(function).parameters)[2:]:
        assert sum(is_refused(["a"], ["a"], **{name: odd}) for odd in ODD) >= 5, name


def test_tokens_that_meddle_with_their_sentence_are_safe():
    sentence, weights = [f"word {n}" for n in range(50)], {"word 1": 2.0}
    sentence.insert(0, Meddler(sentence, weights))
    assert distance(sentence, [], weights=weights) == 51


def test_a_cancelled_scorer_starts_no_tile():
    scorer = _kernel.Jaro(_kernel.Sentences([["a"], ["b"]]))
    scorer.cancel()
    with pytest.raises(KeyboardInterrupt):
        scorer.fill(0, 0, np.empty((2, 2), np.float32))


@pytest.mark.parametrize("density", [0, 0.2, 1])
@pytest.mark.parametrize(("top", "left"), [(0, 0), (0, 5), (2, 3), (6, 0)])
def test_each_edge_above_the_diagonal_is_used_both_ways(top, left, density):
    random = np.random.default_rng(0)
    tile, values, sums = random.random((6, 7), np.float32), random.random(12), np.zeros(12)
    tile[random.random((6, 7)) >= density] = 0
    _kernel.Edges(tile, top, left).add_product(values, sums)
    edges = np.zeros((12, 12))
    edges[top : top + 6, left : left + 7] = tile
    edges = np.triu(edges, 1)
    assert sums == pytest.approx((edges + edges.T) @ values)
    with pytest.raises(IndexError):
        _kernel.Edges(tile, 7, left).add_product(values, sums)


@pytest.mark.parametrize("seed", range(4))
def test_the_index_gives_the_bits_of_the_vector_loop(seed):
    """Few of these pairs share a word, but those that do repeat and reorder them."""
    chance = random.Random(seed)
    texts = [
        chance.choices(range(topic, topic + 6), k=chance.randint(0, 9))
        for topic in chance.choices(range(500), k=300)
    ]
    texts[5] = [*texts[4], *range(1_000, 1_300)]  # too long for a lane
    if seed % 2:  # This pair takes so many steps that the index gives up halfway.
        texts[150] = texts[151] = [7] * 60
    weights = {word: chance.uniform(0.05, 8) for word in range(1_300)}
    indexed = similarity_matrix(texts, texts, k=2, weights=weights)
    # Among enough copies of one sentence, the tile is left to the vector loop.
    crowded = texts + [[-1] * 9] * 100
    looped = similarity_matrix(crowded, crowded, k=2, weights=weights)[:300, :300]
    assert indexed.tobytes() == looped.tobytes()
    for p, q in np.argwhere(indexed)[::10]:
        assert indexed[p, q] == pytest.approx(
            plain.similarity("robo", texts[p], texts[q], weights.get, 2), abs=1e-5
        )


def from_ids(ids, starts, weights):
    arrays = np.array(ids, np.int32), np.array(starts, np.int64), np.array(weights, float)
    return _kernel.Sentences.from_ids(*arrays)


def test_sentences_from_ids_score_as_their_tokens_do():
    texts, weights = random_text(6, 40, 12)
    starts = np.cumsum([0, *map(len, texts)])
    numbered = from_ids([word for text in texts for word in text], starts, [*weights.values()])
    found = np.empty((40, 40), np.float32)
    _kernel.Edits(numbered, 1.5).fill(0, 0, found)
    assert np.array_equal(found, similarity_matrix(texts, weights=weights))


@pytest.mark.parametrize(
    ("ids", "starts", "weights", "message"),
    [
        ([0], [], [1], "from 0"),
        ([0], [0, 2], [1], "from 0"),
        ([0], [0, 5, 1], [1], "go down"),
        ([1], [0, 1], [1], "no weight"),
        ([-1], [0, 1], [1], "no weight"),
        ([0], [0, 1], [0], "above 0"),
    ],
)
def test_ids_that_do_not_fit_together_are_refused(ids, starts, weights, message):
    with pytest.raises(ValueError, match=message):
        from_ids(ids, starts, weights)


def test_different_tokens_that_have_one_hash_stay_different():
    alike = [n * sys.hash_info.modulus for n in range(5)]
    assert len(set(map(hash, alike))) == 1
    assert distance(alike, alike[::-1], k=1) == 4
    assert distance(alike, [n + 0 for n in alike], k=1) == 0
