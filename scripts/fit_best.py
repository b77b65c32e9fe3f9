"""Fits the exponents of `best`, and measures what each of its parts adds, by cross-validation.

It reads development data only: RPM2's T01 to T05, and Opinosis. A fold holds out one RPM2 topic and
a fifth of Opinosis. Ten news clusters are few, so each also comes as random subsets of 8 and of 3
of its documents, which steadies the means and stands in for corpora with small clusters.
"""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
from common import DATA, publish

from robo_cli import rouge
from robo_cli.corpus.catalog import Corpus
from robo_cli.settings import Settings
from robo_cli.summarizers.methods import best, icsi
from robo_cli.summarizers.methods.best.concepts import EXPONENTS, Concepts
from robo_cli.summarizers.summarizer import Summarizer
from robo_cli.text.languages import stems
from robo_cli.text.words import words

FOLDS, SUBSETS = 5, 7
# Each group's say in the fit. Plain news is the main job.
SHARES = {"C1": 1, "C1, 3 documents": 0.5, "C2": 0.5, "C2, 3 documents": 0.25, "Opinosis": 0.5}


class Case:
    def __init__(self, group, fold, cluster, budget):
        self.group, self.fold = group, fold
        self.summarizer, self.references = Summarizer(cluster), cluster.references
        self.settings = Settings(words=budget, candidates="titled")
        text = self.summarizer.pool(self.settings).text
        concepts, language = Concepts(text), text.language
        self.features = {name: np.log(values) for name, values in concepts.features.items()}
        wanted = [set(pairwise(stems(words(text), language))) for text in cluster.references]
        bigrams = zip(
            *(np.array(concepts.vocabulary)[side] for side in concepts.bigrams), strict=True
        )
        hits = np.array([sum(bigram in found for found in wanted) for bigram in bigrams])
        self.target = hits / hits.sum()

    def score(self, select, candidates="titled", **options):
        settings = replace(self.settings, candidates=candidates)
        pool = self.summarizer.pool(settings)
        chosen = sorted(select(pool, settings, **options).chosen)
        summary = "\n".join(pool.text.texts[sentence] for sentence in chosen)
        scores = rouge(summary, self.references, metric="rouge2", rouge_tokens="ascii")
        return scores["rouge2"].recall


def development_cases():
    chance, rpm2 = random.Random(0), Corpus(DATA / "rpm2")
    for group, split in ("C1", "dev"), ("C2", "update-dev"):
        for fold, cluster in enumerate(rpm2.clusters(split)):
            yield Case(group, fold, cluster, 100)
            for size, name in [(8, group), (3, f"{group}, 3 documents")] * SUBSETS:
                some = tuple(sorted(chance.sample(cluster.documents, size)))
                yield Case(name, fold, replace(cluster, documents=some), 100)
    for number, cluster in enumerate(Corpus(DATA / "opinosis").clusters("all")):
        yield Case("Opinosis", number % FOLDS, cluster, 25)


def fit(cases, names):
    """The exponents under which the references' bigrams are likeliest, by Newton's method."""
    exponents = np.zeros(len(names))
    tables = [np.column_stack([case.features[name] for name in names]) for case in cases]
    groups = [case.group for case in cases]
    for step in [0.3] * 4 + [1] * 6:
        slope, curvature = 0, 0
        for case, table in zip(cases, tables, strict=True):
            chances = np.exp(table @ exponents)
            chances /= chances.sum()
            expected, share = chances @ table, SHARES[case.group] / groups.count(case.group)
            slope += share * (case.target @ table - expected)
            curvature += share * ((table.T * chances) @ table - np.outer(expected, expected))
        exponents += step * np.linalg.solve(curvature, slope)
    return dict(zip(names, exponents.round(2).tolist(), strict=True))


def row(label, cases, scores):
    means = [
        np.mean([s for c, s in zip(cases, scores, strict=True) if c.group == g]) for g in SHARES
    ]
    return [label, *(f"{mean:.4f}" for mean in [*means, np.mean(means)])]


def cross_validate(label, cases, names=tuple(EXPONENTS), **options):
    fitted = [fit([case for case in cases if case.fold != fold], names) for fold in range(FOLDS)]
    return row(
        label, cases, [c.score(best.select, exponents=fitted[c.fold], **options) for c in cases]
    )


def main():
    cases = list(development_cases())
    print("Fitted on all of it:", fit(cases, list(EXPONENTS)), "\nIn use:", EXPONENTS)
    rows = [cross_validate("best", cases)]
    for name in EXPONENTS:
        rows.append(cross_validate(f"without {name}", cases, [n for n in EXPONENTS if n != name]))
    rows += [
        cross_validate("without the check for repeats", cases, repeat=2),
        cross_validate("with --candidates all", cases, candidates="all"),
        row("icsi", cases, [case.score(icsi.select, "all") for case in cases]),
    ]
    publish("docs/methods.md", "parts", ["", *SHARES, "mean"], rows)


if __name__ == "__main__":
    main()
