import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from robo_cli.corpus.catalog import DEMO

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(os.environ.get("ROBO_DATA", ROOT.parent / "shared" / "data")).absolute()
ROBO = [sys.executable, "-m", "robo_cli"]
# It clears a terminal. A name on Windows can hold only the form that has no ESC.
CLEAR_SCREEN = "\x9b2J" if os.name == "nt" else "\x1b[2J"
ARTICLES = [path.read_text("utf-8") for path in sorted((DEMO / "crue").glob("*.txt"))]


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_all(folder, texts, suffix=".txt"):
    for number, text in enumerate(texts):
        write(f"{folder}/{number}{suffix}", text)
    return Path(folder)


def write_jsonl(path, records):
    return write(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def snapshot(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)

    def counted(*arguments, **keywords):
        calls.append(1)
        return original(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)
    return calls


def scores_of(run, number=0):
    """One system's scores, in a form that compares with ==."""
    return {metric: table.tolist() for metric, table in run.systems[number].scores.items()}


def small_corpus(path, count):
    """Clusters that all differ, and whose scores do."""
    lines = "".join(ARTICLES).splitlines()
    return write_jsonl(
        path,
        (
            {"id": f"c{n}", "documents": ARTICLES[n % 2 :], "references": [lines[n % len(lines)]]}
            for n in range(count)
        ),
    )


def posix_only(lacking):
    return pytest.mark.skipif(os.name == "nt", reason=f"Windows has no {lacking}")


def run_on_a_full_disk(command, room):
    """The command's standard error, when no file of its own can grow past `room` bytes."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return subprocess.run(command, preexec_fn=limit, capture_output=True, text=True).stderr
