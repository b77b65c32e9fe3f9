from pathlib import Path

import pytest
from helpers import ROOT, csv_rows, small_corpus, write

from robo_cli.running.config import paper_plan, read_config


def plan_of(text):
    return read_config(write("c.yaml", text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lamda: 0.8", "line 1: unknown key 'lamda'; did you mean lambda?"),
        ("k: 1\nK: 2", "line 2: the key k is given twice"),
        ("lambda: 0,8", "lambda: '0,8' has a comma"),
        ("lambda: [0,8]", "comma in 0,8"),
        ("k: {from: 0,1, to: 2, step: 1}", "decimal comma"),
        ("lambda: 2", "lambda: must be a finite number from 0 to 1"),
        ("k: .nan", "k: must be"),
        ("words: 1.5", "words: must be a whole number"),
        ("measure: [robo, cosinus]", "did you mean cosine"),
        ("k:", "k: expected one value"),
        ("k: []", "k: give a value"),
        ("split: [dev, test]", "split: give one value"),
        ("k: {from: 2, to: 1, step: 1}", "must rise"),
        ("k: {from: 1, to: 2}", "needs from, to and step"),
        ("k: {from: 0, to: 1e9, step: 1e-9}", "limit of 10,000 points"),
        ("k: {from: 0, to: 999, step: 1}\nwords: {from: 1, to: 999, step: 1}", "limit of 10,000"),
        ("k: " + "[" * 50_000, "nesting"),
        ("k: [[[[[1]]]]]", "4 levels of nesting"),
        ("k: [&a 1" + ", *a" * 200 + "]", "100 aliases"),
        ("k: &a [*a]", "expected one value"),
        ("#" * 200_000, "limit of 0.1 MB"),
        ("k: [1,\nlambda: 1", "not valid YAML"),
        ("k:\n\t- 1", "not tabs"),
        ("", "key: value"),
        ("lambda=0.8", "key: value"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_config_names_its_file_and_cause(robo, text, message):
    error = robo.error("sweep", write("broken.yaml", text))
    assert "broken.yaml" in error and message in error
    assert not Path("results").exists()


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffStop_Words:\xa0KEEP \r\n\r\nK:\r\n  - 1\r\n  - '2.0'\r\n"
        "Epsilon: 1E-6\r\nLanguage: no\r\nstem: False".encode(),
        "---\nstop words: keep # all\nk: {from: 1, to: 2, step: 1}\n"
        "epsilon: 0.000001\nlanguage: NO\nstem: no\n".encode("utf-16"),
    ],
)
def test_variants_of_a_config(saved):
    clean = plan_of("stop-words: keep\nk: [1, 2]\nepsilon: 1e-6\nlanguage: no\nstem: false\n")
    assert plan_of(saved) == clean and clean.base.epsilon == 1e-6


@pytest.mark.parametrize("axis", ["k", "lambda"])
def test_the_shipped_configs_are_the_papers_grids(axis):
    assert (
        paper_plan(axis, ROOT / "configs" / f"{axis}.yaml").systems()
        == paper_plan(axis, None).systems()
    )


def test_a_range_has_round_values(robo):
    rows = csv_rows(robo("sweep-k", ROOT / "configs" / "k.yaml", "--format=csv").stdout)
    assert list(dict.fromkeys(row["k"] for row in rows)) == [f"{n / 10:.1f}" for n in range(1, 21)]


def test_a_corpus_path_is_relative_to_the_config_and_options_win(robo):
    small_corpus("project/data/mine.jsonl", 2)
    config = write("project/c.yaml", "corpus: data/mine.jsonl\nk: [1, 2]\nlambda: [0.5, 1]")
    rows = csv_rows(robo("sweep", config, "--lambda=0.7", "--format=csv").stdout)
    assert {(row["corpus"], row["system"]) for row in rows} == {
        ("mine", "robo k=1"),
        ("mine", "robo k=2"),
    }


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--k=-1", "at least 0"),
        ("--k=nan", "at least 0"),
        ("--lambda=2", "from 0 to 1"),
        ("--words=0", "at least 1"),
        ("--lambda=0,8", "comma"),
        ("--workers=0", "at least 1"),
    ],
)
def test_options_out_of_range(robo, option, message):
    assert message in robo.error("evaluate", option)
