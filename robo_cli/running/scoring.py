"""Scores summaries that were made elsewhere."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, cast

from robo_cli.corpus.files import typed_path
from robo_cli.corpus.outputs.pairing import Outputs
from robo_cli.corpus.outputs.reading import Reading, read_values
from robo_cli.corpus.outputs.roles import Roles
from robo_cli.errors import RoboError, listing, notice
from robo_cli.metrics import metrics_of, notice_unread
from robo_cli.metrics.base import Metric
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment
from robo_cli.running.jobs import Job
from robo_cli.running.languages import languages_of, notice_other_languages
from robo_cli.running.runner import Execution, run
from robo_cli.running.systems import Outside
from robo_cli.settings import (
    SCORING,
    SUMMARIZING,
    Settings,
    names_in,
    public_name,
    takes,
)
from robo_cli.settings.parsers import folded_name
from robo_cli.text.languages import language_of

Texts = str | Iterable[str]

_MOST_TEXT_IN_A_JOB = 10_000_000  # characters
_SAMPLED_CLUSTERS = 50


@takes("split", *names_in("reading"), *SCORING)
def score(
    summaries: Iterable[Any] | Mapping[str, Iterable[str]],
    references: Iterable[Any] | None = None,
    *,
    sources: Iterable[Any] | None = None,
    given: Mapping[str, Any] | Texts = (),
    column: Texts = (),
    reference_column: Texts = (),
    source_column: str | None = None,
    system_column: str | None = None,
    keep_column: Texts = (),
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    **settings: Any,
) -> Run:
    """Score summaries that were made by anything.

    Args:
        summaries: A list of texts, or a mapping of systems' names to such lists. Or a table with a
            row for each summary, as `robo score` reads one: a DataFrame or a list of mappings.
        references: For each summary, its reference or a list of them. Or a table of references.
        sources: For each summary, the document that it was made from or a list of them. Or a table.
        given: Ratings to keep as metrics. Each name maps to a number for each summary, in the same
            shape as `summaries`; for a table, the names of its columns. A rating may be None, or a
            list of raters' numbers. Higher is better, unless the name ends in `:lower`.
        column: A table's field of summaries, or several, if it has no usual name.
        reference_column: The same for the references.
        source_column: The same for the sources.
        system_column: The same for the field that names each row's system.
        keep_column: A table's field to keep in the run, or several, for `compare(by=)`.
        output: A folder to keep the results in. An interrupted run then resumes.
        force: Replace stored results of other settings or data.
        workers: How many cores to use, or -1 for all. The scores are the same for any number.

    Returns:
        A `Run`. Clusters that have no ids are numbered from 1.

    Raises:
        RoboError: A setting is wrong, the inputs do not pair, or a metric lacks its input.

    Example:
        >>> run = robo_cli.score({"mine": ["the cat sat"]}, ["the cat sat down"])
        >>> run.means("rouge1", "recall")["mine"].value
        0.75
    """
    given = dict(cast(Any, given).items()) if hasattr(given, "columns") else given
    scoring = Scorer(settings, _names(() if given is None else given))
    numbers = (
        dict(zip(scoring.ratings, given.values(), strict=True))
        if isinstance(given, Mapping)
        else {}
    )
    columns = () if numbers else list(scoring.ratings)
    named = Roles(_names(column), _names(reference_column), source_column, system_column, columns)
    outputs = read_values(summaries, references, sources, numbers, scoring.reading(named))
    folder = typed_path(output) if output else None
    return scoring.run(outputs, Execution(folder, force, workers, None, _names(keep_column)))


def _names(given: Texts) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


class Scorer:
    """The metrics and the ratings that were asked for. They decide what is read."""

    def __init__(self, typed: Mapping[str, Any], ratings: Iterable[str]) -> None:
        self.settings = Settings.named(typed)
        self.metrics = metrics_of(self.settings)
        notice_unread(map(public_name, typed), self.metrics)
        self.ratings: dict[str, str] = {}  # each one's better end, by name
        for spelling in ratings:
            name, _, end = spelling.rpartition(":")
            name, end = (name, end) if name and end in ("higher", "lower") else (spelling, "higher")
            if folded_name(name) in (folded_name(metric.name) for metric in self.metrics):
                raise RoboError(f"{name} is both given and computed; ask for one of the two")
            if self.ratings.setdefault(name, end) != end:
                raise RoboError(f"{name} is given as better both when higher and when lower")

    def reading(self, named: Roles) -> Reading:
        return Reading(
            named=named,
            split=self.settings.split,
            encoding=self.settings.encoding,
            needed={kind for metric in self.metrics for kind in metric.needs},
            read={kind for metric in self.metrics for kind in metric.reads},
        )

    def run(self, outputs: Outputs, execution: Execution) -> Run:
        settings, metrics = self.settings, self.metrics
        _notice_copies(outputs)
        if settings.language == "auto" and any(m.uses_language(settings) for m in metrics):
            languages = languages_of(outputs)
        else:
            languages = [language_of([], settings.language)] * len(outputs.clusters)
        size = _clusters_in_a_job(outputs, metrics)
        recorded = {name: v for name, v in settings.record().items() if name not in SUMMARIZING}
        experiment = Experiment(
            name="score",
            corpus=outputs.corpus,
            split=outputs.split,
            settings=recorded | {"metric": [*(metric.name for metric in metrics), *self.ratings]},
            systems=[Outside(name, settings) for name in outputs.summaries],
            metrics=metrics,
            ratings=self.ratings,
            jobs=_jobs(outputs, size, languages),
            job_count=math.ceil(len(outputs.clusters) / size),
            is_quick=all(metric.is_quick(settings) for metric in metrics),
        )
        finished = run(experiment, execution)
        notice_other_languages(outputs, finished)
        return finished


def _clusters_in_a_job(outputs: Outputs, metrics: Sequence[Metric]) -> int:
    sample = slice(None, None, 1 + len(outputs.clusters) // _SAMPLED_CLUSTERS)
    texts = chain(
        *(summaries[sample] for summaries in outputs.summaries.values()),
        *outputs.references[sample],
        *(cluster.texts for cluster in outputs.sources[sample]),
    )
    usual_size = sum(map(len, texts)) // len(outputs.clusters[sample]) + 1
    by_count = min(metric.batch_size for metric in metrics) // len(outputs.summaries)
    return max(1, min(by_count, _MOST_TEXT_IN_A_JOB // usual_size))


def _jobs(outputs: Outputs, size: int, languages: Sequence[str]) -> Iterator[Job]:
    for start in range(0, len(outputs.clusters), size):
        part = slice(start, start + size)
        yield Job(
            outputs.clusters[part],
            outputs.references[part],
            outputs.sources[part],
            outputs.source_lengths[part],
            fields=_parts(outputs.fields, part),
            outputs=_parts(outputs.summaries, part),
            ratings={system: _parts(own, part) for system, own in outputs.ratings.items()},
            languages=languages[part],
        )


def _parts(columns: Mapping[str, Sequence[Any]], part: slice) -> dict[str, Sequence[Any]]:
    return {name: values[part] for name, values in columns.items()}


def _notice_copies(outputs: Outputs) -> None:
    copying = [
        system
        for system, texts in outputs.summaries.items()
        if all(text in wanted for text, wanted in zip(texts, outputs.references, strict=True))
    ]
    if copying and len(outputs.clusters) > 1:
        notice(f"every summary of {listing(sorted(copying))} is one of its own references")
