"""Checkers read a claim beside its evidence: the NLI model, or a user's function."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from robo_cli.checking.verdicts import WITH_CHECKER, WITH_LARGE_NLI, WITH_NLI
from robo_cli.errors import RoboError, listing
from robo_cli.models import Model, find_model, load_network
from robo_cli.progress import track
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import LARGE_ENTAILMENT, MULTILINGUAL_ENTAILMENT, CustomChecker
from robo_cli.user_code import call
from robo_cli.user_code.answers import cached_answer
from robo_cli.user_code.identity import identity_of, version_of

ClaimAndEvidence = tuple[str, str]


class Checker:
    name: str  # as results give it
    signature: dict[str, str]
    formula = WITH_CHECKER  # what turns its probabilities into verdicts

    def probabilities(self, pairs: Sequence[ClaimAndEvidence], threads: int) -> list[float]:
        """For each pair, how likely it is that the evidence supports the claim."""
        raise NotImplementedError

    def fits(self, pair: ClaimAndEvidence) -> bool:
        """Whether it reads the whole of the pair."""
        return True

    def knows(self, language: str) -> bool:
        return True


class FunctionChecker(Checker):
    def __init__(self, function: CustomChecker, answers: Path | None) -> None:
        self._function, self._answers, self._identity = function, answers, identity_of(function)
        name, version = name_of(function), version_of(function)
        self.name = f"{name}, version {version}" if version else name
        self.signature = {"checker": name} | ({"checker-version": version} if version else {})

    def probabilities(self, pairs: Sequence[ClaimAndEvidence], threads: int) -> list[float]:
        return [
            cached_answer(self._answers, self._identity, pair, partial(self._ask, pair))
            for pair in track(pairs, len(pairs), "Checking")
        ]

    def _ask(self, pair: ClaimAndEvidence) -> float:
        description = f"the checker {name_of(self._function)}, on {pair[0][:40]!r},"
        answer = call(self._function, description, *pair)
        with suppress(TypeError, ValueError, OverflowError):
            if not isinstance(answer, str) and 0 <= float(answer) <= 1:
                return float(answer)
        raise RoboError(
            f"{description} gave {repr(answer)[:60]}; it must give a number from 0 to 1"
        )


class NliChecker(Checker):
    """It remembers its answers, so that it never reads a pair twice."""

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
        self.formula = WITH_LARGE_NLI if model.name == LARGE_ENTAILMENT else WITH_NLI
        self.name, self.signature = model.stamp, {"nli": model.stamp, "precision": precision}

    def probabilities(self, pairs: Sequence[ClaimAndEvidence], threads: int) -> list[float]:
        keys = [hashlib.sha256(ascii(pair).encode()).digest() for pair in pairs]
        new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in self._known}
        if new:
            claims, evidence = map(list, zip(*new.values(), strict=True))
            inputs = self._network.encode(evidence, claims)
            for key, logits in zip(new, self._network.run(inputs, "logits", threads), strict=True):
                odds = np.exp(logits.astype(float) - logits.max())
                self._known[key] = float(odds[self._label] / odds.sum())
        return [self._known[key] for key in keys]

    def fits(self, pair: ClaimAndEvidence) -> bool:
        return self._network.fits(*pair)

    def knows(self, language: str) -> bool:
        remedy = f"it then supports nothing; try `entailment_model=` {MULTILINGUAL_ENTAILMENT}"
        return self._model.check_language(language, remedy)


def checker_of(settings: Settings, answers: Path | None = None) -> Checker:
    """The user's function if there is one. `answers` is the file that keeps what it gives."""
    if callable(settings.checker):
        if settings.entailment_model != Settings.entailment_model:
            raise RoboError("give `checker=` or `entailment_model=`; the one replaces the other")
        return FunctionChecker(settings.checker, answers)
    model = find_model(settings.entailment_model, "entailment")
    return _kept_checker(model, settings.model_precision)


_kept_checker = lru_cache(maxsize=2)(NliChecker)
