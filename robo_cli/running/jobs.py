"""A run's unit of work, which is some clusters, and the outcome of that work."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from robo_cli.errors import Notice
from robo_cli.inputs.model import Input

if TYPE_CHECKING:
    from threading import Event

    from robo_cli.summarizers.resources import ClusterResources
    from robo_cli.summarizers.summarizer import Summarizer


@dataclass
class Job:
    """Some records, in memory, so that the job can run on any machine.

    A job that summarizes has one record.
    """

    records: Input
    languages: Sequence[str] = ()  # by cluster, for summaries that were made elsewhere
    resources: ClusterResources | None = None
    is_stored: bool = False
    # These are set where the job runs.
    threads: int = 1
    answers: Path | None = None  # the file that keeps the answers of the user's functions
    stop: Event | None = None
    summarizer: Summarizer | None = None


class SystemOutcome(NamedTuple):
    """One system's part of an outcome. Each sequence is by cluster."""

    summaries: Sequence[str]
    languages: Sequence[str]
    budget: str | None
    scores: Mapping[str, Any]  # by name; each is by cluster, and then by statistic
    details: Mapping[str, Sequence[Any]]  # by metric


class Outcome(NamedTuple):
    """What a job found, as JSON can hold it. Each sequence but the last two is by cluster."""

    clusters: Sequence[str]
    references: Sequence[Sequence[str]]
    source_checksums: Sequence[int]
    source_lengths: Sequence[int]
    fields: Mapping[str, Sequence[str | None]]
    by_system: Sequence[SystemOutcome]
    notices: Sequence[Notice]
