import json
from pathlib import Path

import numpy as np
import pytest
from helpers import ARTICLES, write, write_all

import robo_cli
from robo_cli.measures import MEASURES, graph
from robo_cli.summarizers import limits

PLAIN = {"preset": "paper", "language": "none", "sentences": "lines"}


def solve(matrix, jumps=None, damping=0.15):
    links = matrix.astype(float)
    jumps = np.ones(len(links)) if jumps is None else np.array(jumps)
    np.fill_diagonal(links, 0)
    links[:, links.sum(axis=0) == 0] = jumps[:, np.newaxis]
    walk = np.eye(len(links)) - (1 - damping) * links / links.sum(axis=0)
    scores = np.linalg.solve(walk, damping * jumps)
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


def test_jumps_favour_early_sentences_and_shared_words():
    documents = [["a b", "b c", "x y"], ["c a d", "d e", *(f"w{n} e" for n in range(25))]]
    lines = [line for document in documents for line in document]
    weights = robo_cli.idf(lines)

    def shared(line):
        words = line.split()
        return sum(weights[w] for w in words if w in "ac") / sum(weights[w] for w in words)

    jumps = [
        (1 + min(depth, 20)) ** -0.7 * (0.3 + shared(line)) ** 2
        for document in documents
        for depth, line in enumerate(document)
    ]
    found = robo_cli.summarize(
        list(map("\n".join, documents)),
        k=2,
        position_bias=0.7,
        overlap_bias=2,
        epsilon=1e-10,
        **PLAIN,
    )
    matrix = robo_cli.similarity_matrix(lines, weights=weights, k=2)
    assert [s.score for s in found.candidates] == pytest.approx(solve(matrix, jumps), abs=1e-6)


@pytest.mark.parametrize("most", [1, 0.25])
def test_the_penalty_for_themes_sums_three_unweighted_similarities(most):
    lines = "".join(ARTICLES).splitlines()
    weighted = robo_cli.similarity_matrix(lines, weights=robo_cli.idf(lines))
    scores, plain, chosen = solve(weighted), robo_cli.similarity_matrix(lines), []
    for _ in range(10):
        left = [
            n for n in range(len(lines)) if n not in chosen and all(weighted[n, chosen] <= most)
        ]
        merits = {n: scores[n] - sum(sorted(plain[n, chosen])[-3:]) for n in left}
        chosen += [max(merits, key=merits.get)] if merits else []
    options = {"redundancy": "themes", "lambda_": 0.5, "max_similarity": most, "order": "rank"}
    summary = robo_cli.summarize(ARTICLES, max_sentences=10, **options, **PLAIN)
    assert summary.text.splitlines() == [lines[n] for n in chosen]


def test_the_sentence_that_holds_both_others_ranks_first():
    assert robo_cli.summarize("a b\nc d\na b c d", max_sentences=1, **PLAIN).text == "a b c d"


@pytest.mark.parametrize(
    ("count", "option"), [(60_000, "--k=1.5"), (200_000, "--k=2"), (10_000, "--method=icsi")]
)
def test_too_many_sentences_point_to_best(robo, count, option):
    write("long.txt", "".join(f"w{n}\n" for n in range(count + 1)))
    message = robo.error("summarize", "long.txt", "--sentences=lines", option)
    assert f"over {count:,} sentences" in message and "--method best" in message


def test_a_cluster_of_just_the_limit_is_taken(monkeypatch):
    monkeypatch.setattr(graph, "MAX_DENSE", 30)
    monkeypatch.setattr(limits, "_SLICE", 47)
    assert robo_cli.summarize("".join(f"w{n} w{n + 1}\n" for n in range(30)), **PLAIN).text


def test_a_sparse_graph_may_be_larger_than_a_dense_one(monkeypatch):
    monkeypatch.setattr(graph, "MAX_DENSE", 30)
    text = "".join(f"w{n} w{n + 1}\n" for n in range(40))
    assert robo_cli.summarize(text, sentences="lines").text
    with pytest.raises(robo_cli.RoboError, match="over 30 sentences"):
        robo_cli.summarize(text, **PLAIN)


def test_idf_options_differ_and_reach_summarize(robo):
    def scores(*arguments):
        output = robo(
            "summarize", "--corpus=demo", "--cluster=crue", "--format=json", *arguments
        ).stdout
        return tuple(sentence["score"] for sentence in json.loads(output)["sentences"])

    options = [f"--idf={name}" for name in ("sentences", "documents", "corpus", "none")]
    assert len({scores(option) for option in [*options, "--no-stem", "--stop-words=keep"]}) == 6


@pytest.mark.parametrize("idf", ["sentences", "corpus"])
@pytest.mark.parametrize(
    ("evaluating", "summarizing"), [([], ["--preset=paper"]), (["--preset=reader"], [])]
)
def test_summarize_and_evaluate_differ_only_in_their_preset(robo, idf, evaluating, summarizing):
    robo("evaluate", "--idf", idf, "--output=out", *evaluating)
    stored = json.loads(
        Path("out/evaluate/demo/summaries.jsonl").read_text("utf-8").splitlines()[0]
    )
    found = robo("summarize", "--cluster", stored["cluster"], "--idf", idf, *summarizing)
    assert found.stdout == stored["summary"] + "\n"


def test_nothing_to_summarize(robo):
    Path("empty").mkdir()
    assert "no sentence was found in empty" in robo.error("summarize", "empty")
    assert "no sentence was found in marks" in robo.error(
        "summarize", write_all("marks", ["...", "!!!"])
    )
    assert "missing does not exist" in robo.error("summarize", "missing")
    message = robo.error("summarize", write("talk.txt", "and then we walked home " * 30))
    assert "the shortest has 150" in message and "--words" in message


def test_rpm2_is_near_the_papers_score_and_rises_with_k(rpm2):
    run = robo_cli.evaluate(rpm2, rouge_tokens="ascii", k=[0.5, 1, 1.5])
    means = [mean.value for mean in run.means().values()]
    assert means == sorted(means) and means[-1] == pytest.approx(0.148, abs=0.01)


def test_rpm2_with_the_broad_stop_list_scores_as_in_the_first_release(rpm2):
    run = robo_cli.evaluate(rpm2, rouge_tokens="ascii", stop_words="broad", k=[0.1, 0.5, 1, 1.5])
    means = [mean.value for mean in run.means().values()]
    assert means == sorted(means) and means[-1] == pytest.approx(0.160589, abs=1e-6)
