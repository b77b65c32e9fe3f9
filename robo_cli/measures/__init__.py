"""The table of measures. Each gives a symmetric similarity in [0, 1]."""

from collections.abc import Callable
from typing import NamedTuple

from robo_cli._kernel import Bags, Edits, Jaro, Local, Scorer


class Measure(NamedTuple):
    # From the sentences and k. Those that replace words also take each pair of words' remoteness.
    build: Callable[..., Scorer]
    replaces_words: bool = False
    # From a similarity and k: the share of their mean weight that two sentences must have in
    # common to reach it. `match` skips pairs that have less.
    least_overlap: Callable[[float, float], float] = lambda similarity, k: 0


def _edit_overlap(similarity: float, k: float) -> float:
    floor = max(0, 1 - k / 2)  # what unrelated words can score
    return (similarity - floor) / (1 - floor) if similarity > floor else 0


MEASURES = {
    "robo": Measure(lambda s, k, far=None: Edits(s, k, False, far), True, _edit_overlap),
    "levenshtein": Measure(
        lambda s, k, far=None: Edits(s, 1, False, far), True, lambda t, k: _edit_overlap(t, 1)
    ),
    "cosine": Measure(lambda s, k: Bags(s, "cosine")),
    "jaccard": Measure(lambda s, k: Bags(s, "jaccard"), False, lambda t, k: 2 * t / (1 + t)),
    "jaro": Measure(lambda s, k: Jaro(s)),
    "jaro-winkler": Measure(lambda s, k: Jaro(s, prefix_bonus=0.1)),
    "wordorder": Measure(lambda s, k: Bags(s, "wordorder")),
    "damerau": Measure(
        lambda s, k, far=None: Edits(s, 1, True, far), True, lambda t, k: _edit_overlap(t, 1)
    ),
    "smith-waterman": Measure(lambda s, k: Local(s)),
}
