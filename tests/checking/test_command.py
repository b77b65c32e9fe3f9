"""`robo check`, and what `robo_cli.check` takes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import write

import robo_cli
from robo_cli.commands import main

WIRE = "The flood closed 12 schools in Lyon. They will reopen on Monday, the mayor told parents."
SUMMARY = "They will reopen on Monday. The flood closed 40 schools. Penguins adore jazz."


@pytest.fixture(autouse=True)
def files(isolated):
    write("articles/wire.txt", WIRE)
    write("summary.txt", SUMMARY)


def test_the_terminal_shows_scores_marks_and_citations(robo):
    lines = robo("check", "summary.txt", "articles").stdout.splitlines()
    assert lines[0] == "1.00  They will reopen on Monday."
    assert lines[1].startswith("      wire.txt, sentence 2: They will reopen")
    assert [line[6:] for line in lines[3:7]] == [
        "The flood closed [40] schools.",
        "not found",
        'number: "40" where the source has "12"',
        "wire.txt, sentence 1: The flood closed 12 schools in Lyon.",
    ]
    assert lines[8:10] == ["0.00  [Penguins adore jazz].", "      not found"]
    assert lines[-1].endswith("; 1 of 3 sentences found")


def test_json_is_the_python_result(robo):
    printed = json.loads(robo("check", "-", "articles", "--format=json", input=SUMMARY).stdout)
    assert printed == robo_cli.check(Path("summary.txt"), Path("articles")).to_dict()
    assert [sentence["found"] for sentence in printed["sentences"]] == [True, False, False]
    assert printed["sentences"][1]["lacking"][0]["instead"] == "12"


@pytest.mark.parametrize(
    ("last", "threshold", "status"), [(0, 1, 0), (1, 0.5, 3), (1, 0.1, 0), (2, 0.1, 3)]
)
def test_the_threshold_decides_the_exit_status(last, threshold, status):
    write("summary.txt", ". ".join(SUMMARY.split(". ")[: last + 1]))
    result = CliRunner().invoke(main, f"check summary.txt articles --threshold {threshold}")
    assert result.exit_code == status
    assert ("not found" in result.stdout) == bool(status)


def test_a_summary_is_not_its_own_evidence_unless_it_is_named(robo):
    write("articles/summary.txt", SUMMARY)
    assert "1 of 3" in robo("check", "articles/summary.txt", "articles").stdout
    assert "3 of 3" in robo("check", "summary.txt", "summary.txt").stdout


def test_a_row_of_a_table_is_cited_by_its_id(robo):
    write("wires.csv", f'id,body\nw7,"{WIRE}"\n')
    assert "w7, sentence 2:" in robo("check", "summary.txt", "wires.csv", "--column=body").stdout


def test_text_cannot_act_on_the_terminal(robo):
    write("summary.txt", "The flood \x1b]0;x\x07 closed \u202e 12 schools.")
    write("more/\x1b[2J.txt", WIRE)
    printed = robo("check", "summary.txt", "more").stdout
    assert "␛[2J.txt" in printed and not {"\x1b", "\x07", "\u202e"} & set(printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("summary.txt", "SOURCE"),
        ("summary.txt nowhere", "nowhere does not exist"),
        ("articles summary.txt", "articles is a folder"),
        ("dots.txt articles", "no words"),
        ("summary.txt empty", "no text"),
        ("summary.txt articles --threshold 50", "from 0 to 1"),
        ("summary.txt articles --metric support --entailment-model x", "uses no model"),
    ],
)
def test_mistakes_are_named(robo, arguments, message):
    write("dots.txt", "... !")
    Path("empty").mkdir()
    assert message in robo.error("check", *arguments.split(), input=SUMMARY)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["One.", "Two."], WIRE), {}, "robo_cli.score"),
        (("summary.txt", WIRE), {}, "Path"),
        ((SUMMARY, []), {}, "no text"),
        ((SUMMARY, WIRE), {"k": 2}, "does not read k"),
        ((SUMMARY, WIRE), {"metric": "rouge2"}, "metric"),
    ],
)
def test_mistakes_from_python_are_named(arguments, options, message):
    with pytest.raises(robo_cli.RoboError, match=message):
        robo_cli.check(*arguments, **options)


def test_support_imports_no_model_library():
    code = f"import robo_cli, sys; robo_cli.check('Lyon.', {WIRE!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "robo_cli.checking.sources" in loaded
    assert not {"torch", "transformers", "huggingface_hub"} & set(loaded)
