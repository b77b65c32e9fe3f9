import gzip

import pandas as pd
import pytest
from helpers import write, write_jsonl
from saved_as import (
    FERRY,
    documents_at,
)

from robo_cli import RoboError

REVIEWS = {
    "901": "I love this kettle.",
    "902": 'Love the "café" setting, really love it.',
    "904": "The lid broke; it snapped\nafter a week.",
}
FRAME = pd.DataFrame(
    {"id": [*REVIEWS, "907"], "rating": [5, 4, 1, 1], "text": [*REVIEWS.values(), None]}
)


def rows_of(path, **options):
    return {document.name: document.text for document in documents_at(path, **options)}


@pytest.mark.parametrize("column", [None, "text", " TEXT", "3"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", FRAME.to_csv(index=False)),
        ("a.csv", FRAME.to_csv(index=False, sep=";").encode("cp1252")),
        ("a.CSV", f"Kettle reviews\n\n{FRAME.to_csv(index=False)},,\n".encode("utf-8-sig")),
        ("a.csv", f"About,Opinion,\n{FRAME.to_csv(index=False)}"),
        ("a.tsv", FRAME.to_csv(index=False, sep="\t").encode("utf-16")),
        ("a.jsonl", FRAME.to_json(orient="records", lines=True)),
        ("a.jsonl.gz", gzip.compress(FRAME.to_json(orient="records", lines=True).encode())),
    ],
    ids=range(7),
)
def test_each_row_is_a_document_cited_by_its_id(name, content, column):
    assert rows_of(write(name, content), column=column) == REVIEWS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "review\nGood, if a bit loud.\nFine",
            {"line 2": "Good, if a bit loud.", "line 3": "Fine"},
        ),
        ("Kettle report\n\ntext\nFine", {"line 4": "Fine"}),
        ("It boils very fast\nFine", {"line 1": "It boils very fast", "line 2": "Fine"}),
        (
            "5,It boils fast.\n1,It broke fast.",
            {"line 1": "It boils fast.", "line 2": "It broke fast."},
        ),
        (
            "id,text\n7,It boils fast.\n7,It broke fast.",
            {"line 2": "It boils fast.", "line 3": "It broke fast."},
        ),
    ],
)
def test_rows_with_no_id_go_by_their_line(content, expected):
    assert rows_of(write("a.csv", content)) == expected


def test_a_tsv_need_not_quote():
    content = 'id\ttext\na\t"Hot" is the word\nb\tIt says "on'
    assert rows_of(write("a.tsv", content)) == {"a": '"Hot" is the word', "b": 'It says "on'}


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("pros,cons\nIt boils fast.,It is too loud.", None, "`column=` one of pros, cons"),
        ("id,text\n1,It boils fast.", "txet", "no field txet; it has id, text"),
        ("id,text\n1,It boils, and fast.\n2,Fine.\n3,Good.", "text", "line 2: 3 fields"),
        ('id,text\n1,"It boils\n2,Fine', "text", "quote left open"),
        ("id,text\n", None, "no rows"),
    ],
)
def test_a_doubtful_table_is_refused(content, column, message):
    with pytest.raises(RoboError, match=message):
        rows_of(write("a.csv", content), column=column)


def test_a_column_is_honoured_or_refused(caplog):
    write("d/a.csv", FRAME.to_csv())
    write("d/b.txt", FERRY[0])
    assert list(rows_of("d", column="text")) == ["a.csv#901", "a.csv#902", "a.csv#904", "b.txt"]
    assert list(rows_of("d")) == ["b.txt"] and "`column=`" in caplog.text
    with pytest.raises(RoboError, match="`column=` needs"):
        rows_of("d/b.txt", column="text")


def test_lines_with_summaries_are_clusters_unless_a_column_is_named(robo):
    path = write_jsonl("a.jsonl", [{"text": text, "summary": "Ferry"} for text in FERRY])
    message = robo.error("summarize", path)
    assert "--cluster" in message and "--column" in message
    assert list(rows_of(path, column="text").values()) == FERRY


def test_a_summary_cites_its_rows(robo):
    path = write("a.csv", FRAME.to_csv())
    printed = robo("summarize", path, "--column=text", "--sources").stdout
    assert "The lid broke; it snapped after a week. [904]" in printed
