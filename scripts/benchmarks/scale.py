"""Large inputs: time and peak memory of whole processes."""

import json
import os
import sys
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from benchmarks.tools import (
    ROBO,
    against,
    alone,
    as_code_points,
    fastest,
    mixed_sentences,
    process,
    rpm2_clusters,
    spliced,
    write_folder,
)
from robo_cli.text.words import words

_GATHER = "import sys; from robo_cli.corpus.files import gather; documents = gather(sys.argv[1:]);"
_READ = "from robo_cli.text.prepared import read_sentences; read_sentences(documents, 'fr', 'auto')"
_READ_BEFORE = (
    "from robo_cli.summarizers.pool import read_lines;"
    "sum(1 for _ in read_lines(documents, 'fr', 'auto'))"
)


def _beside_last_release(job, ours, theirs, target, peer="robo 0.1.0", rounds=1):
    """`theirs` names a program of that release. `make bench` builds it, and sets $ROBO_PEER."""
    program, *arguments = theirs
    before = Path(os.environ["ROBO_PEER"]).with_name(program)
    # Its Python must not find this checkout, by the working folder or by $PYTHONPATH.
    apart = "env", "-u", "PYTHONPATH", "PYTHONSAFEPATH=1"
    seconds, megabytes = process(*ours, rounds=rounds)
    their_seconds, _ = process(*apart, before, *arguments, rounds=rounds)
    row = against(job, seconds, peer, their_seconds, target)
    row[1] += f", {megabytes:.0f} MB"
    return row


def _matching(scratch):
    lines, path = spliced(100_000, mixed_sentences()), scratch / "collection.txt"
    path.write_text("\n".join(lines), "utf-8")
    seconds, megabytes = process(ROBO, "match", path, "--sentences=lines", "--format=csv")
    yield alone("match, 100,000 sentences at 0.8", seconds, megabytes, under=30, memory_under=1000)
    coded = as_code_points([words(line) for line in lines])
    sample, scorer = coded[::50], Levenshtein.normalized_similarity
    [part] = fastest(
        lambda: cdist(sample, coded, scorer=scorer, score_cutoff=0.8, workers=-1), rounds=1
    )
    # Every pair once is 25 times the work of a fiftieth of the rows.
    yield against(
        "The same", seconds, "RapidFuzz with a cutoff, scaled from 2% of rows", part * 25, 2
    )


def rows(scratch):
    (text := scratch / "text.txt").write_bytes(
        "\n".join(spliced(70_000)).encode()[:10_000_000].rpartition(b"\n")[0]
    )
    yield _beside_last_release(
        "Read, split and tokenize 10 MB",
        [sys.executable, "-c", _GATHER + _READ, text],
        ["python", "-c", _GATHER + _READ_BEFORE, text],
        2,
        rounds=7,
    )
    large = "summarize", write_folder(scratch / "large", spliced(50_000))
    yield _beside_last_release(
        "summarize, 50,000 sentences",
        [ROBO, *large],
        ["robo", *large, "--k=2"],
        4,
        "robo 0.1.0 with --k 2",
    )
    best = *large, "--method=best"
    yield _beside_last_release(
        "The same, --method best", [ROBO, *best], ["robo", *best], 2, rounds=5
    )

    with (corpus := scratch / "corpus.jsonl").open("w") as file:
        for number in range(500):
            cluster = rpm2_clusters()[number % 40]
            row = {"id": number, "documents": cluster.texts, "references": cluster.references}
            print(json.dumps(row), file=file)
    yield alone("evaluate, 500 clusters", *process(ROBO, "evaluate", "--corpus", corpus))
    yield from _matching(scratch)
