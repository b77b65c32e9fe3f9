"""The table of measures. Each gives a symmetric similarity in [0, 1]."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from robo_cli._kernel import Bags, Edits, Jaro, Local, Scorer, Sentences

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Remoteness = NDArray[np.float32] | None


def _no_overlap(similarity: float, k: float) -> float:
    return 0


class Measure(NamedTuple):
    # Makes the scorer, from the sentences and k.
    build: Callable[..., Scorer]
    # If true, `build` also takes `remoteness`, which word vectors give for each pair of words.
    replaces_words: bool = False
    # From a similarity and k: the share of their mean weight that two sentences must have in
    # common to reach it. `match` skips pairs that have less.
    least_overlap: Callable[[float, float], float] = _no_overlap


def _robo(sentences: Sentences, k: float, remoteness: Remoteness = None) -> Edits:
    return Edits(sentences, k, remoteness=remoteness)


def _levenshtein(sentences: Sentences, k: float, remoteness: Remoteness = None) -> Edits:
    return Edits(sentences, k=1, remoteness=remoteness)


def _damerau(sentences: Sentences, k: float, remoteness: Remoteness = None) -> Edits:
    return Edits(sentences, k=1, swaps=True, remoteness=remoteness)


def _robo_overlap(similarity: float, k: float) -> float:
    floor = max(0, 1 - k / 2)  # Unrelated words can score this much.
    return (similarity - floor) / (1 - floor) if similarity > floor else 0


def _levenshtein_overlap(similarity: float, k: float) -> float:
    return _robo_overlap(similarity, k=1)


def _jaccard_overlap(similarity: float, k: float) -> float:
    return 2 * similarity / (1 + similarity)


MEASURES = {
    "robo": Measure(_robo, replaces_words=True, least_overlap=_robo_overlap),
    "levenshtein": Measure(_levenshtein, replaces_words=True, least_overlap=_levenshtein_overlap),
    "cosine": Measure(lambda sentences, k: Bags(sentences, "cosine")),
    "jaccard": Measure(
        lambda sentences, k: Bags(sentences, "jaccard"), least_overlap=_jaccard_overlap
    ),
    "jaro": Measure(lambda sentences, k: Jaro(sentences)),
    "jaro-winkler": Measure(lambda sentences, k: Jaro(sentences, prefix_bonus=0.1)),
    "wordorder": Measure(lambda sentences, k: Bags(sentences, "wordorder")),
    "damerau": Measure(_damerau, replaces_words=True, least_overlap=_levenshtein_overlap),
    "smith-waterman": Measure(lambda sentences, k: Local(sentences)),
}
