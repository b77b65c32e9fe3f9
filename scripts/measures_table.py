"""Every measure on PAWS, STS-B and REALSumm, for docs/measures.md. Needs the `models` extra.

Each set is cut into two seeded halves. Whatever is chosen is chosen on the first, and every figure
comes from the second. With --tune, this prints what semantic ROBO's constant gives on the first.
"""

import json
import re
import sys

import numpy as np
from common import DATA, publish

import robo_cli
from robo_cli.measures import MEASURES, semantic
from robo_cli.pairs.judging import RESAMPLES, PairSet
from robo_cli.pairs.labelled import read_pairs
from robo_cli.reporting.tables import with_interval
from robo_cli.settings import Settings
from robo_cli.settings.measure import PAIR_DEFAULTS
from robo_cli.statistics import agreement
from robo_cli.statistics.resampling import interval

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = "paws/dev.tsv", "stsb/stsb-en-dev.csv", "stsb/stsb-fr-dev.csv"
KS = 1, 1.25, 1.5, 1.75, 2


def halves(items):
    order = np.random.default_rng(0).permutation(len(items))
    return [[items[n] for n in part] for part in np.split(order, [len(items) // 2])]


def main_statistic(pairs, scores):
    return (agreement.auc if pairs.labelled else agreement.spearman)(scores, pairs.values)


def quality(pairs, settings):
    return main_statistic(pairs, pairs.scores(settings))(np.ones(len(pairs.values)))


def shown(statistic, count, sign=""):
    return with_interval(interval(statistic, count, RESAMPLES), digits=3, sign=sign)


def pair_row(name, settings, sets):
    cells = [
        shown(main_statistic(held, held.scores(settings)), len(held.values)) for _, held in sets
    ]
    tuning, held = sets[0]
    threshold = agreement.best_threshold(tuning.scores(settings), tuning.values)
    right = (held.scores(settings) >= threshold) == held.values
    cut = f"at {threshold:.2f}" if threshold <= 1 else "by always saying no"
    return [name, cells[0], f"{right.mean():.3f} {cut}", *cells[1:]]


def difference_row(name, ours, theirs, sets):
    cells = []
    for _, held in sets:
        first, second = (main_statistic(held, held.scores(s)) for s in (ours, theirs))
        cells.append(shown(lambda n, f=first, s=second: f(n) - s(n), len(held.values), "+"))
    return [name, cells[0], "", *cells[1:]]


def pair_rows(sets):
    def tuned(**fixed):
        grid = [Settings(k=k, **fixed) for k in KS]
        return max(grid, key=lambda settings: sum(quality(tuning, settings) for tuning, _ in sets))

    plain, meaning = tuned(), tuned(vectors=MODEL)
    systems = {name: Settings(measure=name) for name in MEASURES} | {
        "robo, ngram 2": Settings(ngram=2),
        "cosine, ngram 2": Settings(measure="cosine", ngram=2),
        f"robo, k tuned to {plain.k:g}": plain,
        "semantic robo": Settings(vectors=MODEL),
        f"semantic robo, k tuned to {meaning.k:g}": meaning,
    }
    return [
        *(pair_row(name, settings, sets) for name, settings in systems.items()),
        difference_row("semantic minus plain robo", Settings(vectors=MODEL), Settings(), sets),
        difference_row("semantic minus plain, both tuned", meaning, plain, sets),
        difference_row("tuned semantic minus cosine", meaning, Settings(measure="cosine"), sets),
    ]


def realsumm():
    """By article: the reference, and each system's summary and human score."""
    articles = {}
    for name in "abs", "ext":
        for key, entry in json.loads((DATA / "realsumm" / f"{name}.json").read_text()).items():
            _, systems = articles.setdefault(key, (sentences_of(entry["ref_summ"]), {}))
            for system, found in entry["system_summaries"].items():
                systems[name, system] = (
                    sentences_of(found["system_summary"]),
                    found["scores"]["litepyramid_recall"],
                )
    return [
        (reference, [systems[s] for s in sorted(systems)])
        for _, (reference, systems) in sorted(articles.items())
    ]


def sentences_of(text):
    return [part.strip() for part in re.split("</?t>", text) if part.strip()]


def summary_rows():
    tuning, held = halves(articles := realsumm())
    weights = robo_cli.idf(" ".join(reference) for reference, _ in articles)

    def rouge(metric):
        return lambda s, r: (
            robo_cli.rouge("\n".join(s), "\n".join(r), metric=metric, sentences="lines")[
                metric
            ].recall
        )

    def whole(k):
        return lambda s, r: robo_cli.similarity(" ".join(s), " ".join(r), k=k, weights=weights)

    def by_sentence(k):
        return lambda s, r: (
            robo_cli.similarity_matrix(r, s or [""], k=k, weights=weights).max(axis=1).mean()
        )

    def statistics(metric, half):
        ours = np.array(
            [[metric(summary, reference) for summary, _ in found] for reference, found in half]
        )
        human = np.array([[score for _, score in found] for _, found in half])
        systems = np.ones(ours.shape[1])
        each = np.nan_to_num(
            [agreement.pearson(x, y)(systems) for x, y in zip(ours, human, strict=True)]
        )
        overall = agreement.pearson(ours.mean(axis=0), human.mean(axis=0))(systems)
        return lambda n: n @ each / n.sum(), overall

    metrics = {f"ROUGE-{name} recall": rouge(f"rouge{name}") for name in (1, 2, "SU4", "Lsum")}
    for name, make in (
        ("ROBO, whole summaries", whole),
        ("ROBO, by reference sentence", by_sentence),
    ):
        k = max(KS, key=lambda k, make=make: statistics(make(k), tuning)[0](np.ones(len(tuning))))
        metrics[f"{name}, k tuned to {k:g}"] = make(k)
    rows = []
    for name, metric in metrics.items():
        per_article, per_system = statistics(metric, held)
        rows.append([name, shown(per_article, len(held)), f"{per_system:.3f}"])
    return rows


def main():
    settings = Settings.named(PAIR_DEFAULTS)
    sets = [[PairSet(half, settings) for half in halves(read_pairs(DATA / name))] for name in FILES]
    if "--tune" in sys.argv:
        for semantic.UNRELATED in 0.1, 0.2, 0.3, 0.4, 0.5, 0.6:
            print(
                semantic.UNRELATED,
                [round(quality(half, Settings(vectors=MODEL)), 3) for half, _ in sets],
            )
        return
    header = [
        "Measure",
        "PAWS, AUC",
        "PAWS, accuracy",
        "STS-B English, Spearman",
        "STS-B French, Spearman",
    ]
    publish("docs/measures.md", "pairs", header, pair_rows(sets))
    publish("docs/measures.md", "realsumm", ["Metric", "Per article", "Per system"], summary_rows())


if __name__ == "__main__":
    main()
