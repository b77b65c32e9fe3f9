"""Tables that have two readings, or that look as if they had. cases/ is model-written."""

import json
import math
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import csv_rows, write, write_jsonl
from hypothesis import given
from hypothesis import strategies as st
from saved_as import documents_at

import robo_cli
from robo_cli import RoboError
from robo_cli.inputs.tables import read_rows


@pytest.fixture(autouse=True)
def cases(tmp_path):
    shutil.copytree(Path(__file__).parent / "cases", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def means(robo):
    """Each system's mean of the last metric."""

    def score(command):
        frame = pd.DataFrame(csv_rows(robo(*command.split(), "--format=csv").stdout))
        frame = frame[frame.metric == frame.metric.iloc[-1]]
        column = "f1" if frame.f1.any() else "value"
        return pd.to_numeric(frame[column]).groupby(frame.system).mean().round(4).to_dict()

    return score


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("decimal-comma.csv --given rating", {"decimal-comma": 4.5}),
        ("test-pred.jsonl --reference dataset.jsonl --split test", {"test-pred": 0.8286}),
        ("test-pred.jsonl --reference dataset.jsonl", {"test-pred": 0.8286}),
        ("test-pred.jsonl --corpus dataset.jsonl", {"test-pred": 0.8286}),
        ("array-cell.csv --pooling best-f1", {"array-cell": 1}),
        ("model-column.csv", {"bart": 1, "t5": 0}),
        ("two-summary-columns.csv --column 2", {"two-summary-columns": 1}),
        ("raters.jsonl --given human", dict.fromkeys("abcd", 4)),
    ],
)
def test_the_one_right_reading(means, command, expected):
    metric = "" if "--metric" in command else " --metric rouge1"
    assert means(f"score {command}{metric}") == expected


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("two-summary-columns.csv", "summary in columns 2 and 4; rename one, or give its number"),
        ("columns.json", "predictions holds several texts"),
        ("nested.jsonl --column outputs", "outputs is an object"),
        ("test-pred.jsonl --reference dataset.jsonl --split all", "Choose one --split"),
        ("shuffled-ids.csv --corpus gold-no-ids.csv", "the row numbers of gold-no-ids?"),
        ("shuffled-ids.csv --reference gold-no-ids.csv", "the row numbers of gold-no-ids.csv?"),
        ("pred-no-ids.csv --source sources-ids.csv --metric support", "the row numbers of pred"),
        ("named.csv reversed.csv --reference gold-no-ids.csv", "in different orders"),
        ("pred-no-ids.csv --reference named", "the files of named have no order"),
        ("engines.csv", "name it with --system-column"),
        ("lists.json", "or a list for each column?"),
        ("lists.jsonl", "or a list for each column?"),
        ("from-0.csv --corpus gold-no-ids.csv", "the row numbers of gold-no-ids?"),
        ("indexed.csv --reference indexed-gold.csv", "--id-column index"),
        ("doc-ids.csv --reference two-ids.csv", "--id-column doc_id"),
        ("object.csv", "name one of its fields (summary.summary_text)"),
        ("gap.csv --reference gaps.csv", "cluster 1 has no references"),
        ("references.csv", "give its number to --reference-column"),
        ("twice.jsonl", "line 1: the key summary is given twice"),
        ("thousands.csv --given tokens", "is the comma in 1,234 a decimal one?"),
    ],
)
def test_two_readings_are_a_question(robo, command, message):
    write("named.csv", "id,prediction\nx,a\ny,b\nz,c\n")
    write("reversed.csv", "doc_id,prediction\nz,c\ny,b\nx,a\n")
    for name in "abc":
        write(f"named/{name}.txt", name)
    write("engines.csv", Path("model-column.csv").read_text("utf-8").replace("model", "engine"))
    write("lists.json", json.dumps({"prediction": ["a", "b"], "references": ["b", "a"]}))
    write("lists.jsonl", Path("lists.json").read_text("utf-8"))
    write("from-0.csv", "idx,prediction\n2,a\n0,b\n1,c\n")
    write("indexed.csv", ",prediction\n1,b\n0,a\n")
    write("indexed-gold.csv", ",reference\n0,a\n1,b\n")
    write("doc-ids.csv", "doc_id,prediction\n0,a\n1,b\n")
    write("two-ids.csv", "id,doc_id,reference\n0,1,b\n1,0,a\n")
    write("object.csv", "summary,reference\n{'summary_text': 'a'},a\n")
    write("gap.csv", "summary\na\n\nc\n")
    write("gaps.csv", "reference\n\nb\nc\n")
    write("references.csv", "summary,reference,reference\na,a,b\n")
    write("twice.jsonl", '{"summary": "a", "reference": "a", "summary": "b"}')
    write("thousands.csv", 'summary,reference,tokens\na,a,"1,234"\n')
    assert message in robo.error("score", *command.split())


def test_a_named_column_of_systems(means):
    write("engines.csv", Path("model-column.csv").read_text("utf-8").replace("model", "engine"))
    assert means("score engines.csv --system-column engine") == {"bart": 1, "t5": 0}


def test_pairing_by_order_is_announced(robo):
    write("named.csv", "id,prediction\nx,a\ny,b\nz,c\n")
    assert "by order" in robo("score", "named.csv", "--reference=gold-no-ids.csv").stderr


def test_a_delimiter_in_prose_parts_nothing(robo):
    assert [d.text for d in documents_at("kettle.csv")] == Path("kettle.csv").read_text(
        "utf-8"
    ).splitlines()[1:]
    command = "score", "one-column.csv", "--reference=gold-no-ids.csv", "--column=summary"
    assert len(csv_rows(robo(*command, "--metric=words", "--format=csv").stdout)) == 3
    with pytest.raises(RoboError, match="which column"):
        documents_at(write("a.csv", "Good, if a bit loud.\nIt boils fast, and pours well.\n"))


def test_a_quoted_tab_stays_in_its_cell():
    texts = [document.text for document in documents_at("tab-in-cell.tsv")]
    assert texts == ["The lid broke.\nIt lasted\ta week.", 'She said "fine" about the handle.']


cells = st.text("ab ,;|\t\n\"'é.", max_size=12).map(str.strip)


@given(
    st.lists(st.tuples(cells, cells.filter(bool)), min_size=1, max_size=6),
    st.sampled_from([["summary"], ["summary", "reference"]]),
    st.sampled_from(",;\t"),
)
def test_what_pandas_writes_is_read_back(tmp_path_factory, rows, columns, delimiter):
    frame = pd.DataFrame(rows, columns=["summary", "reference"])[columns]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    frame.to_csv(path, sep=delimiter, index=False)
    assert [row.fields for row in read_rows(path)] == frame.to_dict("records")


def test_a_summary_named_like_its_reference_is_scored(means):
    for name in "b/baseline", "out/ours", "out/gold":
        write(f"{name}.txt", "the dam held")
    assert means("score b/baseline.txt out/ours.txt --reference out/gold.txt") == {
        "baseline": 1,
        "ours": 1,
    }


@pytest.mark.parametrize("name", ["ref", "abstract", "gold_summary", "highlights"])
@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv"])
def test_score_and_evaluate_know_the_same_fields_and_files(means, name, suffix):
    frame = pd.DataFrame(
        {"article": ["The dam held."], name: ["The dam held."], "pred": ["dam held"]}
    )
    frame.to_csv("t.csv")
    frame.to_json("t.json", orient="records")
    frame.to_json("t.jsonl", orient="records", lines=True)
    assert means(f"score t.{suffix} --metric rouge1") == {"t": 0.8}
    assert means(f"evaluate --corpus t.{suffix} --method lead --metric rouge1") == {"lead": 1}


def f1(run):
    return {name: mean.value for name, mean in run.means("rouge1", "f1").items()}


def test_python_reads_tables_as_the_command_does():
    frame = pd.read_csv("model-column.csv")
    for table in frame, frame.to_dict("records"):
        assert f1(robo_cli.score(table)) == {"bart": 1, "t5": 0}
    wide = pd.DataFrame({"id": [2, 1], "ours": ["b", "a"], "errors": [0, None]})
    gold = pd.DataFrame({"id": [1, 2], "text": ["a", "b"]})
    run = robo_cli.score(wide, gold, column="ours", given="errors:lower")
    assert f1(run) == {"system": 1} and run.metrics["errors"].better == "lower"
    assert f1(robo_cli.score(["the dam held"], [{"id": "a1", "text": "the dam held"}])) == {
        "system": 1
    }
    reviews = pd.read_csv("kettle.csv")
    assert len(robo_cli.summarize(reviews, column="text").candidates) == 5


def test_series_in_different_orders_are_refused():
    gold = pd.Series(["the dam held", "schools closed"], index=["b", "a"])
    for summaries in (
        gold.sort_index(),
        {"mine": gold.sort_index()},
        gold.sort_index().to_frame("x"),
    ):
        with pytest.raises(RoboError, match="do not agree on index"):
            robo_cli.score(summaries, gold)
        assert set(f1(robo_cli.score(summaries, gold, id_column="index")).values()) == {1}
    assert f1(robo_cli.score(list(gold), gold)) == {"system": 1}


def test_only_a_path_that_exists_is_refused_as_a_text():
    assert robo_cli.check("N/A", "The dam held.").sentences[0].text == "N/A"
    assert robo_cli.summarize("notes/typo.txt").text == "notes/typo.txt"


def test_an_error_names_the_keyword_or_the_option(robo):
    with pytest.raises(RoboError, match="give `language=`"):
        robo_cli.score(["cats"], ["cat"], rouge_stem=True)
    assert "give --language" in robo.error("score", "array-cell.csv", "--rouge-stem")


def test_summeval_as_it_ships_has_the_experts_mean(robo):
    robo("score", "summeval.jsonl", "--given=relevance", "--output=out")
    run = robo_cli.load("out")
    first = json.loads(Path("summeval.jsonl").read_text("utf-8").splitlines()[0])
    experts = [ratings["relevance"] for ratings in first["expert_annotations"]]
    assert [system.name for system in run.systems] == list("ABCD")
    assert run.values(run.quantity("relevance"))[0, 0] == np.mean(experts)


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("", math.nan),
        ("N/A", math.nan),
        ("[4, 5]", 4.5),
        ("[4 5]", 4.5),
        ("[4, None]", 4),
        ("[]", math.nan),
    ],
)
def test_a_rating_may_be_missing_or_a_list(robo, cell, expected):
    write("s.csv", f'summary,human\na,1\nb,"{cell}"\n')
    robo("score", "s.csv", "--metric=words", "--given=human", "--output=out")
    run = robo_cli.load("out")
    np.testing.assert_equal(run.values(run.quantity("human")), [[1, expected]])


def test_the_other_fields_of_a_cluster_are_kept(robo):
    rows = [
        {"id": id, "system": system, "summary": "a", "reference": "a", "seed": seed}
        | {"domain": domain, "article": "word " * (30 + id)}
        for seed, system in enumerate("AB")
        for id, domain in enumerate(["law", None])
    ]
    keep = "--keep-column=domain"
    robo("score", write_jsonl("s.jsonl", rows), "--output=beside", keep)
    made = write_jsonl("made.jsonl", [{"id": id, "summary": "a"} for id in (1, 0)])
    gold = write_jsonl(
        "gold.jsonl",
        [{k: row[k] for k in ("id", "reference", "domain", "article")} for row in rows[:2]],
    )
    robo("score", made, "--reference", gold, "--output=apart", keep)
    robo("score", made, "--corpus", gold, "--output=corpus", keep)
    robo("evaluate", "--corpus", gold, "--output=made", keep)
    for run in map(robo_cli.load, ["beside", "apart", "corpus", "made"]):
        assert (run.fields, run.source_lengths) == ({"domain": ["law", None]}, [30, 31])


def test_a_summary_scores_the_same_in_any_format(means):
    text = "Report\n\nThe dam held.\n\nReferences\n\n[1] Smith 2001. Dams.\n\nFigure 1: The dam."
    write("plain.txt", text)
    write("marked.md", text.replace("Report", "# Report").replace("References", "## References"))
    write("page.html", "".join(f"<p>{paragraph}</p>" for paragraph in text.split("\n\n")))
    assert set(means("score marked.md page.html --reference plain.txt").values()) == {1}
    assert means("score plain.txt --reference marked.md") == {"plain": 1}


@pytest.mark.parametrize(
    "cell", ["['a b', None]", "['x' 'a b' nan]", "('a b', 'x')", "[np.str_('a b'), np.str_('x')]"]
)
def test_a_list_of_references_as_pandas_writes_one(means, cell):
    write("s.csv", f'summary,references\na b,"{cell}"\n')
    assert means("score s.csv --pooling best-f1") == {"s": 1}


def test_a_model_names_the_systems_only_where_rows_share_a_cluster(means):
    write("cars.csv", "id,model,summary,reference\n1,Golf,a b,a b\n2,Polo,c d,c d\n")
    assert means("score cars.csv") == {"cars": 1}
    write("s.csv", "method,summary,reference\nA,a b,a b\nA,c d,c d\nB,x,a b\nB,x,c d\n")
    assert means("score s.csv") == {"A": 1, "B": 0}
    frame = pd.DataFrame({"model": ["a"], "baseline": ["b"]})
    assert f1(robo_cli.score(frame, ["a"])) == {"model": 1, "baseline": 0}


def test_a_named_index_is_a_column():
    frame = pd.read_csv("model-column.csv").set_index(["example_id", "model"])
    assert f1(robo_cli.score(frame)) == {"bart": 1, "t5": 0}


def test_stray_quotes_swallow_no_rows_of_a_tsv():
    path = write("s.tsv", 'summary\treference\n"the dam\ta\nb\tb\nit is 5"\tc\n')
    assert [row.fields["summary"] for row in read_rows(path)] == ['"the dam', "b", 'it is 5"']


def test_a_list_for_each_column_is_no_corpus():
    with pytest.raises(RoboError, match="a list for each column"):
        robo_cli.evaluate({"article": ["A b.", "C d."], "highlights": ["A.", "C."]})
