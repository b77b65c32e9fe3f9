"""What a metric is, and what it is given to score."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from robo_cli.documents.model import Document
from robo_cli.settings import Settings

if TYPE_CHECKING:
    from threading import Event

    from numpy.typing import ArrayLike

Value = TypeVar("Value")
TextKind = Literal["references", "sources"]


@dataclass
class Batch:
    """Each system's summary of some clusters, and what those summaries are judged against."""

    summaries: Sequence[Sequence[str]]  # by system, then by cluster
    clusters: Sequence[str]  # their names. The next three lists have an entry for each cluster too.
    references: Sequence[Sequence[str]]
    sources: Sequence[Sequence[Document]]
    languages: Sequence[str]
    settings: Settings
    own_summaries: bool = False  # whether the summaries were made in this run
    threads: int = 1
    answers: Path | None = None  # the file that keeps the answers of the user's functions
    stop: Event | None = None  # set when a run on threads is interrupted
    _shared: dict[Hashable, Any] = field(default_factory=dict)

    def own_lines(self, summary: str) -> list[str]:
        """The lines of a summary made in this run. Each ends a sentence, even with no full stop."""
        return summary.splitlines() if self.own_summaries else []

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """The result of work that several metrics share, such as tokenizing."""
        if key not in self._shared:
            self._shared[key] = compute()
        value: Value = self._shared[key]
        return value


class Metric:
    """A way to score summaries. A subclass defines `score`, and overrides what differs."""

    statistics: tuple[str, ...] = ("value",)
    better: Literal["higher", "lower", "neither"] = "higher"
    fraction = True  # The score runs from 0 to 1, and papers print it as a percentage.
    needs: tuple[TextKind, ...] = ()
    stages: tuple[str, ...] = ()  # the groups of settings that the metric reads
    # Summaries to score at once. A run shows progress, and can resume, between two batches.
    batch_size = 4_096
    runs_a_model = False  # A model uses every core itself, so the run stays in one process.
    waits_on_server = False  # If so, the run's jobs go on threads.
    is_versioned = True  # The same signature and the same text always give the same score.

    def __init__(self, name: str) -> None:
        self.name = name
        self.title = name

    @property
    def reads(self) -> tuple[TextKind, ...]:
        """The texts that the metric needs, and those that it uses if they are there."""
        return self.needs

    def require(self, settings: Settings) -> None:
        """Raise RoboError, before any work starts, if it cannot run under these settings."""

    def uses_language(self, settings: Settings) -> bool:
        return False

    def is_quick(self, settings: Settings) -> bool:
        """Whether it scores a text in about the time it takes to send it to another process."""
        return False

    def depends_on_reference_order(self, settings: Settings) -> bool:
        """Whether the order of a cluster's references can change a score."""
        return False

    def signature(self, settings: Settings) -> dict[str, str]:
        """What decides the metric's scores, apart from the text and its language."""
        return {}

    def score(self, batch: Batch) -> ArrayLike:
        """Scores by system, then cluster, then statistic. A lone statistic needs no third level."""
        raise NotImplementedError

    def named_scores(self, batch: Batch) -> Mapping[str, Any]:
        """Each table of scores by its name, for a metric that gives several."""
        return {self.name: self.score(batch)}

    def details(self, batch: Batch) -> Sequence[Sequence[Any]] | None:
        """What the report shows of each score, as JSON holds it, by system and then cluster."""
        return None


class SentenceMetric(Metric):
    """A metric that splits a summary into sentences, and so depends on the splitter."""

    stages: tuple[str, ...] = ("reading",)

    def uses_language(self, settings: Settings) -> bool:
        return True

    def signature(self, settings: Settings) -> dict[str, str]:
        from icu4py import icu_version

        from robo_cli.text.sentences import splitter_revision

        parts = {"sentences": settings.sentences, "icu": icu_version}
        if settings.sentences != "lines":
            parts["splitter"] = splitter_revision()
        return parts
