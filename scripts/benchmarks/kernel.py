"""Matrices of 2,000 x 2,000 different RPM2 sentences, and single pairs."""

from functools import partial

import stringzilla
import stringzillas
from rapidfuzz.distance import OSA, Jaro, JaroWinkler, Levenshtein
from rapidfuzz.process import cdist
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

import robo_cli
from benchmarks.tools import against, as_code_points, fastest, rpm2_sentences
from robo_cli import _kernel
from robo_cli.text.words import words

SIDE = 2_000


def rows(scratch):
    tokens = [words(line) for line in rpm2_sentences()[: 2 * SIDE]]
    weights, coded = robo_cli.idf(tokens), as_code_points(tokens)
    sides, coded_sides = (tokens[:SIDE], tokens[SIDE:]), (coded[:SIDE], coded[SIDE:])
    ours = partial(robo_cli.similarity_matrix, *sides, weights=weights)

    def rapidfuzz(distance, inputs=coded_sides, **options):
        return partial(cdist, *inputs, scorer=distance.distance, scorer_kwargs=options)

    def scikit_learn():
        vectors = TfidfVectorizer(analyzer=list).fit_transform(tokens)
        return cosine_similarity(vectors[:SIDE], vectors[SIDE:])

    def beside(job, call, peer, peer_call, target=None, rounds=7):
        mine, theirs = fastest(call, peer_call, rounds=rounds)
        return against(job, mine, peer, theirs, target)

    engine = stringzillas.LevenshteinDistancesUTF8(mismatch=3, open=2, extend=2)
    one_core = stringzillas.DeviceScope(cpu_cores=1)
    zilla = partial(engine, *map(stringzilla.Strs, coded_sides), device=one_core)
    costly = rapidfuzz(Levenshtein, weights=(2, 2, 3))
    yield beside("ROBO matrix", ours, "StringZilla, costs (2, 2, 3)", zilla, 4)
    yield beside("ROBO matrix", ours, "RapidFuzz, costs (2, 2, 3)", costly, 15, rounds=3)
    yield beside("ROBO matrix", ours, "RapidFuzz, unit costs", rapidfuzz(Levenshtein), 1)
    yield beside(
        "ROBO matrix", ours, "The same, from token lists", rapidfuzz(Levenshtein, sides), 1
    )
    yield beside("ROBO matrix, two threads", partial(ours, workers=2), "One thread", ours, 1.8, 15)
    yield beside("ROBO matrix, k = 2", partial(ours, k=2), "k = 1.5", ours)
    widest, *narrower = _kernel.variants()
    for variant in narrower:

        def narrow(variant=variant):
            _kernel.use_variant(variant)
            ours()
            _kernel.use_variant(widest)

        yield beside(f"ROBO matrix, {variant} variant", narrow, widest, ours)
    for measure, peer, call in [
        ("cosine", "scikit-learn", scikit_learn),
        ("levenshtein", "RapidFuzz", rapidfuzz(Levenshtein)),
        ("damerau", "RapidFuzz OSA", rapidfuzz(OSA)),
        ("jaro", "RapidFuzz", rapidfuzz(Jaro)),
        ("jaro-winkler", "RapidFuzz", rapidfuzz(JaroWinkler)),
        ("jaccard", "ROBO", ours),
        ("wordorder", "ROBO", ours),
        ("smith-waterman", "ROBO", ours),
    ]:
        yield beside(f"{measure} matrix", partial(ours, measure=measure), peer, call, 1 / 3)

    def each_pair(function, weights):
        return lambda: [function(a, b, weights=weights) for a, b in zip(*sides, strict=True)]

    for function, peer, target in (
        (robo_cli.distance, Levenshtein.distance, 2),
        (robo_cli.similarity, Levenshtein.normalized_similarity, None),
    ):
        mine, theirs = fastest(each_pair(function, weights), each_pair(peer, (2, 2, 3)), rounds=20)
        yield against(
            f"One {function.__name__} call",
            mine / SIDE,
            "RapidFuzz, costs (2, 2, 3)",
            theirs / SIDE,
            target,
        )
