"""The gate of `compare`, on a real system in which faults are planted."""

import random

import pytest
from real_systems import real_systems

import robo_cli

FAULTS = {
    "blank": lambda text, other: "",
    "refused": lambda text, other: "I'm sorry, I can't help with that.",
    "shuffled": lambda text, other: other,
    "truncated": lambda text, other: " ".join(text.split()[:8]),
}


@pytest.fixture
def outputs(data):
    return next(one for one in real_systems(data) if one.name == "realsumm bart_out.txt")


@pytest.fixture
def gate(robo):
    def run(old, new, references, *options):
        robo_cli.score({"new": new, "old": old}, references, output="o", force=True)
        found = robo.status("compare", "o", "--baseline=old", "--fail-if-worse", *options)
        return found.exit_code, found.stderr.splitlines()[-1]

    return run


def with_faults(summaries, fault, percent):
    rows = set(random.Random(0).sample(range(len(summaries)), len(summaries) * percent // 100))
    return [
        fault(text, summaries[n - 1]) if n in rows else text for n, text in enumerate(summaries)
    ]


@pytest.mark.parametrize("percent", [5, 20, 100])
@pytest.mark.parametrize("fault", FAULTS)
def test_planted_faults(gate, outputs, fault, percent):
    texts = outputs.summaries, with_faults(outputs.summaries, FAULTS[fault], percent)
    status, line = gate(*texts, outputs.references)
    strict, _ = gate(*texts, outputs.references, "--tolerance=1%")
    print(f"\n{fault} | {percent}% | {status} | {strict} | {line}")
    if fault == "blank" or percent > 5:
        assert status == strict == 3 and line.startswith("Failed: new is")
    else:  # Five losses are too few to be significant, so a pass must admit what it may hide.
        assert status == 0 and "may still lose up to" in line and strict == 1


@pytest.mark.parametrize("options", [[], ["--tolerance=0%"], ["--tolerance=1%"]])
def test_an_unchanged_system_passes(gate, outputs, options):
    found = gate(outputs.summaries, outputs.summaries, outputs.references, *options)
    assert found == (0, "Passed: the 95% intervals rule out any loss to old.")


LONG = [" ".join(f"w{row}x{n}" for n in range(300)) for row in range(40)]


def test_a_tolerance_lets_a_tiny_loss_pass(gate):
    shorter = [text.rpartition(" ")[0] for text in LONG]
    assert gate(LONG, shorter, LONG)[0] == gate(LONG, shorter, LONG, "--tolerance=0.1%")[0] == 3
    status, line = gate(LONG, shorter, LONG, "--tolerance=1%")
    assert status == 0 and "up to 0.0017 (0.168%) in ROUGE-2 F1" in line


def test_one_empty_summary_fails_unless_the_tolerance_covers_it(gate):
    blank = ["", *LONG[1:]]
    assert gate(LONG, blank, LONG)[0] == gate(LONG, blank, LONG, "--tolerance=2%")[0] == 3
    assert gate(LONG, blank, LONG, "--tolerance=10%")[0] == gate(blank, blank, LONG)[0] == 0


def test_only_clusters_that_can_be_lost_count(gate):
    status, line = gate([*LONG[:3], *["x y"] * 37], ["x y"] * 40, LONG)
    assert status == 1 and "3 pairs" in line


def test_no_label_changes_which_system_is_the_baseline(gate):
    worse = [text[:99] for text in LONG]
    assert gate(LONG, worse, LONG, "--system=old=new", "--system=new=old")[0] == 3


def test_a_tolerance_is_a_percentage_for_the_gate(robo):
    assert "such as 1%" in robo.error("compare", "o", "--fail-if-worse", "--tolerance=0.01")
    assert "--fail-if-worse" in robo.error("compare", "o", "--tolerance=1%")


def test_runs_that_vary_too_much_to_show_their_loss_do_not_pass(robo, outputs):
    runs = {f"old{n}": outputs.summaries for n in range(3)}
    for percent in 25, 50, 100:
        runs[f"new{percent}"] = with_faults(outputs.summaries, FAULTS["refused"], percent)
        runs[f"same{percent}"] = outputs.summaries
    robo_cli.score(runs, outputs.references, output="o")
    command = "compare", "o", "--system=old*=Old", "--baseline=Old", "--fail-if-worse"
    found = robo.status(*command, "--system=new*=New")
    assert found.exit_code == 1 and "too few runs" in found.stderr
    found = robo.status(*command, "--system=new*=New", "--tolerance=50%")
    assert found.exit_code == 1 and "more runs" in found.stderr
    robo(*command, "--system=same*=New")


def test_a_baseline_that_names_a_system_and_another_ones_folder_is_a_question(robo):
    robo_cli.score({"base": LONG}, LONG, output="released")
    robo_cli.score({"released": [text[:99] for text in LONG]}, LONG, output="next")
    command = "compare", "next", "released", "--fail-if-worse"
    assert "--baseline released/" in robo.error(*command, "--baseline=released")
    assert robo.status(*command, "--baseline=released/").exit_code == 3
