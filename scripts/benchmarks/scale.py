"""Large inputs: time and peak memory of whole processes."""

import json
import sys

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

_READ = """
import sys
from robo_cli.inputs.files import read_documents
from robo_cli.text.prepared import read_sentences
read_sentences(read_documents(sys.argv[1:]), "fr", "auto")
"""


def _summarizing(scratch):
    def summarize(count, *options, rounds=1):
        if not (folder := scratch / f"sentences-{count}").exists():
            write_folder(folder, spliced(count))
        return process(ROBO, "summarize", folder, *options, rounds=rounds)

    half, megabytes = summarize(50_000)
    yield alone("summarize, 50,000 sentences", half, megabytes)
    yield alone("The same, --method best", *summarize(50_000, "--method=best", rounds=3))
    whole, megabytes = summarize(100_000)
    row = against("summarize, 100,000 sentences", whole, "50,000 sentences", half, 1 / 5)
    row[1] += f", {megabytes:.0f} MB"
    yield row
    (long, _), (short, _) = summarize(30_000, "--words=20%"), summarize(30_000, "--words=100")
    yield against("summarize --words 20%, 30,000 sentences", long, "--words 100", short, 1 / 3)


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
    reading = process(sys.executable, "-c", _READ, text, rounds=7)
    yield alone("Read, split and tokenize 10 MB", *reading)
    yield from _summarizing(scratch)

    with (corpus := scratch / "corpus.jsonl").open("w") as file:
        for number in range(500):
            cluster = rpm2_clusters()[number % 40]
            row = {"id": number, "documents": cluster.texts, "references": cluster.references}
            print(json.dumps(row), file=file)
    yield alone("evaluate, 500 clusters", *process(ROBO, "evaluate", "--corpus", corpus))
    yield from _matching(scratch)
