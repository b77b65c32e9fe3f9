"""The tables of docs/methods.md, but that of `best`'s parts. Name some to make only those."""

import sys
from dataclasses import replace

import numpy as np
import peers
from common import DATA, publish

import robo_cli
from robo_cli.corpus.catalog import Corpus
from robo_cli.reporting.tables import with_interval
from robo_cli.results.run import Quantity
from robo_cli.settings import Settings
from robo_cli.settings.table import PRESETS
from robo_cli.statistics.resampling import mean_intervals
from robo_cli.text.sentences import split_sentences

CORPORA = {
    "RPM2 test, 100 words": ("rpm2", "test", "fr", 100),
    "Multi-News, 100 words": ("multinews", "all", "en", 100),
    "Opinosis, 25 words": ("opinosis", "all", "en", 25),
    "MultiLing, 250 words": ("multiling2011-sample", "all", "en", 250),
}
DEVELOPMENT = {
    "RPM2 dev": ("rpm2", "dev", 100),
    "RPM2 update-dev": ("rpm2", "update-dev", 100),
    "Multi-News": ("multinews", "all", 100),
    "Multi-News, 220": ("multinews", "all", 220),
    "CSTNews": ("cstnews", "all", 100),
    "VietnameseMDS": ("vietnamese-mds", "all", 100),
    "VietnameseMDS, 180": ("vietnamese-mds", "all", 180),
    "Opinosis, 25": ("opinosis", "all", 25),
}
SCORING = {"rouge_tokens": "ascii", "metric": "rouge2"}


def peer_mean(peer, folder, split, language, budget):
    recalls = []
    for cluster in Corpus(DATA / folder).clusters(split):
        documents = [split_sentences(d.text, language, d.form) for d in cluster.documents]
        summary = peers.summarize(peer, documents, language, budget)
        recalls.append(robo_cli.rouge(summary, cluster.references, **SCORING)["rouge2"].recall)
    return mean_intervals(np.array([recalls]))[0]


def evaluate(corpus, **settings):
    return robo_cli.evaluate(corpus, workers=-1, **SCORING | settings)


def difference(run, baseline, system):
    [found] = [c for c in robo_cli.compare(run, baseline=baseline).contrasts if c.system == system]
    p = "p < 0.001" if found.p < 0.001 else f"p = {found.p:.3f}"
    return f"{with_interval(found.difference, sign='+')}, {p}"


def before_and_after(run):
    """The means of a run's two systems, and their difference."""
    return [*map(with_interval, run.means().values()), difference(run, *run.means())]


def methods_column(folder, split, language, budget):
    presets = evaluate(DATA / folder, split=split, words=budget, preset=["paper", "reader"])
    _, reader, gain = before_and_after(presets)
    run = evaluate(DATA / folder, split=split, words=budget, method="all")
    labels = [system.label([Quantity("rouge2", "recall")]) for system in run.systems]
    means = dict(zip(labels, run.means().values(), strict=True))
    for peer, name in ("sumy", "sumy's LexRank"), ("lexrank", "the lexrank package"):
        means[name] = peer_mean(peer, folder, split, language, budget)
    return {
        "lexrank, reader preset": reader,
        **{name: with_interval(mean) for name, mean in means.items()},
        "reader minus paper": gain,
        "best minus icsi": difference(run, "icsi", "best"),
    }


def methods():
    columns = [methods_column(*corpus) for corpus in CORPORA.values()]
    return ["Method", *CORPORA], [[name, *(c[name] for c in columns)] for name in columns[0]]


def reader():
    def row(label, **settings):
        # ASCII tokens would cut Portuguese and Vietnamese words to pieces.
        settings |= {"rouge_tokens": "unicode", "known_documents": "ignore"}
        runs = (
            evaluate(DATA / folder, split=split, words=budget, **settings)
            for folder, split, budget in DEVELOPMENT.values()
        )
        return [label, *(f"{mean.value:.4f}" for run in runs for mean in run.means().values())]

    paper = {name: Settings().value_of(name) for name in PRESETS["reader"] if name != "order"}
    undone = [
        row(f"with --{n} {value}", preset="reader", **{n: value}) for n, value in paper.items()
    ]
    return ["", *DEVELOPMENT], [row("reader", preset="reader"), *undone, row("paper")]


def lead():
    """Recall alone would reward whichever summary is longer."""
    settings = {"preset": "reader", "method": ["lexrank", "lead"], "rouge_tokens": "unicode"}
    rows = []
    for name, (folder, split, budget) in DEVELOPMENT.items():
        run = evaluate(
            DATA / folder, split=split, words=budget, known_documents="ignore", **settings
        )
        means = (run.means("rouge2", statistic).values() for statistic in ("recall", "f1"))
        rows.append([name, *(f"{mean.value:.4f}" for both in means for mean in both)])
    return ["Corpus", "reader, recall", "lead, recall", "reader, F1", "lead, F1"], rows


def questions():
    news = [
        replace(cluster, query=split_sentences(cluster.texts[0], "en", "auto")[0])
        for cluster in robo_cli.read_corpus(DATA / "multinews")
    ]
    settings = {"preset": "reader", "words": 200, "cluster_query": ["ignore", "use"]}
    rows = [
        [name, method, *before_and_after(evaluate(corpus, method=method, **settings))]
        for name, corpus in (("SQuALITY", DATA / "squality"), ("Multi-News", news))
        for method in ("lexrank", "best")
    ]
    return ["Corpus", "Method", "No question", "With the question", "Difference"], rows


if __name__ == "__main__":
    for table in methods, reader, lead, questions:
        if table.__name__ in sys.argv or not sys.argv[1:]:
            publish("docs/methods.md", table.__name__, *table())
