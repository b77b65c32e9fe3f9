"""An NLI model, which tells how likely it is that one text implies another."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from robo_cli.errors import RoboError, listing
from robo_cli.models import Model, find_model, load_network
from robo_cli.settings import Settings
from robo_cli.settings.table import MULTILINGUAL_ENTAILMENT

Pair = tuple[str, str]  # a premise, and the hypothesis that it may imply
_SEPARATORS = 4  # the most tokens that a model adds to a pair


class Judge:
    """It remembers its answers, so that it never reads a pair twice."""

    def __init__(self, model: Model, precision: str) -> None:
        self.model, labels = model, model.config().id2label
        entailing = [n for n, label in labels.items() if label.lower().startswith("entail")]
        if not entailing:
            raise RoboError(
                f"{model.name} is not an NLI model: it has no label named entailment, "
                f"only {listing(labels.values())}"
            )
        self._label: int = entailing[0]
        self._network = load_network(model, "AutoModelForSequenceClassification", precision)
        self._known: dict[bytes, float] = {}

    def notice_language(self, language: str) -> None:
        self.model.notice_language(language, f"try --entailment-model {MULTILINGUAL_ENTAILMENT}")

    def length(self, text: str) -> int:
        return self._network.count_tokens(text)

    def room(self, hypothesis: str) -> int:
        """How many tokens of a premise the model can read beside this hypothesis."""
        return self._network.most_tokens - self.length(hypothesis) - _SEPARATORS

    def probabilities(self, pairs: Sequence[Pair], threads: int) -> list[float]:
        """For each pair, how likely it is that the premise implies the hypothesis."""
        keys = [hashlib.sha256(ascii(pair).encode()).digest() for pair in pairs]
        new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in self._known}
        if new:
            premises, hypotheses = map(list, zip(*new.values(), strict=True))
            inputs = self._network.encode(premises, hypotheses)
            for key, logits in zip(new, self._network.run(inputs, "logits", threads), strict=True):
                odds = np.exp(logits.astype(float) - logits.max())
                self._known[key] = float(odds[self._label] / odds.sum())
        return [self._known[key] for key in keys]


def judge_of(settings: Settings) -> Judge:
    return _judge(find_model(settings.entailment_model, "entailment"), settings.model_precision)


_judge = lru_cache(maxsize=2)(Judge)
