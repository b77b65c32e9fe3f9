"""Whether the sources say what a summary says: `robo check`'s scores, as metrics."""

from itertools import islice
from typing import Any

from robo_cli.checking.entailment import entail
from robo_cli.checking.findings import Finding, examine, mean_score
from robo_cli.checking.judge import judge_of
from robo_cli.checking.results import CheckedSentence
from robo_cli.checking.sources import Sources
from robo_cli.metrics.base import Batch
from robo_cli.metrics.sentences import SentenceMetric, sentences_of
from robo_cli.settings import Settings
from robo_cli.settings.table import FOUND
from robo_cli.text.languages import stemmer_revision

Checked = list[list[list[CheckedSentence]]]  # by system, cluster and sentence


class Support(SentenceMetric):
    needs = ("sources",)
    batch_size = 256

    def signature(self, settings: Settings) -> dict[str, str]:
        return super().signature(settings) | {"stemmer": stemmer_revision()}

    def score(self, batch: Batch) -> list[list[float]]:
        return [list(map(mean_score, system)) for system in self._checked(batch)]

    def details(self, batch: Batch) -> list[list[Any]]:
        return [
            [[sentence.to_dict(FOUND) for sentence in summary] for summary in system]
            for system in self._checked(batch)
        ]

    def _checked(self, batch: Batch) -> Checked:
        return [
            [[finding.checked for finding in summary] for summary in system]
            for system in _findings(batch)
        ]


class Entailment(Support):
    stages = ("reading", "entailment", "models")
    batch_size = 64
    runs_a_model = True

    def require(self, settings: Settings) -> None:
        judge_of(settings)

    def signature(self, settings: Settings) -> dict[str, str]:
        model = {"nli": judge_of(settings).model.stamp, "precision": settings.model_precision}
        return super().signature(settings) | model

    def _checked(self, batch: Batch) -> Checked:
        return batch.once("entailment", lambda: _entailed(batch))


def _findings(batch: Batch) -> list[list[list[Finding]]]:
    def find() -> list[list[list[Finding]]]:
        sources = [
            Sources(documents, language, batch.settings.sentences)
            for documents, language in zip(batch.sources, batch.languages, strict=True)
        ]
        return [list(map(examine, system, sources)) for system in sentences_of(batch)]

    return batch.once("findings", find)


def _entailed(batch: Batch) -> Checked:
    table = _findings(batch)
    every = [finding for system in table for summary in system for finding in summary]
    checked = iter(entail(every, judge_of(batch.settings), batch.threads))
    return [[list(islice(checked, len(summary))) for summary in system] for system in table]
