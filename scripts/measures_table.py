"""Every measure on PAWS and STS-B, for docs/measures.md. Needs the `models` extra.

Each set is cut into two seeded halves. Whatever is chosen is chosen on the first, and every figure
comes from the second. With --tune, this prints what semantic ROBO's constant gives on the first.
"""

import sys

import numpy as np
from common import DATA, publish

from robo_cli.measures import MEASURES, semantic
from robo_cli.pairs.evaluation import PAIR_RESAMPLES, PairSet
from robo_cli.pairs.labelled import are_labelled, read_pairs
from robo_cli.reporting.tables import with_interval
from robo_cli.settings import Settings
from robo_cli.settings.table import PAIR_DEFAULTS
from robo_cli.statistics import agreement
from robo_cli.statistics.resampling import interval

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = "paws/dev.tsv", "stsb/stsb-en-dev.csv", "stsb/stsb-fr-dev.csv"
KS = 1, 1.25, 1.5, 1.75, 2


def pair_sets(path):
    """The half to tune on, and the half to report."""
    pairs = read_pairs(path)
    labelled = are_labelled(pairs, path)
    halves = np.split(np.random.default_rng(0).permutation(len(pairs)), [len(pairs) // 2])
    return [PairSet([pairs[n] for n in half], settings(), labelled=labelled) for half in halves]


def settings(**given):
    return Settings.named(PAIR_DEFAULTS | given)


def main_statistic(pairs, scores):
    return (agreement.auc if pairs.labelled else agreement.spearman)(scores, pairs.values)


def quality(pairs, system):
    return main_statistic(pairs, pairs.scores(system))(np.ones(len(pairs.values)))


def shown(statistic, count, sign=""):
    return with_interval(interval(statistic, count, PAIR_RESAMPLES), digits=3, sign=sign)


def pair_row(name, system, sets):
    cells = [shown(main_statistic(held, held.scores(system)), len(held.values)) for _, held in sets]
    tuning, held = sets[0]
    threshold = agreement.best_threshold(tuning.scores(system), tuning.values)
    right = (held.scores(system) >= threshold) == held.values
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
        grid = [settings(k=k, **fixed) for k in KS]
        return max(grid, key=lambda system: sum(quality(tuning, system) for tuning, _ in sets))

    plain, meaning = tuned(), tuned(vectors=MODEL)
    systems = {name: settings(measure=name) for name in MEASURES} | {
        "robo, ngram 2": settings(ngram=2),
        "cosine, ngram 2": settings(measure="cosine", ngram=2),
        f"robo, k tuned to {plain.k:g}": plain,
        "semantic robo": settings(vectors=MODEL),
        f"semantic robo, k tuned to {meaning.k:g}": meaning,
    }
    return [
        *(pair_row(name, system, sets) for name, system in systems.items()),
        difference_row("semantic minus plain robo", settings(vectors=MODEL), settings(), sets),
        difference_row("semantic minus plain, both tuned", meaning, plain, sets),
        difference_row("tuned semantic minus cosine", meaning, settings(measure="cosine"), sets),
    ]


def main():
    sets = [pair_sets(DATA / name) for name in FILES]
    if "--tune" in sys.argv:
        for semantic.UNRELATED_COSINE in 0.1, 0.2, 0.3, 0.4, 0.5, 0.6:
            print(
                semantic.UNRELATED_COSINE,
                [round(quality(half, settings(vectors=MODEL)), 3) for half, _ in sets],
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


if __name__ == "__main__":
    main()
