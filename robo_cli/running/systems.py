"""The things that a run compares. Each answers one call: summarize this job's clusters."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from robo_cli.inputs.model import Cluster
from robo_cli.metrics.sentence_marks import without_marks
from robo_cli.settings import SETTINGS, Settings
from robo_cli.settings.table import USUAL_WORDS
from robo_cli.text.words import count_words
from robo_cli.user_code import cached_answer, identity_of

if TYPE_CHECKING:
    from robo_cli.running.jobs import Job
    from robo_cli.summarizers.summarizer import Summarizer


class Summaries(NamedTuple):
    """One system's summaries of a job's clusters."""

    texts: Sequence[str]
    languages: Sequence[str]
    budget: str | None = None  # the word budget that they all kept to, if there is one


@dataclass
class System:
    name: str
    settings: Settings
    point: dict[str, Any] = field(default_factory=dict)  # its value on each axis
    ceiling: bool = False  # It reads the references, so it only bounds the others.
    made_here: ClassVar[bool] = True

    def summarize(self, job: Job) -> Summaries:
        raise NotImplementedError

    def functions(self) -> list[Callable[..., Any]]:
        """The user's own functions among its settings, apart from the metrics."""
        return [value for value in map(self.settings.value_of, SETTINGS) if callable(value)]

    def shared_work(self) -> str:
        """Systems that sort side by side on this can share the most of their work."""
        return ""


class Outside(System):
    """Summaries that were made elsewhere, and that come with the job."""

    made_here = False

    def summarize(self, job: Job) -> Summaries:
        return Summaries(without_marks(job.records.summaries[self.name]), job.languages)


class BuiltIn(System):
    """One of robo's methods."""

    def summarize(self, job: Job) -> Summaries:
        # The summarizers are imported late, so that scoring alone never waits for them.
        from robo_cli.summarizers.budget import word_budget

        cluster = _summarizer(job).cluster
        text, budget = self.text(job, cluster), None
        if count_words(text) <= word_budget(cluster, self.settings) < math.inf:
            budget = str(self.settings.words or cluster.words or USUAL_WORDS)
        return Summaries([text], [_summarizer(job).language(self.settings)], budget)

    def text(self, job: Job, cluster: Cluster) -> str:
        return _summarizer(job).text(self.settings)

    def shared_work(self) -> str:
        from robo_cli.summarizers import candidates_of

        reading, ranking = (
            self.settings.key("reading"),
            self.settings.key("terms", "measure", "walk"),
        )
        return repr((reading, candidates_of(self.settings), ranking))


@dataclass
class OwnMethod(BuiltIn):
    """A user's function. If it declares a version, each of its summaries is kept."""

    def __post_init__(self) -> None:
        assert callable(self.settings.method)
        self.identity = identity_of(self.settings.method)  # A worker could not tell its file.

    def text(self, job: Job, cluster: Cluster) -> str:
        summarizer, question = (
            _summarizer(job),
            (cluster.texts, self.settings.words or cluster.words),
        )
        return cached_answer(
            job.answers, self.identity, question, lambda: summarizer.text(self.settings)
        )


def _summarizer(job: Job) -> Summarizer:
    """All of a job's systems use one summarizer, which remembers the work that they share."""
    from robo_cli.summarizers.summarizer import Summarizer

    if job.summarizer is None:
        job.summarizer = Summarizer(job.records.cluster(0), job.resources, job.threads)
    return job.summarizer
