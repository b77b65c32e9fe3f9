import random

import numpy as np
import pytest

from robo_cli import RoboError, similarity_matrix
from robo_cli.measures import graph
from robo_cli.measures.graph import Graph
from robo_cli.settings import Settings
from robo_cli.text.prepared import from_sentences


def prepared(lines):
    return from_sentences([lines], "und").with_terms(Settings())


def random_lines(count, vocabulary):
    chance = random.Random(0)
    words = [f"w{n}" for n in range(vocabulary)]
    lines = [" ".join(chance.choices(words, k=chance.randint(0, 12))) for _ in range(count)]
    return lines + chance.choices(lines, k=count // 10)


def half_for_copies(a, b):
    return 0.5 if a == b else 0.25


@pytest.mark.parametrize(
    ("count", "options"),
    [
        (600, {"k": 1.5}),
        (600, {"k": 2}),
        (600, {"measure": "cosine"}),
        (30, {"measure": half_for_copies}),
    ],
)
def test_the_graph_is_the_matrix_without_its_diagonal(count, options):
    text = prepared(lines := random_lines(count, 500))
    weights = None if callable(options.get("measure")) else text.term_weights()
    matrix = similarity_matrix(lines, weights=weights, **options).astype(float)
    np.fill_diagonal(matrix, 0)
    values = np.random.default_rng(0).random(len(lines))
    found = Graph(text, Settings(**options)).times(values)
    assert found == pytest.approx(matrix @ values, rel=1e-12)


@pytest.mark.parametrize("k", [1.5, 2])
def test_memory_and_threads_change_no_bit(monkeypatch, k):
    text = prepared(random_lines(1_500, 500))
    values = np.random.default_rng(0).random(len(text))
    whole = Graph(text, Settings(k=k))
    expected = whole.times(values).tobytes()
    budget = sum(edges.size for edges in whole.cached_edges.values()) // 2
    monkeypatch.setattr(graph, "MEMORY_BUDGET", budget)
    partial = Graph(text, Settings(k=k), workers=3)
    assert partial.times(values).tobytes() == partial.times(values).tobytes() == expected
    assert 0 < sum(edges.size for edges in partial.cached_edges.values()) <= budget


def test_a_sparse_graph_takes_memory_for_its_edges_only():
    built = Graph(prepared([f"a{n} a{n + 1}" for n in range(3_000)]), Settings(k=2))
    assert np.count_nonzero(built.times(np.ones(3_000))) == 3_000
    assert sum(edges.size for edges in built.cached_edges.values()) < 100_000


def test_a_flood_of_copies_is_one_node():
    built = Graph(prepared(["the same line"] * 100_000 + ["another"]), Settings(k=2))
    assert built.times(np.ones(100_001)).tolist() == [99_999] * 100_000 + [0]


def test_only_a_sparse_graph_may_pass_the_dense_limit(monkeypatch):
    monkeypatch.setattr(graph, "MAX_DENSE", 100)
    monkeypatch.setattr(graph, "MAX_SPARSE", 200)
    monkeypatch.setattr(graph, "MAX_SPARSE_EDGES", 5_000)
    unrelated = [f"w{n}" for n in range(201)]
    assert Graph(prepared(unrelated[:200]), Settings(k=2)).count == 200
    assert Graph(prepared(unrelated[:100]), Settings()).count == 100
    with pytest.raises(RoboError, match="up to 100 sentences"):
        Graph(prepared(unrelated[:101]), Settings())
    with pytest.raises(RoboError, match="up to 200 sentences"):
        Graph(prepared(unrelated), Settings(k=2))
    with pytest.raises(RoboError, match="share words"):
        Graph(prepared([f"common {word}" for word in unrelated[:101]]), Settings(k=2))


def test_only_shared_words_make_a_graph_sparse():
    assert graph.sentence_limit(Settings(k=2)) == graph.MAX_SPARSE
    for dense in {"k": 1.9}, {"k": 2, "vectors": "v.vec"}, {"k": 2, "measure": "levenshtein"}:
        assert graph.sentence_limit(Settings(**dense)) == graph.MAX_DENSE
