"""The manual's commands and examples run, and print what it says."""

import doctest
import re
import shlex
import shutil

import pytest
from helpers import ARTICLES, ROOT, write, write_all, write_jsonl

from robo_cli.commands import main
from robo_cli.corpus.catalog import DEMO
from robo_cli.settings import SETTINGS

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
    write_all("earlier", ARTICLES[:1])
    for name, text in zip(("essay.txt", "summary.txt", "reference.txt"), ARTICLES, strict=False):
        write(name, text)
    for cluster in "crue", "hopital", "tableau", "verrerie":
        write(f"mine/{cluster}.txt", ARTICLES[0])
        write(f"theirs/{cluster}.txt", ARTICLES[1])
    write_jsonl("summaries.jsonl", [{"summary": ARTICLES[0], "references": ARTICLES[1:]}])
    write("pairs.csv", "a cat,the cat,1\na cat,my dog,0\n")
    write("words.vec", "cat 1 0\nkitten 1 0.2\n")


@pages_with("console")
def test_commands(robo, readers_files, page):
    for example in "".join(blocks(page, "console")).split("$ robo ")[1:]:
        command, *expected = example.splitlines()
        printed = [line.rstrip() for line in robo(*shlex.split(command)).stdout.splitlines()]
        assert printed and printed[: len(expected)] == expected


@pages_with("python")
def test_python(page):
    found = doctest.testfile(str(page), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert found.attempted and not found.failed


@pages_with("yaml")
def test_configs(robo, page):
    for config in blocks(page, "yaml"):
        assert "Signature" in robo("sweep", write("example.yaml", config)).stdout


def test_every_command_and_setting_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [
        name for name in main.commands if f"robo {name} " not in manual.replace("\n", " ")
    ] == []
    assert [name for name in SETTINGS if not re.search(rf"--(no-)?{name}\b", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
