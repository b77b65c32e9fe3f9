"""From a claim's signals to its verdict, by formulas that scripts/fit_verdicts.py fits."""

import math
from typing import NamedTuple

from robo_cli.checking.results import Verdict
from robo_cli.checking.signals import Signals

REVISION = "3"  # Raise it when a change anywhere in checking moves a score or a verdict.

_SUREST = 1e-4  # A checker's chance counts as no nearer than this to 0 or to 1.
_ADDED_WORDS = 3  # With fewer, a claim may only say the same in other words.


class Formula(NamedTuple):
    """A logistic regression, in which faithful and faulty claims weighed the same."""

    constant: float
    weights: dict[str, float]  # of some of `inputs_of`
    unsupported_under: float
    supported_from: float

    def chance(self, signals: Signals, probability: float | None = None) -> float:
        """How likely the claim is to be faithful."""
        inputs = inputs_of(signals, probability)
        log_odds = self.constant + sum(inputs[name] * self.weights[name] for name in self.weights)
        return 1 / (1 + math.exp(-log_odds))

    def verdict(self, chance: float) -> Verdict:
        if chance < self.unsupported_under:
            return "unsupported"
        return "supported" if chance >= self.supported_from else "unsure"


WORDS_ALONE = Formula(
    -0.23, {"wording": 1.94, "lacking_words": -0.17, "changes_fact": -2.21}, 0.255, 0.67
)
# The NLI model is far surer than it is right, so its log-odds count for a fifth.
WITH_NLI = Formula(0.16, {"changes_fact": -1.95, "checker": 0.22}, 0.275, 0.62)
# Any other checker's chance is taken at its word.
WITH_CHECKER = WITH_NLI._replace(constant=0, weights=WITH_NLI.weights | {"checker": 1})


def inputs_of(signals: Signals, probability: float | None) -> dict[str, float]:
    inputs = {
        "wording": signals.wording,
        "lacking_words": signals.lacking_words,
        "changes_fact": signals.changes_fact,
    }
    if probability is not None:
        bounded = min(max(probability, _SUREST), 1 - _SUREST)
        inputs["checker"] = math.log(bounded / (1 - bounded))
    return inputs


def verdict_of_words(signals: Signals, formula: Formula = WORDS_ALONE) -> Verdict:
    if signals.changes_fact:
        return "unsupported"
    verdict = formula.verdict(formula.chance(signals))
    # Words alone cannot tell a synonym from an opposite, nor a rephrasing from an invention.
    if verdict == "supported" and signals.swaps_word:
        return "unsure"
    if verdict == "unsupported" and signals.added_words < _ADDED_WORDS:
        return "unsure"
    return verdict


def verdict_of_checker(signals: Signals, probability: float, formula: Formula) -> Verdict:
    verdict = formula.verdict(formula.chance(signals, probability))
    return "unsure" if verdict == "supported" and signals.changes_fact else verdict
