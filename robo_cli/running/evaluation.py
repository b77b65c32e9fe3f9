"""Summarizes each corpus at every point of a plan, and scores the summaries."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, overload

from robo_cli.corpus.catalog import Corpus, CorpusSource, open_corpus
from robo_cli.errors import RoboError
from robo_cli.inputs.columns import Columns
from robo_cli.inputs.files import typed_path
from robo_cli.inputs.model import Cluster
from robo_cli.metrics import metrics_of, notice_unused_options
from robo_cli.metrics.base import Metric
from robo_cli.results.run import Run
from robo_cli.running.experiment import Experiment
from robo_cli.running.jobs import Job
from robo_cli.running.plan import Plan
from robo_cli.running.runner import Execution, run
from robo_cli.running.systems import System
from robo_cli.settings import SCORING, SETTINGS, takes
from robo_cli.summarizers.pipeline import notice_ignored
from robo_cli.summarizers.resources import Resources


@overload
def evaluate(corpus: list[str], **settings: Any) -> list[Run]: ...
@overload
def evaluate(corpus: CorpusSource | None = None, **settings: Any) -> Run: ...
@takes(*SETTINGS)
def evaluate(
    corpus: CorpusSource | Sequence[CorpusSource] | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    force: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    reference_column: str | Iterable[str] = (),
    source_column: str | None = None,
    id_column: str | None = None,
    keep_column: str | Iterable[str] = (),
    lists: str | None = None,
    **settings: Any,
) -> Run | list[Run]:
    """Summarize a corpus and score the summaries. A setting given as a list is tried at each value.

    A method of your own takes `(documents: list[str], words: int)` and returns text. A metric
    takes `(summary: str, references: list[str], documents: list[str])` and returns a number,
    None for a call that failed, or a mapping of names to those, with an optional `reason`.

    Args:
        corpus: An installed name, a path, or a table or clusters in memory, such as mappings
            with `documents` and `references`. By default $ROBO_CORPUS, else RPM2, else the
            demo. A list of names, of paths or of lists of clusters is several corpora.
        output: A folder to keep the results in. An interrupted run then resumes.
        force: Replace stored results of other settings or data.
        workers: How many processes to use, or -1 for every core.
        scheduler: The address of a Dask cluster to run on.
        reference_column: A table's field of references, or several, if it has no usual name.
        source_column: The same for the documents.
        id_column: The same for the clusters' names.
        keep_column: A field of the clusters to keep in the run, or several, for `compare(by=)`.
        lists: "texts" or "sentences": what a list in a cell is, if its field's name does not say.

    Returns:
        A `Run`, with a system for each combination of the settings' values. For a list of
        corpora, a list with a `Run` for each, which `compare` and `table` take.

    Raises:
        RoboError: A setting or the corpus is wrong, or a function of yours raised.

    Example:
        >>> def opening(documents, words):
        ...     return " ".join(documents[0].split()[:words])
        >>> run = robo_cli.evaluate("demo", method=["best", opening], metric=["rouge2", "words"])
        >>> list(run.means("rouge2"))
        ['best', 'opening']
    """
    several = _as_several(corpus)
    fields = {
        "reference_column": reference_column,
        "source_column": source_column,
        "id_column": id_column,
        "keep_column": keep_column,
        "lists": lists,
    }
    plan = Plan("evaluate", corpora=several or [corpus], fields=fields)
    execution = Execution(typed_path(output) if output else None, force, workers, scheduler)
    [runs] = run_plan(plan.with_settings(settings), execution)
    return runs if several else runs[0]


def _as_several(corpus: Any) -> list[CorpusSource | None]:
    """The corpora in a list of them. A list of clusters is one corpus, and gives none."""
    if isinstance(corpus, list | tuple) and corpus and not isinstance(corpus[0], Mapping | Cluster):
        return list(corpus)
    return []


def run_plan(plan: Plan, execution: Execution, statistic: str | None = None) -> list[list[Run]]:
    """The grid's run on each corpus and then, if the plan selects, each best point's on test."""
    systems, typed = plan.systems(), [*plan.fixed, *plan.axes]
    metrics = metrics_of(plan.base)
    _aim_oracles(systems, metrics, statistic)
    notice_unused_options(typed, metrics)
    notice_ignored(typed, [system.settings for system in systems])
    # Every corpus is checked before any is run.
    corpora = _open_all(plan)
    for corpus in corpora:
        corpus.require_apart(execution.output)
        if plan.select:
            _require_selectable(plan, corpus)
    grid = plan.with_settings({"split": "dev"}) if plan.select else plan
    experiments = [_experiment(grid, systems, metrics, corpus) for corpus in corpora]
    grids = [run(experiment, execution) for experiment in experiments]
    if not plan.select:
        return [grids]
    selected = []
    for corpus, found in zip(corpora, grids, strict=True):
        best = systems[found.ranking(found.ranked_quantity(statistic))[0]]
        point = {axis: best.settings.value_of(axis) for axis in plan.axes}
        chosen = plan.with_settings(point | {"split": "test"})
        chosen = replace(chosen, name=f"{plan.name}-selected")
        experiment = _experiment(chosen, [replace(best, point={})], metrics, corpus)
        selected.append(run(experiment, execution))
    return [grids, selected]


def _aim_oracles(systems: list[System], metrics: list[Metric], statistic: str | None) -> None:
    """Have `oracle` maximize what will be shown, which is recall only if all have one length."""
    names = [metric.name for metric in metrics]
    metric = "rouge1" if "rouge1" in names and "rouge2" not in names else "rouge2"
    every = [system.settings for system in systems]
    budgets = {(settings.words, settings.max_sentences) for settings in every}
    limits = {settings.limit_words for settings in every}
    has_one_budget = len(budgets) == 1 and (every[0].words or not every[0].max_sentences)
    has_one_limit = len(limits) == 1 and None not in limits
    target = metric, statistic or ("recall" if has_one_budget or has_one_limit else "f1")
    for system in systems:
        if system.ceiling:
            system.settings = replace(system.settings, oracle_target=target)


def _open_all(plan: Plan) -> list[Corpus]:
    """Results are stored by a corpus's name, so corpora of one name are given different ones."""
    columns = Columns.of(plan.fields)
    corpora = [open_corpus(source, plan.base.encoding, columns) for source in plan.corpora]
    uses = Counter(corpus.name for corpus in corpora)
    for number, corpus in enumerate(corpora, 1):
        if uses[corpus.name] > 1:
            corpus.name += f"-{corpus.root.resolve().parent.name if corpus.root else number}"
    names = [corpus.name.casefold() for corpus in corpora]
    if twice := [name for name in names if names.count(name) > 1]:
        raise RoboError(f"two corpora would be stored as {twice[0]}; give each once, or rename one")
    return corpora


def _require_selectable(plan: Plan, corpus: Corpus) -> None:
    if not {"dev", "test"} <= corpus.splits().keys():
        raise RoboError(f"select needs a dev and a test split, and {corpus.name} lacks one")
    if plan.base.split:
        raise RoboError("select runs on dev and then on test; leave split out")
    if plan.axes.keys() & set(SCORING):
        raise RoboError(
            "select cannot choose between scores of different kinds; fix their settings"
        )


def _experiment(
    plan: Plan, systems: list[System], metrics: list[Metric], corpus: Corpus
) -> Experiment:
    split, needed = corpus.select(plan.base.split), ["sources"]
    has_oracle = any(system.ceiling for system in systems)
    if has_oracle or any("references" in metric.needs for metric in metrics):
        needed.append("references")
    records = corpus.records(split, needed)
    resources = Resources([system.settings for system in systems], corpus.every_cluster)

    def job(row: int) -> Job:
        one = records[row : row + 1]
        return Job(one, resources=resources.of(one.cluster(0)))

    axes = {axis: [s.point[axis] for s in systems if axis in s.point] for axis in plan.axes}
    return Experiment(
        name=plan.name,
        corpus=corpus.name,
        split=split,
        settings=plan.base.record() | {"metric": [metric.name for metric in metrics]},
        axes={axis: list(dict.fromkeys(values)) for axis, values in axes.items() if values},
        systems=systems,
        metrics=metrics,
        jobs=map(job, range(records.size)),
        job_count=records.size,
        keeps_texts=corpus.layout == "rpm2",
        resources=resources.fingerprint(),
    )
