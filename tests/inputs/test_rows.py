"""JSON Lines, JSON and CSV, with a row for each summary."""

import gzip
import json
from pathlib import Path

import pandas as pd
import pytest
from helpers import csv_rows, write, write_jsonl
from samples import SAMPLES

from robo_cli.inputs import spool

ROWS = [
    {"id": "x", "summary": "a b", "references": ["a b", "a c d e f g"]},
    {"id": "001", "summary": 'é, "b"\nc', "references": ["É b"]},
]
RECALLS = {"x": 0.375, "001": 1}


def values(robo, *arguments):
    rows = csv_rows(robo("score", *arguments, "--format=csv").stdout)
    return [(row["metric"], float(row["value"])) for row in rows if row["value"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.json", "\n".join(map(json.dumps, ROWS))),
        ("s.json", json.dumps(ROWS, indent=2)),
        ("s.json", json.dumps(ROWS, indent=2).encode("utf-16")),
        ("s.jsonl.gz", gzip.compress("\n".join(map(json.dumps, ROWS)).encode())),
        ("s.csv", pd.DataFrame(ROWS).to_csv()),
        ("s.tsv", pd.DataFrame(ROWS).to_csv(sep="\t", index=False)),
        ("s.csv", "sep=;\nMy results;;\n" + pd.DataFrame(ROWS).to_csv(sep=";", index=False)),
        ("s.json", json.dumps([row | {"summary": f"\x1b[1m{row['summary']}"} for row in ROWS])),
    ],
    ids=["lines", "array", "utf-16", "gzip", "csv", "tsv", "titled", "coloured"],
)
def test_every_form_of_the_same_rows(recalls, name, content):
    assert recalls(write(name, content)) == RECALLS


def test_text_that_outgrows_memory_goes_to_disk(recalls, monkeypatch):
    monkeypatch.setattr(spool, "_MAX_IN_MEMORY", 30)
    rows = [row | {"system": system} for row in ROWS for system in "AB"]
    expected = {(system, cluster): value for cluster, value in RECALLS.items() for system in "AB"}
    assert recalls(write_jsonl("s.jsonl", rows)) == expected


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ({"summary": "a z", "reference": "a b"}, "summary against reference"),
        ({"document": "c", "summary": "a b", "pred": "a z"}, "pred against summary"),
        ({"text": "c", "summary": ["a", "b"], "Output": "a z"}, "output against summary"),
        ({"article": "c", "highlights": "a b", "summary": "a z"}, "summary against highlights"),
        ({"article": "c", "highlights": "a b", "generated": "a z"}, "generated against highlights"),
        ({"summary": {"text": [["a"], ["z"]]}, "references": [{"text": [["a", "b"]]}]}, "summary"),
    ],
)
def test_usual_fields_need_no_renaming_and_are_named(robo, recalls, row, said):
    path = write_jsonl("s.jsonl", [row])
    assert recalls(path) == recalls(path, "--corpus", path) == {"1": 0.5}
    assert f"scoring the field {said}" in robo("score", path).stderr


@pytest.mark.parametrize(
    ("rows", "question"),
    [
        ([{"pred": "a", "output": "b", "reference": "a"}], "pred, output is the summary"),
        ([{"article": "a", "highlights": "b", "bart": "a"}], "fields (article, highlights, bart)"),
        ([{"summary": "a", "target": "b", "gold": "a"}], "Give --reference-column"),
        ([{"summary": "a", "pred": "b"}, {"summary": "a"}], "line 2: which of pred, summary"),
        ([{"summary": "a", "pred": None}], "pred is null"),
        ([{"summary": "a b", "reference": ["a b", "c d"]}], "--lists texts"),
        ([{"summary": "a", "reference": "a"}, {"summary": "a"}], "cluster 2 has no references"),
        ([{"summary": "a"}], "comes with no references"),
        ([{"id": 1, "summary": "a", "reference": "a"}] * 2, "several rows for 1. If a field"),
        ([{"system": s, "id": 1, "summary": "a", "gold": s} for s in "AB"], "other references"),
        ([], "holds no summary"),
    ],
)
def test_in_doubt_it_asks(robo, rows, question):
    assert question in robo.error("score", write_jsonl("s.jsonl", rows))


def test_a_path_under_output_is_not_scored_unasked(robo, recalls):
    path = Path(__file__).parent / "cases" / "candref.jsonl"
    assert "which of summary, output" in robo.error("score", path)
    assert recalls(path, "--column=summary") == {"1": 1, "2": 5 / 6}
    bare = write_jsonl("s.jsonl", [{"id": n, "summary": "a", "output": "1.txt"} for n in (1, 2)])
    assert "which of summary, output" in robo.error("score", bare, "--corpus", path)


def test_named_fields(robo, recalls):
    path = write("s.csv", "BART,T5,first,second\na,a b,a b,a c\n")
    references = "--reference-column=first", "--reference-column=second"
    assert recalls(path, "--column=BART", "--column=t5", *references) == {
        ("bart", "1"): 0.5,
        ("t5", "1"): 0.75,
    }
    assert "has no field bert; it has bart" in robo.error("score", path, "--column=bert")


def test_an_empty_summary_counts(recalls):
    rows = [{"summary": "a b", "references": ["a b"]}, {"summary": "", "reference": "a b"}]
    assert recalls(write_jsonl("s.jsonl", rows)) == {"1": 1, "2": 0}


def test_one_summary_never_stands_in_for_another(robo):
    keys = ("A", "1"), ("A", "1.1"), ("B", "1.1")
    rows = [{"system": s, "id": i, "summary": "a", "reference": "a"} for s, i in keys]
    assert "B has no summary for cluster 1 " in robo.error("score", write_jsonl("s.jsonl", rows))


@pytest.mark.parametrize("option", ["--corpus", "--reference"])
def test_rows_pair_by_their_ids_or_else_by_their_order(robo, recalls, option):
    gold = [{"doc_id": 7, "summary": "a b"}, {"doc_id": 1, "summary": "c d"}]
    against = option, write_jsonl("gold.jsonl", gold)
    assert recalls(write_jsonl("s.jsonl", gold[::-1]), *against) == {"1": 1, "7": 1}
    partly = write_jsonl("partly.jsonl", [gold[1], {"summary": "a b"}])
    assert "some rows have an id and some have none" in robo.error("score", partly, *against)
    bare = write("bare.json", json.dumps(["a", "c d"]))
    assert recalls(bare, *against) == {"7": 0.5, "1": 1}
    assert "by order" in robo("score", bare, *against).stderr
    assert "has 1 rows, and gold" in robo.error("score", write(bare, '["a"]'), *against)


def test_splits_and_no_training_data_unasked(robo, recalls):
    def rows(*splits):
        found = [{"id": s, "split": s, "summary": "a", "references": ["a"]} for s in splits]
        return write_jsonl("s.jsonl", found)

    assert list(recalls(rows("dev", "test"))) == ["dev", "test"]
    assert list(recalls(rows("validation", "test"), "--split=dev")) == ["validation"]
    assert list(recalls(rows("train", "validation"))) == ["validation"]
    made = write_jsonl("made.jsonl", [{"id": "test", "summary": "a"}])
    assert list(recalls(made, "--reference", rows("train", "test"))) == ["test"]
    assert "--split train" in robo.error("score", rows("train"))


def test_short_rows_are_stemmed_in_the_files_language_and_long_ones_in_their_own(recalls):
    references = (
        "Une écolière.",
        *[" ".join(SAMPLES["fr"])] * 2,
        " ".join(SAMPLES["en"]) + " Running.",
    )
    rows = [
        {
            "summary": text.replace("écolière", "écolier").replace("Running", "Runs"),
            "reference": text,
        }
        for text in references
    ]
    assert set(recalls(write_jsonl("s.jsonl", rows), "--rouge-stem").values()) == {1}


def test_score_agrees_with_evaluate_on_its_summaries(robo):
    options = "--metric=all", "--rouge-stem", "--format=csv"
    evaluated = robo("evaluate", "--method=lead", "--method=best", "--output=out", *options).stdout
    scored = robo("score", "out/evaluate/demo/summaries.jsonl", "--corpus=demo", *options).stdout
    assert csv_rows(scored) == [
        {k: v for k, v in row.items() if k != "method"} for row in csv_rows(evaluated)
    ]
    assert "|stem:snowball|" in scored and "|language:fr|" in scored


def test_sources_beside_a_summary_in_a_corpus_or_apart(robo, metric_of_sources):
    beside = write_jsonl("beside.jsonl", [{"id": "x", "summary": "a", "documents": ["a b", "c"]}])
    bare = write_jsonl("bare.jsonl", [{"id": "x", "summary": "a"}])
    odd = write_jsonl("odd.jsonl", [{"summary": "a", "body": "a b c"}])
    write("articles/x.txt", "a b c")
    for arguments in (
        [beside],
        [bare, "--corpus", beside],
        [bare, "--source", beside],
        [bare, "--source=articles"],
        [write("mine/x.txt", "a").parent, "--source=articles"],
        [beside, "--corpus", bare],
        [odd, "--source-column=body"],
    ):
        assert values(robo, *arguments, metric_of_sources) == [("size", 3)], arguments


def test_given_numbers(robo):
    rows = [{"summary": "a b", "Fluency": 4.5, "scores": {"judge": "1"}}]
    arguments = write_jsonl("s.jsonl", rows), "--metric=words"
    found = values(robo, *arguments, "--given=fluency", "--given=judge")
    assert found == [("words", 2), ("fluency", 4.5), ("judge", 1)]
    assert "no row of s.jsonl has other" in robo.error("score", *arguments, "--given=other")
    assert "not a number" in robo.error("score", *arguments, "--given=summary")


def test_given_numbers_follow_their_summaries(robo):
    rows = [
        {"system": system, "id": id, "summary": "a " * n, "reference": "a", "rated": n}
        for n, (system, id) in enumerate(["Ax", "By", "Bx", "Ay"])
    ]
    found = values(robo, write_jsonl("s.jsonl", rows), "--metric=words", "--given=rated")
    assert [value for _, value in found] == [0, 0, 3, 3, 2, 2, 1, 1]


def test_realsumms_layout(robo):
    made = {"system_summary": "<t> a b </t>", "scores": {"human": 0.5}}
    articles = {"7": {"ref_summ": "<t> a b </t>", "system_summaries": {"bart": made}}}
    path = write("abs.json", json.dumps(articles, indent=1))
    first, _, rated = csv_rows(robo("score", path, "--given=human", "--format=csv").stdout)
    assert (first["cluster"], float(first["f1"]), float(rated["value"])) == ("7", 1, 0.5)


@pytest.mark.parametrize(
    ("files", "corpus", "rating", "count"),
    [
        (["summeval/summaries.jsonl"], "summeval/summeval.jsonl", "consistency", 1_600),
        (["basse-es/summaries.jsonl"], "basse-es/basse-es.jsonl", "5w1h", 945),
        (["realsumm/abs.json", "realsumm/ext.json"], None, "litepyramid_recall", 2_500),
    ],
)
def test_public_ratings_as_they_are_shipped(robo, data, files, corpus, rating, count):
    options = ["--corpus", data / corpus] if corpus else []
    assert len(values(robo, *(data / f for f in files), *options, "--given", rating)) == count


def test_sacrerouges_summaries(recalls, data):
    assert len(recalls(data / "multiling2011-sample" / "summaries.jsonl")) == 2 * 3


def test_a_corpus_overrules_references_beside_and_a_source_overrules_the_corpus(
    robo, recalls, metric_of_sources
):
    made = write_jsonl("s.jsonl", [{"id": "x", "summary": "a", "reference": "a"}])
    write_jsonl("gold.jsonl", [{"id": "x", "document": "b", "reference": "a b"}])
    arguments = made, "--corpus=gold.jsonl"
    assert recalls(*arguments) == {"x": 0.5}
    assert "not those beside" in robo("score", *arguments).stderr
    source = write("articles/x.txt", "a b c").parent
    assert values(robo, *arguments, "--source", source, metric_of_sources) == [("size", 3)]


@pytest.mark.parametrize(
    ("cluster", "metric", "message"),
    [({"document": "a"}, "rouge1", "no references"), ({"reference": "a"}, "support", "--source")],
)
def test_a_corpus_that_lacks_what_a_metric_needs(robo, cluster, metric, message):
    arguments = write_jsonl("s.jsonl", [{"summary": "a"}]), "--metric", metric
    assert message in robo.error("score", *arguments, "--corpus", write_jsonl("c.jsonl", [cluster]))


def test_two_spellings_of_one_id(robo):
    write_jsonl("gold.jsonl", [{"id": "x", "reference": "a"}])
    made = write_jsonl("s.jsonl", [{"id": id, "summary": "a"} for id in ("x", "X.txt")])
    assert "several rows for x" in robo.error("score", made, "--corpus=gold.jsonl")


def test_rows_with_no_id_may_cover_the_split_or_the_whole_corpus(recalls):
    write_jsonl("gold.jsonl", [{"id": s, "split": s, "reference": "a b"} for s in ("dev", "test")])
    for summaries in ["a"], ["a b", "a"]:
        assert recalls(write("s.json", json.dumps(summaries)), "--corpus=gold.jsonl") == {
            "test": 0.5
        }


def test_sacrerouge_lists_its_references_among_the_systems(recalls):
    rows = [
        {"instance_id": "x", "summarizer_id": name, "summarizer_type": kind} | ROWS[0]
        for name, kind in (("1", "peer"), ("A", "reference"))
    ]
    assert recalls(write_jsonl("s.jsonl", rows)) == {"x": 0.375}
