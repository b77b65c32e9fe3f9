"""The metrics that need no model: support, novelty, redundancy and chrF."""

import re
from itertools import pairwise

import pytest
import sacrebleu
from helpers import ARTICLES, write_jsonl
from hypothesis import given
from hypothesis import strategies as st

import robo_cli

SOURCE = "The flood closed twelve schools in Lyon. They will reopen on Monday, the mayor said."


def scores(metric, summaries, references=None, **options):
    run = robo_cli.score(summaries, references, metric=metric, language="en", **options)
    return run.frame()["value"].tolist()


def test_novelty_is_the_share_of_bigrams_that_no_source_has():
    summaries = ["The flood closed forty schools.", "On Monday. The flood.", "Penguins sing.", ""]
    assert scores("novelty", summaries, sources=[SOURCE] * 4) == [2 / 4, 0, 1, 0]
    assert scores("novelty", ["ash elm fir oak"], sources=[["ash elm", "fir oak"]]) == [1 / 3]


def test_redundancy_is_the_share_of_bigrams_that_repeat():
    summaries = ["The cat sat. The cat ran.", "No word comes twice.", "go go go go go", "Go"]
    assert scores("redundancy", summaries) == [1 / 4, 0, 3 / 4, 0]


def require_sacrebleus(systems, references):
    summaries = [summary for texts in systems.values() for summary in texts]
    found = map(sacrebleu.sentence_chrf, summaries, references * len(systems))
    run = robo_cli.score(systems, references, metric="chrf", workers=2)
    ours = [score for system in run.systems for score in system.scores["chrf"].ravel()]
    assert ours == pytest.approx([one.score / 100 for one in found], abs=1e-9, rel=0)


def test_chrf_is_sacrebleus():
    summaries, references = [ARTICLES[0], "", "Été"], [ARTICLES[1:], ARTICLES[:1], ["été"]]
    require_sacrebleus({"a": summaries, "b": summaries[::-1]}, references)


# Texts of few characters share long n-grams. The last two differ only in a code point's top bit.
few_characters = st.text("ab é\n\u3000東\U0000f600\U0010f600", max_size=24)


@given(few_characters, st.lists(few_characters.filter(str.strip), min_size=1, max_size=3))
def test_chrf_is_sacrebleus_on_any_characters(summary, references):
    require_sacrebleus({"a": [summary]}, [references])


def test_chrf_is_sacrebleus_on_real_summaries(data):
    clusters = robo_cli.read_corpus(data / "summeval" / "summeval.jsonl", split="all")
    systems = {str(n): [cluster.references[n] for cluster in clusters] for n in range(6)}
    require_sacrebleus(systems, [cluster.references[6:] for cluster in clusters])


few_words = st.lists(st.sampled_from(["ash", "elm", "fir"]), min_size=1, max_size=8)
some_rows = st.lists(few_words, min_size=1, max_size=3)


@given(st.lists(st.tuples(some_rows, some_rows), min_size=1, max_size=3))
def test_novelty_is_what_sets_of_bigrams_give(cases):
    expected = []
    for sentences, documents in cases:
        known = {bigram for document in documents for bigram in pairwise(document)}
        bigrams = [bigram for sentence in sentences for bigram in pairwise(sentence)]
        expected.append(sum(bigram not in known for bigram in bigrams) / max(len(bigrams), 1))
    summaries = ["\n".join(map(" ".join, sentences)) for sentences, _ in cases]
    sources = [list(map(" ".join, documents)) for _, documents in cases]
    assert scores("novelty", summaries, sources=sources, sentences="lines") == expected


def test_support_is_the_mean_that_check_gives():
    summaries = ["The flood closed 40 schools. They will reopen on Monday.", "Penguins sing.", ""]
    first = robo_cli.check(summaries[0], SOURCE, language="en")
    assert 0.5 < first.score < 1
    assert scores("support", summaries, sources=[SOURCE] * 3) == [first.score, 0, 0]


def test_unsupported_is_the_share_of_claims_with_that_verdict():
    summary = "Here is a summary:\n\nThe flood closed 40 schools. They will reopen on Monday."
    assert scores("unsupported", [summary, ""], sources=[SOURCE] * 2) == [0.5, 1]
    assert scores("unsupported", [summary], sources=[SOURCE], checker=lambda *_: 0) == [1]


def test_a_checker_is_signed_and_reused_only_by_its_version(tmp_path):
    asked = []

    def lenient(claim, evidence):
        asked.append(claim)
        return 0.9

    def run():
        options = {"metric": "entailment,unsupported", "checker": lenient, "output": tmp_path}
        return robo_cli.score(["Schools were shut."], sources=[SOURCE], force=True, **options)

    assert "checker:lenient|" in run().signature and "unversioned" in run().signature
    assert len(asked) == 2
    lenient.version = 3
    assert (
        re.search(r"checker-version:\S*@3\|", run().signature)
        and "unversioned" not in run().signature
    )
    assert len(asked) == 3


def test_an_extract_is_fully_supported_and_has_nothing_new():
    run = robo_cli.evaluate("demo", method=["lead", "best"], metric=["support", "novelty"])
    assert {mean.value for mean in run.means("support").values()} == {1}
    assert {mean.value for mean in run.means("novelty").values()} == {0}


@pytest.mark.parametrize("metric", ["support", "novelty"])
def test_missing_sources_are_an_error(metric):
    with pytest.raises(robo_cli.RoboError, match="source"):
        robo_cli.score(["A cat."], ["The cat."], metric=metric)


def test_the_report_shows_evidence_as_text(robo, tmp_path):
    source = SOURCE.replace("Lyon", "<i>Lyon</i>")
    row = {"summary": "The flood closed 40 <b>schools</b>.", "documents": [source]}
    robo("score", write_jsonl("s.jsonl", [row]), "--metric=support", "--output=results")
    robo("report", "results", "--output=page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert 'closed <mark class="fact">40</mark> &lt;' in page and ">unsupported 0." in page
    assert 'sentence 1:</cite> The flood closed <mark class="omitted">twelve</mark>' in page
    assert "<b>" not in page and "<i>" not in page


def test_the_signature_names_how_each_metric_reads_the_text():
    texts = ["It rained."]
    run = robo_cli.score(texts, texts, sources=texts, metric="rougeLsum,support", rouge_like="perl")
    parts = dict(part.split(":", 1) for part in run.signature.split("|"))
    assert (parts["sentences"], parts["support-sentences"]) == ("lines", "auto")
    assert {"icu", "splitter", "stemmer", "check"} <= parts.keys()
