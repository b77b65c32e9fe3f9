"""One experiment on several corpora."""

import json
import re
from pathlib import Path

import pytest
from helpers import ROOT, csv_rows, small_corpus, snapshot, write, write_jsonl

import robo_cli
from robo_cli.reporting.figures import figures

METHODS = "--method=lead", "--method=best", "--method=random"
BOTH = "--corpus=demo", "--corpus=small.jsonl"


@pytest.fixture(autouse=True)
def small():
    return small_corpus("small.jsonl", 8)


def test_each_corpus_is_stored_as_if_it_were_run_alone(robo):
    rows = csv_rows(robo("evaluate", *BOTH, *METHODS, "--output=both", "--format=csv").stdout)
    alone = []
    for corpus in BOTH:
        alone += csv_rows(
            robo("evaluate", corpus, *METHODS, "--output=alone", "--format=csv").stdout
        )
    assert rows == alone and {row["corpus"] for row in rows} == {"demo", "small"}
    assert snapshot("both") == snapshot("alone")


def test_each_corpus_has_its_own_language_and_budget(robo):
    english = (
        "The bridge is closed, and it will not be open for the rest of the year. " * 2
        + "A boat hit it in the fog."
    )
    write_jsonl("en.jsonl", [{"documents": [english], "references": [english], "words": 20}])
    demo, short = robo_cli.evaluate(["demo", "en.jsonl"], method="lead", output="out")
    assert [run.systems[0].budget for run in (demo, short)] == ["100 words", "20 words"]
    stored = (json.loads((run.folder / "run.json").read_text("utf-8")) for run in (demo, short))
    assert [set(found["languages"].values()) for found in stored] == [{"fr"}, {"en"}]


def test_corpora_of_one_cluster_with_the_same_id_stay_apart(robo):
    for name in "one", "two":
        write_jsonl(f"{name}.jsonl", [{"documents": [f"It is {name} now."], "references": [name]}])
    options = "--corpus=one.jsonl", "--corpus=two.jsonl", "--language=en", "--output=out"
    assert "Clusters: 1 in one; 1 in two." in robo("evaluate", *options).stdout
    assert "only one system" in robo.error("compare", "out")
    assert "evaluate: one, two" in Path(robo("report", "out").stdout.strip()).read_text("utf-8")


def test_gains_are_relative_and_p_is_corrected_over_all_corpora(robo):
    runs = robo_cli.evaluate(
        ["demo", "small.jsonl"], method=["lead", "best", "random"], output="out"
    )
    records = json.loads(robo("compare", "out", "--format=json").stdout)
    assert records == robo_cli.compare(runs, metric="rouge2").records()
    gains = [run.means()["best"].value / run.means()["lead"].value - 1 for run in runs]
    best = [record for record in records if record["system"] == "best"]
    assert [record["corpus"] for record in best] == ["demo", "small"]
    assert [record["relative_gain"] for record in best] == pytest.approx(gains)
    least = min(records, key=lambda record: record["p"])
    assert least["p_holm"] == min(1, 4 * least["p"])
    for style in "text", "markdown", "latex":
        shown = robo("compare", "out", "--format", style).stdout.replace("\\%", "%")
        assert shown.count("Signature") == 2 and shown.count("\nbest") + shown.count("| best") == 1
    header = "| System | demo R-1 | demo R-2 | small R-1 | small R-2 |"
    assert robo_cli.table(runs, "markdown").split("\n")[2] == header
    assert r"\multicolumn{2}{c}{small} \\" in robo_cli.table(runs, "latex")


def test_a_gain_follows_the_better_end_and_needs_a_baseline_above_zero():
    def cost(summary, references, documents):
        return len(summary.split()) - 1

    cost.better, cost.version = "lower", 1
    runs = [
        robo_cli.score({"first": [text], "second": ["x y"]}, [text], metric=cost)
        for text in ("x y z", "x")
    ]
    for run, name in zip(runs, "ab", strict=True):
        run.corpus = run.corpus._replace(name=name)
    first, second = robo_cli.compare(runs).records()
    assert (first["relative_gain"], second["relative_gain"]) == (0.5, None)


def test_recall_is_used_only_if_it_is_fair_on_every_corpus():
    budgeted = robo_cli.evaluate("demo", method=["lead", "best"])
    free = robo_cli.evaluate("small.jsonl", method=["lead", "best"], max_sentences=1)
    assert {c.quantity.statistic for c in robo_cli.compare(budgeted, free).contrasts} == {"f1"}


def test_a_system_may_lack_a_corpus_but_the_baseline_may_not(robo):
    robo("evaluate", "--corpus=demo", "--method=random", "--method=lead", "--output=out")
    robo("evaluate", "--corpus=small.jsonl", "--method=best", "--method=lead", "--output=out")
    shown = robo("compare", "out").stdout
    assert "differs from" not in shown and re.search(r"\nrandom( +0\.\d+){2} +n/a +n/a\n", shown)
    assert "best has no scores on demo" in robo.error("compare", "out", "--baseline=best")


def test_two_roots_are_compared_corpus_by_corpus(robo):
    for root, k in ("old", "--k=1"), ("new", "--k=2"):
        robo("evaluate", *BOTH, k, "--output", root)
    rows = csv_rows(robo("compare", "old", "new", "--format=csv").stdout)
    names = "robo (new/evaluate/*)", "robo (old/evaluate/*)"
    assert [(row["system"], row["against"], row["corpus"]) for row in rows] == [
        (*names, "demo"),
        (*names, "small"),
    ]


def test_outside_summaries_are_of_one_corpus_if_their_references_are(robo):
    for file, system, word in ("a", "x", "p"), ("b", "y", "p"), ("c", "x", "q"), ("d", "y", "q"):
        rows = ({"id": n, "system": system, "summary": "p q", "reference": word} for n in range(3))
        robo("score", write_jsonl(f"{file}.jsonl", rows), "--output=out")
    rows = csv_rows(robo("compare", "out", "--format=csv").stdout)
    assert [(row["system"], row["corpus"]) for row in rows] == [("y", "a"), ("y", "c")]
    assert "differ in references" in robo.error("compare", "out/score/a", "out/score/d")


def test_corpora_of_one_name_do_not_replace_each_other(robo):
    paths = [small_corpus(f"{folder}/test.jsonl", n) for folder, n in (("news", 2), ("mail", 3))]
    robo_cli.evaluate(paths, method="lead", output="out")
    assert sorted(path.name for path in Path("out/evaluate").glob("t*")) == [
        "test-mail",
        "test-news",
    ]
    assert "give each once" in robo.error("evaluate", "--corpus=demo", "--corpus=demo")
    clusters = robo_cli.read_corpus("demo")
    runs = robo_cli.evaluate([clusters[:2], clusters[2:]], method="lead")
    assert [run.corpus.name for run in runs] == ["given-1", "given-2"]


def scored(robo, folder, systems, *options, topic=None, count=4):
    """Scores folder/test.jsonl into out-folder. Every corpus numbers its clusters alike."""
    rows = (
        {
            "id": n,
            "system": system,
            "summary": f"{system} {n}",
            "reference": f"{topic or folder} {n}",
        }
        | {"human": n + len(system)}
        for n in range(count)
        for system in systems
    )
    robo("score", write_jsonl(f"{folder}/test.jsonl", rows), *options, f"--output=out-{folder}")
    return f"out-{folder}"


@pytest.mark.parametrize("count", [4, 5])
def test_corpora_of_one_name_that_were_stored_apart_are_told_by_their_references(robo, count):
    roots = scored(robo, "news", ["a", "bb"]), scored(robo, "mail", ["a", "bb"], count=count)
    rows = csv_rows(robo("compare", *roots, "--format=csv").stdout)
    assert [(row["system"], row["corpus"], row["pairs"]) for row in rows] == [
        ("bb", f"test ({Path('out-news/score/test')})", "4"),
        ("bb", f"test ({Path('out-mail/score/test')})", str(count)),
    ]
    assert "together-differences.png" in robo("plot", *roots).stdout


def test_two_versions_of_a_corpus_are_never_set_against_each_other(robo):
    old = scored(robo, "old", ["a", "bb"], topic="news")
    new = scored(robo, "new", ["a", "bb"], topic="news", count=5)
    result = robo("compare", old, new, "--format=csv")
    assert "they are several corpora" in result.stderr
    assert [(row["system"], row["against"]) for row in csv_rows(result.stdout)] == [("bb", "a")] * 2


def test_ratings_on_two_corpora_are_never_paired_by_their_ids(robo):
    options = "--given=human", "--metric=words", "--metric=rouge1"
    roots = scored(robo, "news", ["a"], *options), scored(robo, "mail", ["bb"], *options)
    assert "differ in references" in robo.error("compare", *roots)
    assert "differ in references" in robo.error("correlate", *roots, "--against=human")
    assert "together" not in robo("plot", *roots, "--metric=human").stdout


def test_a_wrong_corpus_is_named_before_any_is_run(robo):
    assert "nowhere" in robo.error("evaluate", "--corpus=demo", "--corpus=nowhere", "--output=out")
    assert not Path("out").exists()


def test_a_config_names_several_and_options_replace_them(robo):
    config = write("configs/c.yaml", "corpus: [demo, ../small.jsonl]\nk: [1, 2]")
    records = json.loads(robo("sweep", config, "--format=json").stdout)
    assert [record["corpus"]["name"] for record in records] == ["demo", "small"]
    assert [len(record["clusters"]) for record in records] == [2 * 2 * 4, 2 * 2 * 8]
    assert "small" not in robo("sweep", config, "--corpus=demo").stdout
    assert "give a value" in robo.error("sweep", write("c.yaml", "corpus: []"))


def test_each_corpus_selects_its_own_point(robo):
    rows = [json.loads(line) for line in Path("small.jsonl").read_text("utf-8").splitlines()]
    write_jsonl("split.jsonl", (r | {"split": ["dev", "test"][n % 2]} for n, r in enumerate(rows)))
    config = ROOT / "configs" / "tuned.yaml"
    both = robo("sweep", config, "--corpus=demo", "--corpus=split.jsonl", "--format=csv").stdout
    alone = (robo("sweep", config, "--corpus", c, "--format=csv") for c in ("demo", "split.jsonl"))
    assert csv_rows(both) == [row for result in alone for row in csv_rows(result.stdout)]
    assert robo("sweep", config, "--corpus=demo", "--corpus=split.jsonl").stdout.count("Sign") == 4


def test_the_figure_of_differences_has_a_panel_for_each_corpus(robo):
    runs = robo_cli.evaluate(["demo", "small.jsonl"], method=["lead", "best"], output="out")
    [(_, figure)] = figures(runs, runs[0].quantity(), baseline="best")
    contrasts = robo_cli.compare(runs, metric="rouge2", baseline="best").contrasts
    for panel, contrast in zip(figure.axes, contrasts, strict=True):
        [[(low, _), (high, _)]] = panel.collections[0].get_segments()
        assert (panel.lines[-1].get_xdata()[0], low, high) == contrast.difference
        assert panel.get_title() == contrast.part
    assert "together-differences.png" in robo("plot", "out", "--baseline=best").stdout
    page = Path(robo("report", "out").stdout.strip()).read_text("utf-8")
    assert (
        page.count("<section") == 3
        and '<th colspan="2">small</th>' in page
        and "by differences" in page
    )


@pytest.mark.parametrize("axes", [{"k": [1, 2]}, {"k": [1, 2], "lambda_": [0.5, 1]}])
def test_a_sweep_has_a_panel_for_each_corpus(axes):
    runs = robo_cli.evaluate(["demo", "small.jsonl"], **axes)
    [(_, figure)] = figures(runs, runs[0].quantity())
    for panel, run in zip(figure.axes, runs, strict=False):
        drawn = panel.lines[0].get_ydata() if panel.lines else panel.images[0].get_array().ravel()
        assert list(drawn) == pytest.approx([mean.value for mean in run.means().values()])
        assert run.caption in panel.get_title()


def test_the_manuals_table_of_five_corpora_is_what_the_config_gives(robo, data):
    options = "--corpus", data / "cstnews", "--k=1.5", "--k=2", "--workers=1"
    robo("sweep", ROOT / "configs" / "elsewhere.yaml", *options)
    page = (ROOT / "docs" / "paper.md").read_text("utf-8").partition("<!-- elsewhere -->")[2]
    header, _, *rows = [line[2:].split(" | ") for line in page.strip().splitlines()[:9]]
    printed = {row[0]: row[header.index("cstnews")].strip("*† ") for row in rows}
    means = robo_cli.load("results").means()
    assert printed == {name: f"{100 * mean.value:.2f}" for name, mean in means.items()}


def test_a_judge_that_failed_on_a_whole_corpus_is_not_dropped_in_silence(robo):
    code = "def judge(s, r, d):\n    return {'q': 1} if r == ['one'] else None\n"
    write("judges.py", code)
    write_jsonl("one.jsonl", [{"documents": ["It is one now."], "references": ["one"]}])
    options = "--metric=rouge1", "--metric=judges.py:judge", "--language=en", "--workers=1"
    message = robo.error("evaluate", "--corpus=one.jsonl", "--corpus=small.jsonl", *options)
    assert "every call of judge failed" in message


def test_what_takes_one_experiment_or_one_corpus_says_so(robo):
    robo("evaluate", *BOTH, *METHODS, "--output=out")
    assert "one corpus at a time" in robo.error("correlate", "out", "--against=rouge1")
    other = scored(robo, "news", ["a", "bb"])
    assert "no system has scores on all of demo, small, test" in robo.error("compare", "out", other)


def test_the_papers_line_names_its_corpus_and_needs_its_language(robo, data):
    rpm2 = "--corpus", data / "rpm2"
    assert "\nrpm2: Counted as in the paper" in robo("evaluate", *rpm2, "--corpus=demo").stdout
    assert "Counted" not in robo("evaluate", *rpm2, "--language=en").stdout
