"""The kernel's counts, against rouge-score and against ROUGE's definitions written out plainly."""

import random
from collections import Counter

import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from samples import SAMPLES

import robo_cli
from robo_cli import RoboError, rouge

SHARED = ["rouge1", "rouge2", "rouge3", "rouge4", "rougeL", "rougeLsum"]
POOLINGS = st.sampled_from(["all", "best-recall", "best-f1"])
WORDS = ["a", "b", "c", "Running", "runs", "été", "İK", "x-1", ".", "\n", "\x0c", "\u2028"]
texts = st.lists(st.sampled_from(WORDS), max_size=20).map(" ".join)
references = st.lists(texts.filter(str.strip), min_size=1, max_size=3)


def as_rouge_score(summary, references, stem=False):
    found = RougeScorer(SHARED, use_stemmer=stem).score_multi(references, summary)
    return {name: (s.recall, s.precision, s.fmeasure) for name, s in found.items()}


@given(texts, references, st.booleans())
def test_like_rouge_score_to_the_last_bit(summary, references, stem):
    ours = rouge(summary, references, metric=SHARED, rouge_like="rouge-score", rouge_stem=stem)
    assert ours == as_rouge_score(summary, references, stem)


@pytest.mark.parametrize("length", [63, 64, 65, 128, 129, 300])
@pytest.mark.parametrize("line_share", [0, 0.02])
def test_subsequences_that_span_several_machine_words(length, line_share):
    chance = random.Random(length)

    def text(length):
        breaks = ("\n" if chance.random() < line_share else " " for _ in range(length))
        return "".join(chance.choice("abcdefgh") + space for space in breaks)

    for summary, reference in (text(90), text(length)), (text(length), text(200)):
        ours = rouge(summary, reference, metric=SHARED, rouge_like="rouge-score")
        assert ours == as_rouge_score(summary, [reference])


@given(texts, references, POOLINGS, st.sampled_from(["unicode", "ascii", "characters", "spaces"]))
def test_the_engine_changes_no_score(summary, references, pooling, tokens):
    kernel, referee = (
        rouge(
            summary, references, metric="all", pooling=pooling, rouge_tokens=tokens, rouge_engine=e
        )
        for e in ("kernel", "rouge-score")
    )
    assert kernel == referee


@pytest.mark.parametrize(
    ("own", "engine", "refereed"),
    [
        (True, None, {"rouge1", "rouge2", "rouge3", "rouge4"}),
        (True, "kernel", set()),
        (False, None, set()),
        (False, "rouge-score", set(SHARED)),
    ],
)
def test_who_counts(monkeypatch, own, engine, refereed):
    asked, score = set(), RougeScorer.score

    def watched(scorer, reference, summary):
        asked.update(scorer.rouge_types)
        return score(scorer, reference, summary)

    monkeypatch.setattr(RougeScorer, "score", watched)
    if own:
        robo_cli.evaluate("demo", method="lead", words=30, metric="all", rouge_engine=engine)
    else:
        robo_cli.score(["a b"], ["a b"], metric="all", rouge_engine=engine)
    assert asked == refereed


letters = st.lists(st.sampled_from("abcdef"), min_size=2, max_size=16)


@given(letters, letters)
def test_su4_is_pairs_four_apart_at_most_and_all_words_but_the_last(summary, reference):
    def units(words):
        pairs = [(a, b) for at, a in enumerate(words) for b in words[at + 1 : at + 6]]
        return Counter(pairs + words[:-1])

    ours, theirs = units(summary), units(reference)
    hits = (ours & theirs).total()
    found = rouge(" ".join(summary), " ".join(reference), metric="rougeSU4")["rougeSU4"]
    assert found[:2] == (hits / theirs.total(), hits / ours.total())


def test_su4_reaches_over_four_words_and_not_five():
    near, far = (rouge(f"a {'x ' * gap}b", "a b", metric="rougeSU4") for gap in (4, 5))
    assert (near["rougeSU4"].recall, far["rougeSU4"].recall) == (1, 0.5)


@pytest.mark.parametrize(
    ("summary", "references", "recall", "precision"),
    [
        ("кот спит", ["кот спит"], 1, 1),
        ("猫在睡觉", ["猫在睡觉"], 1, 1),
        ("été", ["ôté"], 0, 0),
        ("a b", ["a b c d"], 0.5, 1),
        ("a b", ["a b", "a c d e f g"], 0.375, 0.75),
        ("a a b", ["a b b"], 2 / 3, 2 / 3),
        ("", ["a"], 0, 0),
    ],
)
def test_rouge_1(summary, references, recall, precision):
    assert rouge(summary, references)["rouge1"][:2] == (recall, precision)


@pytest.mark.parametrize(
    ("pooling", "expected"),
    [
        ("all", (5 / 9, 5 / 12, 10 / 21)),
        ("best-recall", (1, 0.25, 0.4)),
        ("best-f1", (0.8, 1, 8 / 9)),
    ],
)
def test_each_pooling_takes_its_own_reference(pooling, expected):
    assert rouge("a b c d", ["x y z", "a", "a b c d e"], pooling=pooling)["rouge1"] == expected


@given(texts, references, POOLINGS)
def test_the_order_of_references_never_matters(summary, references, pooling):
    forward, backward = (
        rouge(summary, r, metric="all", pooling=pooling) for r in (references, references[::-1])
    )
    assert forward == backward


@pytest.mark.parametrize(
    ("like", "pooling", "first", "better"),
    [("perl", "best-recall", "a", "a b"), ("rouge-score", "best-f1", "a b c d", "a")],
)
def test_the_other_tools_take_the_first_of_equal_references(like, pooling, first, better):
    def score(references, like):
        return rouge("a b", references, pooling=pooling, rouge_like=like)["rouge1"]

    assert score([first, better], like) == score([first], like) != score([better], like)
    assert score([first, better], None) == score([better], None)


@given(st.lists(st.tuples(texts, texts, references), min_size=1, max_size=4), POOLINGS)
def test_a_batch_scores_as_its_summaries_do_alone(rows, pooling):
    first, second, wanted = zip(*rows, strict=True)
    run = robo_cli.score({"1": first, "2": second}, wanted, metric="all", pooling=pooling)
    for system, summaries in zip(run.systems, (first, second), strict=True):
        for cluster, summary in enumerate(summaries):
            alone = rouge(summary, wanted[cluster], metric="all", pooling=pooling)
            assert alone == {name: tuple(table[cluster]) for name, table in system.scores.items()}


def test_long_texts():
    scores = rouge("a " * 1200, "b " * 1200, metric=["rougeL", "rougeLsum"])
    assert [score.f1 for score in scores.values()] == [0, 0]
    assert (
        rouge("a b " * 15_000, "b a " * 15_000, metric="rougeL")["rougeL"].recall == 29_999 / 30_000
    )
    with pytest.raises(RoboError, match="1,000,000 words"):
        rouge("a " * 1_000_001, "a")
    with pytest.raises(RoboError, match="20,000 words"):
        rouge("a " * 20_001, "a", metric="rougeLsum")
    with pytest.raises(RoboError, match="5,000 words"):
        rouge("a " * 5_001, "a", metric="rougeL", rouge_engine="rouge-score")


def test_what_rouge_refuses():
    with pytest.raises(RoboError, match="does not read stem"):
        rouge("a", "a", stem=True)
    with pytest.raises(RoboError, match="not a kind of ROUGE"):
        rouge("a", "a", metric="words")
    with pytest.raises(RoboError, match="no reference"):
        rouge("a", [" "])
    with pytest.raises(TypeError, match="strings"):
        rouge(["a"], "a")


def test_threads_change_no_score():
    chance = random.Random(0)
    sides = [[" ".join(chance.choices(WORDS, k=9)) + " a" for _ in range(2_001)] for _ in range(2)]
    runs = (robo_cli.score(*sides, metric="all", sentences="lines", workers=n) for n in (1, 2))
    alone, shared = (list(run.rows()) for run in runs)
    assert alone == shared


def test_a_call_is_never_scored_with_the_settings_or_language_of_an_earlier_one():
    metrics = ["rouge1"]
    assert list(rouge("a", "a", metric=metrics)) == ["rouge1"]
    metrics[0] = "rouge2"
    assert list(rouge("a", "a", metric=metrics)) == list(rouge("a", "a", metric={"rouge2"}))
    assert rouge("a b", "a c", limit_words=1)["rouge1"].f1 == 1
    with pytest.raises(RoboError, match="whole number"):
        rouge("a b", "a c", limit_words=True)
    for summary, language in ("inonder", "fr"), ("flooding", "en"):
        assert rouge(summary, " ".join(SAMPLES[language]), rouge_stem=True)["rouge1"].precision == 1


def test_stemming_a_short_text_asks_for_the_language_as_the_caller_would_give_it(robo):
    with pytest.raises(RoboError, match="give `language=`"):
        robo_cli.score(["men went"], ["man goes"], rouge_stem=True)
    files = write("summary.txt", "men went"), write("reference.txt", "man goes")
    message = robo.error("score", files[0], "--reference", files[1], "--rouge-stem")
    assert "give --language" in message
