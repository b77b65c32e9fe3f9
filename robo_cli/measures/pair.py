"""One pair of sentences, in float64."""

import math
import os
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from robo_cli import _kernel
from robo_cli.errors import RoboError
from robo_cli.measures import MEASURES
from robo_cli.measures.arguments import measure_settings, tokenized
from robo_cli.measures.scorers import make_scorer
from robo_cli.settings import Settings
from robo_cli.settings.table import CustomMeasure
from robo_cli.text.weights import TextOrTokens, Weights

MAX_ALIGNED = 5_000  # words. The table of costs holds every pair of them.
_DEFAULT_K = Settings.k  # It needs no check, which would take a tenth of a short pair's time.


def distance(
    a: TextOrTokens, b: TextOrTokens, *, k: float = Settings.k, weights: Weights | None = None
) -> float:
    """ROBO's distance: the least cost of editing one sentence into another.

    Deleting or inserting a word costs its weight. Replacing one costs k times the mean weight.

    Args:
        a: A sentence. A string is split into case-folded words and signs, such as -18,
            $ or <. Any other sequence is taken as tokens, which may be any hashable values.
        b: The other sentence.
        k: The cost of replacing a word, as a multiple of the two words' mean weight.
        weights: A weight above 0 for each token, such as `idf` gives. Tokens that it lacks weigh
            1, or in an `idf` result as much as the rarest.

    Returns:
        The distance, which is 0 for equal sentences.

    Raises:
        RoboError: A setting or a weight is out of its range.

    Example:
        >>> distance("The cat sat", "The old dog sat")
        2.5
        >>> distance(["a", "b"], ["a"], weights={"b": 3})
        3.0
    """
    if type(a) is not list or type(b) is not list:
        (a, b), weights = tokenized((a, b), weights)
    return _kernel.distance(a, b, k if k is _DEFAULT_K else _checked_k(k), weights)


def similarity(
    a: TextOrTokens,
    b: TextOrTokens,
    *,
    measure: str | CustomMeasure = Settings.measure,
    k: float = Settings.k,
    weights: Weights | None = None,
    ngram: int = Settings.ngram,
    vectors: str | os.PathLike[str] | None = None,
) -> float:
    """How alike two sentences are.

    Args:
        a: A sentence. A string is split into case-folded words and signs, such as -18,
            $ or <. Any other sequence is taken as tokens, which may be any hashable values.
        b: The other sentence.
        measure: A name, such as "robo", "cosine" or "jaro", or a function of two token sequences.
        k: The cost of replacing a word, as a multiple of the two words' mean weight.
        weights: A weight above 0 for each token, such as `idf` gives. Tokens that it lacks weigh
            1, or in an `idf` result as much as the rarest.
        ngram: Compare runs of this many words.
        vectors: A file of word vectors or a model's name, to make close words cheaper to replace.

    Returns:
        A number from 0 to 1, which is 1 for equal sentences.

    Raises:
        RoboError: A setting or a weight is out of its range, or the vectors cannot be read.

    Example:
        >>> similarity("The cat sat", "The dog sat")
        0.75
        >>> similarity("dog bites man", "man bites dog", measure="cosine")
        1.0
    """
    if type(a) is not list or type(b) is not list:
        (a, b), weights = tokenized((a, b), weights)
    # Making a scorer takes longer than scoring a pair, so plain ROBO does without.
    if measure == "robo" and ngram == 1 and vectors is None:
        return _kernel.similarity(a, b, k if k is _DEFAULT_K else _checked_k(k), weights)
    settings = measure_settings(measure, k, ngram, vectors, weights)
    return make_scorer((a, b), weights, settings).pairs([(0, 1)])[0]


@lru_cache(typed=True)
def _checked_k(k: float) -> float:
    return Settings(k=k).k


class Edit(NamedTuple):
    """One step from sentence a to sentence b. A gap is None."""

    operation: str  # keep, replace, insert or delete
    a: Hashable | None
    b: Hashable | None
    cost: float


class Alignment(NamedTuple):
    """What `align` returns."""

    edits: list[Edit]
    distance: float
    similarity: float


def align(
    a: TextOrTokens,
    b: TextOrTokens,
    *,
    k: float = Settings.k,
    weights: Weights | None = None,
    vectors: str | os.PathLike[str] | None = None,
) -> Alignment:
    """The cheapest edits that turn one sentence into another, by ROBO's costs.

    Args:
        a: A sentence. A string is split into case-folded words and signs, such as -18,
            $ or <. Any other sequence is taken as tokens, which may be any hashable values.
        b: The other sentence.
        k: The cost of replacing a word, as a multiple of the two words' mean weight.
        weights: A weight above 0 for each token, such as `idf` gives. Tokens that it lacks weigh
            1, or in an `idf` result as much as the rarest.
        vectors: A file of word vectors or a model's name, to make close words cheaper to replace.

    Returns:
        The edits in order, the distance that their costs sum to, and the similarity.

    Raises:
        RoboError: A setting or a weight is out of its range, or a sentence has over 5,000 words.

    Example:
        >>> found = align("The cat sat", "The dog sat")
        >>> found.edits[1]
        Edit(operation='replace', a='cat', b='dog', cost=1.5)
        >>> found.distance, found.similarity
        (1.5, 0.75)
    """
    settings = measure_settings("robo", k, 1, vectors, weights)
    pair, weights = tokenized((a, b), weights)
    first, second = pair
    if max(map(len, pair)) > MAX_ALIGNED:
        raise RoboError(
            f"align takes sentences of up to {MAX_ALIGNED:,} words; distance has no limit"
        )
    if settings.vectors:
        from robo_cli.measures.semantic import SemanticScorer

        semantic = SemanticScorer(pair, weights, MEASURES["robo"], settings)
        scorer = semantic.between([first], [second])
    else:
        scorer = _kernel.Edits(_kernel.Sentences(pair, weights), settings.k)
    edits = []
    for i, j, cost in scorer.script():
        if i is None:
            edits.append(Edit("insert", None, second[j], cost))
        elif j is None:
            edits.append(Edit("delete", first[i], None, cost))
        else:
            operation = "keep" if first[i] == second[j] else "replace"
            edits.append(Edit(operation, first[i], second[j], cost))
    return Alignment(edits, math.fsum(edit.cost for edit in edits), scorer.pairs([(0, 1)])[0])
