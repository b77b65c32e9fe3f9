"""Every method on every real corpus, beside sumy and the lexrank package, for docs/methods.md."""

import numpy as np
import peers
from common import DATA, publish

import robo_cli
from robo_cli.corpus.catalog import Corpus
from robo_cli.experiments.comparison import compare
from robo_cli.reporting.tables import with_interval
from robo_cli.statistics.resampling import mean_intervals
from robo_cli.text.sentences import split_sentences

# Each budget is about the length of the corpus's references.
CORPORA = {
    "RPM2 test, 100 words": ("rpm2", "test", "fr", 100),
    "Opinosis, 25 words": ("opinosis", "all", "en", 25),
    "MultiLing, 250 words": ("multiling2011-sample", "all", "en", 250),
}
SCORING = {"rouge_tokens": "ascii", "metric": "rouge2"}


def peer_mean(peer, folder, split, language, budget):
    recalls = []
    for cluster in Corpus(DATA / folder).clusters(split):
        documents = [split_sentences(d.text, language, d.form) for d in cluster.documents]
        summary = peers.summarize(peer, documents, language, budget)
        recalls.append(robo_cli.rouge(summary, cluster.references, **SCORING)["rouge2"].recall)
    return mean_intervals(np.array([recalls]))[0]


def contrast(run, system, baseline):
    [found] = [c for c in compare(run, baseline=baseline).contrasts if c.system == system]
    return f"{with_interval(found.difference, sign='+')}, p = {found.p:.3f}"


def column(folder, split, language, budget):
    run = robo_cli.evaluate(
        DATA / folder, split=split, words=budget, method="all", workers=-1, **SCORING
    )
    means = {
        system.label: mean for system, mean in zip(run.systems, run.means().values(), strict=True)
    }
    for peer, name in ("sumy", "sumy's LexRank"), ("lexrank", "the lexrank package"):
        means[name] = peer_mean(peer, folder, split, language, budget)
    cells = {name: with_interval(mean) for name, mean in means.items()}
    return cells | {"best minus icsi": contrast(run, "best", "icsi")}


def update_row(method):
    run = robo_cli.evaluate(
        DATA / "rpm2", split="update", method=method, known_documents=["ignore", "use"], **SCORING
    )
    ignoring, using = run.means()
    return [method, *map(with_interval, run.means().values()), contrast(run, using, ignoring)]


def main():
    columns = [column(*corpus) for corpus in CORPORA.values()]
    rows = [[name, *(cells[name] for cells in columns)] for name in columns[0]]
    publish("docs/methods.md", "methods", ["Method", *CORPORA], rows)
    header = ["Method", "Ignoring C1", "Given C1", "Difference"]
    publish("docs/methods.md", "update", header, [update_row(m) for m in ("lexrank", "best")])


if __name__ == "__main__":
    main()
