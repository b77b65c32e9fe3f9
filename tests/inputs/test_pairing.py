"""The pairing rule, and the inputs that it once paired wrongly. cases/ is model-written."""

import json
import random
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import csv_rows, write, write_jsonl
from hypothesis import given
from hypothesis import strategies as st

import robo_cli
from robo_cli import RoboError

TEXTS = [
    "the river flooded the town",
    "a bakery opened its second shop",
    "storms closed an airport",
]


@pytest.fixture(autouse=True)
def cases(tmp_path):
    shutil.copytree(Path(__file__).parent / "cases", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def f1(robo):
    def score(command):
        frame = pd.DataFrame(csv_rows(robo(*command.split(), "--format=csv").stdout))
        frame = frame[frame.metric == frame.metric.iloc[-1]]
        return pd.to_numeric(frame.f1).groupby(frame.system, sort=False).mean().round(2).to_dict()

    return score


@pytest.mark.parametrize("option", ["--reference", "--corpus"])
def test_an_unused_column_that_disagrees_names_the_option(robo, f1, option):
    command = f"score pred-uid.jsonl {option} gold-uid.jsonl"
    assert "--id-column uid" in robo.error(*command.split())
    assert f1(f"{command} --id-column UID") == {"pred-uid": 1}
    assert "no field gem_id" in robo.error(*command.split(), "--id-column=gem_id")
    assert "row numbers" in robo.error("score", "pred-shuffled.jsonl", option, "gold3.jsonl")


def test_an_unused_column_that_agrees_or_repeats_is_no_objection(f1):
    rows = [{"uid": uid, "article": text * 9, "lang": "en"} for uid, text in enumerate(TEXTS)]
    write_jsonl("gold.jsonl", [row | {"reference": row["article"]} for row in rows])
    pd.DataFrame(rows).assign(pred=lambda df: df.article, lang="x").to_csv("made.csv", index=False)
    assert f1("score made.csv --reference gold.jsonl") == {"made": 1}


def test_the_systems_of_one_table_must_list_their_rows_alike(robo, f1):
    rows = [{"uid": n, "pred": text} for n, text in zip("xyz", TEXTS, strict=True)]
    write_jsonl("gold.jsonl", [{"uid": row["uid"], "gold": row["pred"]} for row in rows])
    write_jsonl(
        "s.jsonl", [r | {"system": "a"} for r in rows] + [r | {"system": "b"} for r in rows[::-1]]
    )
    assert "--id-column uid" in robo.error("score", "s.jsonl", "--reference=gold.jsonl")
    assert f1("score s.jsonl --reference gold.jsonl --id-column uid") == {"a": 1, "b": 1}


def test_pandas_labels_are_never_overruled_by_order():
    def series(texts, labels):
        return pd.Series(texts, pd.Index(list(labels), name="id"))

    with pytest.raises(RoboError, match="no summary for cluster z"):
        robo_cli.score(series(TEXTS[:2], "xy"), series(TEXTS[1:], "yz"))
    with pytest.raises(RoboError, match="do not agree on index"):
        robo_cli.score(pd.Series(TEXTS)[:2], pd.Series(TEXTS)[1:])
    frame = pd.DataFrame({"uid": list("xyz"), "prediction": TEXTS, "reference": TEXTS})
    made, gold = frame.set_index("uid")[["prediction"]][::-1], frame.set_index("uid")[["reference"]]
    with pytest.raises(RoboError, match="`id_column=` uid"):
        robo_cli.score(made, gold)
    assert robo_cli.score(made, gold, id_column="uid").means()["prediction"].value == 1
    shuffled = frame.sample(frac=1, random_state=1)
    assert robo_cli.score(shuffled.prediction, shuffled.reference).means()["system"].value == 1


@given(st.sampled_from(["id", "uid", None]), st.booleans(), st.booleans(), st.integers(0, 99))
def test_shuffled_rows_that_show_their_order_are_paired_rightly_or_refused(
    key, named, frames, seed
):
    rows = [{key or "n": f"k{n}", "text": f"word{n} too"} for n in range(5)]
    gold = pd.DataFrame(rows).rename(columns={"text": "reference"})
    made = pd.DataFrame(rows).rename(columns={"text": "pred"}).assign(system="a")
    made = made.iloc[random.Random(seed).sample(range(5), 5)]
    if key is None:  # Only pandas' index then shows the order.
        made, gold = made.drop(columns="n"), gold.drop(columns="n")
    elif not frames:
        made, gold = made.to_dict("records"), gold.to_dict("records")
    try:
        run = robo_cli.score(made, gold, id_column=(key or "index") if named else None)
    except RoboError:
        assert not named and key != "id"
    else:
        assert run.means()["a"].value == 1


@pytest.mark.parametrize("splits", [["dev", "test"], ["train", "dev"], ["dev"], ["test", "update"]])
def test_references_and_corpora_have_one_rule_for_splits(robo, splits):
    write_jsonl("gold.jsonl", [{"id": s, "split": s, "reference": "a"} for s in splits])
    write_jsonl("made.jsonl", [{"id": s, "summary": "a"} for s in splits])
    first, second = (
        robo("score", "made.jsonl", option, "gold.jsonl", "--format=csv").stdout
        for option in ("--reference", "--corpus")
    )
    assert first == second
    assert {row["cluster"] for row in csv_rows(first)} == {"test" if "test" in splits else "dev"}


def test_runs_in_memory_on_unrelated_texts_are_not_paired():
    first, second = (
        robo_cli.score({name: texts}, texts, given={"human": {name: [1, 2, 3]}})
        for name, texts in (("a", TEXTS), ("b", ["x", "y", "z"]))
    )
    with pytest.raises(RoboError, match="differ in references"):
        robo_cli.compare(first, second, metric="human")


def test_runs_that_read_different_texts_merge_by_their_summaries():
    systems, human = (
        {"a": TEXTS, "b": ["the town", "a shop", "x"]},
        {"a": [3, 3, 2], "b": [2, 1, 1]},
    )
    rouge = robo_cli.score(systems, TEXTS, given={"human": human}, metric="rouge1")
    support = robo_cli.score(systems, sources=TEXTS, metric="support", language="en")
    assert list(robo_cli.correlate(rouge, support, against="human").run.metrics) == [
        "rouge1", "human", "support"
    ]  # fmt: skip


LSUM = "--rouge-like perl --metric rougeLsum"


def test_the_sentences_of_a_line_are_found(robo, f1):
    command = f"score lsum.hyp --reference lsum.ref --line-by-line {LSUM}"
    assert f1(command) == f1(f"{command} --sentences auto") == {"lsum": 1}
    assert f1(f"{command} --sentences lines") == {"lsum": 0.55}
    assert "|sentences:prose|" in robo(*command.split()).stdout


def test_sentence_marks_and_a_tables_cells_keep_the_tools_own_number(robo, f1):
    made, gold = (Path(name).read_text("utf-8").splitlines() for name in ("lsum.hyp", "lsum.ref"))
    write_jsonl("t.jsonl", [{"pred": a, "gold": b} for a, b in zip(made, gold, strict=True)])
    assert f1(f"score t.jsonl {LSUM}") == {"t": 0.55}
    assert "--sentences prose" in robo("score", "t.jsonl", *LSUM.split()).stderr
    assert f1(f"score t.jsonl {LSUM} --sentences auto") == {"t": 1}
    for name, lines in ("q.hyp", made), ("q.ref", gold):
        write(name, "\n".join(line.replace(" . ", " .<q>") for line in lines))
    marked = robo("score", "q.hyp", "--reference=q.ref", "--line-by-line", *LSUM.split())
    assert "|sentences:lines|" in marked.stdout and "1.0000" in marked.stdout


def test_no_system_bears_another_inputs_name(f1):
    found = f1("score run.out run.out.tokenized --reference lsum.ref --line-by-line")
    assert list(found) == ["run", "run.out.tokenized"]


@pytest.mark.parametrize("name", ["think.jsonl", "pad.jsonl"])
def test_a_models_tokens_are_counted(robo, name):
    assert "1 of 1 summaries hold a model's tokens" in robo("score", name).stderr
    assert "1 of 1 summaries hold" in robo("check", name, "--source-column=reference").stderr


@pytest.mark.parametrize("suffixes", [("source", "target"), ("txt.src", "txt.tgt")])
def test_line_files_are_a_corpus(robo, f1, suffixes):
    for split, texts in ("test", TEXTS), ("val", TEXTS[:1]), ("train", ["x"]):
        write(f"lines/{split}.{suffixes[0]}", "".join(f"{text} ||||| other\n" for text in texts))
        write(f"lines/{split}.{suffixes[1]}", "\n".join(texts))
    clusters = robo_cli.read_corpus("lines")
    assert [(c.id, c.references, len(c.documents)) for c in clusters] == [
        (str(number), (text,), 2) for number, text in enumerate(TEXTS, 1)
    ]
    assert len(robo_cli.read_corpus("lines", split="dev")) == 1
    write("made.txt", "\n".join(TEXTS))
    assert f1("score made.txt --corpus lines --line-by-line") == {"made": 1}
    assert "split test, 1 cluster" in robo("evaluate", "--corpus=pair", "--language=en").stdout
    write(f"lines/test.{suffixes[0]}", "one line\n")
    assert "has 1 lines, and its targets have 3" in robo.error("evaluate", "--corpus=lines")


def test_a_nested_rating(robo):
    robo("score", "annotations.jsonl", "--given=annotations.relevance", "--output=out")
    run = robo_cli.load("out")
    assert run.values(run.quantity("annotations.relevance"))[:3, 0].tolist() == [2, 3.5, 2.5]


def test_a_folder_of_line_files_has_a_system_for_each(f1):
    assert list(f1("score systems --reference lsum.ref --line-by-line")) == ["one", "two"]


def test_corpora_whose_names_differ_after_a_dot(robo):
    for language in "en", "fr":
        write_jsonl(f"test.{language}.jsonl", [{"document": "A b.", "reference": language}])
    options = "--corpus=test.en.jsonl", "--corpus=test.fr.jsonl", "--language=en", "--format=json"
    found = json.loads(robo("evaluate", *options).stdout)
    assert [run["corpus"]["name"] for run in found] == ["test.en", "test.fr"]


def test_a_looping_summary_is_not_called_another_language(robo):
    assert not robo("score", "loop.hyp", "--reference=loop.ref", "--line-by-line").stderr


def test_a_kept_column_must_exist_and_belong_to_the_cluster(robo):
    assert "no input has" in robo.error("score", "private.jsonl", "--keep-column=domain")
    assert "another relevance" in robo.error(
        "score", "two_ratings.jsonl", "--keep-column=relevance"
    )
    assert "no input has" in robo.error("evaluate", "--corpus=demo", "--keep-column=domain")


STORIES = [f"The ferry number {word} left the harbour" for word in "one two six ten nine".split()]


@pytest.mark.parametrize("option", ["--reference", "--corpus"])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("uid", "gem_id"),
        ("uid", "id"),
        ("uid", "uid"),
        ("article", "article"),
        ("gold", "reference"),
    ],
)
def test_the_same_values_in_another_order_are_refused_under_any_name(robo, option, ours, theirs):
    values = [*STORIES, STORIES[0]] if theirs != "id" else STORIES  # One comes twice.
    write_jsonl("gold.jsonl", [{"reference": text, theirs: text} for text in values])
    rows = [{"prediction": text, ours: text} for text in values]
    robo("score", write_jsonl("ours.jsonl", rows), f"{option}=gold.jsonl")
    write_jsonl("ours.jsonl", rows[1:] + rows[:1])
    assert "--id-column" in robo.error("score", "ours.jsonl", f"{option}=gold.jsonl")
