"""Whether the sources say what a summary says: `robo check`'s results, as metrics."""

from itertools import islice
from typing import Any

from robo_cli.checking.checkers import checker_of
from robo_cli.checking.findings import (
    Finding,
    examine,
    judge,
    mean_score,
    unsupported_share,
    with_evidence,
)
from robo_cli.checking.results import CheckedSentence
from robo_cli.checking.sources import Sources
from robo_cli.checking.verdicts import REVISION
from robo_cli.documents.model import Block, Document
from robo_cli.metrics.base import Batch, SentenceMetric
from robo_cli.settings import Settings
from robo_cli.settings.table import FOUND_THRESHOLD
from robo_cli.text.languages import stemmer_revision
from robo_cli.user_code.identity import version_of

CheckedBatch = list[list[list[CheckedSentence]]]  # by system, cluster and sentence


class Support(SentenceMetric):
    needs = ("sources",)
    batch_size = 256

    def uses_checker(self, settings: Settings) -> bool:
        return False

    def require(self, settings: Settings) -> None:
        if self.uses_checker(settings):
            checker_of(settings)
            self.runs_a_model = True  # A user's checker is likely to hold one too.
            if callable(settings.checker) and version_of(settings.checker) is None:
                self.is_versioned = False

    def signature(self, settings: Settings) -> dict[str, str]:
        parts = super().signature(settings) | {"stemmer": stemmer_revision(), "check": REVISION}
        return parts | checker_of(settings).signature if self.uses_checker(settings) else parts

    def score(self, batch: Batch) -> list[list[float]]:
        return [list(map(mean_score, system)) for system in self._checked(batch)]

    def details(self, batch: Batch) -> list[list[Any]]:
        findings = iter(batch.once("findings", lambda: _findings(batch)))

        def record(summary: list[CheckedSentence]) -> list[dict[str, Any]]:
            return [one.to_dict(FOUND_THRESHOLD) for one in with_evidence(summary, next(findings))]

        return [list(map(record, system)) for system in self._checked(batch)]

    def _checked(self, batch: Batch) -> CheckedBatch:
        uses_checker = self.uses_checker(batch.settings)

        def check() -> CheckedBatch:
            checker = checker_of(batch.settings, batch.answers) if uses_checker else None
            findings = batch.once("findings", lambda: _findings(batch))
            checked = iter(judge(findings, checker, batch.threads))
            return [list(islice(checked, len(system))) for system in batch.summaries]

        return batch.once(("checked", uses_checker), check)


class Entailment(Support):
    stages = ("reading", "entailment", "models")
    batch_size = 64

    def uses_checker(self, settings: Settings) -> bool:
        return True


class Unsupported(Entailment):
    better = "lower"

    def uses_checker(self, settings: Settings) -> bool:
        return bool(settings.checker) or settings.entailment_model != Settings.entailment_model

    def score(self, batch: Batch) -> list[list[float]]:
        return [list(map(unsupported_share, system)) for system in self._checked(batch)]


def _findings(batch: Batch) -> list[list[Finding]]:
    """The findings for each summary, system after system."""
    form = batch.settings.sentences
    sources = [
        Sources(documents, language, form)
        for documents, language in zip(batch.sources, batch.languages, strict=True)
    ]

    def document(summary: str) -> Document:
        return Document("summary", summary, blocks=tuple(map(Block, batch.own_lines(summary))))

    return [
        examine(document(summary), index, form)
        for system in batch.summaries
        for summary, index in zip(system, sources, strict=True)
    ]
