"""The systems that a run compares: robo's methods, a user's function, or outside summaries."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from robo_cli.inputs.model import Cluster
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.running.jobs import Job
from robo_cli.settings import SETTINGS, Settings
from robo_cli.settings.table import DEFAULT_WORDS
from robo_cli.text.words import count_words
from robo_cli.user_code.answers import cached_answer
from robo_cli.user_code.identity import identity_of

if TYPE_CHECKING:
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
    ceiling: bool = False  # It reads the references, so it is only an upper bound.
    made_here: ClassVar[bool] = True

    def summarize(self, job: Job) -> Summaries:
        raise NotImplementedError

    def functions(self) -> list[Callable[..., Any]]:
        """The user's own functions among its settings, apart from the metrics."""
        return [value for value in map(self.settings.value_of, SETTINGS) if callable(value)]

    def work_key(self) -> str:
        """A sort key that puts systems together if they can share work."""
        return ""


class ExternalSystem(System):
    """Summaries that were made elsewhere, and that come with the job."""

    made_here = False

    def summarize(self, job: Job) -> Summaries:
        return Summaries(without_sentence_marks(job.records.summaries[self.name]), job.languages)


class BuiltInSystem(System):
    """One of robo's methods."""

    def summarize(self, job: Job) -> Summaries:
        # The summarizers are imported late, so that scoring alone never waits for them.
        from robo_cli.summarizers.budget import word_budget

        cluster = _summarizer(job).cluster
        text, budget = self.text(job, cluster), None
        if count_words(text) <= word_budget(cluster, self.settings) < math.inf:
            budget = str(self.settings.words or cluster.words or DEFAULT_WORDS)
        return Summaries([text], [_summarizer(job).language(self.settings)], budget)

    def text(self, job: Job, cluster: Cluster) -> str:
        return _summarizer(job).text(self.settings)

    def work_key(self) -> str:
        from robo_cli.summarizers import candidates_of

        reading = self.settings.key("reading")
        ranking = self.settings.key("terms", "measure", "walk")
        return repr((reading, candidates_of(self.settings), ranking))


@dataclass
class CustomSystem(BuiltInSystem):
    """A user's function. If it declares a version, its summaries are cached."""

    def __post_init__(self) -> None:
        assert callable(self.settings.method)
        # The identity is found here, since a worker would not know the function's file.
        self.identity = identity_of(self.settings.method)

    def text(self, job: Job, cluster: Cluster) -> str:
        summarizer = _summarizer(job)
        question = cluster.texts, self.settings.words or cluster.words
        return cached_answer(
            job.answers, self.identity, question, lambda: summarizer.text(self.settings)
        )


def _summarizer(job: Job) -> Summarizer:
    """All of a job's systems use one summarizer, which remembers the work that they share."""
    from robo_cli.summarizers.summarizer import Summarizer

    if job.summarizer is None:
        job.summarizer = Summarizer(job.records.cluster(0), job.resources, job.threads)
    return job.summarizer
