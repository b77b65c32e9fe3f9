"""One pair of sentences, in float64."""

import os

from robo_cli import _kernel
from robo_cli.measures.scorers import make_scorer, measure_settings
from robo_cli.settings import Settings
from robo_cli.settings.measure import CustomMeasure
from robo_cli.text.weights import Sentence, Weights, tokenized


def distance(
    a: Sentence, b: Sentence, *, k: float = Settings.k, weights: Weights | None = None
) -> float:
    """ROBO: the least cost of editing `a` into `b`.

    Deleting or inserting a word costs its weight. Replacing one costs k times the mean weight.
    """
    if k is not Settings.k:
        k = measure_settings("robo", k, 1, None).k
    if type(a) is not list or type(b) is not list:
        (a, b), weights = tokenized((a, b), weights)
    return _kernel.distance(a, b, k, weights)


def similarity(
    a: Sentence,
    b: Sentence,
    *,
    measure: str | CustomMeasure = Settings.measure,
    k: float = Settings.k,
    weights: Weights | None = None,
    ngram: int = Settings.ngram,
    vectors: str | os.PathLike[str] | None = None,
) -> float:
    """How alike two sentences are, from 0 to 1."""
    settings = measure_settings(measure, k, ngram, vectors)
    return make_scorer(*tokenized((a, b), weights), settings).pairs([(0, 1)])[0]
