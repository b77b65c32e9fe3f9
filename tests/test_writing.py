import errno
import os
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import ROBO, posix_only, run_on_a_full_disk, snapshot, write

from robo_cli import RoboError, evaluate, load
from robo_cli.results import loading
from robo_cli.writing import locked, write_files, writing


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_page_that_only_mentions_robo_is_not_replaced(robo, force):
    robo("evaluate", "--output=out")
    page = write("notes.html", '<meta name="generator" content="robo-cli"> My notes')
    assert "is not robo's" in robo.error("report", "out", "--output", page, *force)
    assert page.read_text("utf-8").endswith("My notes")


@posix_only("limit on the size of a process's files")
@pytest.mark.parametrize("command", ["plot", "report"])
def test_a_full_disk_leaves_the_old_file_and_a_retry_works(robo, command):
    robo("evaluate", "--output=out")
    path = Path(robo(command, "out").stdout.strip())
    before = path.read_bytes()
    message = run_on_a_full_disk([*ROBO, command, "out"], 4096)
    assert "cannot write" in message and path.read_bytes() == before
    robo(command, "out")


@posix_only("modes of files")
def test_a_replaced_file_keeps_its_mode():
    write_files(Path(), {"a": b"1"})
    Path("a").chmod(0o600)
    write_files(Path(), {"a": b"2"})
    assert Path("a").read_bytes() == b"2" and Path("a").stat().st_mode & 0o777 == 0o600


def test_threads_that_write_in_one_folder_lose_nothing():
    def twice(number):
        for content in b"first", b"second":
            write_files(Path("shared"), {str(number): content})

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(twice, range(8)))
    assert [Path("shared", str(number)).read_bytes() for number in range(8)] == [b"second"] * 8


RUN = Path("out/evaluate/demo")


def store(words=20, force=False):
    evaluate("demo", method="lead", words=words, output="out", force=force)


def draw():
    write_files(RUN, {"figure.png": b"figure"})


@pytest.mark.parametrize(
    ("folder", "changing", "action"),
    [
        (RUN, RUN / ".robo/written.json", draw),
        (RUN, RUN / ".robo/written.json", store),
        (RUN.parent, RUN / "run.json", store),
        (Path("out"), Path("out/.robo/written.json"), lambda: store(words=30, force=True)),
    ],
    ids=["figure", "run beside a figure", "run beside a run", "run beside a report"],
)
def test_a_writer_reads_nothing_that_another_is_changing(folder, changing, action):
    store()
    draw()
    write_files(Path("out"), {"report.html": b"page"})
    whole = changing.read_bytes()
    with ThreadPoolExecutor(1) as thread:
        with locked(folder):
            changing.write_bytes(whole[:5])
            second_writer = thread.submit(action)
            wait([second_writer], timeout=0.3)
            changing.write_bytes(whole)
        second_writer.result()


@pytest.mark.parametrize("step", ["_read_clusters", "_read_lengths", "_read_scores"])
def test_a_run_that_is_replaced_while_it_is_read_is_not_mixed_with_the_new_one(monkeypatch, step):
    read = getattr(loading, step)

    def replace_then_read(*arguments):
        store(words=60, force=True)
        return read(*arguments)

    store()
    with monkeypatch.context() as patch:
        patch.setattr(loading, step, replace_then_read)
        with pytest.raises(RoboError, match="was replaced while robo read it; run again"):
            load("out")
    assert load("out").settings["words"] == 60


def test_a_refused_write_leaves_no_trace():
    write("mine/figure.png", "mine")
    with pytest.raises(RoboError, match="is not robo's"):
        write_files(Path("mine"), {"figure.png": b"figure"})
    assert [path.name for path in Path("mine").iterdir()] == ["figure.png"]


def test_a_file_that_is_not_on_record_is_replaced_only_if_inherited_and_is_then_kept():
    write("scores.csv", "old")
    with pytest.raises(RoboError, match="is not robo's"):
        write_files(Path(), {"scores.csv": b"new"}, force=True)
    with writing(Path(), ["scores.csv"], inherit=True) as draft:
        write(draft.folder / "scores.csv", "new")
    assert Path("scores.csv").read_text("utf-8") == "new"
    assert Path(".robo/replaced/scores.csv").read_text("utf-8") == "old"


@contextmanager
def open_elsewhere(path):
    """Windows moves no file that is open. On other systems, the move is refused here."""
    replace = Path.replace

    def refusing(source, target):
        if path.absolute() in (source.absolute(), target.absolute()):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if os.name != "nt":
            patch.setattr(Path, "replace", refusing)
        yield


def test_a_write_changes_nothing_while_any_of_its_files_is_open_in_another_program(robo):
    robo("sweep-k", "--k=1", "--k=2")
    robo("plot", "results")
    before = snapshot("results")
    shown = [Path("results", name) for name in before if ".robo" not in name]
    assert {"scores.csv", "run.json", "k.png"} <= {path.name for path in shown}
    again = "sweep-k", "--k=1", "--k=3", "--force"
    for path in shown:
        with open_elsewhere(path):
            message = robo.error(*again)
        assert f"cannot replace {path}" in message and "close any program" in message
        kept = {name: content for name, content in snapshot("results").items() if name in before}
        assert kept == before
    robo(*again)
    assert not list(Path("results").rglob("k.png"))
