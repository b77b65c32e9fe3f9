"""Matrices of 2,000 x 2,000 different RPM2 sentences, and single pairs."""

from functools import partial

import stringzilla
import stringzillas
from rapidfuzz.distance import OSA, Jaro, Levenshtein
from rapidfuzz.process import cdist
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

import robo_cli
from benchmarks.tools import against, as_code_points, fastest, rpm2_sentences
from robo_cli import _kernel
from robo_cli.text.languages import stop_words
from robo_cli.text.signs import signed_words
from robo_cli.text.words import words

SIDE = 2_000
COSTS = 2, 2, 3  # With these, RapidFuzz gives twice ROBO's distance when every word weighs 1.


def rows(scratch):
    tokens = [words(line) for line in rpm2_sentences()[: 2 * SIDE]]
    listed = stop_words("fr")
    yield from _sparse_matrix([[word for word in line if word not in listed] for line in tokens])
    yield from _dense_matrices(tokens)
    yield from _single_pairs(tokens)
    yield _pair_of_strings(rpm2_sentences()[: 2 * SIDE])


def _sides(sentences):
    return sentences[:SIDE], sentences[SIDE:]


def _matrix(tokens):
    return partial(robo_cli.similarity_matrix, *_sides(tokens), weights=robo_cli.idf(tokens))


def _rapidfuzz(distance, sentences, **options):
    return partial(cdist, *_sides(sentences), scorer=distance.distance, scorer_kwargs=options)


def _beside(job, call, peer, peer_call, target=None, rounds=7):
    ours, theirs = fastest(call, peer_call, rounds=rounds)
    return against(job, ours, peer, theirs, target)


def _sparse_matrix(tokens):
    job, ours = "ROBO matrix, k = 2, without stop words", partial(_matrix(tokens), k=2)
    peer = _rapidfuzz(Levenshtein, as_code_points(tokens))
    yield _beside(job, ours, "RapidFuzz, unit costs", peer, target=5, rounds=20)


def _dense_matrices(tokens):
    ours, coded = _matrix(tokens), as_code_points(tokens)
    engine = stringzillas.LevenshteinDistancesUTF8(mismatch=3, open=2, extend=2)
    one_core = stringzillas.DeviceScope(cpu_cores=1)
    zilla = partial(engine, *map(stringzilla.Strs, _sides(coded)), device=one_core)
    costly = _rapidfuzz(Levenshtein, coded, weights=COSTS)
    yield _beside("ROBO matrix", ours, "StringZilla, costs (2, 2, 3)", zilla, target=2)
    yield _beside("ROBO matrix", ours, "RapidFuzz, costs (2, 2, 3)", costly, target=2, rounds=2)
    yield _beside("ROBO matrix", ours, "RapidFuzz, unit costs", _rapidfuzz(Levenshtein, coded))
    yield _beside("ROBO matrix, two threads", partial(ours, workers=2), "One thread", ours)

    widest, *narrower = _kernel.variants()

    def with_variant(variant):
        _kernel.use_variant(variant)
        ours()
        _kernel.use_variant(widest)

    for variant in narrower:
        job = f"ROBO matrix, {variant} variant"
        yield _beside(job, partial(with_variant, variant), f"The {widest} variant", ours, rounds=3)

    def scikit_learn():
        vectors = TfidfVectorizer(analyzer=list).fit_transform(tokens)
        return cosine_similarity(*_sides(vectors))

    for measure, peer, call in [
        ("cosine", "scikit-learn", scikit_learn),
        ("damerau", "RapidFuzz OSA, unit costs", _rapidfuzz(OSA, coded)),
        ("jaro", "RapidFuzz, unweighted", _rapidfuzz(Jaro, coded)),
        ("jaccard", "ROBO", ours),
        ("wordorder", "ROBO", ours),
        ("smith-waterman", "ROBO", ours),
    ]:
        yield _beside(f"{measure} matrix", partial(ours, measure=measure), peer, call)


def _single_pairs(tokens):
    def each_pair(function, weights):
        pairs = list(zip(*_sides(tokens), strict=True))
        return lambda: [function(a, b, weights=weights) for a, b in pairs]

    for function, peer in (
        (robo_cli.distance, Levenshtein.distance),
        (robo_cli.similarity, Levenshtein.normalized_similarity),
    ):
        for weights, how in (None, ""), (robo_cli.idf(tokens), ", with idf weights"):
            ours, theirs = fastest(each_pair(function, weights), each_pair(peer, COSTS), rounds=30)
            job = f"One {function.__name__} call{how}"
            yield against(job, ours / SIDE, "RapidFuzz, costs (2, 2, 3)", theirs / SIDE, 1)


def _pair_of_strings(lines):
    strings, tokens = _sides(lines), _sides(list(map(signed_words, lines)))
    ours, theirs = fastest(
        lambda: list(map(robo_cli.distance, *strings)),
        lambda: list(map(robo_cli.distance, *tokens)),
        rounds=30,
    )
    return against("One distance call, on strings", ours / SIDE, "Their tokens", theirs / SIDE, 0.5)
