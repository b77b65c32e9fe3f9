"""`robo check`, and what `robo_cli.check` takes."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas
import pytest
from click.testing import CliRunner
from helpers import CLEAR_SCREEN, ROOT, count_calls, write, write_jsonl

import robo_cli
from robo_cli import parallel, progress
from robo_cli.commands import main

CASES, DOCUMENTS = Path(__file__).with_name("cases"), ROOT / "tests" / "documents" / "cases"
WIRE = "The flood closed 12 schools in Lyon. Classes will resume on Monday."
SUMMARY = "Classes will resume on Monday. The flood closed 40 schools. Penguins adore jazz."


@pytest.fixture(autouse=True)
def files(isolated):
    write("articles/wire.txt", WIRE)
    write("summary.txt", SUMMARY)


def test_the_terminal_leads_with_verdicts_and_shows_marks_and_citations(robo):
    lines = robo("check", "summary.txt", "articles").stdout.splitlines()
    assert lines[0] == "supported   1.00  Classes will resume on Monday."
    assert lines[1].startswith("    wire.txt, sentence 2: Classes will resume")
    assert re.fullmatch(r"unsupported 0\.[0-4]\d  The flood closed \[40\] schools\.", lines[3])
    assert lines[4:8] == [
        '    number: "40" where the source has "12"',
        "    wire.txt, sentence 1: The flood closed [12] schools [in Lyon].",
        "",
        "unsupported 0.00  [Penguins adore jazz].",
    ]
    assert lines[-1].startswith("2 unsupported, 1 supported; support 0.")


def test_json_is_the_python_result(robo):
    printed = json.loads(robo("check", "-", "articles", "--format=json", input=SUMMARY).stdout)
    assert printed == robo_cli.check(Path("summary.txt"), Path("articles")).to_dict()
    assert [sentence["found"] for sentence in printed["sentences"]] == [True, False, False]
    assert (printed["verdict"], printed["sentences"][0]["verdict"]) == ("unsupported", "supported")
    assert printed["sentences"][1]["lacking"][0]["instead"] == "12"


@pytest.mark.parametrize(
    ("last", "threshold", "status"), [(0, 1, 0), (1, 0.5, 3), (1, 0.1, 0), (2, 0.1, 3)]
)
def test_the_threshold_decides_the_exit_status(last, threshold, status):
    write("summary.txt", ". ".join(SUMMARY.split(". ")[: last + 1]))
    result = CliRunner().invoke(main, f"check summary.txt articles --threshold {threshold}")
    assert result.exit_code == status
    assert ("not found" in result.stdout) == bool(status)


@pytest.mark.parametrize(("sentence", "statuses"), [(0, (0, 0, 0)), (3, (0, 0, 3)), (1, (0, 3, 3))])
def test_fail_on_stops_a_verdict_and_any_worse(sentence, statuses):
    write(
        "summary.txt", "Here is a summary:\n\n" + f"{SUMMARY} Schools closed.".split(". ")[sentence]
    )
    options = "", "--fail-on unsupported", "--fail-on unsure"
    results = [CliRunner().invoke(main, f"check summary.txt articles {one}") for one in options]
    assert tuple(result.exit_code for result in results) == statuses


def test_markdown_is_read_alike_from_a_file_standard_input_and_a_string(robo):
    text = "## Key points\n\n- Classes will **resume** on Monday\n- The flood closed 40 schools"
    expected = robo_cli.check(write("summary.md", text), Path("articles")).to_dict()
    assert expected["sentences"][1]["text"] == "Classes will resume on Monday"
    assert robo_cli.check(text, Path("articles")).to_dict() == expected
    assert (
        json.loads(robo("check", "-", "articles", "--format=json", input=text).stdout) == expected
    )


def test_a_summarys_bullets_and_tables_are_checked():
    arguments = ["check", DOCUMENTS / "draft.md", CASES / "wire.txt", "--threshold=0.5"]
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 3 and 'number: "900"' in result.stdout and '"9000' in result.stdout


@pytest.mark.parametrize("transcript", ["teams.vtt", "zoom.vtt"])
def test_evidence_names_who_spoke(robo, transcript):
    right, wrong = robo_cli.check(CASES / "minutes.txt", DOCUMENTS / transcript).sentences
    assert (right.evidence[0].speaker, wrong.evidence[0].speaker) == (
        "Ines Halloran",
        "Tomas Verek",
    )
    assert wrong.verdict != "supported"
    printed = robo("check", CASES / "minutes.txt", DOCUMENTS / transcript).stdout
    assert "sentence 2 (Tomas Verek): I will book" in re.sub(r"[][]", "", printed)


@pytest.mark.parametrize("summary", ["N/A", "9" * 400, "6" + "\xa0000" * 150])
def test_an_odd_summary_is_only_text(summary):
    assert robo_cli.check(summary, WIRE).verdict in ("unsure", "unsupported")


def test_a_table_in_a_source_is_evidence():
    source = write("a.md", "Floods hit two towns.\n\n| Town | Homes |\n|--|--|\n| Kelsby | 240 |")
    [sentence] = robo_cli.check("Kelsby lost 240 homes.", source).sentences
    assert sentence.evidence[0].role == "table" and sentence.verdict != "unsupported"


def test_a_json_source_is_read_as_its_text():
    given, invented, _ = robo_cli.check(CASES / "tool-sum.txt", CASES / "tool.json").sentences
    assert "$58.40" in given.evidence[0].text and given.verdict != "unsupported"
    assert [mark.text for mark in invented.lacking if mark.kind == "number"] == ["$77.10"]
    escaped = write("tool.json", json.dumps({"note": "Fermé.\nLe café a rouvert à Orléans."}))
    assert robo_cli.check("Le café a rouvert à Orléans.", escaped).score == 1


def test_a_checker_reads_each_claim_beside_its_evidence(robo):
    code = """
def strict(claim, evidence):
    print(claim, evidence, sep=" < ")
    return float("Penguins" in claim)
strict.version = 2
"""
    write("mine.py", code)
    result = robo("check", "summary.txt", "articles", "--checker=mine:strict", "--format=json")
    found = json.loads(result.stdout)
    assert (found["metric"], found["model"]) == ("entailment", "strict, version mine@2")
    judged = [(sentence["verdict"], sentence["probability"]) for sentence in found["sentences"]]
    assert judged == [("supported", 1), ("unsupported", 0), ("supported", 1)]
    assert "The flood closed 40 schools. < The flood closed 12 schools in Lyon.\n" in result.stderr


@pytest.mark.parametrize(
    ("chance", "verdict"), [(0.2, "unsupported"), (0.5, "unsure"), (0.8, "supported")]
)
def test_a_checkers_chance_is_taken_at_its_word(chance, verdict):
    found = robo_cli.check("Classes start again on Monday.", WIRE, checker=lambda *_: chance)
    assert (found.verdict, found.score) == (verdict, pytest.approx(chance))


def test_a_changed_fact_is_never_supported_whatever_the_checker_says():
    found = robo_cli.check("The flood closed 40 schools.", WIRE, checker=lambda *_: 1)
    assert found.verdict == "unsure"


def test_a_summary_is_not_its_own_evidence(robo):
    write("articles/summary.txt", SUMMARY)
    assert "1 supported" in robo("check", "articles/summary.txt", "articles").stdout
    os.link("articles/summary.txt", "linked.txt")
    for named in "articles/summary.txt", "./articles/../linked.txt":
        assert "1 supported" in robo("check", "linked.txt", named, "articles/wire.txt").stdout
    assert "own file does not count" in robo.error("check", "summary.txt", "summary.txt")


def test_a_row_of_a_table_is_cited_by_its_id(robo):
    write("wires.csv", f'id,body\nw7,"{WIRE}"\n')
    assert "w7, sentence 2:" in robo("check", "summary.txt", "wires.csv", "--column=body").stdout


ROWS = [
    {"id": "w7", "system": "a", "summary": "Classes will resume on Monday.", "source": WIRE},
    {"id": "w7", "system": "b", "summary": "The flood closed 40 schools.", "source": None},
    {"id": "w8", "system": "b", "summary": "The flood closed 40 schools.", "source": SUMMARY},
    {"id": "w9", "system": "a", "summary": "", "source": WIRE},
]
OF_ROWS = ["supported", "unsupported", "supported", "unsupported"]


def test_each_row_of_a_table_is_checked_against_its_own_sources(robo):
    lines = robo("check", write_jsonl("rows.jsonl", ROWS), "--format=json").stdout.splitlines()
    printed = list(map(json.loads, lines))
    assert [(row["id"], row["system"]) for row in printed] == [(r["id"], r["system"]) for r in ROWS]
    assert [row["verdict"] for row in printed] == OF_ROWS
    assert (
        printed[1]["sentences"] == robo_cli.check(ROWS[1]["summary"], WIRE).to_dict()["sentences"]
    )
    result = CliRunner().invoke(main, "check rows.jsonl --fail-on unsupported")
    assert result.exit_code == 3 and "== w7, b: unsupported\n" in result.stdout
    assert result.stdout.endswith("summaries: 2 unsupported, 2 supported\n")


def test_a_tables_columns_can_be_named(robo):
    write("rows.csv", f'answer,context\nThe flood closed 40 schools.,"{WIRE}"\n')
    printed = robo("check", "rows.csv", "--column=answer", "--source-column=context").stdout
    assert printed.startswith("== 1: unsupported\n")


def test_python_takes_many_summaries_in_one_call():
    lists = [row["summary"] for row in ROWS], [[row["source"] or WIRE] for row in ROWS]
    for given in lists, [ROWS], [pandas.DataFrame(ROWS)], [write_jsonl("rows.jsonl", ROWS)]:
        assert [found.verdict for found in robo_cli.check(*given)] == OF_ROWS


def test_a_table_shows_its_progress():
    watched = []
    token = progress.watcher.set(lambda items, total, _: watched.append(total) or iter(items))
    robo_cli.check([row | {"id": number} for number, row in enumerate(ROWS * 20)])
    progress.watcher.reset(token)
    assert watched == [80]


@pytest.mark.parametrize("width", [360, 1200])
def test_the_page_in_a_browser(robo, browser, width):
    hostile = {"id": "<img src=x>", "summary": "<script>x()</script> " + "w" * 300, "source": "<b>"}
    page = robo("check", write_jsonl("rows.jsonl", [*ROWS, hostile]), "--format=html").stdout
    size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    browser.get(write("page.html", page).absolute().as_uri())

    def found(selector):
        return browser.find_elements("css selector", selector)

    headings = [heading.text for heading in found("h2")]
    assert "<img src=x>: unsure" in headings
    section = f"#summary-{headings.index('w7, b: unsupported') + 1}"
    [claim, source] = found(f"{section} .pair > div")
    marked = ["40", WIRE.split(" Classes")[0], "12", "in Lyon"]
    assert [mark.text for mark in found(f"{section} .pair mark")] == marked
    assert "Classes will resume" in source.text
    assert (claim.location["y"] == source.location["y"]) == (width > 1000)
    assert not found("script, img, link, b")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_the_page_puts_a_summarys_worst_sentence_first(robo):
    page = robo("check", "summary.txt", "articles", "--format=html").stdout
    assert re.findall(r'"note">sentence (\d)', page) == ["3", "2", "1"]


def test_the_report_shows_the_evidence_of_a_run_that_the_last_release_stored(robo):
    robo("report", shutil.copytree(CASES / "format-2", "results"), "--output=page.html")
    page = Path("page.html").read_text("utf-8")
    assert ">not found 0.2" in page and ">found 0.60" in page
    assert '<mark class="fact">420</mark>' in page and "sentence 1:</cite> The river Aure" in page


def test_text_cannot_act_on_the_terminal(robo):
    write("summary.txt", "The flood \x1b]0;x\x07 closed \u202e 12 schools.")
    write(f"more/{CLEAR_SCREEN}.txt", WIRE)
    printed = robo("check", "summary.txt", "more").stdout
    assert "2J.txt" in printed and not {"\x1b", "\x9b", "\x07", "\u202e"} & set(printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("summary.txt", "sources too, or a table"),
        ("nowhere.jsonl", "nowhere.jsonl"),
        ("summary.txt articles --source-column x", "--source-column is for a table"),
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
        ((["One.", "Two."], WIRE), {}, "must be a list"),
        ((["One.", "Two."], [WIRE]), {}, "has 1 entries"),
        ((["One.", "Two."], [WIRE, " "]), {}, "cluster 2 has no sources"),
        (([{"summary": "One.", "story": WIRE}],), {}, "source_column"),
        ((SUMMARY, []), {}, "no text"),
        ((SUMMARY, WIRE), {"checker": lambda *_: 7}, "gave 7; it must give a number from 0 to 1"),
        ((SUMMARY, WIRE), {"checker": lambda *_: 10**400}, "must give a number from 0 to 1"),
        ((SUMMARY, WIRE), {"checker": lambda *_: None}, "gave None"),
        ((SUMMARY, WIRE), {"checker": lambda *_: 1 / 0}, "on 'The flood.* ZeroDivisionError"),
        ((SUMMARY, WIRE), {"checker": "mine:strict"}, "pass the function"),
        ((SUMMARY, WIRE), {"checker": len, "entailment_model": "x"}, "replaces the other"),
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


@pytest.mark.parametrize("style", ["json", "html"])
def test_a_table_gives_the_same_bytes_on_several_processes(robo, monkeypatch, style):
    rows = [{"summary": f"The flood closed {n} schools.", "source": WIRE} for n in range(200)]
    command = "check", write_jsonl("many.jsonl", rows), "--format", style
    alone = robo(*command, "--workers=1").stdout
    pools = count_calls(monkeypatch, parallel, "_on_processes")
    monkeypatch.setattr(parallel, "_MIN_SECONDS_LEFT", 0)
    monkeypatch.setattr(parallel, "_MIN_SECONDS_MEASURED", 0)
    assert robo(*command, "--workers=2").stdout == alone and pools
