import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import ROBO, write

from robo_cli import RoboError
from robo_cli.writing import write_files, writing


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_page_that_only_mentions_robo_is_not_replaced(robo, force):
    robo("evaluate", "--output=out")
    page = write("notes.html", '<meta name="generator" content="robo-cli"> My notes')
    assert "is not robo's" in robo.error("report", "out", "--output", page, *force)
    assert page.read_text().endswith("My notes")


@pytest.mark.parametrize("command", ["plot", "report"])
def test_a_full_disk_leaves_the_old_file_and_a_retry_works(robo, command):
    robo("evaluate", "--output=out")
    path = Path(robo(command, "out").stdout.strip())
    before = path.read_bytes()
    failed = subprocess.run(
        [*ROBO, command, "out"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert "cannot write" in failed.stderr and path.read_bytes() == before
    robo(command, "out")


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


def test_a_file_that_is_not_on_record_is_replaced_only_if_inherited_and_is_then_kept():
    write("scores.csv", "old")
    with pytest.raises(RoboError, match="is not robo's"):
        write_files(Path(), {"scores.csv": b"new"}, force=True)
    with writing(Path(), ["scores.csv"], inherit=True) as draft:
        write(draft / "scores.csv", "new")
    assert Path("scores.csv").read_text() == "new"
    assert Path(".robo/replaced/scores.csv").read_text() == "old"
