"""A sweep equals its points run alone, however it is spread or ordered."""

import os
import subprocess
import textwrap
from pathlib import Path

import pytest
from helpers import (
    ARTICLES,
    ROBO,
    ROOT,
    count_calls,
    csv_rows,
    scores_of,
    small_corpus,
    snapshot,
    write,
    write_jsonl,
)
from samples import paragraph

import robo_cli
from robo_cli import parallel
from robo_cli.documents import sentences
from robo_cli.reporting.figures import figures
from robo_cli.results.loading import find_runs
from robo_cli.settings import SETTINGS, Settings, stage_of
from robo_cli.summarizers import METHODS
from robo_cli.summarizers.methods import lexrank
from robo_cli.summarizers.pipeline import names_ignored

UPDATE = {"documents": ARTICLES, "known": ARTICLES[:3], "references": ARTICLES[:1]}
ONE_LINE = {
    "documents": [" ".join(ARTICLES[0].split()[:70]) + "\nFin."],
    "references": ARTICLES[:1],
}
# For each setting: values that score differently, and what else that needs.
TRIALS = {
    "preset": (["paper", "reader"], {}),
    "candidates": (["all", "standalone"], {"method": "lead"}),
    "cluster-query": (
        ["use", "ignore"],
        {"corpus": [UPDATE | {"known": [], "query": "train"}], "words": 40},
    ),
    "redundancy": (["closest", "themes"], {"lambda": 0.5}),
    "max-similarity": ([0.1, 1], {}),
    "padding": (["allow", "refuse"], {"k": 2}),
    "overlap-bias": ([0, 5], {}),
    "position-bias": ([0, 2], {}),
    "method": (["lexrank", "lead"], {}),
    "words": ([30, 60], {}),
    "max-sentences": ([1, 2], {}),
    "order": (["reading", "rank"], {"metric": "rougeL"}),
    "query": ([None, "la digue"], {"words": 40}),
    "known-documents": (["use", "ignore"], {"corpus": [UPDATE], "words": 40}),
    "lambda": ([0, 1], {}),
    "damping": ([0.01, 1], {}),
    "epsilon": ([1e-9, 1], {"damping": 0.01, "k": 2}),
    "seed": ([0, 1], {"method": "random"}),
    "measure": (["robo", "jaro"], {}),
    "k": ([0.5, 2], {}),
    "ngram": ([1, 3], {}),
    "vectors": ([None, "words.vec"], {}),
    "stop-words": (["keep", "drop", "broad"], {}),
    "stem": ([True, False], {}),
    "idf": (["corpus", "none"], {}),
    "sentences": (["prose", "lines"], {"corpus": [ONE_LINE], "words": 60}),
    "language": (["fr", "none"], {}),
    "rouge-like": ([None, "perl", "rouge-score"], {}),
    "rouge-engine": (["kernel", "rouge-score"], {}),
    "rouge-tokens": (["ascii", "unicode"], {}),
    "rouge-stem": ([True, False], {}),
    "pooling": (["all", "best-recall"], {}),
    "limit-words": ([None, 20], {}),
}
NEVER_CHANGE_A_SCORE = ("rouge-engine",)
OF_MODELS = ("entailment", "bertscore", "models")  # tests/metrics/test_models.py sweeps these
VARIABLE = [n for n in SETTINGS if stage_of(n) not in ("corpus", "files", "metrics", *OF_MODELS)]


@pytest.mark.parametrize("name", VARIABLE)
def test_a_sweep_of_any_setting_equals_its_points(name):
    words = sorted(set(" ".join(ARTICLES).lower().split()))
    write("words.vec", "".join(f"{word} 1 {len(word) % 2}\n" for word in words if word.isalpha()))
    values, others = TRIALS[name]
    corpus = others.get("corpus", "demo")
    others = {key: value for key, value in others.items() if key != "corpus"}
    sweep = robo_cli.evaluate(corpus, **others, **{name: values})
    alone = [scores_of(robo_cli.evaluate(corpus, **others, **{name: value})) for value in values]
    assert [scores_of(sweep, number) for number in range(len(values))] == alone
    assert (alone[0] == alone[1]) == (name in NEVER_CHANGE_A_SCORE)


def test_a_sweep_shares_its_work(monkeypatch):
    ranked = count_calls(monkeypatch, lexrank, "lexrank")
    split = count_calls(monkeypatch, sentences, "split_sentences")
    robo_cli.evaluate("demo", measure="robo")
    once = len(ranked), len(split)
    robo_cli.evaluate("demo", measure=["robo", "cosine"], lambda_=[0.2, 0.5, 0.8])
    assert (len(ranked), len(split)) == (3 * once[0], 2 * once[1]) and all(once)


def test_several_axes_equal_their_points():
    axes = {
        "rouge_tokens": ["ascii", "unicode"],
        "stem": [True, False],
        "idf": ["corpus", "none"],
        "words": [30, 60],
        "method": ["best", "centroid"],
    }
    run = robo_cli.evaluate("demo", **axes)
    for number, system in list(enumerate(run.systems))[::3]:
        assert scores_of(run, number) == scores_of(robo_cli.evaluate("demo", **system.point))
    assert set(run.frame().columns) >= {"rouge-tokens", "stem", "system", "recall"}


def test_an_option_that_nothing_reads_gets_a_notice(robo):
    assert "--k has no effect on lead" in robo("evaluate", "--method=lead", "--k=1").stderr
    assert "no effect" not in robo("evaluate", "--method=lead", "--method=lexrank", "--k=1").stderr
    assert "--pooling has no effect" in robo("evaluate", "--metric=words", "--pooling=all").stderr


def test_select_on_dev_and_report_on_test(robo):
    config = ROOT / "configs" / "tuned.yaml"
    robo("sweep", config)
    grid, chosen = find_runs([Path("results")])
    means = grid.means("rouge2", "recall")
    [best] = [s for s in grid.systems if s.name == max(means, key=lambda name: means[name].value)]
    assert (grid.corpus.split, chosen.corpus.split) == ("dev", "test")
    assert chosen.systems[0].name == best.name
    assert scores_of(chosen) == scores_of(robo_cli.evaluate("demo", **best.point))
    assert "lacks one" in robo.error("sweep", config, "--corpus", small_corpus("c.jsonl", 2))


@pytest.mark.slow
def test_the_same_bytes_whatever_the_hash_seed():
    def run(seed):
        everything = "--method=all", "--measure=all", "--metric=all"
        command = [*ROBO, "evaluate", *everything, "--format=json", f"--output={seed}"]
        printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed})
        return printed, snapshot(seed)

    assert run("1") == run("2")


@pytest.mark.slow
def test_the_same_bytes_on_several_processes(robo, monkeypatch):
    small_corpus("c.jsonl", 60)
    grid = write("grid.yaml", "measure: [robo, cosine]\nlambda: [0.2, 0.5, 0.8]")
    robo("sweep", grid, "--corpus=c.jsonl", "--workers=1", "--output=alone")
    monkeypatch.setattr(parallel, "_MIN_SECONDS_LEFT", 0)
    here = count_calls(monkeypatch, lexrank, "lexrank")
    robo("sweep", grid, "--corpus=c.jsonl", "--workers=2", "--output=shared")
    assert snapshot("alone") == snapshot("shared") and len(here) < 2 * 60


def test_a_method_scores_the_same_beside_another():
    # With its dateline the story has a new number. Without it, it only repeats.
    story = ARTICLES[0].splitlines()[1]
    dated = f"PARIS (AFP 7) - {story}"
    corpus = [{"documents": [dated, *ARTICLES[1:]], "known": [story], "references": [story]}]
    together = robo_cli.evaluate(corpus, method=["lexrank", "best"], words=50)
    assert scores_of(together, 1) == scores_of(robo_cli.evaluate(corpus, method="best", words=50))


def test_vectors_reach_words_that_wrapping_cut_in_two():
    wrapped = "\n".join(textwrap.wrap(paragraph("zh"), 18))
    corpus = write_jsonl("c.jsonl", [{"documents": [wrapped], "references": [paragraph("zh")]}])
    run = robo_cli.evaluate(corpus, vectors=write("v.vec", "城市 1 0\n"))
    assert run.means("rouge1")["robo"].value == 1


def test_any_repeated_option_is_an_axis(robo):
    rows = csv_rows(robo("evaluate", "--k=1", "--k=2", "--metric=rouge2", "--format=csv").stdout)
    assert {row["system"] for row in rows} == {"robo k=1", "robo k=2"}


def test_a_config_is_the_same_under_another_spelling_of_its_path(robo):
    write("v.vec", "crue 1 0\n")
    config = write("v.yaml", "vectors: [none, v.vec]")
    assert robo("sweep", config).stdout == robo("sweep", config.absolute()).stdout


def test_a_statistic_that_no_metric_has_does_not_stop_a_selection(robo):
    config = write("c.yaml", "method: [lead, centroid]\nmetric: redundancy\nselect: dev")
    assert "--statistic has no effect" in robo("sweep", config, "--statistic=f1").stderr


def test_a_system_is_listed_once_along_an_axis_that_it_ignores():
    run = robo_cli.evaluate("demo", method=["random", "lead"], seed=[1, 2])
    assert run.names == ["random seed=1", "random seed=2", "lead"]
    [(_, figure)] = figures([run], run.quantity())
    level = run.means()["lead"].value
    assert figure.axes[0].lines[1].get_xydata().tolist() == [[1, level], [2, level]]
    assert robo_cli.evaluate("demo", measure=["cosine", "jaro"], k=[1, 2]).axes == {
        "measure": ["cosine", "jaro"]
    }


@pytest.mark.parametrize("method", METHODS)
def test_what_a_method_is_said_to_ignore_cannot_change_its_scores(method):
    names = names_ignored(Settings(method=method)) & TRIALS.keys() - {"query", "vectors"}
    usual = scores_of(robo_cli.evaluate("demo", method=method))
    assert names
    for side in 0, 1:
        changed = {name: TRIALS[name][0][side] for name in names}
        assert scores_of(robo_cli.evaluate("demo", method=method, **changed)) == usual
