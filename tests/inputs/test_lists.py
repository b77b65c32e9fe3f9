"""`robo_cli.score`, on what Python programs hold."""

import numpy as np
import pandas as pd
import pytest
from samples import paragraph

import robo_cli
from robo_cli import RoboError
from robo_cli.running import scoring

SUMMARIES, REFERENCES = ["a b", "c"], ["a b c d", "c"]


def recalls(run):
    return run.values(run.quantity("rouge1", "recall")).tolist()


@pytest.mark.parametrize("kind", [tuple, iter, np.array, lambda x: pd.Series(x, index=[7, 3])])
def test_any_sequence(kind):
    assert recalls(robo_cli.score(kind(SUMMARIES), kind(REFERENCES))) == [[0.5, 1]]


def test_a_system_for_each_column_and_several_references():
    frame = pd.DataFrame({"first": SUMMARIES, "second": ["", "c"]})
    run = robo_cli.score(frame, [["a b", "", "a c d e f g"], "c"])
    assert [system.name for system in run.systems] == ["first", "second"]
    assert recalls(run) == [[0.375, 1], [0, 1]]


def test_sources_and_given_numbers_across_jobs(monkeypatch):
    def sources(summary, references, documents):
        return len(documents)

    monkeypatch.setattr(scoring, "_MAX_JOB_CHARACTERS", 1)
    run = robo_cli.score(
        {"A": SUMMARIES, "B": SUMMARIES},
        sources=[["x", "y"], "z"],
        metric=sources,
        given={"human": {"B": [3, 4], "A": np.array([1, 2])}},
    )
    assert run.values(run.quantity("sources")).tolist() == [[2, 1], [2, 1]]
    assert run.values(run.quantity("human")).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("summaries", "references", "options", "message"),
    [
        ("a b", ["a"], {}, "robo_cli.rouge"),
        ([], [], {}, "no summary"),
        ({"A": "ab"}, REFERENCES, {}, "must be a list"),
        ({"A": SUMMARIES, "B": ["a"]}, REFERENCES, {}, "B has 1 summaries"),
        (SUMMARIES, set(REFERENCES), {}, "in order, not a set"),
        (SUMMARIES, ["a"], {}, "2 summaries, and the list of references has 1"),
        (["a", None], REFERENCES, {}, "summary 2 is None"),
        (SUMMARIES, ["a", float("nan")], {}, "summary 2: .* nan"),
        (SUMMARIES, ["a", " "], {}, "cluster 2 has no references"),
        (SUMMARIES, None, {}, "need references"),
        (SUMMARIES, REFERENCES, {"given": {"human": [1]}}, "human for 1"),
        (SUMMARIES, REFERENCES, {"given": {"human": [1, "good"]}}, "summary 2: human is .good"),
        (SUMMARIES, REFERENCES, {"given": {"ROUGE-1": [1, 2]}}, "both given and computed"),
        (SUMMARIES, REFERENCES, {"language": "englsh"}, "unknown language"),
    ],
)
def test_mistakes_are_named(summaries, references, options, message):
    with pytest.raises(RoboError, match=message):
        robo_cli.score(summaries, references, **options)


@pytest.mark.parametrize(
    ("english", "french", "languages"), [(60, 1, "en+fr"), (300, 1, "en"), (270, 30, "en+fr")]
)
def test_many_clusters_share_the_language_of_a_sample_that_agrees(english, french, languages):
    texts = [paragraph("en")] * english + [paragraph("fr")] * french
    assert f"|language:{languages}|" in robo_cli.score(texts, texts, rouge_stem=True).signature
