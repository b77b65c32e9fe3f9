"""Fits the formulas of robo_cli/checking/verdicts.py, and measures them for docs/checking.md.

It prints the formulas, to be copied there. Each figure for RAGTruth comes from formulas that were
fitted without that article. The NLI model takes about twenty minutes of one core, and its answers
are kept in build/. With `words`, only the formula that needs no model is fitted.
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
from robo_cli.checking.verdicts import Formula, inputs_of, verdict_of_checker, verdict_of_words
from robo_cli.documents.model import Document
from robo_cli.measures.tiles import worker_count
from robo_cli.settings import Settings

ANSWERS = ROOT / "build" / "nli-answers.jsonl"
FOLDS = 5


class Goal(NamedTuple):
    """A formula's inputs, and the shares of faithful sentences that fix its two cutoffs."""

    inputs: tuple[str, ...]
    unsupported: float
    supported: float


WORDS_ALONE = Goal(("wording", "lacking_words", "changes_fact"), unsupported=0.04, supported=0.36)
WITH_NLI = Goal(("changes_fact", "checker"), unsupported=0.095, supported=0.7)


class Example(NamedTuple):
    finding: Finding
    group: str  # its article, or in SummEdits its domain
    summary: int
    faulty: bool  # In SummEdits, this is said of its whole summary.
    probability: float | None = None

    def verdict(self, formula):
        if self.probability is None:
            return verdict_of_words(self.finding.signals, formula)
        if self.finding.pair is None:
            return "supported"
        return verdict_of_checker(self.finding.signals, self.probability, formula)


def _findings(path):
    """Each row of a file, with the findings for those of its sentences that claim something."""
    sources = {}
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        if row["source"] not in sources:
            sources[row["source"]] = Sources([Document("1", row["source"])], "en", "auto")
        found = examine(Document("summary", row["summary"]), sources[row["source"]], "auto")
        yield row, [finding for finding in found if finding.signals]


def ragtruth(data=DATA):
    """A sentence is faulty if people marked any of its characters."""
    examples = []
    for number, (row, findings) in enumerate(_findings(data / "ragtruth" / "summaries.jsonl")):
        done = 0
        for finding in findings:
            words = map(re.escape, finding.claim.text.split())
            start, done = re.compile(r"\W+".join(words)).search(row["summary"], done).span()
            faulty = any(span["start"] < done and start < span["end"] for span in row["spans"])
            examples.append(Example(finding, str(row["id"]), number, faulty))
    return examples


def summedits():
    return [
        Example(finding, path.stem, number, not row["faithful"])
        for path in sorted((DATA / "summedits").glob("*.jsonl"))
        for number, (row, findings) in enumerate(_findings(path))
        for finding in findings
    ]


def read_by_model(examples):
    lines = ANSWERS.read_text("utf-8").splitlines() if ANSWERS.exists() else []
    known = {(claim, evidence): chance for claim, evidence, chance in map(json.loads, lines)}
    pairs = dict.fromkeys(example.finding.pair for example in examples)
    if new := [pair for pair in pairs if pair and pair not in known]:
        chances = checker_of(Settings()).chances(new, worker_count(-1))
        known |= zip(new, chances, strict=True)
        ANSWERS.parent.mkdir(exist_ok=True)
        ANSWERS.write_text("".join(json.dumps([*p, c]) + "\n" for p, c in known.items()), "utf-8")
    return [one._replace(probability=known.get(one.finding.pair, 1.0)) for one in examples]


def fit(examples, goal):
    rows = [inputs_of(one.finding.signals, one.probability) for one in examples]
    table = [[row[name] for name in goal.inputs] for row in rows]
    regression = LogisticRegression(class_weight="balanced")
    regression.fit(table, [not one.faulty for one in examples])
    weights = dict(zip(goal.inputs, regression.coef_[0].round(2).tolist(), strict=True))
    formula = Formula(round(regression.intercept_.item(), 2), weights, 0, 1)
    faithful = [one for one in examples if not one.faulty]
    cutoffs = [step / 200 for step in range(200)]

    def share(verdict, **cutoff):
        trial = formula._replace(**cutoff)
        return fmean(one.verdict(trial) == verdict for one in faithful)

    def highest(holds):
        return cutoffs[bisect(cutoffs, False, key=lambda cutoff: not holds(cutoff)) - 1]

    low = highest(lambda c: share("unsupported", unsupported_under=c) <= goal.unsupported)
    high = highest(lambda c: share("supported", supported_from=c) >= goal.supported)
    return formula._replace(unsupported_under=low, supported_from=high)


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
        kinds.append(("The NLI model", WITH_NLI, read_by_model(news), read_by_model(edits)))
    sentences, summaries = [], []
    for name, goal, examples, others in kinds:
        print(name, formula := fit(examples, goal))
        judged = list(cross_validated(examples, goal))
        shares = _percents(by_sentence(judged))
        sentences += [[name, "faithful", *shares[:3]], [name, "faulty", *shares[3:]]]
        summaries += _gates(name, "RAGTruth", judged)
        summaries += _gates(name, "SummEdits", [(one, one.verdict(formula)) for one in others])
    for faulty in False, True:
        marked = [one.finding.signals.changes_fact for one in news if one.faulty == faulty]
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
