"""One self-contained HTML page: figures, tables, and summaries beside their references."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from robo_cli.errors import RoboError, notice, unknown
from robo_cli.reporting.figures import draw
from robo_cli.reporting.highlight import Bigram, Markable
from robo_cli.reporting.scores import comparison_within, contrast_table, score_table
from robo_cli.reporting.tables import Table
from robo_cli.results.comparison import Comparison, compare, system_number
from robo_cli.results.loading import stored_lines
from robo_cli.results.run import Quantity, Run, stored_name
from robo_cli.results.together import Member, comparable_groups, members, together
from robo_cli.settings import READING, SCORING, Settings
from robo_cli.text.safety import visible

MOST_SYSTEMS, MOST_CLUSTERS = 9, 200


class View(NamedTuple):
    """What the user asked to see. Whatever is left empty is chosen for them."""

    systems: Sequence[str] = ()
    clusters: Sequence[str] = ()
    metrics: Sequence[str] = ()
    statistic: str | None = None
    baseline: str | None = None


def render_page(runs: Sequence[Run], view: View) -> str:
    everyone = members(runs)
    names = {name for member in everyone for name in (member.label, member.system.name)}
    view = view._replace(
        systems=[stored_name(name, names) for name in view.systems],
        baseline=stored_name(view.baseline, names) if view.baseline else None,
    )
    for name in filter(None, [*view.systems, view.baseline]):
        system_number([member.label for member in everyone], name)
    known = {cluster: None for run in runs for cluster in run.clusters}
    for name in view.clusters:
        if name not in known:
            raise unknown("cluster", name, known)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
    )
    sections = [_section(group, view, everyone) for group in _groups(runs, view)]
    return environment.get_template("page.html").render(sections=sections)


def _groups(runs: Sequence[Run], view: View) -> list[list[Run]]:
    """Comparable runs share a section. A run also has its own, if that would show more metrics."""
    groups, shown = comparable_groups(runs, view.metrics), list[Run]()
    for group in groups:
        shared = together(group).metrics.keys()
        shown += [run for run in group if run.metrics.keys() <= shared]
    return groups + [[run] for run in runs if run not in shown]


def _section(group: list[Run], view: View, everyone: Sequence[Member]) -> dict[str, Any]:
    run, origins = together(group) if len(group) > 1 else group[0], members(group)
    quantities = run.quantities(view.metrics or run.headline_metrics, view.statistic)
    numbers = _shown_systems(run, quantities[0], view.systems, origins)
    clusters = [c for c in run.clusters if c in view.clusters or not view.clusters][:MOST_CLUSTERS]
    return {
        "run": run,
        "figures": [
            (f"{run.title(quantity)} by {name}", base64.b64encode(svg).decode())
            for quantity in quantities
            for name, svg in draw(run, quantity, "svg")
        ],
        "tables": _tables(run, quantities, view, everyone),
        "some_systems": len(numbers) < len(run.systems) and not view.systems,
        "clusters": _clusters(run, quantities, {n: origins[n] for n in numbers}, clusters),
    }


def _shown_systems(
    run: Run, quantity: Quantity, asked: Sequence[str], origins: Sequence[Member]
) -> list[int]:
    if asked:
        return [n for n, m in enumerate(origins) if m.label in asked or m.system.name in asked]
    if len(run.systems) <= MOST_SYSTEMS:
        return list(range(len(run.systems)))
    ranking = run.ranking(quantity)
    if run.axes:
        # Of a large grid, the best point of each measure or method.
        best = {run.systems[number].name.split()[0]: number for number in reversed(ranking)}
        ranking = [number for number in ranking if number in best.values()]
    return sorted(ranking[:MOST_SYSTEMS])


def _tables(
    run: Run, quantities: list[Quantity], view: View, everyone: Sequence[Member]
) -> list[Table]:
    comparison = _against_baseline(run, view, everyone)
    if comparison is None:
        # A large grid's first point is one of its extremes, which everything beats.
        first = run.ranking(quantities[0])[0] if len(run.systems) > MOST_SYSTEMS else 0
        comparison = comparison_within(run, view.statistic, run.systems[first].name)
    scores = score_table(run, run.quantities(view.metrics, view.statistic), comparison)
    if comparison is None:
        return [scores]
    compared = [q for q in comparison.quantities if q.metric in dict(quantities)]
    return [scores, *(contrast_table(comparison, quantity) for quantity in compared)]


def _against_baseline(run: Run, view: View, everyone: Sequence[Member]) -> Comparison | None:
    """The run against the system that was named, which may be in another run."""
    if view.baseline is None:
        return None
    names = [system.name for system in run.systems]
    if any(name == view.baseline or name.startswith(f"{view.baseline} (") for name in names):
        return comparison_within(run, view.statistic, view.baseline)
    holder = everyone[system_number([member.label for member in everyone], view.baseline)]
    guest = replace(holder.run, systems=[holder.system])
    try:
        return compare(guest, run, metric=view.metrics, statistic=view.statistic)
    except RoboError as error:
        notice(f"{run.name} is not set against {view.baseline}: {error}")
        return None


def _clusters(
    run: Run, quantities: list[Quantity], shown: dict[int, Member], clusters: list[str]
) -> list[dict[str, Any]]:
    wanted, references = set(clusters), {}
    lines: dict[tuple[Path | None, str, str], dict[str, Any]] = {}
    for folder in dict.fromkeys(member.run.folder for member in shown.values()):
        assert folder
        names = {member.system.name for member in shown.values() if member.run.folder == folder}
        for line in stored_lines(folder, "summaries.jsonl"):
            if line["cluster"] in wanted and line["system"] in names:
                lines[folder, line["system"], line["cluster"]] = line
        for line in stored_lines(folder, "references.jsonl"):
            if line["cluster"] in wanted:
                references[line["cluster"]] = line["references"]
    values = {run.title(quantity): run.values(quantity) for quantity in quantities}
    places = {cluster: place for place, cluster in enumerate(run.clusters) if cluster in wanted}
    settings = {number: _scoring_settings(member) for number, member in shown.items()}
    found = []
    for cluster in clusters if shown else ():
        cards = [
            lines[member.run.folder, member.system.name, cluster]
            | {
                "system": run.systems[number].label,
                "scores": {name: table[number, places[cluster]] for name, table in values.items()},
                "settings": settings[number],
            }
            for number, member in shown.items()
        ]
        found.append({"name": cluster} | _marked(cards, references[cluster]))
    return found


def _scoring_settings(member: Member) -> Settings:
    recorded = member.run.settings | member.system.point
    return Settings.named(
        {name: recorded[name] for name in (*SCORING, *READING) if name in recorded}
    )


def _marked(cards: list[dict[str, Any]], references: list[str]) -> dict[str, Any]:
    """The summaries and the references, with the bigrams marked that they share."""
    readings: dict[object, list[Markable]] = {}
    found: set[Bigram] = set()
    for card in cards:
        reading = card["settings"], card["language"]
        if reading not in readings:
            readings[reading] = [Markable(text, *reading) for text in references]
        summary = Markable(card["summary"], *reading)
        shared = summary.bigrams & set().union(*(text.bigrams for text in readings[reading]))
        card["lines"] = summary.lines(shared)
        found |= shared
    marked = [text.lines(found) for text in readings[reading]]
    return {"language": card["language"], "summaries": cards, "references": marked}
