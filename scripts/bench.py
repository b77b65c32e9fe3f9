"""`make bench`: every figure of docs/speed.md, from one run. Name parts to print only those."""

import os
import platform
import re
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from common import publish

from robo_cli import _kernel

PARTS = "kernel", "commands", "scoring", "whole_set", "checking", "scale"
PEERS = (
    "rapidfuzz",
    "stringzilla",
    "scikit-learn",
    "sumy",
    "lexrank",
    "rouge-score",
    "rouge-score-rs",
    "fastchrf",
    "sentencex",
)


def hardware():
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, kernel variant "
        f"{_kernel.variants()[0]}, Python {platform.python_version()}. "
        f"Peers: {', '.join(f'{name} {version(name)}' for name in PEERS)}."
    )


def main(parts):
    table = []
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts or PARTS:
            for row in import_module(f"benchmarks.{part}").rows(Path(scratch)):
                print(" | ".join(row), flush=True)
                table.append(row)
    if not parts:
        header = ["Job", "robo", "Beside", "Its time", "Speed ratio"]
        # The last cell, the verdict on a target, is for developers and not for the manual.
        publish("docs/speed.md", "speed", header, [row[:-1] for row in table], [hardware()])


if __name__ == "__main__":
    main(sys.argv[1:])
