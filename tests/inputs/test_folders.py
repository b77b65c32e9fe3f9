"""Folders with a file for each cluster."""

import pytest
from helpers import write, write_all

from robo_cli.corpus.catalog import DEMO


@pytest.fixture
def duc():
    for folder, topic in ("d30001t", "D30001"), ("d30002t", "D30002"):
        write(f"duc/docs/{folder}/APW1", "<DOC><TEXT>Some news.</TEXT></DOC>")
        write(f"duc/models/{topic}.M.100.T.A", "a b c d")
    return "--corpus=duc"


def test_a_folder_is_a_system(robo, recalls):
    names = "crue", "hopital", "tableau", "verrerie"
    for name in names:
        write(f"copy/{name.upper()}.txt", (DEMO / name / "references" / "a.txt").read_text("utf-8"))
        write(f"silent/{name}", "")
    expected = {("copy", name): 1 for name in names} | {("silent", name): 0 for name in names}
    assert recalls("copy", "silent", "--pooling=best-f1") == expected
    assert "every summary of copy is one of its own" in robo("score", "copy", "silent").stderr
    other = write_all("other", ["text"])
    assert "no summary for cluster crue" in robo.error("score", other, "--corpus=demo")
    assert "give --reference" in robo.error("score", other)
    write("copy/crue.md", "text")
    assert "several summaries" in robo.error("score", "copy")


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("d3000{}.{}", "CLASSY04", "OCCAMS_V"),
        ("d3000{}t.{}.txt", "bart", "t5.large"),
        ("D3000{}.M.100.T.{}", "40", "7"),
    ],
)
def test_a_flat_folder_has_a_system_for_each_suffix(robo, recalls, duc, name, first, second):
    for cluster in 1, 2:
        write("flat/" + name.format(cluster, first), "a")
        last = write("flat/" + name.format(cluster, second), "a b c"[: 2 * cluster + 1])
    assert recalls("flat", duc) == {
        (first, "D30001"): 0.25,
        (first, "D30002"): 0.25,
        (second, "D30001"): 0.5,
        (second, "D30002"): 0.75,
    }
    last.unlink()
    assert f"{second} has no summary for cluster D30002" in robo.error("score", "flat", duc)


def test_people_among_nists_peers_are_left_out(robo, recalls, duc):
    for name in "D30001.M.100.T.1", "D30002.M.100.T.1", "D30001.M.100.T.A":
        write(f"peers/{name}", "a")
    assert recalls("peers", duc) == recalls("peers", "--reference=duc/models")
    assert "by people" in robo("score", "peers", duc).stderr


def test_files_named_after_the_corpuss_folders(robo, recalls, duc):
    write("mine/d30001t.txt", "a")
    write("mine/d30002t.txt", "a b")
    write("mine/figure.png", b"\x89PNG\0")
    assert recalls("mine", duc) == {"D30001": 0.25, "D30002": 0.5}
    assert "figure.png" in robo("score", "mine", duc).stderr


def test_a_folder_of_references_with_the_same_names(robo, recalls):
    write("mine/2101.1.txt", "a b")
    write("mine/2101.2.txt", "a")
    write("gold/2101.1.txt", "a b c d")
    write_all("gold/2101.2", ["a", "b c d"])
    assert recalls("mine", "--reference=gold") == {"2101.1": 0.5, "2101.2": 0.25}
    write("more/2101.1.txt", "a")
    assert recalls("mine", "--reference=gold", "--reference=more")["2101.1"] == 0.6
    assert "is one text" in robo.error("score", "mine", "--reference=more/2101.1.txt")
