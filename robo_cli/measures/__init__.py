"""The table of measures. Each gives a symmetric similarity in [0, 1]."""

from collections.abc import Callable
from typing import NamedTuple

from robo_cli._kernel import Bags, Edits, Jaro, Local, Scorer


class Measure(NamedTuple):
    # Makes the scorer from the kernel's sentences and k.
    build: Callable[..., Scorer]
    # If true, `build` also takes `dissimilarity`, which word vectors give for each pair of words.
    replaces_words: bool = False
    # From a similarity and k: the share of their mean weight that two sentences must have in
    # common to reach it. `match` skips pairs that have less.
    min_overlap: Callable[[float, float], float] = lambda similarity, k: 0


def _edit_distance(fixed_k: float | None = None, swaps: bool = False) -> Measure:
    def min_overlap(similarity: float, k: float) -> float:
        floor = max(0, 1 - (fixed_k or k) / 2)  # Unrelated words can score this much.
        return (similarity - floor) / (1 - floor) if similarity > floor else 0

    return Measure(
        lambda sentences, k, dissimilarity=None: Edits(
            sentences, fixed_k or k, swaps, dissimilarity
        ),
        replaces_words=True,
        min_overlap=min_overlap,
    )


MEASURES = {
    "robo": _edit_distance(),
    "levenshtein": _edit_distance(fixed_k=1),
    "cosine": Measure(lambda sentences, k: Bags(sentences, "cosine")),
    "jaccard": Measure(
        lambda sentences, k: Bags(sentences, "jaccard"),
        min_overlap=lambda similarity, k: 2 * similarity / (1 + similarity),
    ),
    "jaro": Measure(lambda sentences, k: Jaro(sentences)),
    "jaro-winkler": Measure(lambda sentences, k: Jaro(sentences, prefix_bonus=0.1)),
    "wordorder": Measure(lambda sentences, k: Bags(sentences, "wordorder")),
    "damerau": _edit_distance(fixed_k=1, swaps=True),
    "smith-waterman": Measure(lambda sentences, k: Local(sentences)),
}
