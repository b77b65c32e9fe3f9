"""How well a measure agrees with the labels or ratings of pairs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.measures.scorers import scorer_of
from robo_cli.pairs.labelled import LabelledPair
from robo_cli.settings import Settings
from robo_cli.statistics import agreement
from robo_cli.statistics.resampling import Estimate, Floats, interval
from robo_cli.text.languages import language_of
from robo_cli.text.prepared import from_sentences

PAIR_RESAMPLES = 1_000
_FOR_RATINGS = {"spearman": agreement.spearman, "pearson": agreement.pearson}
_FOR_LABELS = {"auc": agreement.auc, "accuracy": agreement.best_accuracy}


class Agreement(NamedTuple):
    measure: str
    metric: str
    estimate: Estimate
    threshold: float | None  # the one that gives the accuracy


class PairSet:
    """Pairs as terms, weighted over all their sentences."""

    def __init__(
        self, pairs: Sequence[LabelledPair], settings: Settings, *, labelled: bool
    ) -> None:
        texts = [text for pair in pairs for text in (pair.first, pair.second)]
        if settings.idf not in ("sentences", "none"):
            raise RoboError("pairs have no documents to count; use --idf sentences or none")
        self.language = language_of(texts, settings.language)
        self.text = from_sentences([texts], self.language, signs=True).with_terms(settings)
        self.values = np.array([pair.value for pair in pairs])
        self.labelled = labelled

    def scores(self, settings: Settings) -> Floats:
        scorer = scorer_of(self.text, settings)
        found = scorer.pairs([(n, n + 1) for n in range(0, len(self.text), 2)])
        return np.round(found, 12)  # Scores that are equal in theory must tie.

    def evaluate(self, name: str, settings: Settings) -> list[Agreement]:
        scores = self.scores(settings)
        truth = (self.values == self.values.max()).astype(float) if self.labelled else self.values
        return [
            Agreement(
                name,
                metric,
                interval(statistic(scores, truth), len(truth), PAIR_RESAMPLES),
                agreement.best_threshold(scores, truth) if metric == "accuracy" else None,
            )
            for metric, statistic in (_FOR_LABELS if self.labelled else _FOR_RATINGS).items()
        ]
