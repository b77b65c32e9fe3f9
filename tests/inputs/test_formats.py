"""Data as it is shipped: Parquet, Arrow, workbooks, nested logs, and other libraries' tables.

cases/data/ is model-written.
"""

import json
import shutil
import sys
from pathlib import Path

import datasets
import openpyxl
import pandas as pd
import polars
import pyarrow
import pytest
from helpers import csv_rows, write, write_jsonl
from samples import SAMPLES

import robo_cli
from robo_cli import RoboError

ROWS = [
    {"id": language, "article": " ".join(said), "highlights": said[0], "prediction": said[0][:30]}
    for language, said in list(SAMPLES.items())[:6]
]
datasets.disable_progress_bars()


@pytest.fixture(autouse=True)
def cases(tmp_path):
    shutil.copytree(Path(__file__).parent / "cases" / "data", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def scores(robo):
    def score(*arguments, command="score"):
        rows = csv_rows(robo(command, *arguments, "--format=csv").stdout)
        return [(row["cluster"], row["metric"], row["f1"]) for row in rows]

    return score


@pytest.fixture
def splits():
    train = [row | {"id": f"train {row['id']}"} for row in ROWS]
    rows = {"train": train, "validation": train[:2], "test": ROWS}
    return datasets.DatasetDict({name: datasets.Dataset.from_list(r) for name, r in rows.items()})


def as_on_the_hub(splits, folder):
    write(f"{folder}/README.md", "A data set.")
    for name, table in splits.items():
        for index in range(2):
            shard = table.shard(2, index, contiguous=True)
            shard.to_parquet(f"{folder}/data/{name}-{index:05}-of-00002.parquet")


def save_workbook(path, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def test_every_format_gives_the_same_scores(scores, splits):
    expected = scores(write_jsonl("t.jsonl", ROWS))
    splits["test"].to_parquet("t.parquet")
    splits["test"].save_to_disk("one", num_shards=2)
    splits.save_to_disk("saved")
    datasets.load_from_disk("saved")["test"].map(lambda row: {"id": "cached"})
    as_on_the_hub(splits, "hub")
    pd.DataFrame(ROWS).to_feather("t.feather")
    parts = [table.to_pandas().assign(split=name) for name, table in splits.items()]
    pd.concat(parts).to_parquet("splits.parquet", row_group_size=4)
    cells = [list(ROWS[0]), [], *(list(row.values()) for row in ROWS)]
    save_workbook("t.xlsx", Notes=[["Made in May"]], Data=[["Our outputs"], [], *cells])
    keyed = {row["id"]: {key: row[key] for key in ("highlights", "prediction")} for row in ROWS}
    write("keyed.json", json.dumps(keyed))
    write("log.json", json.dumps({"status": "done", "model": "x", "samples": ROWS}))
    paths = "t.parquet one saved hub t.feather splits.parquet t.xlsx keyed.json log.json"
    assert [path for path in paths.split() if scores(path) != expected] == []


@pytest.mark.parametrize("save", [as_on_the_hub, datasets.DatasetDict.save_to_disk])
def test_every_command_reads_one_split_and_never_the_training_set(robo, scores, splits, save):
    expected = scores(f"--corpus={write_jsonl('t.jsonl', ROWS)}", command="evaluate")
    save(splits, "hub")
    assert "dev 2, test 6, train 6" in robo("corpus", "add", "mine", "hub").stdout
    for file in Path("hub").rglob("*"):
        if "train" in str(file) and file.suffix in (".parquet", ".arrow"):
            write(file, "damaged")
    assert scores("--corpus=hub", command="evaluate") == expected
    assert scores("--corpus=mine", command="evaluate") == expected
    assert "2 clusters" in robo("evaluate", "--corpus=hub", "--split=validation").stdout
    made = write_jsonl("made.jsonl", [{"id": row["id"], "pred": row["highlights"]} for row in ROWS])
    for option in "--reference=hub", "--corpus=hub":
        assert {f1 for *_, f1 in scores(made, option)} == {"1.0"}
    assert "split test" in robo("score", made, "--source=hub", "--metric=novelty").stdout
    assert len(robo("check", "hub", "--format=json").stdout.splitlines()) == len(ROWS)
    assert robo("summarize", "hub", "--cluster=en").stdout.startswith("Heavy rain")
    assert "is damaged" in robo.error("evaluate", "--corpus=hub", "--split=train")


def test_a_folder_that_is_not_one_whole_table(robo, splits):
    for version in "1.0.0", "2.0.0":
        as_on_the_hub(splits, f"both/{version}")
    assert "give one of both/1.0.0/data" in robo.error("evaluate", "--corpus=both")
    Path("both/1.0.0/data/test-00001-of-00002.parquet").unlink()
    assert "download that split again" in robo.error("evaluate", "--corpus=both/1.0.0")


def test_only_the_columns_that_may_be_needed_are_read():
    from robo_cli.inputs.tables import read_rows

    row = ROWS[0] | {"input_ids": [1, 2], "log": "word " * 99, "domain": "news", "doc": {"a": "b"}}
    pd.DataFrame([row]).to_parquet("t.parquet")
    [read] = read_rows(Path("t.parquet"), named=["doc.a"], sparing=True)
    assert [name for name, value in read.fields.items() if value is None] == ["input_ids", "log"]


def test_a_missing_extra_gets_its_command(robo, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "robo_cli.inputs.arrow", raising=False)
    monkeypatch.delattr("robo_cli.inputs.arrow", raising=False)
    assert "[parquet]" in robo.error("score", "preds.parquet")


def test_a_binary_file_is_never_text(robo, splits):
    splits["test"].save_to_disk("saved")
    binary = Path(shutil.copy("saved/data-00000-of-00001.arrow", "rows.bin"))
    write(binary, binary.read_bytes() + "Le préfet a fermé l'école. ".encode("cp1252") * 9999)
    assert "is not text" in robo.error("summarize", binary)


def test_several_sheets_are_a_question(robo):
    scores = [["id", "human", "bleu"], *([n, n % 3, n / 7] for n in range(6))]
    path = save_workbook("t.xlsx", May=scores, June=scores)
    assert "sheets May, June" in robo.error("correlate", path, "--against=human")
    workbook = openpyxl.load_workbook(path)
    workbook["June"].sheet_state = "hidden"
    workbook.save(path)
    assert "bleu" in robo("correlate", path, "--against=human").stdout
    assert "damaged" in robo.error("score", write("cut.xlsx", Path(path).read_bytes()[:999]))


@pytest.mark.parametrize(
    "make",
    [
        datasets.Dataset.from_list,
        lambda rows: datasets.Dataset.from_list(rows).with_format("numpy"),
        lambda rows: datasets.DatasetDict(test=datasets.Dataset.from_list(rows)),
        polars.DataFrame,
        pyarrow.Table.from_pylist,
        iter,
        lambda rows: dict(enumerate(rows)).values(),
    ],
)
def test_any_table_in_python(make):
    def results(table):
        gold = table([{"id": row["id"], "gold": row["highlights"]} for row in ROWS])
        made = table([{"id": row["id"], "pred": row["prediction"]} for row in ROWS])
        rated = table([{"id": n, "human": n % 3, "bleu": n / 7} for n in range(6)])
        return [
            robo_cli.score(table(ROWS)).means(),
            robo_cli.score(made, gold).means(),
            robo_cli.evaluate(table(ROWS), method="lead").means(),
            [found.score for found in robo_cli.check(table(ROWS))],
            robo_cli.summarize(table(ROWS), column="article").text,
            robo_cli.correlate(rated, against="human").frame().value.tolist(),
        ]

    assert results(make) == results(pd.DataFrame)


def test_a_column_for_each_system_in_any_frame():
    columns = {"old": ["a b", "c"], "new": ["a", "c"]}
    for make in polars.DataFrame, pyarrow.table, datasets.Dataset.from_dict:
        assert robo_cli.score(make(columns), make(columns)["old"]).names == ["old", "new"]


def test_anything_else_is_a_type_error():
    frame = pd.DataFrame({"reference": ["a"]})
    for call in (
        lambda: robo_cli.rouge("a", frame),
        lambda: robo_cli.score(["a"], [frame]),
        lambda: robo_cli.score(["a"], {"reference": ["a"]}),
        lambda: robo_cli.score(polars.DataFrame(ROWS).lazy()),
        lambda: robo_cli.score(7, ["a"]),
        lambda: robo_cli.evaluate(7),
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("nested.jsonl --column response.body.choices.0.message.content", 1),
        ("keyed-by-id.json", 0.804),
        ("predict-label.jsonl", 0.804),
        ("ref_list.jsonl --reference-column refs --lists texts --pooling best-f1", 1),
        ("lmeval_multi.jsonl --column filtered_resps --lists texts --pooling best-f1", 1),
        ("lmeval_multi.jsonl --column resps --reference-column target.0", 1),
        ("target_list.jsonl --lists texts --pooling best-f1", 1),
        ("target_list.jsonl --lists sentences", 0.74),
        ("samples_list.jsonl --column resps.0", 1),
        ("samples_list.jsonl --column resps.0.2", 1),
    ],
)
def test_logs(scores, command, expected):
    found = [float(f1) for *_, f1 in scores(*command.split(), "--metric=rouge1")]
    assert sum(found) / len(found) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("ref_list.jsonl --reference-column refs", "--lists texts"),
        ("lmeval_multi.jsonl --column filtered_resps", "--lists texts"),
        ("samples_list.jsonl --column resps", "--lists"),
        ("samples_list.jsonl --column resps --lists texts", "--column resps.0"),
        ("nested.jsonl", "response.body.choices.0.message.content"),
    ],
)
def test_a_list_or_a_nested_text_is_a_question(robo, command, remedy):
    assert remedy in robo.error("score", *command.split())


def test_a_refusal_gives_every_option_at_once(robo):
    table = write_jsonl("t.jsonl", [{"said": "a", "doc": {"wanted": "a", "story": "a b"}}])
    message = robo.error("score", table, "--metric=rouge1,novelty")
    assert "--column and --reference-column and --source-column" in message
    assert "said, doc.wanted, doc.story" in message
    message = robo.error("score", table, "--column=said", "--metric=rouge1,novelty")
    assert "--reference-column and --source-column" in message and "doc.story" in message
    assert "--reference-column and --source-column" in robo.error("evaluate", f"--corpus={table}")


def test_the_options_that_name_fields_work_in_every_command(robo, scores):
    rows = [
        {"key": row["id"], "doc": {"story": row["article"], "gist": row["highlights"], "by": "AP"}}
        for row in ROWS
    ]
    table = write_jsonl("nested-rows.jsonl", rows)
    names = ["--source-column=doc.story", "--reference-column=doc.gist", "--id-column=key"]
    expected = scores(f"--corpus={write_jsonl('t.jsonl', ROWS)}", command="evaluate")
    assert scores(f"--corpus={table}", *names, command="evaluate") == expected
    config = "\n".join(["corpus: nested-rows.jsonl", *(n[2:].replace("=", ": ") for n in names)])
    assert scores(write("c.yaml", config), "--keep-column=doc.by", command="sweep") == expected
    assert robo_cli.load("results").fields == {"doc.by": ["AP"] * 6}
    robo("corpus", "add", "mine", table, *names)
    assert scores("--corpus=mine", command="evaluate") == expected
    made = write_jsonl("made.jsonl", [{"key": r["key"], "pred": r["doc"]["gist"]} for r in rows])
    assert "1.0000" in robo("score", made, f"--corpus={table}", *names, "--metric=support").stdout
    checked = robo("check", table, "--column=doc.gist", names[0], names[2], "--format=json").stdout
    assert [json.loads(line)["id"] for line in checked.splitlines()] == [r["id"] for r in ROWS]


def test_check_refuses_an_id_that_comes_twice():
    with pytest.raises(RoboError, match="several rows for en"):
        robo_cli.check([ROWS[0], {"id": "en", "article": "", "prediction": "It rained."}])


def test_correlate_sees_nested_scores_and_no_ids(robo):
    found = robo_cli.correlate("nested-scores.json", against="scores.human").frame()
    assert set(found.metric) == {"predict_scores.judge"}
    assert found.query("coefficient == 'spearman'").value.round(3).tolist() == [0.929]
    robo("score", "ratings.xlsx", "--metric=words", "--output=o")
    assert "words" in robo("correlate", "o", "ratings.xlsx", "--against=rating").stdout


def test_correlate_joins_ratings_to_scores_or_to_a_run():
    rows = [
        {"system": system, "id": f"d{n}", "pred": "a b c d"[: 1 + (n * size) % 7], "gold": "a b c"}
        for size, system in enumerate("xyz", 1)
        for n in range(6)
    ]
    whole = pd.DataFrame(rows).assign(human=lambda df: df.pred.str.len() % 5, bleu=range(18))
    ratings = whole[["id", "system", "human"]].sample(frac=1, random_state=0)
    run = robo_cli.score(whole, given="human")
    for apart, together in (
        (whole[["system", "id", "bleu"]], whole[["system", "id", "bleu", "human"]]),
        (robo_cli.score(whole), run),
    ):
        joined = robo_cli.correlate(apart, ratings, against="human").frame()
        pd.testing.assert_frame_equal(joined, robo_cli.correlate(together, against="human").frame())
    with pytest.raises(RoboError, match="write them alike"):
        robo_cli.correlate(robo_cli.score(whole), ratings.assign(id=range(18)), against="human")


def test_systems_and_corpora_are_named_by_what_tells_them_apart(robo):
    files = sorted(Path("runs").glob("*/*/generated_predictions.txt"))
    shutil.copy("gold.txt", "other.txt")
    for gold in "gold", "other":
        robo("score", *files, "--line-by-line", f"--reference={gold}.txt", "--output=o")
        assert robo_cli.load(f"o/score/{gold}").names == ["base", "ours"]
