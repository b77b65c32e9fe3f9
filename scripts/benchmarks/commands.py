"""Whole processes, as users run them."""

import subprocess
import sys
from functools import partial

from common import DATA, ROOT
from peers import PEERS

from benchmarks.tools import (
    ROBO,
    against,
    alone,
    fastest,
    process,
    rpm2_clusters,
    rpm2_sentences,
    write_folder,
)


def _in_turns(*commands, rounds):
    quietly = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    return fastest(*(partial(quietly, command) for command in commands), rounds=rounds)


def _beside_peers(job, folder, target, rounds):
    peers = [[sys.executable, ROOT / "scripts" / "peers.py", peer, folder] for peer in PEERS]
    ours, *others = _in_turns([ROBO, "summarize", folder], *peers, rounds=rounds)
    theirs, peer = min(zip(others, PEERS, strict=True))
    return against(job, ours, f"{peer}, the faster of the two", theirs, target)


def rows(scratch):
    ours, click = _in_turns([ROBO, "--help"], [sys.executable, "-c", "import click"], rounds=20)
    yield against("robo --help", ours, "import click", click, 0.5)

    (cluster := scratch / "cluster").mkdir()
    for document in next(c for c in rpm2_clusters() if c.id == "T07_C1").documents:
        (cluster / document.name).write_text(document.text, "utf-8")
    yield _beside_peers("summarize, one RPM2 cluster", cluster, 3, rounds=5)
    yield alone(
        "The same, --method best",
        process(ROBO, "summarize", cluster, "--method", "best", rounds=5)[0],
        under=1,
    )
    many = write_folder(scratch / "many", rpm2_sentences()[:2_000])
    yield _beside_peers("summarize, 2,000 sentences", many, 50, rounds=2)

    results, total = scratch / "results", 0
    for axis in "k", "lambda":
        seconds, _ = process(
            ROBO, f"sweep-{axis}", "--corpus", DATA / "rpm2", "--output", results, rounds=3
        )
        total += seconds
        yield alone(f"sweep-{axis}", seconds, under=5)
    yield alone(
        "Both sweeps and their plots", total + process(ROBO, "plot", results, rounds=3)[0], under=6
    )
