"""Checkers read a claim beside its evidence: the NLI model, or a user's function."""

import hashlib
import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from robo_cli.checking.verdicts import WITH_CHECKER, WITH_NLI
from robo_cli.errors import RoboError, listing
from robo_cli.models import Model, find_model, load_network
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import MULTILINGUAL_ENTAILMENT, CustomChecker
from robo_cli.user_code import cached_answer, call, identity_of, version_of

Pair = tuple[str, str]  # a claim, and its evidence


class Checker:
    stamp: str  # how results name it
    signature: dict[str, str]
    formula = WITH_CHECKER  # what turns its chances into verdicts

    def chances(self, pairs: Sequence[Pair], threads: int) -> list[float]:
        """For each pair, how likely it is that the evidence supports the claim."""
        raise NotImplementedError

    def notice_language(self, language: str) -> None:
        """Tell the user if it is not made for this language."""


class OwnChecker(Checker):
    def __init__(self, function: CustomChecker, answers: Path | None) -> None:
        self._function, self._answers = function, answers
        self._identity = identity_of(function)
        name, version = name_of(function), version_of(function)
        self.stamp = f"{name}, version {version}" if version else name
        self.signature = {"checker": name} | ({"checker-version": version} if version else {})

    def chances(self, pairs: Sequence[Pair], threads: int) -> list[float]:
        distinct = list(dict.fromkeys(pairs))
        known = {pair: self._kept(pair) for pair in track(distinct, len(distinct), "Checking")}
        return [known[pair] for pair in pairs]

    def _kept(self, pair: Pair) -> float:
        return cached_answer(self._answers, self._identity, pair, lambda: self._ask(pair))

    def _ask(self, pair: Pair) -> float:
        culprit = f"the checker {name_of(self._function)}, on {pair[0][:40]!r},"
        answer = call(self._function, culprit, *pair)
        try:
            chance = math.nan if isinstance(answer, str) else float(answer)
        except (TypeError, ValueError, OverflowError):
            chance = math.nan
        if not 0 <= chance <= 1:
            raise RoboError(
                f"{culprit} gave {repr(answer)[:60]}; it must give a number from 0 to 1"
            )
        return chance


class NliChecker(Checker):
    """It remembers its answers, so that it never reads a pair twice."""

    formula = WITH_NLI

    def __init__(self, model: Model, precision: str) -> None:
        self._model, labels = model, model.config().id2label
        entailing = [n for n, label in labels.items() if label.lower().startswith("entail")]
        if not entailing:
            raise RoboError(
                f"{model.name} is not an NLI model: it has no label named entailment, "
                f"only {listing(labels.values())}"
            )
        self._label: int = entailing[0]
        self._network = load_network(model, "AutoModelForSequenceClassification", precision)
        self._known: dict[bytes, float] = {}
        self.stamp, self.signature = model.stamp, {"nli": model.stamp, "precision": precision}

    def chances(self, pairs: Sequence[Pair], threads: int) -> list[float]:
        keys = [hashlib.sha256(ascii(pair).encode()).digest() for pair in pairs]
        new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in self._known}
        if new:
            claims, evidence = map(list, zip(*new.values(), strict=True))
            inputs = self._network.encode(evidence, claims)
            for key, logits in zip(new, self._network.run(inputs, "logits", threads), strict=True):
                odds = np.exp(logits.astype(float) - logits.max())
                self._known[key] = float(odds[self._label] / odds.sum())
        return [self._known[key] for key in keys]

    def notice_language(self, language: str) -> None:
        self._model.notice_language(language, f"try `entailment_model=` {MULTILINGUAL_ENTAILMENT}")


def checker_of(settings: Settings, answers: Path | None = None) -> Checker:
    """The user's function if there is one. `answers` is the file that keeps what it gives."""
    if callable(settings.checker):
        if settings.entailment_model != Settings.entailment_model:
            raise RoboError("give `checker=` or `entailment_model=`; the one replaces the other")
        return OwnChecker(settings.checker, answers)
    model = find_model(settings.entailment_model, "entailment")
    return _kept_checker(model, settings.model_precision)


_kept_checker = lru_cache(maxsize=2)(NliChecker)
