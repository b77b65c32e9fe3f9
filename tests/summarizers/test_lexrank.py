import json
from pathlib import Path

import numpy as np
import pytest
from helpers import ARTICLES, write, write_all

import robo_cli
from robo_cli.measures import MEASURES

PLAIN = {"language": "none", "sentences": "lines"}


def solve(matrix, damping=0.15):
    links = matrix.astype(float)
    np.fill_diagonal(links, 0)
    links[:, links.sum(axis=0) == 0] = 1
    count = len(links)
    scores = np.linalg.solve(
        np.eye(count) - (1 - damping) * links / links.sum(axis=0), np.full(count, damping / count)
    )
    return scores / scores.max()


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    "lines",
    [["a b", "b c", "c d", "d e"], ["a b", "b c", "x y"], "".join(ARTICLES).splitlines()],
    ids=["path", "island", "news"],
)
def test_lexrank_is_the_direct_solution(lines, measure):
    matrix = robo_cli.similarity_matrix(lines, measure=measure, weights=robo_cli.idf(lines))
    found = robo_cli.summarize("\n".join(lines), measure=measure, epsilon=1e-10, **PLAIN).candidates
    assert [sentence.score for sentence in found] == pytest.approx(solve(matrix), abs=1e-6)


@pytest.mark.parametrize("balance", [0, 0.3, 0.8, 1])
def test_mmr_as_the_paper_writes_it(balance):
    lines = "".join(ARTICLES).splitlines()
    matrix = robo_cli.similarity_matrix(lines, weights=robo_cli.idf(lines))
    scores, chosen, room = solve(matrix), [], 100
    while fitting := [
        n for n, line in enumerate(lines) if n not in chosen and len(line.split()) <= room
    ]:
        chosen.append(
            max(
                fitting,
                key=lambda n: (
                    balance * scores[n] - (1 - balance) * max(matrix[n, chosen], default=0)
                ),
            )
        )
        room -= len(lines[chosen[-1]].split())
    for order, expected in ("rank", chosen), ("reading", sorted(chosen)):
        summary = robo_cli.summarize(ARTICLES, lambda_=balance, order=order, **PLAIN)
        assert summary.text.splitlines() == [lines[n] for n in expected]


def test_the_sentence_that_holds_both_others_ranks_first():
    assert robo_cli.summarize("a b\nc d\na b c d", max_sentences=1, **PLAIN).text == "a b c d"


def test_too_many_sentences_point_to_best(robo):
    write("long.txt", "".join(f"w{n}\n" for n in range(60_001)))
    assert "--method best" in robo.error("summarize", "long.txt", "--sentences=lines")


def test_idf_options_differ_and_reach_summarize(robo):
    def scores(*arguments):
        output = robo(
            "summarize", "--corpus=demo", "--cluster=crue", "--format=json", *arguments
        ).stdout
        return tuple(sentence["score"] for sentence in json.loads(output)["sentences"])

    options = [f"--idf={name}" for name in ("sentences", "documents", "corpus", "none")]
    assert len({scores(option) for option in [*options, "--no-stem", "--stop-words=keep"]}) == 6


@pytest.mark.parametrize("idf", ["sentences", "corpus"])
def test_summarize_and_evaluate_share_one_pipeline(robo, idf):
    robo("evaluate", "--idf", idf, "--output=out")
    stored = json.loads(Path("out/evaluate/demo/summaries.jsonl").read_text().splitlines()[0])
    assert (
        robo("summarize", "--cluster", stored["cluster"], "--idf", idf).stdout
        == stored["summary"] + "\n"
    )


def test_nothing_to_summarize(robo):
    Path("empty").mkdir()
    assert "no sentence was found in empty" in robo.error("summarize", "empty")
    assert "no sentence was found in marks" in robo.error(
        "summarize", write_all("marks", ["...", "!!!"])
    )
    assert "missing does not exist" in robo.error("summarize", "missing")
    message = robo.error("summarize", write("talk.txt", "and then we walked home " * 30))
    assert "the shortest has 150" in message and "--words" in message


def test_rpm2_is_near_the_papers_score_and_rises_with_k(data):
    run = robo_cli.evaluate(data / "rpm2", rouge_tokens="ascii", k=[0.5, 1, 1.5])
    means = [mean.value for mean in run.means().values()]
    assert means == sorted(means) and means[-1] == pytest.approx(0.148, abs=0.01)
