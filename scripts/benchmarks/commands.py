"""Whole processes, as users run them."""

import sys

from common import DATA, ROOT

from benchmarks.tools import (
    ROBO,
    against,
    alone,
    in_turns,
    rpm2_clusters,
)


def rows(scratch):
    ours, click = in_turns([ROBO, "--help"], [sys.executable, "-c", "import click"], rounds=10)
    yield against("robo --help", ours, "import click", click, 0.5)

    (cluster := scratch / "cluster").mkdir()
    for document in next(c for c in rpm2_clusters() if c.id == "T07_C1").documents:
        (cluster / document.name).write_text(document.text, "utf-8")
    peer = [sys.executable, ROOT / "scripts" / "peers.py"]
    ours, best, lexrank, sumy = in_turns(
        [ROBO, "summarize", cluster],
        [ROBO, "summarize", cluster, "--method=best"],
        [*peer, "lexrank", cluster],
        [*peer, "sumy", cluster],
        rounds=4,
    )
    yield against("summarize, one RPM2 cluster", ours, "The lexrank package", lexrank, 2.7)
    yield against("The same", ours, "sumy's LexRank", sumy)
    yield alone("The same, --method best", best)

    results = scratch / "results"
    sweeps = [
        [ROBO, f"sweep-{axis}", "--corpus", DATA / "rpm2", "--output", results]
        for axis in ("k", "lambda")
    ]
    seconds = in_turns(*sweeps, [ROBO, "plot", results], rounds=2)
    yield alone("Both of the paper's sweeps, and their plots", sum(seconds), under=6)
