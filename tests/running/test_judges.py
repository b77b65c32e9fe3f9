"""A user's metric that is costly, may fail, and may change between runs."""

import json
import math
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import robo_cli
from robo_cli import RoboError
from robo_cli.user_code.identity import identity_of

SYSTEMS = {"a": ["x", "x y", "x y z"], "b": ["x", "y", "y z"]}
REFERENCES = ["x", "y", "z"]


def judge_of(answer, version="1"):
    def judge(summary, references, documents):
        judge.calls.append((summary, *references))
        return answer(summary)

    judge.calls = []
    if version:
        judge.version = version
    return judge


def score(judge, systems=SYSTEMS, **options):
    return robo_cli.score(systems, REFERENCES, metric=judge, **{"output": "out"} | options)


def table(run, name="judge"):
    return run.values(run.quantity(name)).tolist()


@pytest.mark.parametrize("version", [None, "1"])
def test_old_and_new_scores_are_never_mixed(version):
    weights = {"x": 1, "x y": 1, "y": 1}
    with pytest.raises(RoboError, match="KeyError"):
        score(judge_of(weights.__getitem__, version))
    weights |= dict.fromkeys(["x", "x y", "y", "x y z", "y z"], 2)
    run = score(judge_of(weights.__getitem__, version and "2"))
    assert table(run) == [[2, 2, 2]] * 2


def test_with_a_version_no_call_is_made_twice():
    first = score(judge := judge_of(len))
    assert len(judge.calls) == len(set(judge.calls)) == 5 and "judge-version:" in first.signature
    judge = judge_of(len)
    assert table(score(judge)) == table(first) and not judge.calls
    score(judge, {"c": ["x", "y", "new"]})
    assert judge.calls == [("new", "z")]


def test_each_answer_is_kept_as_it_arrives():
    def answer(summary):
        return 1 / (summary != "y" or Path("mended").exists())

    with pytest.raises(RoboError, match="ZeroDivisionError"):
        score(judge_of(answer))
    Path("mended").touch()
    score(judge := judge_of(answer))
    assert [summary for summary, _ in judge.calls] == ["y", "x y z", "y z"]


def test_a_method_with_a_version_is_not_asked_twice():
    calls = []

    def paid(documents, words):
        calls.append(words)
        return documents[0][:words]

    paid.version = 3
    for words in 20, 20, 30:
        robo_cli.evaluate("demo", method=paid, words=words, output="out", force=True)
    assert calls == [20] * 4 + [30] * 4


def test_other_scores_or_another_version_take_force():
    first = score(judge_of(len, None))
    assert score(judge_of(len, None)).signature == first.signature
    for other in judge_of(lambda _: 1, None), judge_of(len, "2"):
        with pytest.raises(RoboError, match="`force=`"):
            score(other)
    assert table(robo_cli.load("out")) == table(first)
    assert score(judge_of(lambda _: 1, None), force=True).signature != first.signature


def test_scores_of_two_runs_compare_only_under_one_version():
    def runs(version):
        return [score(judge_of(len, version), {s: SYSTEMS[s]}, output=None) for s in "ab"]

    assert robo_cli.compare(*runs("1")).contrasts
    with pytest.raises(RoboError, match="judge-unversioned"):
        robo_cli.compare(*runs(None))


def test_several_scores_a_reason_and_failed_calls():
    def answer(summary):
        if summary == "x":
            return None
        return {"size": len(summary), "style": None if summary == "y" else 1, "reason": summary}

    run = score(judge_of(answer))
    assert list(run.metrics) == ["judge.size", "judge.style"]
    for found in run, robo_cli.load("out"):
        np.testing.assert_equal(table(found, "judge.size"), [[math.nan, 3, 5], [math.nan, 1, 3]])
        np.testing.assert_equal(table(found, "judge.style")[1], [math.nan, math.nan, 1])
    last = Path(run.folder, "summaries.jsonl").read_text("utf-8").splitlines()[-1]
    assert json.loads(last)["details"] == {"judge": "y z"}


def test_only_the_failed_calls_are_made_again():
    def answer(summary):
        if Path("mended").exists():
            return 2
        return None if summary == "y" else 1

    score(judge_of(answer))
    Path("mended").touch()
    assert table(score(judge := judge_of(answer))) == [[1, 1, 1], [1, 2, 1]]
    assert judge.calls == [("y", "y")]


@pytest.mark.parametrize(
    "systems", [{"a": ["w", "x", "y", "z"]}, {name: [name] for name in "wxyz"}], ids=["rows", "one"]
)
def test_calls_run_on_as_many_threads_as_workers(systems):
    everyone = threading.Barrier(4, timeout=20)
    run = robo_cli.score(systems, metric=judge_of(lambda _: everyone.wait()), workers=4)
    assert sorted(np.ravel(table(run))) == [0, 1, 2, 3]


def test_a_notice_says_when_answers_are_not_kept(caplog):
    score(judge_of(len), output=None)
    assert "give `output=`" in caplog.text and not list(Path().iterdir())


def test_a_notice_says_when_a_run_cannot_resume(caplog):
    score(judge_of(len, None))
    assert "give judge a `version`" in caplog.text


def test_a_version_is_a_text_or_a_number():
    with pytest.raises(RoboError, match="version is"):
        score(judge_of(len, ["1"]))


def test_functions_of_one_name_and_version_do_not_share_answers():
    def weighed(summary, references, documents, weight):
        return weight

    judges = [
        judge_of(lambda _: 1),
        judge_of(lambda _: 2),
        *(partial(weighed, weight=n) for n in (3, 4)),
    ]
    judges[1].__module__ = "another"
    for expected, judge in enumerate(judges, 1):
        judge.version, judge.__name__ = "1", "judge"
        assert table(score(judge, force=True)) == [[expected] * 3] * 2


def test_no_call_starts_once_the_run_has_failed():
    def answer(summary):
        time.sleep(0.05)
        return 1 / (summary != "0 1")

    systems = {str(n): [f"{cluster} {n}" for cluster in range(3)] for n in range(40)}
    with pytest.raises(RoboError, match="ZeroDivisionError"):
        score(judge := judge_of(answer), systems, workers=2)
    assert len(judge.calls) < 40


def closure_of(limit):
    def judge(summary, references, documents):
        return float(len(summary) <= limit)

    judge.version = "1"
    return judge


class Judge:
    version = "1"

    def __init__(self, limit, client=None):
        self.limit, self.client, self.calls = limit, client, 0
        self.__name__ = "judge"

    def __call__(self, summary, references, documents):
        self.calls += 1
        return float(len(summary) <= self.limit)


def holding_a_client(limit):
    return Judge(limit, threading.Lock())


@pytest.mark.parametrize("make", [closure_of, Judge, holding_a_client])
def test_a_closure_or_an_instance_is_never_given_anothers_answers(make):
    assert table(score(make(50))) == [[1, 1, 1]] * 2
    with pytest.raises(RoboError, match="`force=`"):
        score(make(0))
    assert table(score(make(0), force=True)) == [[0, 0, 0]] * 2


def test_an_instance_keeps_its_answers_until_someone_else_changes_it():
    judge = Judge(50)
    score(judge)
    score(judge)
    assert judge.calls == 5
    judge.limit = 0
    assert table(score(judge, force=True)) == [[0, 0, 0]] * 2


def test_a_notice_says_how_to_keep_the_answers_of_what_cannot_be_compared(caplog):
    score(holding_a_client(50))
    assert "call judge from a plain function" in caplog.text


def test_an_answer_that_lacks_a_score_is_asked_for_again():
    def answer(summary):
        is_whole = summary != "x" or Path("mended").exists()  # The first answer lacks one.
        return {"size": 1, "style": 1} if is_whole else {"size": 1}

    assert score(judge_of(answer)).systems[0].missing("judge.style") == 1
    Path("mended").touch()
    assert score(judge := judge_of(answer)).systems[0].missing("judge.style") == 0
    assert judge.calls == [("x", "x")]


def of_its_own_class(value):
    class Judge:
        version = "1"

        def __call__(self, summary, references, documents):
            return value

    return Judge()


class Slotted:
    __slots__ = ("value",)


class Holding(Slotted):
    version = "1"

    def __init__(self, value):
        self.value = value

    def __call__(self, summary, references, documents):
        return self.value


class HoldingDict(dict):
    version, __init__, __call__ = "1", Holding.__init__, Holding.__call__


@pytest.mark.parametrize("make", [of_its_own_class, Holding, HoldingDict])
def test_an_instance_is_known_by_all_that_it_holds(make):
    for value in 1.0, 0.0:
        run = robo_cli.score(["x"], ["x"], metric=make(value), output="o", force=True)
        [metric] = run.metrics
        assert run.means(metric)["system"].value == value
    assert identity_of(make(1.0)) == identity_of(make(1.0)) is not None
