"""Timers, and real sentences to time on."""

import random
import subprocess
import sys
import time
from collections import Counter
from functools import cache, partial
from pathlib import Path

from common import DATA

from robo_cli.corpus.catalog import Corpus
from robo_cli.pairs.labelled import read_pairs

ROBO = str(Path(sys.executable).with_name("robo"))
# Runs a command from a small process, since a child's peak memory starts from its parent's.
_MEASURE = (
    "import resource, subprocess, sys, time; started = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def fastest(*calls, rounds=5):
    """The best time of each call. They take turns, so that a slow spell hits them all."""
    best = [float("inf")] * len(calls)
    for _ in range(rounds):
        for number, call in enumerate(calls):
            started = time.perf_counter()
            call()
            best[number] = min(best[number], time.perf_counter() - started)
    return best


def in_turns(*commands, rounds):
    """The best time of each whole process."""
    quietly = partial(subprocess.run, check=True, capture_output=True)
    return fastest(*(partial(quietly, command) for command in commands), rounds=rounds)


def process(*command, rounds=1):
    """A whole process's best time in seconds, and its peak memory in MB."""
    runs = []
    for _ in range(rounds):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *map(str, command)], capture_output=True, text=True
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stderr}")
        runs.append(tuple(map(float, done.stdout.split())))
    seconds, kilobytes = min(runs)
    return seconds, kilobytes / 1000


def against(job, ours, peer, theirs, target=None):
    """A row from two times in seconds."""
    ratio = theirs / ours
    verdict = "" if target is None else f"{target:.3g}x: {'met' if ratio >= target else 'missed'}"
    return [job, duration(ours), peer, duration(theirs), f"{ratio:.2f}x", verdict]


def alone(job, seconds, megabytes=None, *, under=None, memory_under=None):
    limits = [f"{under} s"] * bool(under) + [f"{memory_under} MB"] * bool(memory_under)
    met = seconds < (under or float("inf")) and (megabytes or 0) < (memory_under or float("inf"))
    result = duration(seconds) + (f", {megabytes:.0f} MB" if megabytes else "")
    return [
        job,
        result,
        "",
        "",
        "",
        f"{', '.join(limits)}: {'met' if met else 'missed'}" if limits else "",
    ]


def duration(seconds):
    factor, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * factor:.3g} {unit}"


@cache
def rpm2_clusters():
    return list(Corpus(DATA / "rpm2").every_cluster())


@cache
def rpm2_sentences():
    """The distinct ones, shuffled."""
    texts = (document.text for cluster in rpm2_clusters() for document in cluster.documents)
    lines = list(
        dict.fromkeys(line.strip() for text in texts for line in text.splitlines() if line.strip())
    )
    random.Random(0).shuffle(lines)
    return lines


def spliced(count, sources=None):
    """More sentences than the corpora hold: the real ones, then halves of two joined at random."""
    sources, chance = sources or rpm2_sentences(), random.Random(1)
    lines = sources[:count]
    while len(lines) < count:
        first, second = (chance.choice(sources).split() for _ in range(2))
        lines.append(" ".join(first[: len(first) // 2] + second[len(second) // 2 :]))
    return lines


def mixed_sentences():
    files = "paws/dev.tsv", "stsb/stsb-en-dev.csv", "stsb/stsb-fr-dev.csv"
    paired = [text for name in files for pair in read_pairs(DATA / name) for text in pair[:2]]
    return list(dict.fromkeys(rpm2_sentences() + paired))


def write_folder(folder, lines, per_file=20):
    folder.mkdir()
    for start in range(0, len(lines), per_file):
        (folder / f"{start:06}.txt").write_text("\n".join(lines[start : start + per_file]), "utf-8")
    return folder


def as_code_points(sentences):
    """One character per word, the commonest first: the form in which the peers are fastest."""
    ranked = Counter(word for sentence in sentences for word in sentence).most_common()
    code = {word: chr(n + 1 + 0x800 * (n + 1 >= 0xD800)) for n, (word, _) in enumerate(ranked)}
    return ["".join(map(code.get, sentence)) for sentence in sentences]
