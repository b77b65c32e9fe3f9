"""The manual's commands and examples run, and print what it says."""

import doctest
import inspect
import json
import re
import shlex
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import ARTICLES, ROOT, csv_rows, write, write_all, write_jsonl

import robo_cli
from robo_cli import metrics, summarizers
from robo_cli.commands import main
from robo_cli.commands.options import EVALUATING
from robo_cli.corpus.catalog import DEMO
from robo_cli.settings import SETTINGS
from robo_cli.summarizers import methods

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name
    )


@pytest.fixture
def readers_files():
    shutil.copytree(ROOT / "configs", "configs")
    shutil.copytree(DEMO, "my-corpus")
    write_all("articles", ARTICLES)
    write_all("cluster_dir", ARTICLES)
    write_all("earlier", ARTICLES[:1])
    for name, text in zip(("essay.txt", "summary.txt", "reference.txt"), ARTICLES, strict=False):
        write(name, text)
    for cluster in "crue", "hopital", "tableau", "verrerie":
        write(f"mine/{cluster}.txt", ARTICLES[0])
        write(f"theirs/{cluster}.txt", ARTICLES[1])
    write_jsonl("summaries.jsonl", [{"summary": ARTICLES[0], "references": ARTICLES[1:]}])
    for name, length in ("gold", None), ("baseline", 30), ("ours", 40), ("ablation", 30):
        write(f"{name}.txt", "\n".join(line[:length] for line in ARTICLES[0].splitlines()))
    rated = [(system, line, text) for system in "ab" for line, text in enumerate(ARTICLES)]
    write_jsonl(
        "rated.jsonl",
        (
            {"system": system, "id": line, "summary": text[: 99 if system == "a" else 300]}
            | {"references": [ARTICLES[line - 1]], "relevance": (line + ord(system)) % 3}
            for system, line, text in rated
        ),
    )
    scores = (f"s{s},{n},{(s + n) % 4},{(s + n) % 5 / 5}" for s in range(4) for n in range(6))
    write("scores.csv", "\n".join(["system,id,human,bleurt", *scores]))
    write("mine.py", blocks(ROOT / "docs" / "python.md", "py")[0])
    write("reviews.csv", "id,text\n901,The lid of the kettle broke after a week.\n")
    write("pairs.csv", "a cat,the cat,1\na cat,my dog,0\n")
    write(
        "wire.txt",
        "The river Aure burst its banks on Monday night and flooded 240 homes. The council did not "
        "declare an emergency. Mayor Alice Moreau has asked the government for help.",
    )
    write(
        "draft.txt",
        "The river Aure flooded 420 homes on Monday night. The council declared an emergency. "
        "Mayor Alice Moreau asked for urgent help.",
    )
    seeded = (
        {"system": s, "seed": seed, "id": n}
        for s in ("base", "ours")
        for seed in (1, 2)
        for n in (0, 1)
    )
    texts = {"summary": ARTICLES[0], "references": ARTICLES[1:]}
    write_jsonl("seeds.jsonl", (row | texts for row in seeded))
    write("words.vec", "cat 1 0\nkitten 1 0.2\n")


@pages_with("console")
def test_commands(robo, readers_files, page):
    for example in "".join(blocks(page, "console")).split("$ robo ")[1:]:
        command, *expected = example.splitlines()
        printed = [line.rstrip() for line in robo(*shlex.split(command)).stdout.splitlines()]
        assert printed and printed[: len(expected)] == expected


def test_the_commands_for_other_tools_files(robo):
    """The layouts are those of lm-evaluation-harness 0.4.13 and inspect_ai 0.3.299."""
    import datasets

    rows = [{"id": f"d{n}", "article": t, "highlights": t[:80]} for n, t in enumerate(ARTICLES)]
    datasets.Dataset.from_list(rows).to_parquet("cnn_dailymail/3.0.0/test-00000-of-00001.parquet")
    mine, harness, inspect_ai, batch = [], [], [], []
    for number, row in enumerate(rows):
        id, text = row["id"], row["highlights"]
        answer = {"choices": [{"message": {"role": "assistant", "content": text}}]}
        mine.append({"id": id, "prediction": text})
        harness.append({"doc_id": number, "doc": row, "target": text, "filtered_resps": [text]})
        output = answer | {"completion": text}
        inspect_ai.append({"id": id, "epoch": 1, "target": text, "output": output})
        batch.insert(
            0, {"id": f"batch_req_{-number}", "custom_id": id, "response": {"body": answer}}
        )
    for name, lines in {"mine": mine, "samples": harness, "batch": batch}.items():
        write_jsonl(f"{name}.jsonl", lines)
    write(
        "log.json",
        json.dumps({"version": 2, "samples": inspect_ai, "reductions": [{"scorer": "f1"}]}),
    )
    page = (ROOT / "docs" / "inputs.md").read_text("utf-8")
    commands = re.findall(r"\| `robo (score .*)` \|", page)
    assert len(commands) == 4
    for command in commands:
        assert {row["f1"] for row in csv_rows(robo(*command.split(), "--format=csv").stdout)} == {
            "1.0"
        }


def test_the_metrics_for_a_trainer():
    class Tokenizer:
        def batch_decode(self, rows, skip_special_tokens):
            return [" ".join(f"w{token}" for token in row) for row in rows]

    [block] = [b for b in blocks(ROOT / "docs" / "python.md", "python") if "compute_metrics" in b]
    names = {"robo_cli": robo_cli, "tokenizer": Tokenizer()}
    exec(doctest.script_from_examples(block), names)
    evaluated = SimpleNamespace(predictions=np.array([[5, 6, -100]]), label_ids=np.array([[5, 6]]))
    assert names["compute_metrics"](evaluated) == {"rouge1": 1, "rouge2": 1, "rougeL": 1}


@pages_with("python")
def test_python(page):
    found = doctest.testfile(str(page), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert found.attempted and not found.failed


@pages_with("yaml")
def test_configs(robo, page):
    for config in blocks(page, "yaml"):
        assert "Signature" in robo("sweep", write("example.yaml", config)).stdout


def test_the_examples_of_adding_a_metric_and_a_method_work(monkeypatch):
    metric, method, _ = blocks(ROOT / "docs" / "development.md", "py")
    for package, file, code in (metrics, "commas", metric), (methods, "longest", method):
        folder = write(f"{file}/{file}.py", code).parent.absolute()
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    monkeypatch.setitem(metrics.METRICS, "commas", "commas:Commas")
    monkeypatch.setitem(metrics._SPELLINGS, "commas", ("commas",))
    monkeypatch.setitem(summarizers.METHODS, "longest", summarizers.METHODS["lead"])
    corpus = [{"documents": ["It rained. The dam, which is old, held all night."]}]
    run = robo_cli.evaluate(corpus, method="longest", metric="commas", max_sentences=1)
    assert run.means()["longest"].value == 2


@pytest.mark.parametrize("name", robo_cli.__all__)
def test_every_export_has_an_example_that_runs(name):
    export = getattr(robo_cli, name)
    text = inspect.getdoc(export)
    example = doctest.DocTestParser().get_doctest(
        text, {"robo_cli": robo_cli, name: export}, name, None, 0
    )
    found = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert found.attempted and not found.failed
    if inspect.isfunction(export):
        parameters = inspect.signature(export).parameters.values()
        assert "Returns:" in text and [p.name for p in parameters if p.name not in text] == []
        assert all(p.kind is not p.VAR_KEYWORD for p in parameters)


def test_every_setting_is_in_a_group_that_commands_offer():
    assert sorted(EVALUATING) == sorted(SETTINGS)


def test_every_command_and_setting_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [
        name for name in main.commands if f"robo {name} " not in manual.replace("\n", " ")
    ] == []
    assert [name for name in SETTINGS if not re.search(rf"--(no-)?{name}\b", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_table_of_the_papers_formulas_names_what_exists():
    page = (ROOT / "docs" / "paper.md").read_text("utf-8")
    functions = re.findall(r"`(\w+)` in `([\w/.]+)`", page)
    for name, file in functions:
        assert re.search(rf"\b{name}\)?[(:]", (ROOT / file).read_text("utf-8")), name
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py"))
    assert functions and all(f"def {name}(" in tests for name in re.findall(r"`(test_\w+)`", page))
