"""scripts/judge.py, against `transformers serve` on loopback with a tiny model."""

import os
import socket
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest
from helpers import ROBO, ROOT, write_jsonl

import robo_cli

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
ROWS = [
    {"id": 1, "system": "faithful", "summary": "The dam held.", "human": 1},
    {"id": 1, "system": "invented", "summary": "The dam broke.", "human": 0},
]


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


def serve(port):
    program = Path(sys.executable).with_name("transformers")
    command = [program, "serve", MODEL, "--host=127.0.0.1", f"--port={port}", "--device=cpu"]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    for _ in range(600):
        try:
            with urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                return server
        except OSError:
            assert server.poll() is None
            time.sleep(0.5)
    server.kill()
    pytest.fail("the server did not start")


def test_failed_calls_are_made_again_and_answers_are_kept(require, port):
    require(all(map(find_spec, ["openai", "transformers", "fastapi"])), "transformers serve")
    table = write_jsonl(
        "rated.jsonl", [row | {"article": "The dam held all night."} for row in ROWS]
    )
    address = {"OPENAI_BASE_URL": f"http://127.0.0.1:{port}/v1", "OPENAI_API_KEY": "none"}

    def judge():
        metric = f"--metric={ROOT / 'scripts' / 'judge.py'}:judge"
        command = [*ROBO, "score", table, metric, "--given=human", "--output=out", "--workers=2"]
        env = os.environ | address | {"JUDGE_MODEL": MODEL}
        return subprocess.check_output(command, env=env, text=True)

    assert "2 of 2 calls failed" in judge()
    with serve(port) as server:
        try:
            answered = judge()
        finally:
            server.kill()
    run = robo_cli.load("out")
    assert np.isin(run.values(run.quantity("judge.faithful")), [0, 1]).all()
    assert "failed" not in answered and f"judge-version:judge@{MODEL}-" in answered
    assert judge() == answered
