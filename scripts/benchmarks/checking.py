"""`check` on a long source, and `entailment` beside the same model on every pair of sentences."""

import json
import random
from statistics import fmean

from common import DATA

import robo_cli
from benchmarks.tools import ROBO, against, alone, fastest, process, spliced, write_folder
from robo_cli.checking.judge import judge_of
from robo_cli.measures.tiles import worker_count
from robo_cli.settings import Settings
from robo_cli.text.sentences import split_sentences


def every_pair(summary, references, documents, precision=Settings.model_precision):
    """For each sentence, its best entailment by any one source sentence; and then the mean."""
    sources = [sentence for text in documents for sentence in split_sentences(text, "en")]
    claims = split_sentences(summary, "en")
    pairs = [(source, claim) for claim in claims for source in sources]
    found = judge_of(Settings(model_precision=precision)).probabilities(pairs, worker_count(-1))
    return fmean(max(found[n : n + len(sources)]) for n in range(0, len(found), len(sources)))


def _long_source(scratch):
    lines = spliced(10_000)
    folder = write_folder(scratch / "sources", lines, per_file=100)
    # Each sentence of the summary joins two, so that it takes several rounds to find.
    summary = scratch / "summary.txt"
    summary.write_text("\n".join(spliced(10_020)[-10:]), "utf-8")
    job = "check 10 sentences against 10,000"
    yield alone(
        f"{job}, whole process", *process(ROBO, "check", summary, folder, rounds=3), under=1
    )
    yield alone(f"{job}, in Python", *fastest(lambda: robo_cli.check(summary, folder)), under=1)


def _entailment():
    def read(name):
        lines = (DATA / "summeval" / name).read_text("utf-8").splitlines()
        return list(map(json.loads, lines))

    rows = {(row["id"], row["system"]): row["summary"] for row in read("summaries.jsonl")}
    systems = sorted({system for _, system in rows})
    # A summary of each system, each of another article, so that the two share no pair.
    articles = random.Random(0).sample(read("summeval.jsonl"), len(systems))
    summaries = [rows[a["id"], system] for a, system in zip(articles, systems, strict=True)]
    sources = [article["documents"] for article in articles]
    robo_cli.check("It is wet.", "It rains.", metric="entailment")  # loads the model

    def score(metric, workers):
        return lambda: robo_cli.score(summaries, sources=sources, metric=metric, workers=workers)

    # Each runs the model on all cores, in this process. A second round would be remembered.
    ours, theirs = fastest(score("entailment", -1), score(every_pair, 1), rounds=1)
    job = f"entailment, {len(summaries)} summaries of SummEval"
    yield against(job, ours, "The same model on every pair of sentences", theirs, 5)


def rows(scratch):
    yield from _long_source(scratch)
    yield from _entailment()
