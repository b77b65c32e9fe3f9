"""One pair's distance, edit by edit."""

import math
import os
from collections.abc import Hashable
from typing import NamedTuple

from robo_cli._kernel import Edits, Sentences
from robo_cli.errors import RoboError
from robo_cli.measures import MEASURES
from robo_cli.measures.scorers import measure_settings
from robo_cli.settings import Settings
from robo_cli.text.weights import Sentence, Weights, tokenized

MOST_WORDS = 5_000  # the table of costs holds every pair of words


class Edit(NamedTuple):
    operation: str  # keep, replace, insert or delete
    a: Hashable | None
    b: Hashable | None
    cost: float


class Alignment(NamedTuple):
    edits: list[Edit]
    distance: float
    similarity: float


def align(
    a: Sentence,
    b: Sentence,
    *,
    k: float = Settings.k,
    weights: Weights | None = None,
    vectors: str | os.PathLike[str] | None = None,
) -> Alignment:
    """The cheapest edits that turn `a` into `b`. Their costs sum to the distance."""
    settings = measure_settings("robo", k, 1, vectors)
    tokens, weights = tokenized((a, b), weights)
    first, second = pair = [list(sentence) for sentence in tokens]
    if max(map(len, pair)) > MOST_WORDS:
        raise RoboError(
            f"align takes sentences of up to {MOST_WORDS:,} words; distance has no limit"
        )
    if settings.vectors:
        from robo_cli.measures.semantic import SemanticScorer

        scorer = SemanticScorer(pair, weights, MEASURES["robo"], settings).between(
            [first], [second]
        )
    else:
        scorer = Edits(Sentences(pair, weights), settings.k)
    edits = []
    for i, j, cost in scorer.script():
        ours, theirs = None if i is None else first[i], None if j is None else second[j]
        both = "keep" if ours == theirs else "replace"
        edits.append(
            Edit("insert" if i is None else "delete" if j is None else both, ours, theirs, cost)
        )
    return Alignment(edits, math.fsum(edit.cost for edit in edits), scorer.pairs([(0, 1)])[0])
