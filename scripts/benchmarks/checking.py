"""`check` on a long source, the metrics `support` and `entailment`, and BERTScore."""

import json
import random
from itertools import cycle, islice

from common import DATA

import robo_cli
from benchmarks.tools import ROBO, against, alone, duration, fastest, process, spliced, write_folder
from robo_cli.models import find_model
from robo_cli.settings import Settings
from robo_cli.text.sentences import split_sentences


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


def _support(scratch, count=11_490):
    articles = {row["id"]: row["documents"][0] for row in _read("summeval/summeval.jsonl")}
    # A last sentence of its own makes each source distinct, as in a real test set.
    rows = (
        {"summary": row["summary"], "source": f"{articles[row['id']]} this is story {number} ."}
        for number, row in enumerate(islice(cycle(_read("summeval/summaries.jsonl")), count))
    )
    seconds, _ = process(ROBO, "score", _write(scratch / "support.jsonl", rows), "--metric=support")
    job = f"support, {count:,} summaries, whole process"
    yield [job, f"{duration(seconds)}, {count / seconds:,.0f} a second", "", "", "", ""]


def _entailment(count=16):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    rows = random.Random(0).sample(_read("ragtruth/summaries.jsonl"), count)
    summaries, sources = ([row[key] for row in rows] for key in ("summary", "source"))
    folder = find_model(Settings.entailment_model, "entailment").folder
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype="float32")

    def plain_loop():
        """Each sentence is read beside the whole source, in as many windows as that takes."""
        for summary, source in zip(summaries, sources, strict=True):
            for sentence in split_sentences(summary, "en"):
                windows = tokenizer(
                    source,
                    sentence,
                    truncation="only_first",
                    max_length=512,
                    return_overflowing_tokens=True,
                )["input_ids"]
                with torch.inference_mode():
                    max(model(torch.tensor([ids])).logits.softmax(-1)[0, 0] for ids in windows)

    def entailment(summaries, sources):
        return robo_cli.score(summaries, sources=sources, metric="entailment", workers=-1)

    entailment(["It is wet."], ["It rains."])  # loads the model
    ours, theirs = fastest(lambda: entailment(summaries, sources), plain_loop, rounds=1)
    job = f"entailment, {count} language models' summaries, after loading"
    yield against(job, ours, "A transformers loop over the whole source", theirs, 2)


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
    yield from _entailment()
    yield from _bertscore()
