"""Scores summaries that were made elsewhere."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Literal

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.columns import Columns, as_names, ask_for_columns
from robo_cli.inputs.files import typed_path
from robo_cli.inputs.frames import by_column, is_frame
from robo_cli.inputs.join import join
from robo_cli.inputs.model import Input
from robo_cli.inputs.reading import ReadOptions, read_values
from robo_cli.metrics import metrics_of, notice_unused_options
from robo_cli.metrics.sentence_marks import SENTENCE_MARK, without_sentence_marks
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment
from robo_cli.running.jobs import Job
from robo_cli.running.languages import languages_of
from robo_cli.running.runner import Execution, run
from robo_cli.running.systems import ExternalSystem
from robo_cli.settings import SCORING, SUMMARIZING, Settings, names_in, public_name, takes
from robo_cli.settings.parsers import folded_name
from robo_cli.text.languages import UNKNOWN, language_of
from robo_cli.text.sentences import split_sentences
from robo_cli.text.special_tokens import count_with_special_tokens, notice_special_tokens

Names = str | Iterable[str]

_MAX_JOB_CHARACTERS = 10_000_000
_SAMPLED_CLUSTERS = 50


@takes("split", *names_in("reading"), *SCORING)
def score(
    summaries: Iterable[Any] | Mapping[str, Iterable[str]],
    references: Iterable[Any] | None = None,
    *,
    sources: Iterable[Any] | None = None,
    given: Mapping[str, Any] | Names = (),
    column: Names = (),
    reference_column: Names = (),
    source_column: str | None = None,
    system_column: Names = (),
    id_column: str | None = None,
    pair_by: Literal["order"] | None = None,
    lists: Literal["texts", "sentences"] | None = None,
    keep_column: Names = (),
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    **settings: Any,
) -> Run:
    """Score summaries that were made by anything.

    Args:
        summaries: A list of texts, or a mapping of systems' names to such lists. Or a table with a
            row for each summary, as `robo score` reads one: a frame of pandas, polars, pyarrow or
            datasets, or an iterable of mappings.
        references: For each summary, its reference or a list of them. Or a table of references.
        sources: For each summary, the document that it was made from or a list of them. Or a table.
        given: Ratings to keep as metrics. Each name maps to a number for each summary, in the same
            shape as `summaries`; for a table, the names of its columns. A rating may be None, or a
            list of raters' numbers. Higher is better, unless the name ends in `:lower`.
        column: A table's field of summaries, or several, if it has no usual name.
        reference_column: The same for the references.
        source_column: The same for the sources.
        system_column: The same for the field that names each row's system, or several.
        id_column: The field by which every table is paired, or "index" for pandas' index.
        pair_by: "order" vouches that the rows line up. Their order is then not tested.
        lists: What a list in a cell is, if its field's name does not say: "texts" or "sentences".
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
    given = dict(by_column(given)) if is_frame(given) else given
    request = ScoreRequest(settings, as_names(given))
    ratings = {}
    if isinstance(given, Mapping):
        ratings = dict(zip(request.ratings, given.values(), strict=True))
    named = {
        "column": column,
        "reference_column": reference_column,
        "source_column": source_column,
        "system_column": system_column,
        "id_column": id_column,
        "keep_column": keep_column,
        "pair_by": pair_by,
        "lists": lists,
    }
    columns = Columns.of(named)._replace(ratings=() if ratings else list(request.ratings))
    inputs = read_values(summaries, references, sources, ratings, request.read_options(columns))
    if missing := request.missing_from(inputs):
        keywords = " and ".join(f"`{kind}=`" for kind in missing)
        fault = f"these metrics need {' and '.join(missing)}; give them as {keywords}"
        raise RoboError(fault + field_remedy(inputs, missing))
    execution = Execution(typed_path(output) if output else None, force, workers)
    return request.run("given", inputs, columns, execution)


def field_remedy(inputs: Sequence[Input], missing: Sequence[str]) -> str:
    """The end of a message about texts that lack, if a table of summaries may hold them."""
    tables = [one for one in inputs if one.columns.summaries]
    return f". In {tables[0].name}, {ask_for_columns(missing, tables[0].offered)}" if tables else ""


class ScoreRequest:
    """The metrics and the ratings that were asked for. They decide what is read."""

    def __init__(self, typed: Mapping[str, Any], ratings: Iterable[str]) -> None:
        self.settings = Settings.named(typed)
        self.metrics = metrics_of(self.settings)
        self.needed = sorted({kind for metric in self.metrics for kind in metric.needs})
        notice_unused_options(map(public_name, typed), self.metrics)
        self.ratings: dict[str, str] = {}  # "higher" or "lower", whichever is better, by name
        for spelling in ratings:
            name, _, end = spelling.rpartition(":")
            name, end = (name, end) if name and end in ("higher", "lower") else (spelling, "higher")
            if folded_name(name) in (folded_name(metric.name) for metric in self.metrics):
                raise RoboError(f"{name} is both given and computed; ask for one of the two")
            if self.ratings.setdefault(name, end) != end:
                raise RoboError(f"{name} is given as better both when higher and when lower")

    def read_options(self, columns: Columns) -> ReadOptions:
        kinds = {kind for metric in self.metrics for kind in metric.reads}
        columns = columns._replace(needed=self.needed)
        return ReadOptions(columns, kinds, self.settings.encoding, self.settings.split)

    def missing_from(self, inputs: Sequence[Input]) -> list[str]:
        """Those of "references" and "sources" that a metric needs and no input has."""
        return [kind for kind in self.needed if not any(one.has(kind) for one in inputs)]

    def run(
        self, corpus: str, inputs: Sequence[Input], columns: Columns, execution: Execution
    ) -> Run:
        settings, metrics = self.settings, self.metrics
        records, split = join(inputs, settings.split, self.needed, columns)
        sample = records[:: 1 + records.size // _SAMPLED_CLUSTERS]
        if settings.lsum_sentences and "rougeLsum" in (metric.name for metric in metrics):
            settings = replace(settings, lsum_sentences=_lsum_sentences(inputs, sample))
        _notice_copies(records)
        if settings.language == "auto" and any(m.uses_language(settings) for m in metrics):
            languages = languages_of(records)
        else:
            languages = [language_of([], settings.language)] * records.size
        max_summaries = min(metric.batch_size for metric in metrics)
        job_size = _clusters_in_a_job(sample, max_summaries)
        recorded = {name: v for name, v in settings.record().items() if name not in SUMMARIZING}
        experiment = Experiment(
            name="score",
            corpus=corpus,
            split=split,
            settings=recorded | {"metric": [*(metric.name for metric in metrics), *self.ratings]},
            systems=[ExternalSystem(name, settings) for name in records.summaries],
            metrics=metrics,
            ratings=self.ratings,
            jobs=_jobs(records, job_size, languages),
            job_count=math.ceil(records.size / job_size),
            is_quick=all(metric.is_quick(settings) for metric in metrics),
        )
        return run(experiment, execution)


def _lsum_sentences(inputs: Sequence[Input], sample: Input) -> str:
    """How ROUGE-Lsum finds sentences under `rouge-like`, whose tools take a line for one."""
    for file in (one for one in inputs if one.is_line_file and not one.sources):
        texts = chain(*file.summaries.values(), chain.from_iterable(file.references))
        if not any(map(SENTENCE_MARK.search, texts)):
            notice(
                "a line cannot hold a line break, so rougeLsum finds its sentences; for the number "
                "that the other tool gives on these very lines, give `sentences=lines`"
            )
            return "prose"
    summaries = without_sentence_marks(chain(*sample.summaries.values()))
    several = sum(len(split_sentences(text, UNKNOWN, "prose")) > 1 for text in summaries)
    if 2 * several > len(summaries) and not any("\n" in text.strip() for text in summaries):
        notice(
            "the summaries have no line breaks, so rougeLsum takes each for one sentence, as the "
            "other tool would; to find their sentences, give `sentences=prose`"
        )
    return "lines"


def _clusters_in_a_job(sample: Input, max_summaries: int) -> int:
    sources = (source.text for sources in sample.sources for source in sources)
    texts = chain(*sample.summaries.values(), *sample.references, sources)
    characters = sum(map(len, texts)) // sample.size + 1
    return max(1, min(max_summaries // len(sample.summaries), _MAX_JOB_CHARACTERS // characters))


def _jobs(records: Input, size: int, languages: Sequence[str]) -> Iterator[Job]:
    with_tokens = 0
    for start in range(0, records.size, size):
        job = Job(records[start : start + size], languages[start : start + size])
        with_tokens += sum(map(count_with_special_tokens, job.records.summaries.values()))
        yield job
    notice_special_tokens(with_tokens, records.size * len(records.summaries))


def _notice_copies(records: Input) -> None:
    copying = [
        system
        for system, texts in records.summaries.items()
        if all(text in wanted for text, wanted in zip(texts, records.references, strict=True))
    ]
    if copying and records.size > 1:
        notice(f"every summary of {listing(sorted(copying))} is one of its own references")
