"""A user's function as a metric, such as a judge that asks a language model."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, listing
from robo_cli.metrics.base import Batch, Input, Metric
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMetric
from robo_cli.user_code import call, kept_answer, version_of

_ENDS = ("higher", "lower", "neither")


class _Answer(NamedTuple):
    scores: dict[str, float]  # under the run's names for them; a failed one is left out
    reason: str | None
    is_whole: bool  # No score failed, so the call need never be made again.


class OwnMetric(Metric):
    fraction = False
    batch_size = 1  # It may be slow, and may fail.

    def __init__(self, function: CustomMetric) -> None:
        super().__init__(name_of(function))
        self.function, self.version = function, version_of(function)
        self.waits = self.is_repeatable = self.version is not None
        self.better = getattr(function, "better", "neither")
        if self.better not in _ENDS:
            raise RoboError(f"{self.name}.better is {self.better!r}; give one of {listing(_ENDS)}")

    @property
    def reads(self) -> tuple[Input, ...]:
        return "references", "sources"

    def signature(self, settings: Settings) -> dict[str, str]:
        return {f"{self.name}-version": self.version} if self.version else {}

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

        def ask_all() -> list[list[_Answer]]:
            table = [list(enumerate(summaries)) for summaries in batch.summaries]
            questions = list(dict.fromkeys(question for row in table for question in row))
            if self.waits and batch.threads > 1:
                with ThreadPoolExecutor(batch.threads) as pool:
                    answers = list(pool.map(partial(self._ask, batch), questions))
            else:
                answers = [self._ask(batch, question) for question in questions]
            found = dict(zip(questions, answers, strict=True))
            return [[found[question] for question in row] for row in table]

        return batch.once(self, ask_all)

    def _ask(self, batch: Batch, question: tuple[int, str]) -> _Answer:
        if batch.stop and batch.stop.is_set():
            raise CancelledError
        cluster, summary = question
        culprit = f"the metric {self.name}, on cluster {batch.clusters[cluster]},"
        documents = [document.whole_text for document in batch.sources[cluster]]
        arguments = summary, list(batch.references[cluster]), documents
        answer = kept_answer(
            batch.answers,
            self.function,
            arguments,
            lambda: self._understood(call(self.function, culprit, *arguments), culprit),
            worth_keeping=lambda answer: answer.is_whole,
        )
        return _Answer(*answer)

    def _understood(self, result: Any, culprit: str) -> _Answer:
        named, reason = {self.name: result}, None
        if isinstance(result, Mapping):
            named = {f"{self.name}.{key}": result[key] for key in result if key != "reason"}
            reason = None if result.get("reason") is None else str(result["reason"])
        scores = {name: _number(v, culprit) for name, v in named.items() if v is not None}
        return _Answer(scores, reason, is_whole=0 < len(scores) == len(named))


def _number(value: Any, culprit: str) -> float:
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise RoboError(
        f"{culprit} gave {repr(value)[:60]}, which is not a finite number; "
        "for a call that failed, return None"
    )
