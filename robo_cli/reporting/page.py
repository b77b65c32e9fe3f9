"""One self-contained HTML page: figures, tables, and summaries beside their references."""

import base64
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from robo_cli.errors import RoboError, listing, notice, unknown
from robo_cli.reporting.figures import draw
from robo_cli.reporting.highlight import Bigram, MarkableText
from robo_cli.reporting.scores import comparison_tables
from robo_cli.reporting.templates import render
from robo_cli.results.comparison import Comparison, compare_runs
from robo_cli.results.corpora import across_corpora, shared_systems
from robo_cli.results.loading import stored_texts
from robo_cli.results.merging import comparable_groups, merge
from robo_cli.results.names import system_named, systems_called
from robo_cli.results.run import Quantity, Run
from robo_cli.results.selection import select_systems, system_labels
from robo_cli.settings import READING, SCORING, Settings

MAX_SYSTEMS, MAX_CLUSTERS = 9, 200


class View(NamedTuple):
    """What the user asked to see. Whatever is left empty is chosen for them."""

    system: Sequence[str] = ()
    clusters: Sequence[str] = ()
    metrics: Sequence[str] = ()
    statistic: str | None = None
    baseline: str | None = None


def render_page(runs: Sequence[Run], view: View) -> str:
    singles, experiments = _side_by_side(runs, view), across_corpora(runs)
    labels, baseline = system_labels([*singles, *chain(*experiments)], view.system, view.baseline)
    singles, view = select_systems(singles, labels), view._replace(baseline=baseline)
    experiments = [select_systems(corpora, labels) for corpora in experiments]
    experiments = [
        corpora for corpora in experiments if len(corpora) > 1 and shared_systems(corpora)
    ]
    if baseline:
        system_named([known for run in singles for known in run.names], baseline)
    known = {cluster: None for run in runs for cluster in run.clusters}
    for name in view.clusters:
        if name not in known:
            raise unknown("cluster", name, known)
    sections = [_overview(corpora, view, []) for corpora in experiments]
    sections += [_overview([run], view, singles) | _summaries(run, view) for run in singles]
    return render("page.html", sections=sections)


def _side_by_side(runs: Sequence[Run], view: View) -> list[Run]:
    """Comparable runs share a section. A run also has its own, if that would show more metrics."""
    joined, shown = [], list[Run]()
    for group in comparable_groups(runs, view.metrics):
        joined.append(merge(group))
        shown += [run for run in group if run.metrics.keys() <= joined[-1].metrics.keys()]
    return joined + [run for run in runs if run not in shown]


def _overview(runs: list[Run], view: View, others: Sequence[Run]) -> dict[str, Any]:
    """The figures and tables of a run for each corpus."""
    comparison, first = _comparison(runs, view, others), runs[0]
    metrics = [q.metric for q in first.quantities(view.metrics or first.headline_metrics)]
    quantities = [q for q in comparison.quantities if q.metric in metrics]
    if view.metrics:
        comparison = replace(comparison, quantities=quantities)
    corpora = first.caption if len(runs) == 1 else listing((run.corpus.name for run in runs), 9)
    return {
        "title": f"{first.name}: {corpora}",
        "systems": listing(first.names, most=1),
        "figures": [
            (f"{first.title(quantity)} by {name}", base64.b64encode(svg).decode())
            for quantity in quantities
            for name, svg in draw(runs, quantity, "svg", baseline=comparison.baseline)
        ],
        "tables": comparison_tables(comparison, metrics, points=False),
    }


def _comparison(runs: list[Run], view: View, others: Sequence[Run]) -> Comparison:
    """The systems against the one that was named, which may be in another run."""
    run, shared, name = runs[0], shared_systems(runs), view.baseline
    if name and systems_called(shared, name):
        return compare_runs(runs, view.statistic, name)
    if name:
        cause = "it has no scores there"
        for other in others:
            if other.clusters == run.clusters and (found := systems_called(other.names, name)):
                baseline_run = replace(other, systems=[other.systems[other.names.index(found[0])]])
                try:
                    return compare_runs([merge([baseline_run, run], view.metrics)], view.statistic)
                except RoboError as error:
                    cause = str(error)
        notice(f"{run.name} on {run.corpus.name} is not set against {name}: {cause}")
    # A large grid's first point is one of its extremes, which everything beats.
    if len(runs) == 1 and len(shared) > MAX_SYSTEMS:
        shared = [run.names[run.ranking(_quantities(run, view)[0])[0]]]
    return compare_runs(runs, view.statistic, shared[0])


def _quantities(run: Run, view: View) -> list[Quantity]:
    return run.quantities(view.metrics or run.headline_metrics, view.statistic)


def _summaries(run: Run, view: View) -> dict[str, Any]:
    """Each cluster's summaries and references."""
    quantities, run = _quantities(run, view), run.ungrouped()
    shown = {run.systems[number].name: number for number in _shown_systems(run, view)}
    clusters = [c for c in run.clusters if c in view.clusters or not view.clusters][:MAX_CLUSTERS]
    lines, references = stored_texts(run, shown, clusters)
    values = {quantity: run.values(quantity) for quantity in quantities}
    settings = {name: _scoring_settings(run, name) for name in shown}
    found = []
    for cluster in clusters if shown else ():
        place = run.clusters.index(cluster)
        cards = [
            lines[name, cluster]
            | {
                "system": run.systems[number].label(quantities),
                "scores": [_score(run, q, table[number, place]) for q, table in values.items()],
                "settings": settings[name],
            }
            for name, number in shown.items()
        ]
        found.append({"name": cluster} | _marked(cards, references[cluster]))
    some_systems = len(shown) < len(run.systems) and not view.system
    return {"run": run, "clusters": found, "some_systems": some_systems}


def _score(run: Run, quantity: Quantity, value: float) -> str:
    if math.isnan(value):
        cause = "missing" if run.metrics[quantity.metric].given else "failed"
        return f"{run.title(quantity)} {cause}"
    return f"{run.title(quantity)} {value:{'g' if value >= 10 else '.4f'}}"


def _shown_systems(run: Run, view: View) -> list[int]:
    if view.system:
        return list(range(len(run.systems)))
    ranking = run.ranking(_quantities(run, view)[0])
    if run.axes and len(ranking) > MAX_SYSTEMS:
        # A large grid shows the best point of each measure or method, which starts its name.
        best = {run.systems[number].name.split()[0]: number for number in reversed(ranking)}
        ranking = [number for number in ranking if number in best.values()]
    return sorted(ranking[:MAX_SYSTEMS])


def _scoring_settings(run: Run, name: str) -> Settings:
    origin, own_name = run.origin_of(name)
    recorded = origin.settings | origin.systems[origin.names.index(own_name)].point
    return Settings.named({key: recorded[key] for key in (*SCORING, *READING) if key in recorded})


def _marked(cards: list[dict[str, Any]], references: list[str]) -> dict[str, Any]:
    """The summaries and the references, with the bigrams marked that they share."""
    tokenized: dict[object, list[MarkableText]] = {}
    found: set[Bigram] = set()
    for card in cards:
        key = card["settings"], card["language"]
        if key not in tokenized:
            tokenized[key] = [MarkableText(text, *key) for text in references]
        summary = MarkableText(card["summary"], *key)
        shared = summary.bigrams & set().union(*(text.bigrams for text in tokenized[key]))
        card["lines"] = summary.lines(shared)
        found |= shared
    marked = [text.lines(found) for text in tokenized[key]]
    return {"language": card["language"], "summaries": cards, "references": marked}
