"""Without a checker, only a quotation is supported. cases/ is model-written."""

import base64
import json
import os
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from helpers import ROBO, ROOT, count_calls, write, write_jsonl
from hypothesis import given
from hypothesis import strategies as st

import robo_cli
from robo_cli.checking import amounts

CASES = Path(__file__).with_name("cases")


def verdict(summary, source, language="en"):
    return robo_cli.check(summary, source, language=language).verdict


@pytest.mark.parametrize("is_language_given", [False, True])
@pytest.mark.parametrize(
    "case",
    list(map(json.loads, (CASES / "quotations.jsonl").read_text("utf-8").splitlines())),
    ids=lambda case: f"{case['id']} {case['kind']}",
)
def test_each_kind_of_claim(case, is_language_given):
    language = ("zh" if "。" in case["source"] else "en") if is_language_given else "auto"
    found = verdict(case["summary"], case["source"], language)
    negated, _, right = case["right"].rpartition(" ")
    assert (found == right) != bool(negated)


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("In mice, the drug cures the disease.", "The drug cures the disease."),
        ("The drug cures the disease, in theory.", "The drug cures the disease."),
        ("The drug cures the disease, critics claim.", "The drug cures the disease."),
        ("The drug is safe, which nobody believes.", "The drug is safe."),
        ("The drug is safe, a claim that was retracted.", "The drug is safe."),
        ("The drug, if it is taken daily, is safe.", "The drug is safe."),
        ("Is the drug safe? The drug is safe?", "The drug is safe."),
        ("Myth: The drug is safe.", "The drug is safe."),
        ("Ann, whose son, a cook, was hurt, lives here.", "Ann was hurt."),
        ("No, cars were lost.", "No cars were lost."),
        ("The employer was fired.", "The employee was fired."),
        ("The dam never leaked.", "The dam not leaked."),
        ("It was seen 412, 000 times.", "It was seen 412."),
        ("The lease runs for 30 days.", "The lease runs for 30."),
        ("The dam is leaking, a notion that engineers have rejected.", "The dam is leaking."),
        ("Smoking is allowed (where signs permit it).", "Smoking is allowed."),
        ("Take 1/2 tablets daily.", "Take 1-2 tablets daily."),
        ("Use version 3.10 of it.", "Use version 3.1 of it."),
        ('The board is 6" long.', "The board is 6' long."),
        ("FALSE — The dam is leaking.", "The dam is leaking."),
        ("Myth\n\nThe dam is leaking.", "The dam is leaking."),
        ("You must never:\n\n- Lock the door.\n- Share the key.", "- Share the key."),
        ("False Claim: It is hot.\nOur View: It is not.\nFalse Claim: It is dry.", "It is hot."),
        ("❌ The permit is granted.", "The permit is granted."),
        ("It rained on Monday. The river rose.", "- Tuesday: The river rose."),
        ("Ann Lee: I will pay.\nTom Ray: Good.\nAnn Lee: It is due.", "- Bob: I will pay."),
    ],
)
def test_what_changes_the_meaning_is_no_quotation(source, summary):
    assert verdict(summary, source) != "supported"


@pytest.mark.parametrize(
    ("language", "source", "summary"),
    [
        ("en", "The dam is leaking, the mayor said.", "The dam is leaking."),
        ("en", "But the dam (a relic of 1910) is leaking.", "However, the dam is leaking."),
        ("de", "Die Klinik öffnet im März, sagte er.", "Die Klinik öffnet im März."),
        ("fr", "La clinique, qui est neuve, a ouvert en mars.", "La clinique a ouvert en mars."),
    ],
)
def test_a_quotation_leaves_out_no_aside(language, source, summary):
    assert verdict(summary, source, language) == "unsure"


@pytest.mark.parametrize(
    ("source", "needed", "summary"),
    [
        (
            "Staff met.\n\nStaff rejected these:\n\n- Pay is cut.\n- Jobs go.",
            "Staff rejected these:",
            "- Jobs go.",
        ),
        (
            "Ada won the race. Bea came in last. She was banned.",
            "Bea came in last.",
            "She was banned.",
        ),
    ],
)
def test_a_quotation_needs_its_context(source, needed, summary):
    assert verdict(summary, source) == "unsure"
    assert verdict(f"{source.split('.')[0]}.\n\n{summary}", source) == "unsure"
    assert verdict(f"{needed}\n\n{summary}", source) == "supported"


@pytest.mark.parametrize(
    "source",
    [
        "You must never:\n- Open the valve. The steam is hot.\n- Drink the water.",
        "Each of these tips is false.\n\n- Open the valve.\n- Drink the water.",
    ],
)
def test_no_full_stop_frees_an_item_from_its_lead_in(source):
    assert verdict("Drink the water.", source) == "unsure"


def test_a_summary_on_standard_input_is_not_its_own_source():
    write("folder/wire.txt", "The river rose by two metres on Monday.")
    with write("folder/draft.txt", "Penguins robbed the bank.").open() as draft:
        command = [*ROBO, "check", "-", "folder", "--fail-on=unsupported"]
        assert subprocess.run(command, stdin=draft, capture_output=True).returncode == 3


def test_only_an_opening_has_a_dateline():
    claim = "The city will build a new stadium."
    assert verdict(claim, f"Stadium agreed\n\nPARIS (AFP) - {claim}") == "supported"
    source = f"The council voted on three motions on Tuesday.\n\nREJECTED - {claim}"
    assert verdict(claim, source) == "unsure"
    assert "REJECTED - " in robo_cli.summarize(source, language="en").text


def test_initials_do_not_prove_a_name():
    claim = "The American Marketing Association opposes the rule."
    assert verdict(claim, "The AMA opposes the rule.") == "unsure"


def test_the_evidence_shows_what_a_claim_leaves_out(robo, monkeypatch):
    write("a.txt", "Ann Lee: The union will strike if the talks fail.\nBo Ray: No.\nAnn Lee: Yes.")
    claim = write("claim.txt", "The union will strike.")
    [found] = json.loads(robo("check", claim, "a.txt", "--format=json").stdout)["sentences"]
    omitted = {"text": "if the talks fail", "start": 22, "end": 39, "kind": "word", "instead": None}
    assert found["evidence"][0]["omitted"] == [omitted]
    assert "strike [if the talks fail]." in robo("check", claim, "a.txt").stdout
    assert 'omitted">if the talks fail<' in robo("check", claim, "a.txt", "--format=html").stdout
    monkeypatch.setattr(import_module("robo_cli.commands.check"), "has_colour", lambda: True)
    assert "strike if the talks fail." in robo("check", claim, "a.txt").stdout


def test_a_clause_that_has_only_moved_is_not_left_out():
    found = robo_cli.check("On Monday, the river rose.", "The river rose on Monday.", language="en")
    assert found.sentences[0].evidence[0].omitted == ()


def test_a_german_relative_clause_may_restrict():
    source = "Alle Kunden, die vor Mai gebucht haben, erhalten ihr Geld zurück."
    assert verdict("Alle Kunden erhalten ihr Geld zurück.", source, "de") == "unsure"


@pytest.mark.parametrize("line", ["# The results are positive", "The meeting was cancelled:"])
def test_a_heading_or_a_lead_in_that_is_a_clause_is_checked(line):
    found = robo_cli.check(f"{line}\n\nIt ended in May.", "It ended in May.", language="en")
    assert found.sentences[0].verdict != "skipped"


def test_the_start_of_a_range_has_no_number_mark():
    source = "The project will cost between $5 million and $10 million."
    assert verdict("The project will cost $5-10 million.", source) == "unsure"
    assert verdict("The project will cost $5–10M.", source) == "unsure"


@given(st.data(), st.sampled_from(["en", "fi", "sw", "none"]))
def test_no_word_of_a_clause_may_be_dropped_added_or_moved(data, language):
    words = "velo rikami sata tunde olipa marsa kivi".split()
    changed = data.draw(st.lists(st.sampled_from([*words, "uusi"]), min_size=1, max_size=8))
    found = verdict(" ".join(changed) + ".", " ".join(words) + ".", language)
    assert (found == "supported") == (changed == words)


@pytest.mark.parametrize("corpus", ["multinews", "cstnews", "vietnamese-mds", "rpm2", "opinosis"])
def test_every_sentence_of_an_extract_is_supported(data, corpus):
    for cluster in robo_cli.read_corpus(data / corpus, split="all")[:25]:
        summary = robo_cli.summarize(cluster.documents).text
        found = robo_cli.check(summary, cluster.documents)
        assert [s.text for s in found.sentences if s.verdict != "supported"] == []


def test_numbers_are_read_alike_under_any_locale():
    code = (
        "import sys, tomllib; from robo_cli.text import facts\n"
        "codes = tomllib.load(open(sys.argv[1], 'rb'))\n"
        "styles = 'spellout', 'ordinal', 'number', 'number, ::unit/gram unit-width-full-name'\n"
        "print(ascii([list(facts.written_by_icu(s, [8, 2000], c)) for s in styles for c in codes]))"
    )
    command = sys.executable, "-c", code, ROOT / "robo_cli" / "text" / "names.toml"
    outputs = {
        subprocess.check_output(command, env=os.environ | {"LC_ALL": locale})
        for locale in ("pt_PT.UTF-8", "ru_RU.UTF-8")
    }
    assert len(outputs) == 1


def test_a_row_with_no_source_is_unsupported_and_the_others_are_checked(robo):
    lines = robo("check", CASES / "empty_context.jsonl", "--format=json").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == [
        "supported",
        "unsupported",
        "supported",
    ]


def test_the_questions_words_are_not_marked_and_support_nothing():
    [found] = robo_cli.check(CASES / "question.jsonl")
    assert (found.verdict, found.sentences[0].lacking) == ("unsure", ())
    row = {"question": "Is the dam safe?", "contexts": ["It rained."], "answer": "The dam is safe."}
    assert robo_cli.check([row])[0].score == 0


def test_a_table_as_text_shows_only_what_needs_a_look(robo):
    source = "The flood closed 12 schools in Lyon."
    summaries = [source] * 28 + ["Schools in Lyon closed.", "The flood closed 40 schools in Lyon."]
    table = write_jsonl("t.jsonl", [{"summary": text, "source": source} for text in summaries])
    shown = robo("check", table).stdout
    assert len(shown.splitlines()) == 7 and "1 unsupported, 1 unsure, 28 supported" in shown
    assert "== 29: unsure" in robo.status("check", table, "--fail-on=unsure").stdout


def test_lists_of_figures_take_linear_work(monkeypatch):
    draw, work = random.Random(0), []
    for count in 400, 1600:
        first, second = (" ".join(str(draw.randrange(10**6)) for _ in range(count)) for _ in "ab")
        calls = count_calls(monkeypatch, amounts, "bisect_left")
        robo_cli.check(first, second, language="en")
        work.append(len(calls))
    assert 0 < work[1] < 6 * work[0]


def test_a_blob_in_a_source_hides_nothing():
    blob = base64.b64encode(random.Random(0).randbytes(120_000)).decode()
    assert verdict("The dam held.", f"The dam held.\n\n{blob}") == "supported"
