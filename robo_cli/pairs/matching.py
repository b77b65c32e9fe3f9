"""Near-duplicate sentences within a collection, or sentences of one reused in another."""

import os
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from robo_cli.measures.arguments import concatenated, measure_settings, tokenized
from robo_cli.measures.scorers import make_scorer
from robo_cli.pairs.search import Search
from robo_cli.settings import Settings, parse_as
from robo_cli.settings.parsers import COUNT, FRACTION
from robo_cli.settings.table import MATCH_THRESHOLD, CustomMeasure
from robo_cli.text.weights import TextOrTokens, Weights

MAX_MATCHES = 5_000_000


class Match(NamedTuple):
    """A query and a choice, by their indices, and their similarity."""

    query: int
    choice: int
    score: float


def match(
    queries: Iterable[TextOrTokens],
    choices: Iterable[TextOrTokens] | None = None,
    *,
    threshold: float = MATCH_THRESHOLD,
    top: int | None = None,
    measure: str | CustomMeasure = Settings.measure,
    k: float = Settings.k,
    weights: Weights | None = None,
    ngram: int = Settings.ngram,
    vectors: str | os.PathLike[str] | None = None,
    workers: int = 1,
) -> list[Match]:
    """Every pair of sentences that reaches a similarity. No pair is missed.

    Args:
        queries: Sentences, each a string or a sequence of tokens.
        choices: The sentences to look for them in. Without any, each pair of queries comes once.
        threshold: The least similarity, from 0 to 1.
        top: Keep only this many pairs, the closest.
        measure: A name, such as "robo", "cosine" or "jaro", or a function of two token sequences.
        k: The cost of replacing a word, as a multiple of the two words' mean weight.
        weights: A weight above 0 for each token, such as `idf` gives. Tokens that it lacks weigh
            1, or in an `idf` result as much as the rarest.
        ngram: Compare runs of this many words.
        vectors: A file of word vectors or a model's name, to make close words cheaper to replace.
        workers: How many threads to use, or -1 for every core. It never changes the result.

    Returns:
        The indices and score of each pair, best first. A sentence with no word matches nothing.

    Raises:
        RoboError: A setting or a weight is out of its range, or over 5 million pairs match.

    Example:
        >>> match(["the cat sat", "it rained", "The cat sat!"])
        [Match(query=0, choice=2, score=1.0)]
    """
    settings = measure_settings(measure, k, ngram, vectors, weights)
    threshold = parse_as("threshold", FRACTION, threshold)
    top = None if top is None else parse_as("top", COUNT, top)
    sentences, offset = concatenated(queries, choices)
    tokens, weights = tokenized(sentences, weights)
    worded = [number for number, sentence in enumerate(tokens) if sentence]
    scorer = make_scorer([tokens[number] for number in worded], weights, settings)
    boundary = None if offset is None else bisect_left(worded, offset)
    search = Search(scorer, settings, threshold)
    return [
        Match(worded[first], worded[second] - (offset or 0), score)
        for score, first, second in search.ranked(len(worded), boundary, top, MAX_MATCHES, workers)
    ]
