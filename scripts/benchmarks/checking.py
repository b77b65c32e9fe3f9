"""`check` on a long source; `support` and `entailment` beside robo 0.2.0; and BERTScore."""

import json
import os
import random
from itertools import cycle, islice

from common import DATA

import robo_cli
from benchmarks.tools import ROBO, against, alone, fastest, process, spliced, write_folder
from robo_cli.models import find_model
from robo_cli.settings import Settings

PEER = "robo 0.2.0"


def _read(path):
    return list(map(json.loads, (DATA / path).read_text("utf-8").splitlines()))


def _write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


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


def _both(table, metric):
    """The time of a whole `robo score`, ours and then the peer's."""
    commands = ROBO, os.environ["ROBO_PEER"]
    return [process(command, "score", table, f"--metric={metric}")[0] for command in commands]


def _support(scratch, count=11_490):
    articles = {row["id"]: row["documents"][0] for row in _read("summeval/summeval.jsonl")}
    # A last sentence of its own makes each source distinct, as in a real test set.
    rows = (
        {"summary": row["summary"], "source": f"{articles[row['id']]} this is story {number} ."}
        for number, row in enumerate(islice(cycle(_read("summeval/summaries.jsonl")), count))
    )
    ours, theirs = _both(_write(scratch / "support.jsonl", rows), "support")
    yield against(f"support, {count:,} summaries, whole process", ours, PEER, theirs, 3)


def _entailment(scratch, count=16):
    drawn = random.Random(0).sample(_read("ragtruth/summaries.jsonl"), count)
    rows = [{key: row[key] for key in ("summary", "source")} for row in drawn]
    # A copy is not read, so this times all but the reading: the imports, and loading the model.
    idle = _write(scratch / "copy.jsonl", [{"summary": "It rains.", "source": "It rains."}])
    _both(idle, "entailment")  # downloads the model
    starts = _both(idle, "entailment")
    wholes = _both(_write(scratch / "entailment.jsonl", rows), "entailment")
    ours, theirs = (whole - start for whole, start in zip(wholes, starts, strict=True))
    job = f"entailment, {count} language models' summaries, float32, after loading"
    yield against(job, ours, PEER, theirs, 3)


def _bertscore(count=6):
    from bert_score import BERTScorer

    articles = {row["id"]: row["references"] for row in _read("summeval/summeval.jsonl")[:count]}
    systems = {}
    for row in _read("summeval/summaries.jsonl"):
        systems.setdefault(row["system"], {})[row["id"]] = row["summary"]
    systems = {name: [texts[article] for article in articles] for name, texts in systems.items()}
    references = list(articles.values())
    folder = find_model(Settings.bertscore_model, "bertscore").folder
    scorer = BERTScorer(str(folder), num_layers=9)
    robo_cli.score(["It is wet."], ["It rains."], metric="bertscore")  # loads the model
    # In one call the package too reads each reference once. It uses every core, so robo does.
    every = [summary for summaries in systems.values() for summary in summaries]
    ours, theirs = fastest(
        lambda: robo_cli.score(systems, references, metric="bertscore", workers=-1),
        lambda: scorer.score(every, references * len(systems)),
        rounds=1,
    )
    job = f"bertscore, {len(systems)} systems and 11 references on {count} of SummEval's articles"
    yield against(job, ours, "bert-score, in one call", theirs, 2)


def rows(scratch):
    yield from _long_source(scratch)
    yield from _support(scratch)
    yield from _entailment(scratch)
    yield from _bertscore()
