"""Inputs that once gave a wrong score, or a wrong refusal. cases/scores/ is model-written."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROBO, csv_rows, posix_only, run_on_a_full_disk, write, write_jsonl

import robo_cli
from robo_cli import RoboError


@pytest.fixture
def inside(tmp_path):
    def copy(folder="."):
        cases = Path(__file__).parent / "cases" / "scores"
        shutil.copytree(cases / folder, tmp_path, dirs_exist_ok=True)

    return copy


@pytest.mark.parametrize(
    ("folder", "command"),
    [
        (".", "batch_out.jsonl --reference batch_refs.jsonl"),
        ("repeated-value-long", "s.csv --reference gold.txt --line-by-line"),
        ("repeated-value-two-tables", "s.csv --reference gold.csv"),
        ("folder-corpus-by-order", "s.txt --line-by-line --corpus g"),
    ],
)
def test_exact_evidence_is_refused_until_the_user_vouches(robo, inside, folder, command):
    inside(folder)
    assert "--pair-by order" in robo.error("score", *command.split())
    robo("score", *command.split(), "--pair-by=order")


def test_a_repeated_index_in_another_order_is_refused():
    texts = pd.Series(["dam held", "river rose", "vote passed", "bus stopped"], [0, 1, 0, 1])
    with pytest.raises(RoboError, match="do not agree on index"):
        robo_cli.score(texts.sort_values(), texts)
    assert robo_cli.score(texts.reset_index(drop=True), texts).means()["system"].value == 1


@pytest.mark.parametrize("theirs", ["bcde", "wxyz"], ids=["offset", "other"])
def test_ids_that_differ_from_the_references_are_refused(theirs):
    made = [{"uid": uid, "prediction": "a"} for uid in "abcd"]
    with pytest.raises(RoboError, match="do not agree on uid"):
        robo_cli.score(made, [{"uid": uid, "reference": uid} for uid in theirs])


@pytest.mark.parametrize(
    ("folder", "options"), [("ids-agree", ["--id-column=id"]), ("per-system-column", [])]
)
def test_a_field_that_differs_between_systems_is_no_evidence(robo, inside, folder, options):
    inside(folder)
    assert "7 clusters" in robo("score", "a.csv", "b.csv", *options).stdout
    for name in "a.csv", "b.csv":
        frame = pd.read_csv(name)
        frame.drop(columns="reference").to_csv(name, index=False)
    write("gold.txt", "\n".join(frame.reference))
    robo("score", "a.csv", "b.csv", "--reference=gold.txt", "--line-by-line", *options)


def test_ids_do_not_pair_rows_whose_order_is_vouched_for(recalls):
    write("made.csv", "id,prediction\n2,a\n1,b\n")
    write("gold.csv", "id,reference\n1,a\n2,b\n")
    assert recalls("made.csv", "--reference=gold.csv") == {"1": 0, "2": 0}
    assert recalls("made.csv", "--reference=gold.csv", "--pair-by=order") == {"1": 1, "2": 1}


def test_the_sources_split_does_not_choose_the_clusters(robo, inside):
    inside("source-table-split")
    command = "s.txt --reference gold.txt --line-by-line --source src.csv --metric support"
    assert "7 clusters" in robo("score", *command.split()).stdout


def test_rows_that_repeat_an_input_are_not_independent(robo, inside):
    inside()
    printed = robo("score", "seeds.jsonl").stdout
    assert "5 clusters" in printed and "base seed=2" in printed
    rows = pd.read_json("seeds.jsonl", lines=True).rename(columns={"seed": "trial"})
    for ids in [], ["id"]:
        table = rows.assign(**dict.fromkeys(ids, rows.groupby("system").cumcount()))
        message = robo.error("score", write("t.csv", table.to_csv(index=False)))
        remedy = message.partition("; give ")[2].split()
        assert "trial" in remedy and "5 clusters" in robo("score", "t.csv", *remedy).stdout
    write("t.csv", rows.drop(columns="trial").to_csv(index=False))
    assert "a field `seed`" in robo.error("score", "t.csv")
    assert "15 clusters" in robo("score", "t.csv", "--pair-by=order").stdout


def test_a_seed_for_each_input_names_no_run(robo):
    rows = [{"seed": n % 2, "prediction": "a", "reference": f"text {n}"} for n in range(6)]
    assert "6 clusters" in robo("score", write_jsonl("t.jsonl", rows)).stdout


def test_two_closures_of_one_file(robo, inside):
    inside("two-judges")
    command = "score", "rows.jsonl", "--output=o", "--format=csv", "--force"
    for name, value in ("lenient", "1.0"), ("strict", "0.0"):
        rows = csv_rows(robo(*command, f"--metric=judges.py:{name}").stdout)
        assert {row["value"] for row in rows} == {value}


def test_a_rerun_drops_no_stored_field_unless_forced(robo, inside):
    inside("rerun-drops-fields")
    for _ in range(2):
        robo("score", "s.csv", "--output=o", "--keep-column=domain")
    assert "field domain" in robo.error("score", "s.csv", "--output=o")
    robo("score", "s.csv", "--output=o", "--force")
    assert not robo_cli.load("o").fields


def test_the_best_metric_is_chosen_on_the_rows_that_its_rivals_have(inside):
    inside("gaps")
    found = robo_cli.correlate("scores.csv", against="human").frame()
    on_shared = robo_cli.correlate("shared_rows.csv", against="human").frame()
    assert found.best.tolist() == on_shared.best.tolist()
    assert found.query("best and level == 'summary'").metric.tolist() == ["overlap"] * 3


def test_a_row_of_totals_is_no_system(robo, inside):
    inside("correlate-total-row")
    assert "row of totals" in robo.error("correlate", "scores.csv", "--against=human")
    frame = pd.read_csv("scores.csv")
    frame[["human", "bleu"]].to_csv("bare.csv", index=False)
    assert "total of the others" in robo.error("correlate", "bare.csv", "--against=human")


@pytest.mark.parametrize("place", ["first", "above the mean", "partly a mean", "in each system"])
def test_a_total_is_refused_wherever_it_stands(robo, place):
    values = np.random.default_rng(0).random((20, 3))
    rows, total, mean = list(values), values.sum(axis=0), values.mean(axis=0)
    planted = {
        "first": [[total, *rows]],
        "above the mean": [[*rows, total, mean]],
        "partly a mean": [[*rows, [*total[:2], mean[2]]]],
        "in each system": [[*rows, total], [*rows[::-1], total]],
    }

    def saved(systems):
        table = [(f"s{s}", n, *row) for s, own in enumerate(systems) for n, row in enumerate(own)]
        frame = pd.DataFrame(table, columns=["system", "id", "human", "m1", "m2"])
        return write("t.csv", frame.to_csv(index=False)), "--against=human", "--level=pooled"

    robo("correlate", *saved([rows]))
    assert "total of the others" in robo.error("correlate", *saved(planted[place]))


def test_a_baseline_needs_no_seed(robo):
    systems = [{"system": "lead"}, *({"system": "ours", "seed": seed} for seed in (1, 2))]
    rows = [
        system | {"id": n, "summary": f"Rain fell on day {n}.", "reference": f"It rained {n}."}
        for system in systems
        for n in range(4)
    ]
    for ordered in rows, rows[::-1]:
        robo("score", write_jsonl("t.jsonl", ordered), "--output=o", "--force")
        assert sorted(robo_cli.load("o").names) == ["lead", "ours seed=1", "ours seed=2"]


def test_a_damaged_byte_in_json_lines_is_named_by_its_line(robo):
    line = '{"summary": "Un été.", "reference": "L\'été."}\n'.encode()
    write("t.jsonl", 2 * line + line.replace(b"\xc3", b"", 1))
    assert "line 3, is not valid utf-8" in robo.error("score", "t.jsonl")


def test_a_name_does_not_overrule_lists_in_silence(robo):
    write_jsonl("t.jsonl", [{"prediction": "Rain fell.", "summary": ["It rained.", "Rain came."]}])
    assert "under summary is one text" in robo("score", "t.jsonl", "--lists=texts").stderr


@pytest.mark.parametrize("option", ["--statistic=f1", "--rouge-like=rouge-score", "--seed=0"])
def test_oracle_is_the_ceiling_of_what_is_shown(robo, inside, option):
    inside()
    command = "evaluate --corpus oracle.jsonl --method lead --method oracle --max-sentences 1"
    robo(*command.split(), "--language=en", "--output=o", option)
    means = robo_cli.load("o").means("rouge2", "f1")
    assert means["oracle"].value >= means["lead"].value
    assert "oracle (ceiling)" in robo("compare", "o").stdout
    assert "(ceiling)" not in robo("compare", "o", "--statistic=recall").stdout


@pytest.mark.parametrize("option", ["--metric=rougeL", "--limit-words=5", "--pooling=best-f1"])
def test_oracle_is_no_ceiling_where_it_is_not_exact(robo, option):
    printed = robo("evaluate", "--method=lead", "--method=oracle", "--words=30", option).stdout
    assert "(ceiling)" not in printed and "another extract may score more" in printed


def test_a_notice_explains_rouge_lsum_on_lines(robo, inside):
    inside("lsum")
    command = "score system.txt --reference gold.txt --line-by-line --rouge-like rouge-score"
    command = [*command.split(), "--metric=rougeLsum"]
    found = robo(*command)
    assert "0.878" in found.stdout and "--sentences lines" in found.stderr
    assert "0.439" in robo(*command, "--sentences=lines").stdout


@posix_only("limit on the size of a process's files")
def test_a_journal_that_cannot_be_written_is_not_called_damaged(inside):
    inside("file-size-limit")
    message = run_on_a_full_disk([*ROBO, "score", "t.jsonl", "--output=o"], 20_000)
    assert "cannot write" in message and "delete" not in message


def test_scores_that_new_words_would_move_are_not_compared_with_new_ones(robo):
    for name, reference in ("glued", "The river rose.Schools shut."), ("plain", "It rose."):
        for system in "old", "new":
            table = write_jsonl(f"{system}.jsonl", [{"pred": "It rose.", "gold": reference}])
            robo("score", table, f"--output={name}/{system}")
        [stored] = Path(name, "old").glob("**/run.json")
        write(
            stored, stored.read_text("utf-8").replace(f"robo:{robo_cli.__version__}", "robo:0.4.0")
        )
        assert "robo:0.4.0" in json.loads(stored.read_text("utf-8"))["systems"][0]["signature"]
    assert "score the earlier run again" in robo.error("compare", "glued")
    robo("compare", "plain")


def test_all_the_splits_of_line_files(robo, inside):
    inside("line-corpus-all")
    assert "9 clusters" in robo("evaluate", "--corpus=c", "--split=all", "--method=lead").stdout
