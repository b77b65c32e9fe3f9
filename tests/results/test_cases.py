"""Gates, functions and notices on small inputs that once misled. cases/ is model-written."""

import shutil
from pathlib import Path

import pytest
from helpers import csv_rows, snapshot, write, write_jsonl

import robo_cli
from robo_cli import parallel


@pytest.fixture(autouse=True)
def cases(tmp_path):
    shutil.copytree(Path(__file__).parent / "cases", tmp_path, dirs_exist_ok=True)


def summaries_in(folder):
    [file] = Path(folder).glob("**/summaries.jsonl")
    return file.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("processes", [False, True])
def test_the_file_that_was_named_is_run(robo, monkeypatch, processes):
    if processes:
        monkeypatch.setattr(parallel, "_MIN_SECONDS_LEFT", 0)
        slow = "import time\n\n\ndef summarize(documents, words):\n    time.sleep(0.1)\n"
        write("v1/system.py", f"{slow}    return documents[0]\n\n\nshort = lambda *_: 'OLD FILE'\n")
    methods = "--method=v1/system.py:summarize", "--method=v2/system.py:short"
    robo("evaluate", "--corpus=demo", *methods, "--output=out", "--workers=2")
    assert summaries_in("out").count("A storm closed it") == 4


def test_a_file_with_the_name_of_a_library_is_run(robo):
    write("random.py", "def pick(documents, words):\n    return 'Mine.'\n")
    robo("evaluate", "--corpus=corpus.jsonl", "--method=random:pick", "--output=out")
    assert "Mine." in summaries_in("out")


def test_two_helpers_of_one_name_are_refused(robo):
    for folder in "v1", "v2":
        write(f"{folder}/prompts.py", f"TEXT = '{folder}'\n")
        write(f"{folder}/{folder}.py", f"from prompts import TEXT\n{folder} = lambda *_: TEXT\n")
    message = robo.error("evaluate", "--method=v1/v1.py:v1", "--method=v2/v2.py:v2")
    assert f"{Path('v2/prompts.py')} has the name of another module" in message


@pytest.mark.parametrize("from_inside", [False, True])
def test_kept_answers_belong_to_their_file(robo, monkeypatch, tmp_path, from_inside):
    for folder, expected in ("v1", "1.0"), ("v2", "0.0"):
        monkeypatch.chdir(folder_of := tmp_path / folder if from_inside else tmp_path)
        judge = (tmp_path / folder / "judge.py").relative_to(folder_of)
        options = f"--metric={judge}:judge", "--output", tmp_path / "j", "--force", "--format=csv"
        rows = csv_rows(robo("score", tmp_path / "errors.jsonl", *options).stdout)
        assert {row["value"] for row in rows} == {expected}


def test_two_files_of_one_name_and_version_do_not_compare(robo):
    for folder in "v1", "v2":
        robo("score", "errors.jsonl", f"--metric={folder}/judge.py:judge", f"--output={folder}/out")
    assert "v1.judge@1 against v2.judge@1" in robo.error("compare", "v1", "v2")


def test_damaged_answers_come_with_their_remedy(robo):
    command = "score", "errors.jsonl", "--metric=v1/judge.py:judge", "--output=j"
    robo(*command)
    answers = Path("j/.robo/answers.sqlite")
    write(answers, answers.read_bytes()[:200])
    assert f"{answers} is damaged" in (message := robo.error(*command)) and "delete it" in message
    answers.unlink()
    robo(*command)


def test_five_clusters_cannot_pass_the_gate(robo):
    robo("score", "five.jsonl", "--output=o")
    result = robo.status("compare", "o", "--baseline=old", "--fail-if-worse")
    assert result.exit_code == 1 and "score more clusters" in result.stderr


def test_a_summary_with_no_claim_has_the_worst_scores(robo):
    robo("score", "silent.jsonl", "--metric=unsupported,support", "--language=en", "--output=o")
    run = robo_cli.load("o")
    assert (run.means("unsupported")["new"].value, run.means("support")["new"].value) == (1, 0)
    assert robo.status("compare", "o", "--baseline=old", "--fail-if-worse").exit_code == 3


@pytest.mark.parametrize("gate", ["--fail-on=unsupported", "--threshold=0.1"])
@pytest.mark.parametrize("summary", [None, "", "Here is a summary of the article:"])
def test_check_fails_a_summary_that_claims_nothing(robo, gate, summary):
    files = ["empty-summaries.csv"]
    if summary is not None:
        files = write("summary.txt", summary), write("source.txt", "The river flooded the town.")
    result = robo.status("check", *files, gate, "--language=en")
    assert result.exit_code == 3 and "claim nothing" in result.stderr


@pytest.mark.parametrize("answer", ["None", "{'a': 1, 'b': None, 'reason': 'no quota'}"])
def test_a_metric_whose_every_call_fails_is_an_error(robo, answer):
    write("mine.py", f"def judge(summary, references, documents):\n    return {answer}\n")
    result = robo.status("score", "five.jsonl", "--metric=rouge1", "--metric=mine:judge")
    assert result.exit_code == 1 and "every call of judge" in result.stderr
    assert ("no quota" in result.stderr) == ("reason" in answer)


def test_a_notice_about_many_clusters_comes_once_with_their_count(robo):
    notices = robo("evaluate", "--corpus=query.jsonl", "--words=20").stderr
    assert notices.count("word of the query") == 1 and "first of 25 like this" in notices


def test_latex_does_not_break_inside_a_word(robo):
    options = "--preset=paper", "--preset=reader", "--stop-words=keep", "--stop-words=drop"
    latex = robo("evaluate", *options, "--k=1", "--k=2", "--format=latex").stdout
    assert "\\parbox" in latex and latex.count("preset=reader") >= 4


def test_results_hold_only_the_columns_that_were_named(robo):
    row = {"prediction": "a b", "reference": "a b", "article": "a b c", "email": "jo@example.org"}
    write_jsonl("private.jsonl", [row | {"system": name, "Domain": "law"} for name in "AB"])
    write_jsonl("gold.jsonl", [row | {"Domain": "law"}])
    for command in (
        ["score", "private.jsonl"],
        ["evaluate", "--corpus=gold.jsonl", "--method=lead", "--method=random", "--language=en"],
    ):
        robo(*command, output := f"--output={command[0]}")
        assert "--keep-column Domain" in robo.error("compare", command[0], "--by=Domain")
        assert "3 to 3 words" in robo("compare", command[0], "--by=length").stdout
        robo(*command, output, "--keep-column=Domain")
        assert "law" in robo("compare", command[0], "--by=Domain").stdout
        assert not any(b"example.org" in content for content in snapshot(command[0]).values())


def test_the_gate_does_not_guess_a_baseline_from_the_names_of_folders(robo):
    references = [f"the ferry {n} left today" for n in range(9)]
    for folder, summaries in ("released", references), ("candidate", ["the ferry"] * 9):
        robo_cli.score({"pred": summaries}, references, output=f"runs/{folder}")
    for options in [], ["--baseline=pred"]:
        assert "--baseline" in robo.error("compare", "runs", "--fail-if-worse", *options)
    assert "--baseline" in robo.error(
        "compare", "runs/released", "runs/candidate", "--fail-if-worse"
    )
    for results in "runs", "runs/candidate":
        found = robo.status("compare", results, "--baseline=runs/released", "--fail-if-worse")
        assert found.exit_code == 3
    assert "just one system" in robo.error("compare", "runs", "--baseline=runs")


def test_the_gate_cannot_tell_where_the_baseline_always_scores_zero(robo):
    robo_cli.score({"old": ["yes"] * 9, "new": ["no"] * 9}, ["yes"] * 9, output="runs")
    gate = "compare", "runs", "--baseline=old", "--fail-if-worse"
    assert "--metric" in robo.error(*gate)
    assert robo.status(*gate, "--metric=rouge1").exit_code == 3
