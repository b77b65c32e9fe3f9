import csv

import pytest
from helpers import csv_rows, write, write_all, write_jsonl
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from samples import SAMPLES

from robo_cli import RoboError, rouge
from robo_cli.corpus.catalog import DEMO
from robo_cli.metrics.rouge.scoring import Judge
from robo_cli.settings import Settings

texts = st.lists(st.sampled_from(["a", "b", "c", "running", "runs", "été", "\n"]), max_size=14).map(
    " ".join
)


@pytest.mark.parametrize(
    ("flags", "options"),
    [("-f A", []), ("-f B", ["--pooling=best-recall"]), ("-f A -l 100", ["--limit-words=100"])],
)
def test_every_row_that_the_perl_script_printed(robo, data, flags, options):
    cases = data.parent / "cases" / "rouge155"
    common = (
        "--split=all",
        "--rouge-tokens=ascii",
        "--sentences=lines",
        "--metric=all",
        "--format=csv",
    )
    result = robo("score", cases / "summaries", "--corpus", data / "rpm2", *common, *options)
    ours = {(row["cluster"], row["metric"]): row for row in csv_rows(result.stdout)}
    with (cases / "expected.csv").open() as file:
        expected = [row for row in csv.DictReader(file) if row["flags"] == flags]
    assert len(expected) == 120
    for row in expected:
        for statistic in "recall", "precision", "f1":
            found = float(ours[row["cluster"], row["metric"]][statistic])
            assert found == pytest.approx(float(row[statistic]), abs=2e-5), row


@given(texts, st.lists(texts.filter(str.strip), min_size=1, max_size=3), st.booleans())
def test_rouge_scores_own_conventions(summary, references, stem):
    metrics = ["rouge1", "rouge2", "rouge3", "rougeL", "rougeLsum"]
    theirs = RougeScorer(metrics, use_stemmer=stem).score_multi(references, summary)
    ours = rouge(
        summary,
        references,
        metric=metrics,
        rouge_tokens="ascii",
        rouge_stem=stem,
        pooling="best-f1",
        sentences="lines",
    )
    assert [ours[m].f1 for m in metrics] == pytest.approx([theirs[m].fmeasure for m in metrics])


@given(
    texts,
    st.lists(texts.filter(str.strip), min_size=2, max_size=3),
    st.sampled_from(["all", "best-recall", "best-f1"]),
)
def test_the_order_of_references_never_matters(summary, references, pooling):
    settings = Settings(metric="all", pooling=pooling)
    forward, backward = (
        Judge(r, settings, "en").score(summary) for r in (references, references[::-1])
    )
    assert forward == backward


@pytest.mark.parametrize(
    ("summary", "references", "recall", "precision"),
    [
        ("кот спит", ["кот спит"], 1, 1),
        ("猫在睡觉", ["猫在睡觉"], 1, 1),
        ("été", ["ôté"], 0, 0),
        ("a b", ["a b c d"], 0.5, 1),
        ("a b", ["a b", "a c d e f g"], 0.375, 0.75),
        ("a a b", ["a b b"], 2 / 3, 2 / 3),
        ("", ["a"], 0, 0),
    ],
)
def test_rouge_1(summary, references, recall, precision):
    assert rouge(summary, references)["rouge1"][:2] == pytest.approx((recall, precision))


def test_long_texts_stems_limits_and_sentences():
    assert all(
        s.f1 == 0 for s in rouge("a " * 1200, "b " * 1200, metric=["rougeL", "rougeLsum"]).values()
    )
    with pytest.raises(RoboError, match="5,000 words"):
        rouge("a " * 6000, "a", metric="rougeLsum")
    assert rouge("écoles fermées", "école fermée", rouge_stem=True, language="fr")["rouge2"].f1 == 1
    assert rouge("我们喜欢北京", "我们喜欢上海", limit_words=2)["rouge1"].f1 == 1
    pair = "Dogs bark. Cats sleep.", "Cats sleep. Dogs bark."
    assert [
        rouge(*pair, metric="rougeLsum", sentences=s)["rougeLsum"].f1 for s in ("prose", "lines")
    ] == [1, 0.5]


def test_one_file_against_references(robo):
    write("a.txt", "a b")
    write("b.txt", "a c d e f g".encode("utf-16"))
    output = robo("score", "-", "--reference=a.txt", "--reference=b.txt", input="a b").stdout
    assert "0.3750  0.7500" in output and "|tokens:unicode|stem:no|pooling:all|" in output
    assert "empty reference" in robo.error("score", "a.txt", "--reference", write("empty.txt", ""))
    assert "--reference" in robo.error("score", "a.txt")


def test_folders_as_systems(robo):
    for name in "crue", "hopital", "tableau", "verrerie":
        write(f"copy/{name.upper()}.txt", (DEMO / name / "references" / "a.txt").read_text())
        write(f"silent/{name}", "")
    rows = csv_rows(
        robo(
            "score", "copy", "silent", "--metric=rouge1", "--pooling=best-f1", "--format=csv"
        ).stdout
    )
    assert [(row["system"], float(row["recall"])) for row in rows] == [("copy", 1)] * 4 + [
        ("silent", 0)
    ] * 4
    assert "no summary for cluster crue" in robo.error("score", write_all("other", ["text"]))
    write("copy/crue.md", "text")
    assert "several summaries" in robo.error("score", "copy")


def test_json_lines_alone_and_an_empty_summary_counts(robo):
    lines = [{"summary": "a b", "references": ["a b"]}, {"summary": "", "reference": "a b"}]
    assert "rouge1  0.5000" in robo("score", write_jsonl("s.jsonl", lines)).stdout
    assert "cluster 3 has no reference" in robo.error(
        "score", write_jsonl("s.jsonl", [*lines, {"summary": "a"}])
    )


def test_score_agrees_with_evaluate_on_its_summaries(robo):
    options = "--metric=all", "--rouge-stem", "--format=csv"
    evaluated = robo("evaluate", "--method=lead", "--method=best", "--output=out", *options).stdout
    scored = robo("score", "out/evaluate/demo/summaries.jsonl", "--corpus=demo", *options).stdout
    assert csv_rows(scored) == [
        {k: v for k, v in row.items() if k != "method"} for row in csv_rows(evaluated)
    ]
    assert "|stem:snowball|" in scored and "|language:fr|" in scored


def test_sacrerouges_summaries(robo, data):
    rows = csv_rows(
        robo("score", data / "multiling2011-sample" / "summaries.jsonl", "--format=csv").stdout
    )
    assert len(rows) == 2 * 3 * 2


def test_the_prediction_is_scored_and_not_the_gold_summary(robo):
    line = {"document": "a b c", "summary": ["a b", "c d"], "prediction": "a x"}
    for corpus in [], ["--corpus=s.jsonl"]:
        assert (
            "rouge1  0.2500  0.5000"
            in robo("score", write_jsonl("s.jsonl", [line]), *corpus).stdout
        )


def test_one_summary_never_stands_in_for_another(robo):
    lines = [
        {"system": s, "id": i, "summary": "a", "reference": "a"}
        for s, i in ("A1", ("A", "1.1"), ("B", "1.1"))
    ]
    assert "B has no summary for cluster 1 " in robo.error("score", write_jsonl("s.jsonl", lines))


def test_short_items_are_stemmed_in_the_files_language(robo):
    lines = [
        {"summary": s.replace("école", "écoles"), "reference": s}
        for s in ("Une école.", SAMPLES["fr"][0], SAMPLES["fr"][1])
    ]
    assert "rouge1  1.0000" in robo("score", write_jsonl("s.jsonl", lines), "--rouge-stem").stdout


def test_scores_that_cannot_mean_anything_say_so(robo):
    arguments = "score", write("a.txt", "кот спит"), "--reference=a.txt"
    assert "no ascii token" in robo(*arguments, "--rouge-tokens=ascii").stderr
    assert "--language" in robo(*arguments, "--rouge-stem").stderr
    with pytest.raises(RoboError, match="does not read stem"):
        rouge("a", "a", stem=True)


def test_markup_is_not_scored_and_names_do_not_change_the_signature(robo):
    write("a.md", "# Some *words*")
    for name in "x", "y":
        write(f"{name}.html", "<p>Some words</p>")
        assert (
            "1.0000  1.0000"
            in robo("score", f"{name}.html", "--reference=a.md", "--output", name).stdout
        )
    assert "0/1/0" in robo("compare", "x", "y").stdout


def recalls(robo, *arguments):
    rows = csv_rows(robo("score", *arguments, "--metric=rouge1", "--format=csv").stdout)
    return {row["cluster"]: float(row["recall"]) for row in rows}


@pytest.mark.parametrize("key", ["prediction", "pred", "generated_summary", "output"])
def test_a_test_set_with_one_more_column(robo, key):
    gold = {"id": "x", "document": "a b c d", "summary": "a b"}
    made = write_jsonl("made.jsonl", [gold | {key: "a z"}])
    assert recalls(robo, made) == {"x": 0.5}
    assert recalls(robo, made, "--corpus", write_jsonl("test.jsonl", [gold])) == {"x": 0.5}


def test_lines_pair_by_their_ids_or_say_that_they_do_not(robo):
    lines = [{"doc_id": n, "summary": text} for n, text in enumerate(["a b", "c d"])]
    corpus = f"--corpus={write_jsonl('gold.jsonl', lines)}"
    assert recalls(robo, write_jsonl("s.jsonl", lines[::-1]), corpus) == {"0": 1, "1": 1}
    bare = write_jsonl("bare.jsonl", [{"summary": "a b"}, {"summary": "c d"}])
    notices = robo("score", bare, "--corpus", bare).stderr
    assert "by their order" in notices and "one of its own references" in notices


def test_a_folder_or_a_pattern_of_references(robo):
    write("s.txt", "a b")
    write_all("refs", ["a b", "a c d e f g"])
    assert recalls(robo, "s.txt", "--reference=refs") == {"summary": 0.375}
    assert "repeat --reference" in robo.error(
        "score", "s.txt", "--reference", "refs/0.txt", "refs/1.txt"
    )


def test_a_list_under_one_reference_is_ambiguous(robo):
    path = write_jsonl("s.jsonl", [{"summary": "a b", "reference": ["a b", "c d"]}])
    assert "under `references`" in robo.error("score", path)


def test_a_split_of_lines_that_bring_their_references(robo):
    lines = [{"id": s, "split": s, "summary": "a", "references": ["a b"]} for s in ("dev", "test")]
    assert recalls(robo, write_jsonl("s.jsonl", lines), "--split=test") == {"test": 0.5}


def test_line_by_line(robo):
    arguments = "s.txt", "--line-by-line", "--reference", write("r.txt", "a b\r\nc d\r\ne\r\n\r\n")
    write("s.txt", "a b\nc a\n\n")
    assert recalls(robo, *arguments) == {"1": 1, "2": 0.5, "3": 0}
    write("s.txt", "a b\nc d\n")
    assert "2 lines, and its references 3" in robo.error("score", *arguments)
