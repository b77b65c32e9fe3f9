import math
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from types import MappingProxyType

import numpy as np
import pandas as pd
import plain
import pytest
from helpers import ARTICLES, write

import robo_cli
from robo_cli import RoboError, distance, idf, similarity, similarity_matrix

VECTORS = "4 3\ncat 1 0 0\nKitten 0.8 0.6 0\ncar 0 0 1\nsleeps 0 1 0\n"


def test_strings_become_folded_words_and_tokens_stay_as_they_are():
    assert distance("The CAT, asleep!", "the cat asleep") == 0
    assert distance(["The"], ["the"]) == 1.5


@pytest.mark.parametrize("wrap", [dict, MappingProxyType])
def test_a_weight_survives_case_folding(wrap):
    assert distance("to PARIS now", "to now", weights=wrap({"Paris": 5})) == 5
    assert distance("Paris", "", weights=wrap({"Paris": 5, "paris": 2})) == 2
    with pytest.raises(RoboError, match="spellings"):
        distance("paris", "", weights=wrap({"Paris": 5, "PARIS": 2}))


def test_idf_and_unseen_words():
    weights = idf(["a b a", "a c", ["a"]])
    assert weights == {"a": math.log(4 / 3), "b": math.log(4), "c": math.log(4)}
    assert distance("z", "", weights=weights) == weights["z"] == math.log(4)
    assert distance("z", "", weights=dict(weights)) == 1


@pytest.mark.parametrize("weight", [-1, 0, math.nan, math.inf])
def test_bad_weights_are_refused_with_the_range(weight):
    with pytest.raises(RoboError, match="finite and above 0"):
        distance("a", "b", weights={"a": weight})


def test_other_mistakes():
    with pytest.raises(ValueError, match="factor"):
        distance("a", "b", weights={"a": 1e40})
    with pytest.raises(RoboError, match="at least 0"):
        distance("a", "b", k=-1)
    with pytest.raises(RoboError, match="did you mean cosine"):
        similarity("a", "b", measure="cosinus")
    with pytest.raises(TypeError, match="not one string"):
        similarity_matrix("a b")
    with pytest.raises(RoboError, match="distance has no limit"):
        robo_cli.align(["a"] * 5_001, ["a"])
    with pytest.raises(RoboError, match="use match"):
        similarity_matrix([["a"]] * 70_000)


def test_ngrams_weigh_their_words_mean():
    weights = {"a": 1, "b": 3, "c": 5, "d": 9}
    assert similarity("a b c", "a b d", measure="jaccard", ngram=2, weights=weights) == 2 / (
        2 + 4 + 6
    )
    assert similarity("a", "a", ngram=3) == 1
    assert similarity("a", "b", ngram=3, measure="cosine") == 0


def test_a_measure_of_ones_own():
    def jaccard(a, b):
        return plain.jaccard(a, b, lambda word: 1)

    own = robo_cli.summarize(ARTICLES, measure=jaccard, idf="none")
    assert own.text == robo_cli.summarize(ARTICLES, measure="jaccard", idf="none").text
    run = robo_cli.evaluate("demo", measure=[jaccard, "robo"])
    assert list(run.means()) == ["jaccard", "robo"]


@pytest.mark.parametrize("value", [-0.1, math.nan, math.inf])
def test_a_bad_similarity_is_refused(value):
    with pytest.raises(RoboError, match="not negative"):
        robo_cli.summarize(ARTICLES, measure=lambda a, b: value)


@pytest.mark.parametrize("text", [VECTORS, "\ufeff" + VECTORS.replace("\n", " \r\n"), VECTORS[4:]])
def test_close_words_are_cheaper_to_replace(text):
    path = write("v.vec", text)
    dissimilarity = (1 - 0.8) / (1 - 0.4)
    found = robo_cli.align("cat sleeps", "kitten sleeps", vectors=path)
    assert found.distance == pytest.approx(1.5 * dissimilarity, abs=1e-6)
    lines = ["cat sleeps", "kitten sleeps", "car sleeps", "unknown sleeps", ""]
    matrix = similarity_matrix(lines, vectors=path)
    assert matrix[0] == pytest.approx([1, found.similarity, 0.625, 0.625, 0])
    assert np.allclose(matrix, [[similarity(a, b, vectors=path) for b in lines] for a in lines])
    assert robo_cli.match(lines, vectors=path)[0][:2] == (0, 1)


def test_vectors_reach_stemmed_summaries_and_evaluations():
    path = write("v.vec", "crue 1 0\ninondations 1 0\nhabitants 0 1\nsinistrés 0 1\n")
    with_vectors, without = (
        robo_cli.summarize(ARTICLES, vectors=v).candidates for v in (path, None)
    )
    assert [s.score for s in with_vectors] != [s.score for s in without]
    assert robo_cli.evaluate("demo", vectors=path, ngram=[1, 2]).frame()["recall"].all()


def test_vectors_across_tiles_and_for_runs_of_words():
    path = write("v.vec", VECTORS)
    lines = ["cat sleeps", "kitten sleeps", "car", "cat car"]
    small = similarity_matrix(lines[:3], lines, vectors=path)
    assert np.allclose(
        similarity_matrix(lines[:3] * 90, lines * 70, vectors=path), np.tile(small, (90, 70))
    )
    first, second = np.array([1, 1, 0]), np.array([0.8, 1.6, 0])
    cosine = first @ second / np.linalg.norm(first) / np.linalg.norm(second)
    assert similarity(*lines[:2], vectors=path, ngram=2) == pytest.approx(
        1 - 0.75 * (1 - cosine) / 0.6
    )


def test_a_word_takes_the_vector_of_its_lower_case_in_the_file_as_it_is_now():
    path = write("v.vec", "Cat 0 1\ncat 1 0\nkitten 1 0\n")
    assert similarity("cat", "kitten", vectors=path) == 1
    write(path, "kitten 0 1\nCat 0 1\ncat 1 0\n")
    os.utime(path, (0, 0))
    assert similarity("cat", "kitten", vectors=path) == 0.25


def test_mistakes_with_vectors():
    with pytest.raises(RoboError, match="does not exist"):
        similarity("a", "b", vectors="missing.vec")
    with pytest.raises(RoboError, match="'b' is not a word and 2 numbers"):
        similarity("a", "b", vectors=write("v.vec", "a 1 0\nb 1\n"))
    with pytest.raises(RoboError, match="replace words"):
        similarity("a", "b", vectors="v.vec", measure="cosine")


@pytest.mark.network
def test_a_model_by_name(require):
    require(find_spec("sentence_transformers"), "the models extra")
    model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    near, far = (
        similarity("la voiture roule", f"la {word} roule", vectors=model)
        for word in ("automobile", "pomme")
    )
    assert near > far + 0.1


def test_exports_are_lazy():
    code = "import robo_cli, sys; robo_cli.distance('a', 'b'); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
    assert all(callable(getattr(robo_cli, name)) for name in robo_cli.__all__)


def test_iterators_and_edited_idf_weights():
    assert distance(iter(["a", "b"]), "a b", weights={"x": 2}) == 0
    weights = idf(["a b", "a"])
    assert distance("z", "", weights=weights.copy() | {"a": 9}) == math.log(3)
    weights["Rome"] = 100
    assert distance("Rome", "", weights=weights) == 100
    with pytest.raises(TypeError, match="decode"):
        distance(b"a", b"b")


@pytest.mark.slow
def test_a_flood_of_copies_ends_early_with_top():
    assert robo_cli.match([["a", "b"]] * 100_000, top=2) == [(0, 1, 1), (0, 2, 1)]


def test_what_is_not_a_list_of_sentences_is_refused():
    with pytest.raises(TypeError, match=r"choices\[1\] is nan"):
        similarity_matrix(["a"], pd.Series(["a", math.nan], dtype=object))
    for table in {"name": "a text"}, pd.DataFrame({"name": ["a text"]}):
        with pytest.raises(TypeError, match="a dict or a table"):
            robo_cli.match(table)


def test_no_keyword_is_dropped_in_silence(caplog):
    assert similarity("a b", "a c", k=1) == 0.75 and similarity("a b", "a c", k=2) == 0.5
    assert similarity("a b", "a c", ngram=2) == 0.25
    similarity("a", "b", measure="jaccard", k=1.75)
    assert "`k=` has no effect on jaccard" in caplog.text
    with pytest.raises(RoboError, match="weights cannot apply"):
        similarity("a", "b", measure=lambda a, b: 1, weights={"a": 2})


def test_an_error_in_ones_own_measure_names_it():
    def broken(a, b):
        return len(a) / 0

    with pytest.raises(RoboError, match="measure broken raised ZeroDivisionError"):
        similarity_matrix(["a"] * 600, measure=broken, workers=2)
    with pytest.raises(RoboError, match="gave None"):
        similarity("a", "b", measure=lambda a, b: None)


def test_threads_get_what_one_thread_gets():
    lines = "".join(ARTICLES).splitlines()
    vectors, weights = write("v.vec", "crue 1 0\ninondations 1 0.1\n"), idf(lines)

    def everything(number):
        ours = [f"{line} n{number}" for line in lines] * 4
        options = {"k": 1 + number % 3 / 2, "weights": weights}
        return (
            [distance(line, lines[0], **options) for line in ours],
            similarity(ours[0], ours[1], measure="jaro", weights=weights),
            robo_cli.align(ours[0], ours[1], vectors=vectors, **options),
            similarity_matrix(ours, lines, **options).tobytes(),
            robo_cli.match(ours, threshold=0.6, workers=2, **options),
        )

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(everything, range(24))) == list(map(everything, range(24)))


def test_tokens_are_released():
    token = object()
    before = sys.getrefcount(token)
    distance([token], [token, token])
    with pytest.raises(TypeError):
        similarity_matrix([[token], [token, []]])
    assert sys.getrefcount(token) == before


def test_tokens_in_a_tensor_are_compared_by_their_values(require):
    torch = require(find_spec("torch"), "PyTorch") and import_module("torch")
    a, b = torch.tensor([5, 6, 7]), torch.tensor([5, 6, 7])
    assert robo_cli.distance(a, b) == robo_cli.distance(list(a), list(b)) == 0
    assert robo_cli.similarity_matrix(torch.stack([a, b]))[0, 1] == 1
    assert robo_cli.idf([a, b]).keys() == {5, 6, 7}


def test_a_measure_with_a_parameter_weights_gets_them():
    def jaccard(a, b, weights):
        a, b = Counter(a), Counter(b)
        shared, either = (sum(map(weights.get, c.elements())) for c in (a & b, a | b))
        return shared / either

    for weights in None, {"cat": 3}:
        own, built_in = (
            robo_cli.similarity("the cat", "a cat", measure=measure, weights=weights)
            for measure in (jaccard, "jaccard")
        )
        assert own == pytest.approx(built_in)
    own, built_in = (robo_cli.evaluate("demo", measure=m).means() for m in (jaccard, "jaccard"))
    assert own == built_in
