"""Which metric agrees with people, for docs/metrics.md. Needs the `models` extra.

Each set's articles are cut into two seeded halves. Whatever is chosen is chosen on the first, and
every figure comes from the second. The models take about half an hour of one core.
Scores are kept in build/metrics/, so an interrupted run resumes; delete that folder after
changing a metric. Name tables to make only those.
"""

import csv
import json
import random
import subprocess
import sys

from common import DATA, ROOT, publish

from robo_cli.reporting.tables import Cell, with_interval
from robo_cli.statistics.resampling import Estimate

WORK = ROOT / "build" / "metrics"
WITH_REFERENCES = "rouge1,rouge2,rougeL,chrf,bertscore,redundancy,words"
RATINGS = "consistency", "relevance", "coherence"
COLUMNS = [("consistency", "pooled"), ("consistency", "system")]
COLUMNS += [(rating, "summary") for rating in RATINGS]
LEVELS = {"summary": "by article", "system": "by system", "pooled": "pooled"}


def reported_half(names):
    names = sorted(names, key=str)
    random.Random(0).shuffle(names)
    return names[len(names) // 2 :]


def robo(*arguments):
    command = [sys.executable, "-m", "robo_cli", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def write_rated(name, corpus):
    """The reported half's summaries, each with its article and references."""

    def read(file):
        return list(map(json.loads, (DATA / corpus / file).read_text("utf-8").splitlines()))

    clusters = {cluster["id"]: cluster for cluster in read(f"{corpus}.jsonl")}
    wanted = reported_half(clusters)
    rows = read("summaries.jsonl")
    path = WORK / f"{name}.jsonl"
    path.write_text(
        "".join(json.dumps(r | clusters[r["id"]]) + "\n" for r in rows if r["id"] in wanted)
    )
    return [path]


def write_realsumm():
    for name in "abs.json", "ext.json":
        articles = json.loads((DATA / "realsumm" / name).read_text("utf-8"))
        (WORK / name).write_text(
            json.dumps({key: articles[key] for key in reported_half(articles)})
        )
        yield WORK / name


def make_table(name, files, metrics, columns, statistics=("f1", "value")):
    """Spearman's correlation of each metric with each (rating, level) of the columns."""
    ratings, results = list(dict.fromkeys(rating for rating, _ in columns)), WORK / name
    options = (f"--given={','.join(ratings)}",)
    robo("score", *files, f"--metric={metrics}", *options, f"--output={results}")
    judged = [f"--metric={metric}" for metric in metrics.split(",")]
    cells = {}
    for rating in ratings:
        printed = robo(
            "correlate", results, f"--against={rating}", *judged, "--format=csv", "--force"
        )
        for row in csv.DictReader(printed.splitlines()):
            if row["coefficient"] == "spearman" and row["statistic"] in statistics:
                label = f"{row['metric']} {row['statistic']}".removesuffix(" value")
                cells.setdefault(label, {})[rating, row["level"]] = row
    header = [f"{rating.replace('_', ' ')}, {LEVELS[level]}" for rating, level in columns]
    rows = [
        [label, *(cell_of(found[column]) for column in columns)] for label, found in cells.items()
    ]
    publish("docs/metrics.md", name, ["metric", *header], rows)


def cell_of(row):
    estimate = Estimate(float(row["value"]), float(row["low"]), float(row["high"]))
    return Cell(with_interval(estimate, digits=2), best=row["best"] == "True")


def summeval():
    files = write_rated("summeval", "summeval")
    make_table("summeval", files, f"{WITH_REFERENCES},support,entailment,novelty", COLUMNS)


def basse():
    files = write_rated("basse", "basse-es")
    make_table("basse", files, f"{WITH_REFERENCES},support,novelty", COLUMNS)


def realsumm():
    columns = [("litepyramid_recall", level) for level in LEVELS]
    statistics = "recall", "f1", "value"
    make_table("realsumm", list(write_realsumm()), WITH_REFERENCES, columns, statistics=statistics)


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    tables = {table.__name__: table for table in (summeval, basse, realsumm)}
    for name in sys.argv[1:] or tables:
        tables[name]()
