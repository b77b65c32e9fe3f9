"""One self-contained HTML page: figures, tables, and summaries beside their references."""

import base64
from collections.abc import Hashable, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import jinja2
from icu4py.breakers import WordBreaker

from robo_cli.errors import unknown
from robo_cli.experiments.comparison import comparable, compare
from robo_cli.experiments.results import Run
from robo_cli.experiments.store import stored_rows
from robo_cli.metrics.rouge.tokens import Text, tokenize
from robo_cli.reporting.figures import draw
from robo_cli.reporting.saving import MAKER
from robo_cli.reporting.scores import comparison_table, label, metric_title, score_table
from robo_cli.reporting.tables import Table
from robo_cli.settings import Settings
from robo_cli.text.safety import visible

MOST_SYSTEMS, MOST_CLUSTERS = 9, 200

Stretch = tuple[str, bool]  # some text, and whether it is highlighted


def render_page(
    runs: Sequence[Run],
    systems: Sequence[str] = (),
    clusters: Sequence[str] = (),
    baseline: str | None = None,
) -> str:
    """`systems` and `clusters` narrow the page to those named."""
    for kind, asked, known in (
        (
            "system",
            [*systems, *filter(None, [baseline])],
            [system.name for run in runs for system in run.systems],
        ),
        ("cluster", clusters, [cluster for run in runs for cluster in run.clusters]),
    ):
        for name in asked:
            if name not in known:
                raise unknown(kind, name, known)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: visible(str(value)) if type(value) is str else value,
    )
    sections = [_section(run, systems, clusters, baseline) for run in runs]
    return environment.get_template("page.html").render(sections=sections, maker=MAKER)


def _shown_systems(run: Run, asked: Sequence[str]) -> list[int]:
    if asked:
        return [number for number, system in enumerate(run.systems) if system.name in asked]
    if len(run.systems) <= MOST_SYSTEMS:
        return list(range(len(run.systems)))
    if not run.axes:
        return sorted(run.ranking()[:MOST_SYSTEMS])
    # Of a large grid, the best point of each measure or method.
    best = {run.systems[number].name.split()[0]: number for number in reversed(run.ranking())}
    return sorted(best.values())[:MOST_SYSTEMS]


def _section(
    run: Run, systems: Sequence[str], clusters: Sequence[str], baseline: str | None
) -> dict[str, Any]:
    numbers = _shown_systems(run, systems)
    names = {run.systems[number].name for number in numbers}
    shown = [cluster for cluster in run.clusters if cluster in clusters or not clusters][
        :MOST_CLUSTERS
    ]
    wanted = set(shown)
    summaries = {
        (row["cluster"], row["system"]): row
        for row in stored_rows(run, "summaries.jsonl")
        if row["cluster"] in wanted and row["system"] in names
    }
    rows = stored_rows(run, "references.jsonl")
    references = {row["cluster"]: row["references"] for row in rows if row["cluster"] in wanted}
    return {
        "run": run,
        "metric": metric_title(run.main_metric, run.statistic),
        "figures": [(name, base64.b64encode(svg).decode()) for name, svg in draw(run, "svg")],
        "table": _table(run, baseline),
        "some_systems": len(numbers) < len(run.systems) and not systems,
        "clusters": [_cluster(run, c, numbers, summaries, references[c]) for c in shown if numbers],
    }


def _table(run: Run, baseline: str | None) -> Table:
    if not comparable(run):
        return score_table(run)
    if all(system.name != baseline for system in run.systems):
        # A large grid's first point is one of its extremes, which everything beats.
        baseline = run.systems[run.ranking()[0] if len(run.systems) > MOST_SYSTEMS else 0].name
    return comparison_table(compare([run], baseline=baseline))


def _cluster(
    run: Run,
    cluster: str,
    numbers: list[int],
    summaries: dict[tuple[str, str], Any],
    references: list[str],
) -> dict[str, Any]:
    cards, scores = [], run.values()[:, run.clusters.index(cluster)]
    found: set[Hashable] = set()
    for number in numbers:
        system = run.systems[number]
        row, settings = summaries[cluster, system.name], Settings.named(run.settings | system.point)
        language = row["language"]
        wanted = {b for text in references for b in Text(text, settings, language).grams("rouge2")}
        shared = wanted.intersection(Text(row["summary"], settings, language).grams("rouge2"))
        found |= shared
        cards.append(
            (label(system), scores[number], highlight(row["summary"], shared, settings, language))
        )
    marked = [highlight(text, found, settings, language) for text in references]
    return {"name": cluster, "language": language, "summaries": cards, "references": marked}


def highlight(
    text: str, bigrams: set[Hashable], settings: Settings, language: str
) -> list[list[Stretch]]:
    """The text's lines, with each word marked that is part of one of the bigrams."""
    pieces = list(WordBreaker(text, "und"))
    tokens = [
        (n, token)
        for n, piece in enumerate(pieces)
        for token in tokenize(piece, settings, language)
    ]
    marked = {
        n
        for (start, a), (end, b) in pairwise(tokens)
        if (a, b) in bigrams
        for n in range(start, end + 1)
    }
    lines = (
        list(line)
        for ended, line in groupby(enumerate(pieces), lambda p: p[1] == "\n")
        if not ended
    )
    return [
        [("".join(p for _, p in run), lit) for lit, run in groupby(line, lambda p: p[0] in marked)]
        for line in lines
    ]
