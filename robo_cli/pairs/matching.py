"""Near-duplicate sentences within a collection, or sentences of one reused in another."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError
from robo_cli.measures.inputs import end_to_end, tokenized
from robo_cli.measures.scorers import measure_settings
from robo_cli.measures.vectors import Embed
from robo_cli.pairs.close_pairs import PAIR, close_pairs
from robo_cli.settings import Settings, parse_as
from robo_cli.settings.kinds import COUNT, FRACTION
from robo_cli.settings.measure import THRESHOLD, CustomMeasure
from robo_cli.text.weights import TextOrTokens, Tokens, Weights

MOST_MATCHES = 5_000_000


class Match(NamedTuple):
    """A query and a choice, by their indices, and their similarity."""

    query: int
    choice: int
    score: float


def match(
    queries: Iterable[TextOrTokens],
    choices: Iterable[TextOrTokens] | None = None,
    *,
    threshold: float = THRESHOLD,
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
    settings = measure_settings(measure, k, ngram, vectors)
    threshold = parse_as("threshold", FRACTION, threshold)
    top = None if top is None else parse_as("top", COUNT, top)
    sentences, offset = end_to_end(queries, choices)
    tokens, weights = tokenized(sentences, weights)
    return best_matches(tokens, offset, weights, settings, threshold, top, workers)


def best_matches(
    sentences: Sequence[Tokens],
    offset: int | None,
    weights: Weights | None,
    settings: Settings,
    threshold: float,
    top: int | None,
    workers: int,
    embed: Embed | None = None,
) -> list[Match]:
    """The choices start at `offset`; with none, the sentences are matched among themselves."""
    kept = np.flatnonzero([len(sentence) for sentence in sentences])
    boundary = None if offset is None else int(np.searchsorted(kept, offset))
    filled = [sentences[n] for n in kept.tolist()]
    batches, count, settled = [np.empty(0, PAIR)], 0, len(kept)
    for start, batch in close_pairs(filled, boundary, weights, settings, threshold, workers, embed):
        if start > settled:
            break
        batches.append(batch)
        count += len(batch)
        if top and count > 2 * top + 10_000:
            batches, count = [_best_first(batches)[:top]], top
            # Nothing beats 1, and ties go to the earliest, so a flood of copies can end early.
            if batches[0][-1]["score"] == 1 and isinstance(settings.measure, str):
                settled = batches[0][-1]["first"]
        if min(count, top or count) > MOST_MATCHES:
            raise RoboError(f"over {MOST_MATCHES:,} pairs match; give --top or raise --threshold")
    found = _best_first(batches)[:top]
    columns = kept[found["first"]], kept[found["second"]] - (offset or 0), found["score"]
    return list(map(Match, *(column.tolist() for column in columns)))


def _best_first(batches: list[NDArray[np.void]]) -> NDArray[np.void]:
    found = np.concatenate(batches)
    return found[np.lexsort((found["second"], found["first"], -found["score"]))]
