"""Systems' summaries of the real corpora, in order, with the references and the sources."""

import json
import random
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import robo_cli

CORPORA = ("rpm2", "opinosis", "multinews", "squality", "cstnews", "vietnamese-mds")


class Outputs(NamedTuple):
    name: str
    summaries: list[str]
    references: list[str]
    sources: list[str]


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@cache
def real_systems(data):
    return [*_published(data), *_realsumm(data), *_ragtruth(data), *_extracts(data)]


def _published(data):
    for folder in "summeval", "basse-es":
        clusters = {row["id"]: row for row in read_jsonl(data / folder / f"{folder}.jsonl")}
        systems = defaultdict(dict)
        for row in read_jsonl(data / folder / "summaries.jsonl"):
            systems[row["system"]][row["id"]] = row["summary"]
        references = [row["references"][0] for row in clusters.values()]
        sources = [row["documents"][0] for row in clusters.values()]
        for system, made in systems.items():
            yield Outputs(f"{folder} {system}", [made[id] for id in clusters], references, sources)


def _realsumm(data):
    for file in "abs.json", "ext.json":
        articles = json.loads((data / "realsumm" / file).read_text("utf-8")).values()
        references = [article["ref_summ"] for article in articles]
        for system in next(iter(articles))["system_summaries"]:
            made = [article["system_summaries"][system]["system_summary"] for article in articles]
            yield Outputs(f"realsumm {system}", made, references, [])


def _ragtruth(data):
    systems = defaultdict(list)
    for row in read_jsonl(data / "ragtruth" / "summaries.jsonl"):
        systems[row["system"]].append(row)
    for system, rows in systems.items():
        made = [row["summary"] for row in rows]
        yield Outputs(f"ragtruth {system}", made, [], [row["source"] for row in rows])


def _extracts(data):
    """Three baselines for each corpus that comes with no system: they are the weakest here."""
    for name in CORPORA:
        clusters = robo_cli.read_corpus(data / name, split="all")
        references = [cluster.references[0] for cluster in clusters]
        sources = ["\n".join(cluster.texts) for cluster in clusters]
        sentences = [re.split(r"(?<=[.!?])\s+", source) for source in sources]
        chance = random.Random(0)
        baselines = {
            "lead": [" ".join(own[:3]) for own in sentences],
            "headline": [" ".join(source.split()[:12]) for source in sources],
            "random": [" ".join(chance.choices(own, k=3)) for own in sentences],
        }
        for system, made in baselines.items():
            yield Outputs(f"{name} {system}", made, references, sources)
