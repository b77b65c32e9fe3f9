"""Who said a sentence, and what it stands under."""

import json
from pathlib import Path

import pytest
from helpers import ROOT, write
from saved_as import FERRY, word_file

import robo_cli

CASES = ROOT / "tests" / "documents" / "cases"
MEETING = (CASES / "meeting.txt").read_text("utf-8")
methods = pytest.mark.parametrize("method", ["lexrank", "best", "lead"])


@methods
@pytest.mark.parametrize("words", [40, 200])
def test_each_sentence_has_its_own_speaker_and_says_something(robo, method, words):
    found = robo("summarize", CASES / "meeting.txt", f"--words={words}", f"--method={method}")
    turns = [turn.split(": ") for turn in MEETING.split("\n\n")]
    for line in found.stdout.splitlines():
        speaker, text = line.split(": ")
        assert any(name == speaker and text in said for name, said in turns)
        assert "ferry" in text
    assert 0 < len(found.stdout.split()) <= words


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.txt", MEETING.replace("\n\n", "\n")),
        ("a.txt", MEETING.replace(". ", ".\n")),
        ("a.txt", MEETING.replace(": ", ":\n")),
        ("a.txt", MEETING.replace(": ", "\xa0:\xa0").replace("Tam ", "Tam\xa0")),
        ("a.txt", "[00:01:02] " + MEETING.replace("\n\n", "\n[00:01:09] ")),
        ("a.txt", MEETING.replace(":", " (01:09):")),
        ("a.md", "**" + MEETING.replace(":", ":**").replace("\n\n", "\n\n**")),
        ("a.docx", word_file(MEETING.split("\n\n"))),
    ],
    ids=["tight", "wrapped", "name above", "no-break", "time before", "time after", "bold", "Word"],
)
def test_a_transcript_in_other_forms(name, saved):
    assert robo_cli.summarize(write(name, saved)).text == robo_cli.summarize(MEETING).text


@pytest.mark.parametrize("name", ["teams.vtt", "zoom.vtt"])
def test_subtitles_keep_their_speakers(robo, name):
    found = json.loads(robo("summarize", CASES / name, "--format=json").stdout)["sentences"]
    assert [(sentence["speaker"].split()[0], sentence["text"][:11]) for sentence in found] == [
        ("Ines", "I will send"),
        ("Tomas", "I will book"),
        ("Ines", "The audit i"),
    ]


def test_a_sentence_runs_on_across_a_speakers_cues():
    cues = ["Ann Lee: The ferry will stop", "Ann Lee: running in March.", f"Bo Ray: {FERRY[2]}"]
    write("a.vtt", "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues))
    assert robo_cli.summarize(Path("a.vtt")).text.splitlines() == [
        "Ann Lee: The ferry will stop running in March.",
        f"Bo Ray: {FERRY[2]}",
    ]


def test_a_few_labels_make_no_transcript():
    text = "\n".join([f"UPDATE: {FERRY[0]}", *FERRY * 3, f"UPDATE: {FERRY[1]}", "Note: It is old."])
    assert not any(sentence.speaker for sentence in robo_cli.summarize(text).candidates)


@methods
def test_a_claim_that_a_page_rates_is_not_given_as_fact(robo, method):
    found = robo("summarize", CASES / "factcheck.html", "--words=20", f"--method={method}").stdout
    assert found and "owns nine houses" not in found
    myths = f"Myth 1\n\nThe ferry is the safest ship in the bay.\n\nFact\n\n{' '.join(FERRY)}"
    assert robo_cli.summarize(myths, method=method).text.splitlines() == FERRY


def test_an_item_that_is_a_sentence_stands_alone():
    write("a.md", "Key findings:\n\n" + "".join(f"{n}. {s}\n" for n, s in enumerate(FERRY, 1)))
    assert robo_cli.summarize(Path("a.md")).text.splitlines() == FERRY


def test_a_running_head_in_plain_text_is_never_chosen():
    text = "\n\n".join(["150 A. Lind et al.", *FERRY])
    assert robo_cli.summarize(text, method="best").text.splitlines() == FERRY
