"""A user's function as a metric, such as a judge that asks a language model."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from textwrap import shorten
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics.base import Batch, Metric, TextKind
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMetric
from robo_cli.user_code import call
from robo_cli.user_code.answers import cached_answer, score_names
from robo_cli.user_code.identity import declared_version, identity_of

_DIRECTIONS = ("higher", "lower", "neither")
_MAX_REASON_LENGTH = 120  # characters, in a notice


class _Answer(NamedTuple):
    scores: dict[str, float]  # under the run's names for them; NaN for a score that failed
    reason: str | None

    @property
    def is_complete(self) -> bool:
        return bool(self.scores) and not any(map(math.isnan, self.scores.values()))


class FunctionMetric(Metric):
    fraction = False
    batch_size = 1  # It may be slow, and may fail.

    def __init__(self, function: CustomMetric) -> None:
        super().__init__(name_of(function))
        self.function, self.identity = function, identity_of(function)
        self.waits_on_server = declared_version(function) is not None
        self.is_versioned = self.identity is not None
        self.score_names: set[str] = set()  # all that it is known to give
        self.better = getattr(function, "better", "neither")
        if self.better not in _DIRECTIONS:
            choices = listing(_DIRECTIONS)
            raise RoboError(f"{self.name}.better is {self.better!r}; give one of {choices}")

    @property
    def reads(self) -> tuple[TextKind, ...]:
        return "references", "sources"

    def signature(self, settings: Settings) -> dict[str, str]:
        return {f"{self.name}-version": self.identity.version} if self.identity else {}

    def named_scores(self, batch: Batch) -> dict[str, list[list[float]]]:
        table = self._answers(batch)
        names = dict.fromkeys(name for row in table for answer in row for name in answer.scores)
        return {
            name: [[answer.scores.get(name, math.nan) for answer in row] for row in table]
            for name in names
        }

    def details(self, batch: Batch) -> Sequence[Sequence[str | None]] | None:
        reasons = [[answer.reason for answer in row] for row in self._answers(batch)]
        return reasons if any(map(any, reasons)) else None

    def _answers(self, batch: Batch) -> list[list[_Answer]]:
        """By system, and then by cluster."""
        return batch.once(self, lambda: self._ask_all(batch))

    def _ask_all(self, batch: Batch) -> list[list[_Answer]]:
        table = [list(enumerate(summaries)) for summaries in batch.summaries]
        questions = list(dict.fromkeys(question for row in table for question in row))
        if self.waits_on_server and batch.threads > 1:
            with ThreadPoolExecutor(batch.threads) as pool:
                answers = list(pool.map(partial(self._ask, batch), questions))
        else:
            answers = [self._ask(batch, question) for question in questions]
        found = dict(zip(questions, answers, strict=True))
        for (cluster, _), answer in found.items():
            if not answer.is_complete:
                reason = f": {shorten(answer.reason, _MAX_REASON_LENGTH)}" if answer.reason else ""
                failure = f"{self.name} failed on cluster {batch.clusters[cluster]}{reason}"
                notice(failure, kind=f"{self.name} failed")
        return [[found[question] for question in row] for row in table]

    def _ask(self, batch: Batch, question: tuple[int, str]) -> _Answer:
        if batch.stop and batch.stop.is_set():
            raise CancelledError
        cluster, summary = question
        description = f"the metric {self.name}, on cluster {batch.clusters[cluster]},"
        documents = [document.whole_text for document in batch.sources[cluster]]
        arguments = summary, list(batch.references[cluster]), documents
        answer = cached_answer(
            batch.answers,
            self.identity,
            arguments,
            lambda: self._parse(call(self.function, description, *arguments), description),
            is_final=lambda answer: self._is_final(_Answer(*answer), batch),
        )
        return _Answer(*answer)

    def _is_final(self, answer: _Answer, batch: Batch) -> bool:
        """An answer has failed if it lacks a score that the function gave in any other."""
        new = answer.scores.keys() - self.score_names
        if new and batch.answers and self.identity:
            self.score_names = score_names(batch.answers, self.identity, new)
        return answer.is_complete and self.score_names <= answer.scores.keys()

    def _parse(self, result: Any, description: str) -> _Answer:
        if result is None:  # The names of its scores are then unknown.
            return _Answer({}, None)
        if not isinstance(result, Mapping):
            return _Answer({self.name: _number(result, description)}, None)
        keys = [key for key in result if key != "reason"]
        scores = {f"{self.name}.{key}": _number(result[key], description) for key in keys}
        return _Answer(scores, None if result.get("reason") is None else str(result["reason"]))


def _number(value: Any, description: str) -> float:
    if value is None:
        return math.nan
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise RoboError(
        f"{description} gave {repr(value)[:60]}, which is not a finite number; "
        "for a call that failed, return None"
    )
