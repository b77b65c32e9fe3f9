"""scripts/judge.py, against `transformers serve` on loopback with a tiny model."""

import json
import os
import runpy
import socket
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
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


@pytest.mark.network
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
        return subprocess.run(command, env=env, text=True, capture_output=True)

    refused = judge()
    assert refused.returncode == 1 and "Connection error" in refused.stderr
    with serve(port) as server:
        try:
            answered = judge().stdout
        finally:
            server.kill()
    run = robo_cli.load("out")
    assert np.isin(run.values(run.quantity("judge.faithful")), [0, 1]).all()
    assert "failed" not in answered and f"judge-version:scripts.judge@{MODEL}-" in answered
    assert judge().stdout == answered


@pytest.mark.parametrize(
    ("status", "body", "score", "reason"),
    [
        (400, {"error": {"message": "too long"}}, None, "too long"),
        (408, {}, None, "408"),
        (200, {}, None, "no choices"),
        (200, "No errors: the article supports everything.", None, "No errors"),
        (200, "**No**, the dam broke.", 0, "the dam broke"),
        (200, "Yes", 1, "Yes"),
    ],
)
def test_each_answer_of_a_server_is_a_score_or_one_failed_call(
    require, monkeypatch, status, body, score, reason
):
    require(find_spec("openai"), "openai")
    reply = {"choices": [{"message": {"content": body}}]} if isinstance(body, str) else body

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("x-should-retry", "false")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("JUDGE_MODEL", "any")
        Thread(target=server.handle_request, daemon=True).start()
        answer = runpy.run_path(ROOT / "scripts" / "judge.py")["judge"]("It held.", [], ["It did."])
    assert answer["faithful"] == score and reason in answer["reason"]
