"""A real scheduler and two worker processes, on loopback, with no folder in common."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client
from helpers import ROBO, csv_rows, small_corpus, snapshot, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        os.name == "nt" and "WINEPREFIX" in os.environ,
        reason="Dask waits for Windows' clock to stand still, and Wine's is too fine to",
    ),
]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def cluster(tmp_path_factory):
    processes = []

    def start(role, *arguments):
        command = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{role}",
            "--host=127.0.0.1",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
            *arguments,
        ]
        processes.append(
            subprocess.Popen(command, cwd=tmp_path_factory.mktemp(role), stderr=subprocess.DEVNULL)
        )

    try:
        contact = Path("scheduler.json").absolute()
        start("scheduler", "--port=0", f"--scheduler-file={contact}")
        wait_for(lambda: contact.exists() and contact.read_text("utf-8").endswith("}"))
        address = json.loads(contact.read_text("utf-8"))["address"]
        for _ in range(2):
            start("worker", address, "--nthreads=2", "--no-nanny")
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_same_bytes_as_a_local_run_even_when_a_worker_dies(robo, cluster):
    address, workers = cluster
    small_corpus("c.jsonl", 300)
    write("v.vec", "crue 1 0\ninondations 1 0.1\n")
    write("grid.yaml", "corpus: c.jsonl\nk: [1, 1.5]\nidf: corpus\nvectors: [none, v.vec]")
    robo("sweep", "grid.yaml", "--output=local")
    robo("sweep", "grid.yaml", "--output=remote", "--scheduler", address)
    assert snapshot("remote") == snapshot("local")
    with subprocess.Popen(
        [*ROBO, "sweep", "grid.yaml", "--output=hurt", "--scheduler", address],
        stdout=subprocess.DEVNULL,
    ) as run:
        wait_for(
            lambda: any(path.stat().st_size for path in Path().glob("hurt/grid/.robo/*.journal"))
        )
        workers[0].kill()
        assert not Path("hurt/grid/c").exists()
        assert run.wait(120) == 0
    assert snapshot("hurt") == snapshot("local")


def test_solvers_and_the_users_own_code_run_on_threaded_workers(robo, cluster):
    small_corpus("c.jsonl", 12)
    write("remote_method.py", "def opening(documents, words):\n    return documents[0][:words]")
    methods = "--method=icsi", "--method=oracle", "--method=remote_method:opening"
    command = "evaluate", "--corpus=c.jsonl", *methods, "--format=csv"
    assert robo(*command, "--scheduler", cluster[0]).stdout == robo(*command).stdout


def test_no_scheduler_is_a_clear_error(robo, monkeypatch):
    monkeypatch.setattr("robo_cli.running.workers._SCHEDULER_TIMEOUT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert "no Dask scheduler answers" in robo.error("evaluate", "--scheduler", address)


def test_two_runs_at_once_keep_their_own_files_of_one_name(cluster):
    address, _ = cluster
    small_corpus("c.jsonl", 40)
    running = {}
    for value in 1, 2:
        # The client stands for anything at the top of a file that cannot be pickled.
        code = "import threading\nclient = threading.Lock()\n"
        code += f"def judge(*_):\n    with client:\n        return {value}"
        write(f"{value}/judge.py", code)
        options = "--corpus=../c.jsonl", "--metric=judge.py:judge", f"--scheduler={address}"
        command = [*ROBO, "evaluate", "--method=lead", "--format=csv", *options]
        running[value] = subprocess.Popen(
            command, cwd=str(value), stdout=subprocess.PIPE, text=True
        )
    for value, process in running.items():
        assert {float(row["value"]) for row in csv_rows(process.communicate()[0])} == {value}
