"""Text files: one summary each, or one a line. The files in cases/ are model-written."""

from pathlib import Path

import pytest
from helpers import csv_rows, write, write_all, write_jsonl

from robo_cli.inputs import from_files

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    ("summary", "reference", "options", "expected"),
    [
        ("stem-sys", "stem-ref", "--metric=rouge1 --rouge-stem --rouge-like=perl", 0.69231),
        ("plain-sys", "t-ref", "--metric=rouge1 --line-by-line", 1),
        ("q-sys", "q-ref", "--metric=rougeLsum --line-by-line", 1),
        ("zh-sys", "zh-ref", "--metric=rouge2 --rouge-tokens=characters", 1),
        ("zh-sys", "zh-ref", "--metric=rouge2", 1),
    ],
)
def test_what_people_really_have(robo, summary, reference, options, expected):
    files = CASES / f"{summary}.txt", "--reference", CASES / f"{reference}.txt"
    [row] = csv_rows(robo("score", *files, *options.split(), "--format=csv").stdout)
    assert float(row["recall"]) == float(row["f1"]) == expected


def test_sentence_marks_add_nothing_to_the_length(robo):
    path = write("s.txt", "<t> a b </t> <t> c </t>")
    [row] = csv_rows(robo("score", path, "--metric=words", "--format=csv").stdout)
    assert float(row["value"]) == 3


def test_references_named_like_code(recalls):
    write("s.txt", "a b")
    write("d1.m.100.t.c", "a b\x1a")
    write("d1.m.100.t.h", "a c d e f g")
    assert recalls("s.txt", "--reference=d1.m.100.t.c", "--reference=d1.m.100.t.h") == {
        "summary": 0.375
    }


def test_one_file_against_references(robo):
    write("a.txt", "a b")
    write("b.txt", "a c d e f g".encode("utf-16"))
    output = robo("score", "-", "--reference=a.txt", "--reference=b.txt", input="a b").stdout
    assert "0.3750" in output and "|tokens:unicode|stem:no|pooling:all|" in output
    assert "is empty" in robo.error("score", "a.txt", "--reference", write("empty.txt", ""))
    assert "--reference" in robo.error("score", "a.txt")
    assert "typo.txt does not exist" in robo.error("score", "a.txt", "--reference=typo.txt")


def test_markup_is_not_scored(recalls):
    assert recalls(
        write("s.md", "# Some [words](x)"), "--reference", write("r.txt", "words x")
    ) == {"summary": 0.5}


def test_a_folder_of_references(recalls):
    write("s.txt", "a b")
    write_all("refs", ["a b", "a c d e f g"])
    assert recalls("s.txt", "--reference=refs") == {"summary": 0.375}


@pytest.mark.parametrize("streamed", [False, True])
def test_line_by_line(robo, recalls, monkeypatch, streamed):
    if streamed:
        monkeypatch.setattr(from_files, "MAX_FILE_BYTES", 8)
    arguments = "s.txt", "--line-by-line", "--reference", write("r.txt", "a b\r\nc d\r\ne\r\n\r\n")
    write("s.txt", "\ufeffa b\nc\u2028a\n\n")
    assert recalls(*arguments) == {"1": 1, "2": 0.5, "3": 0}
    write("s.txt", "a b\nc d\n")
    assert "s.txt has 2 lines, and r.txt has 3" in robo.error("score", *arguments)


def test_a_line_may_lack_one_of_its_references_but_not_all(robo, recalls):
    arguments = write("s.txt", "a\nb\nc"), "--line-by-line", "--reference", write("x", "a\n\nc")
    assert "line 2 of x is empty" in robo.error("score", *arguments)
    assert recalls(*arguments, "--reference", write("y", "z\nb\n\n")) == {"1": 0.5, "2": 1, "3": 1}


def test_lines_against_a_corpus(robo, recalls):
    write_jsonl("test.jsonl", [{"id": n, "article": "x", "highlights": "a b"} for n in "yx"])
    arguments = write("s.txt", "a\na b\n"), "--corpus=test.jsonl"
    assert recalls(*arguments, "--line-by-line") == {"y": 0.5, "x": 1}
    assert "--line-by-line" in robo.error("score", *arguments)
    write("s.txt", "a\nb\nc")
    assert "3 lines" in robo.error("score", *arguments, "--line-by-line")


def test_files_of_the_same_many_lines_are_a_question(robo):
    arguments = write("s.txt", "a\n" * 10), "--reference", write("r.txt", "b\n" * 10)
    assert "--line-by-line" in robo.error("score", *arguments)
    assert "1 cluster" in robo("score", *arguments, "--sentences=auto").stdout


def test_sources(robo, metric_of_sources):
    def sizes(*arguments):
        output = robo("score", "s.txt", metric_of_sources, "--format=csv", *arguments).stdout
        return [float(row["value"]) for row in csv_rows(output)]

    write("s.txt", "a\nb")
    write_all("articles", ["a b c\nd", "e\nf g"])
    assert sizes("--source=articles") == [7]
    assert sizes("--source=articles", "--line-by-line") == [4, 3]
    unread = robo("score", "s.txt", "--source=articles", "--metric=words").stderr
    assert "none of these metrics reads the sources" in unread


@pytest.mark.parametrize("option", ["--given=x", "--column=x", "--source-column=x", "--split=dev"])
def test_options_for_tables_are_refused(robo, option):
    path = write("s.txt", "a")
    assert option.partition("=")[0] in robo.error("score", path, "--reference", path, option)
