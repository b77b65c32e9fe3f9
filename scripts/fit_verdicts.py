"""Fits the formulas of robo_cli/checking/verdicts.py, and measures them for docs/checking.md.

It prints the formulas, to be copied there. Each figure for RAGTruth comes from formulas that were
fitted without that article. The default NLI model takes about an hour of one core, and the large
one three, so their answers are kept in build/. With `words`, no model is run.
"""

import json
import re
import sys
from bisect import bisect
from collections import defaultdict
from statistics import fmean
from typing import NamedTuple

from common import DATA, ROOT, publish
from sklearn.linear_model import LogisticRegression

from robo_cli.checking.checkers import checker_of
from robo_cli.checking.findings import Finding, examine
from robo_cli.checking.sources import Sources
from robo_cli.checking.verdicts import Features, Formula
from robo_cli.documents.model import Document
from robo_cli.parallel import worker_count
from robo_cli.settings import Settings
from robo_cli.settings.table import LARGE_ENTAILMENT

FOLDS = 5
PAIRS_AT_ONCE = 256


class Goal(NamedTuple):
    """A formula's features, and the shares of sentences that fix its cutoffs."""

    features: tuple[str, ...]
    faithful_unsupported: float
    faulty_supported: float | None = None
    overlap_share: float = 0


WORDS_ALONE = Goal(("overlap", "lacking_words", "changes_fact"), faithful_unsupported=0.05)
WITH_NLI = Goal(("changes_fact", "checker"), 0.097, faulty_supported=0.08, overlap_share=0.5)


class Example(NamedTuple):
    finding: Finding
    group: str  # its article, or in SummEdits its domain
    summary: int
    faulty: bool  # In SummEdits, this is said of its whole summary.
    features: Features | None  # A copy of a source sentence has none.

    def verdict(self, formula):
        return formula.verdict(self.features) if self.features else "supported"


def _findings(path):
    """Each row of a file, with the findings for those of its sentences that claim something."""
    sources = {}
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        if row["source"] not in sources:
            sources[row["source"]] = Sources([Document("1", row["source"])], "en", "auto")
        found = examine(Document("summary", row["summary"]), sources[row["source"]], "auto")
        yield row, [finding for finding in found if not finding.claim.is_skipped]


def ragtruth(data=DATA):
    """A sentence is faulty if people marked any of its characters."""
    examples = []
    for number, (row, findings) in enumerate(_findings(data / "ragtruth" / "summaries.jsonl")):
        done = 0
        for finding in findings:
            words = map(re.escape, finding.claim.text.split())
            start, done = re.compile(r"\W+".join(words)).search(row["summary"], done).span()
            faulty = any(span["start"] < done and start < span["end"] for span in row["spans"])
            examples.append(Example(finding, str(row["id"]), number, faulty, finding.features))
    return examples


def summedits():
    return [
        Example(finding, path.stem, number, not row["faithful"], finding.features)
        for path in sorted((DATA / "summedits").glob("*.jsonl"))
        for number, (row, findings) in enumerate(_findings(path))
        for finding in findings
    ]


def read_by_model(examples, model):
    checker = checker_of(Settings(entailment_model=model))
    answers = ROOT / "build" / f"{model.rpartition('/')[2]}.jsonl"
    answers.parent.mkdir(exist_ok=True)
    lines = answers.read_text("utf-8").splitlines() if answers.exists() else []
    known = {(claim, evidence): found for claim, evidence, found in map(json.loads, lines)}
    pairs = [example.finding.to_read(checker) for example in examples]
    new = [pair for pair in dict.fromkeys(pairs) if pair and pair not in known]
    for start in range(0, len(new), PAIRS_AT_ONCE):
        some = new[start : start + PAIRS_AT_ONCE]
        known |= zip(some, checker.probabilities(some, worker_count(-1)), strict=True)
        with answers.open("a", encoding="utf-8") as file:
            file.writelines(json.dumps([*pair, known[pair]]) + "\n" for pair in some)
    return [
        one._replace(features=one.features.with_probability(known[pair])) if pair else one
        for one, pair in zip(examples, pairs, strict=True)
    ]


def fit(examples, goal):
    measured = [one for one in examples if one.features]
    table = [[getattr(one.features, name) for name in goal.features] for one in measured]
    regression = LogisticRegression(class_weight="balanced")
    regression.fit(table, [not one.faulty for one in measured])
    weights = dict(zip(goal.features, regression.coef_[0].round(2).tolist(), strict=True))
    formula = Formula(
        round(regression.intercept_.item(), 2), weights, 0, overlap_share=goal.overlap_share
    )
    cutoffs = [step / 200 for step in range(200)]

    def share(faulty, verdict, **cutoff):
        trial = formula._replace(**cutoff)
        return fmean(one.verdict(trial) == verdict for one in examples if one.faulty == faulty)

    def is_too_high(cutoff):
        return share(False, "unsupported", unsupported_under=cutoff) > goal.faithful_unsupported

    def is_high_enough(cutoff):
        return share(True, "supported", supported_from=cutoff) <= goal.faulty_supported

    formula = formula._replace(
        unsupported_under=cutoffs[bisect(cutoffs, False, key=is_too_high) - 1]
    )
    if goal.faulty_supported:
        formula = formula._replace(
            supported_from=cutoffs[bisect(cutoffs, False, key=is_high_enough)]
        )
    return formula


def cross_validated(examples, goal):
    """Each sentence with its verdict, by a formula that never saw its article."""
    articles = sorted({one.group for one in examples})
    for fold in range(FOLDS):
        held_out = set(articles[fold::FOLDS])
        formula = fit([one for one in examples if one.group not in held_out], goal)
        yield from ((one, one.verdict(formula)) for one in examples if one.group in held_out)


def by_sentence(judged):
    """The shares of the faithful, and then of the faulty, that have each verdict."""
    return [
        fmean(found == verdict for one, found in judged if one.faulty == faulty)
        for faulty in (False, True)
        for verdict in ("supported", "unsure", "unsupported")
    ]


def by_summary(judged, failing):
    """The shares of the faithful summaries, and of the faulty, that a gate stops."""
    summaries = defaultdict(list)
    for one, verdict in judged:
        summaries[one.group, one.summary].append((one.faulty, verdict in failing))
    outcomes = [tuple(map(any, zip(*rows, strict=True))) for rows in summaries.values()]
    return [fmean(stopped for faulty, stopped in outcomes if faulty == f) for f in (False, True)]


def _gates(name, corpus, judged):
    for failing in ("unsupported",), ("unsupported", "unsure"):
        faithful, faulty = by_summary(judged, failing)
        accuracy = f"{(1 - faithful + faulty) / 2:.2f}"
        yield [corpus, name, failing[-1], *_percents([faithful, faulty]), accuracy]


def _percents(shares):
    return [f"{share:.1%}" if share < 0.1 else f"{share:.0%}" for share in shares]


def main(with_model):
    news, edits = ragtruth(), summedits()
    kinds = [("Words alone", WORDS_ALONE, news, edits)]
    if with_model:
        for name, model in (
            ("The default model", Settings.entailment_model),
            ("The large model", LARGE_ENTAILMENT),
        ):
            kinds.append((name, WITH_NLI, read_by_model(news, model), read_by_model(edits, model)))
    sentences, summaries = [], []
    for name, goal, examples, others in kinds:
        print(name, formula := fit(examples, goal))
        judged = list(cross_validated(examples, goal))
        shares = _percents(by_sentence(judged))
        sentences += [[name, "faithful", *shares[:3]], [name, "faulty", *shares[3:]]]
        summaries += _gates(name, "RAGTruth", judged)
        summaries += _gates(name, "SummEdits", [(one, one.verdict(formula)) for one in others])
    for faulty in False, True:
        marked = [
            bool(one.features and one.features.changes_fact) for one in news if one.faulty == faulty
        ]
        print(f"{fmean(marked):.1%} of {len(marked)} {'faulty' if faulty else 'faithful'} marked")
    if with_model:
        header = ["Checked by", "Sentences", "supported", "unsure", "unsupported"]
        publish("docs/checking.md", "sentences", header, sentences)
        header = ["Corpus", "Checked by", "--fail-on", "Faithful stopped", "Faulty stopped"]
        publish("docs/checking.md", "summaries", [*header, "Balanced accuracy"], sorted(summaries))
    else:
        print(*sentences, *summaries, sep="\n")


if __name__ == "__main__":
    main(with_model=sys.argv[1:] != ["words"])
