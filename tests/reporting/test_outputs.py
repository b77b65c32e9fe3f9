import json
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import ARTICLES, CLEAR_SCREEN, csv_rows, write, write_jsonl
from markdown_it import MarkdownIt
from scipy import stats

import robo_cli
from robo_cli.reporting.figures import figures
from robo_cli.reporting.highlight import MarkableText
from robo_cli.results.loading import find_runs
from robo_cli.settings import Settings

NAMES = [
    "<script>alert(1)</script>",
    "=1+1",
    "'=1+1",
    "$x_1$",
    "50% & more",
    "\x1b[31mred\x9b",
    "001",
    "NA",
    "_a|b*",
    "$\\oops{$",
]


@pytest.fixture
def hostile(robo):
    """Stored scores whose systems, clusters and summaries have awkward names."""
    lines = [
        {
            "system": system,
            "id": cluster,
            "summary": f"{system} {'a b ' * n}",
            "references": [f"a b a b {cluster}"],
        }
        for n, system in enumerate(NAMES)
        for cluster in NAMES
    ]
    return robo("score", write_jsonl("s.jsonl", lines), "--output=out")


def test_compare_agrees_with_scipy_in_every_format(robo):
    shown = robo(
        "evaluate", "--method=lead", "--method=best", "--method=random", "--output=out"
    ).stdout
    assert shown.endswith(robo("compare", "out").stdout)
    [run] = find_runs([Path("out")])
    lead, best, _ = run.values(run.quantity("rouge2", "recall"))
    first, _ = json.loads(robo("compare", "out", "--format=json").stdout)
    assert first["p"] == pytest.approx(
        stats.permutation_test([best - lead], np.mean, permutation_type="samples").pvalue
    )
    assert (
        first["difference"] == pytest.approx((best - lead).mean())
        and first["wins"] == (best > lead).sum()
    )
    assert len(csv_rows(robo("compare", "out", "--all-pairs", "--format=csv").stdout)) == 3
    assert (
        "differs from" not in robo("compare", "out", "--baseline=best", "--format=markdown").stdout
    )
    assert "\\toprule" in robo("compare", "out", "--format=latex").stdout


def test_compare_across_runs_refuses_unlike_scores(robo):
    for name, option in (
        ("a", "--k=1"),
        ("b", "--k=2"),
        ("ascii", "--rouge-tokens=ascii"),
        ("dev", "--split=dev"),
    ):
        robo("evaluate", option, "--output", name)
    assert "robo (b/evaluate/demo)" in robo("compare", "a", "b").stdout
    assert "tokens unicode against ascii" in robo.error("compare", "a", "ascii")
    assert "different clusters" in robo.error("compare", "a", "dev")
    assert "only one system" in robo.error("compare", "a")


@pytest.mark.parametrize(
    ("config", "figures"),
    [
        ("k: [1, 2]\nmeasure: [robo, cosine]", ["k"]),
        ("k: [1, 2]\nlambda: [0.5, 1]\nstem: [yes, no]", ["k-lambda", "k-lambda-2"]),
        ("method: [lead, oracle]", ["systems"]),
        ("measure: [robo, jaro]\nstem: [yes, no]", ["measure-stem", "systems"]),
        ("words: [none, 20]", ["systems"]),
    ],
)
def test_each_grid_gets_its_figure(robo, config, figures):
    robo("sweep", write("c.yaml", config))
    paths = list(map(Path, robo("plot", "results").stdout.splitlines()))
    assert [path.stem for path in paths] == figures
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in paths)


@pytest.mark.parametrize(("style", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_vector_figures_are_reproducible(robo, style, start):
    robo("sweep-k")
    first, second = (
        Path(robo("plot", "results", "--format", style, "--output", f).stdout.strip()).read_bytes()
        for f in "ab"
    )
    assert first == second and first.startswith(start)


def test_the_papers_curves_only_beside_its_own_task(robo, rpm2):
    robo("sweep-k", "--output=demo")
    robo("sweep-k", "--corpus", rpm2, "--rouge-tokens=unicode", "--output=unicode")
    assert "RPM2 test" in robo.error("plot", "demo", "unicode", "--paper")
    robo("sweep-k", "--corpus", rpm2)
    assert "Bossard and Rodrigues" in Path(
        robo("plot", "results", "--paper", "--format=svg").stdout.strip()
    ).read_text("utf-8")


def test_names_stay_text_and_read_back(robo, hostile):
    [run] = find_runs([Path("out")])
    assert run.clusters == [system.name for system in run.systems] == NAMES
    outputs = {
        style: robo("compare", "out", "--format", style).stdout
        for style in ("text", "csv", "json", "markdown", "latex")
    }
    outputs["worst"] = robo("compare", "out", "--worst=1", "--baseline=001").stdout
    table = Path("out/score/s/scores.csv").read_text("utf-8")
    assert not any(
        control in text
        for text in [hostile.stdout, table, *outputs.values()]
        for control in "\x1b\x9b"
    )
    assert not any(
        cell.startswith("=")
        for row in csv_rows(table) + csv_rows(outputs["csv"])
        for cell in row.values()
    )
    assert [row["system"] for row in json.loads(outputs["json"])] == NAMES[1:]
    assert "50\\% \\& more" in outputs["latex"] and "\\$x\\_1\\$" in outputs["latex"]
    rendered = MarkdownIt().enable("table").render(outputs["markdown"])
    assert "<script>" not in rendered and "<td>_a|b*</td>" in rendered
    figure = Path(robo("plot", "out", "--format=svg").stdout.strip()).read_text("utf-8")
    assert "$x_1$" in figure and "Oblique" not in figure


def test_documents_cannot_drive_the_terminal(robo):
    write(f"d/{CLEAR_SCREEN}.txt", "The \x1b]0;title\x07screen stays as it is. " + ARTICLES[0] * 2)
    for command in (
        ["summarize", "d", "--sources", "--words=999"],
        ["match", "d"],
        ["align", "a\x1b[2J", "b"],
    ):
        assert not {"\x1b", "\x9b"} & set(robo(*command).output)
    assert "\x1b" not in robo.error("summarize", "\x1b[2Jmissing")


def test_highlights_follow_rouges_tokens():
    found = MarkableText("L'été, très chaud.\nOui", Settings(), "fr").lines(
        {("l", "été"), ("chaud", "oui")}
    )
    assert found == [[("L'été", True), (", très ", False), ("chaud.", True)], [("Oui", True)]]


@pytest.mark.parametrize("width", [1400, 360])
def test_the_page_in_a_browser(robo, hostile, browser, width):
    robo("evaluate", "--measure=robo", "--measure=cosine", "--output=out")
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False},
    )
    browser.get(Path(robo("report", "out").stdout.strip()).absolute().as_uri())

    def ask(expression):
        return browser.execute_script(f"return {expression}")

    assert (
        ask("document.scripts.length")
        == ask("performance.getEntriesByType('resource').length")
        == 0
    )
    assert ask("[...document.images].map(image => image.naturalWidth > 0)") == [True, True]
    assert ask("document.documentElement.scrollWidth") <= width
    assert (
        NAMES[0] in ask("document.body.innerText")
        and ask("document.querySelectorAll('mark').length") > 50
    )
    first, second = ask(
        "[...document.querySelectorAll('article')].slice(0, 2).map(card => card.offsetTop)"
    )
    assert (first == second) == (width > 1000)


@pytest.mark.parametrize(
    "command", [["report"], *(["plot", f"--format={style}"] for style in ("png", "svg", "pdf"))]
)
def test_only_robos_own_files_are_replaced(robo, command):
    robo("evaluate", "--output=out")
    path = Path(robo(*command, "out").stdout.strip())
    first = path.read_bytes()
    robo(*command, "out")
    assert path.read_bytes() == first
    write(path, "mine")
    assert "was edited" in robo.error(*command, "out")
    assert path.read_text("utf-8") == "mine"
    robo(*command, "out", "--force")
    assert path.read_bytes() == first


def test_figures_and_the_page_show_the_score_asked_for(robo):
    robo("evaluate", "--measure=robo", "--measure=cosine", "--output=out")
    shown = "out", "--metric=ROUGE-1", "--statistic=f1"
    figure = Path(robo("plot", *shown, "--format=svg").stdout.strip())
    assert figure.name == "systems-rouge1-f1.svg" and "ROUGE-1 F1" in figure.read_text("utf-8")
    page = Path(robo("report", *shown, "--baseline=cosine").stdout.strip()).read_text("utf-8")
    [run] = find_runs([Path("out")])
    assert f"{run.means('rouge1', 'f1')['robo'].value:.4f} [" in page and "against cosine" in page


def test_a_line_and_a_card_show_their_own_systems_scores(robo):
    run = robo_cli.evaluate("demo", k=[2, 0.5], output="out")
    [(_, figure)] = figures([run], run.quantity())
    means = run.means()
    assert figure.axes[0].lines[0].get_xydata().tolist() == [
        [0.5, means["robo k=0.5"].value],
        [2, means["robo k=2"].value],
    ]
    page = Path(robo("report", "out").stdout.strip()).read_text("utf-8")
    shown = re.findall(r"<span>ROUGE-2 recall (\S+)</span>", page)
    assert shown == [f"{score:.4f}" for score in run.values(run.quantity()).T.ravel()]


def test_the_papers_curve_stands_only_beside_its_own_sweep(robo, rpm2):
    robo(
        "evaluate",
        "--corpus",
        rpm2,
        "--rouge-tokens=ascii",
        "--k=1",
        "--k=2",
        "--lambda=0.2",
        "--output=out",
    )
    assert "--paper is for" in robo.error("plot", "out", "--paper")
