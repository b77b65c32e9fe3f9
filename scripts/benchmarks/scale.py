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
    rpm2_sentences,
    spliced,
    write_folder,
)
from robo_cli.text.words import words

_READ = (
    "import sys; from robo_cli.corpus.files import gather;"
    "from robo_cli.text.prepared import read_sentences;"
    "read_sentences(gather(sys.argv[1:]), 'fr', 'auto')"
)
_CAPPED = "bash", "-c", 'ulimit -v 2000000 && exec "$@"', "-"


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
    yield alone(
        "Read, split and tokenize 10 MB", *process(sys.executable, "-c", _READ, text, rounds=3)
    )
    everything = [
        line
        for c in rpm2_clusters()
        for d in c.documents
        for line in d.text.splitlines()
        if line.strip()
    ]
    folder = write_folder(scratch / "rpm2", everything)
    yield alone(
        "summarize all of RPM2 as one cluster",
        *process(ROBO, "summarize", folder, rounds=3),
        under=3,
    )
    folder = write_folder(scratch / "large", spliced(50_000))
    yield alone(
        "summarize 50,000 sentences, capped at 2 GB",
        *process(*_CAPPED, ROBO, "summarize", folder),
        memory_under=2000,
    )
    (folder := write_folder(scratch / "line", rpm2_sentences()[:200])).joinpath(
        "line.txt"
    ).write_text(" ".join(words(" ".join(rpm2_sentences()))[:50_000]), "utf-8")
    yield alone(
        "summarize 200 sentences and a 50,000-word line", *process(ROBO, "summarize", folder)
    )
    for count in 10_000, 100_000:
        folder = write_folder(scratch / f"best{count}", spliced(count))
        yield alone(
            f"--method best, {count:,} sentences",
            *process(ROBO, "summarize", folder, "--method=best"),
        )
    for count in 500, 5_000:
        with (path := scratch / f"{count}.jsonl").open("w") as file:
            for number in range(count):
                cluster = rpm2_clusters()[number % 40]
                documents = [document.text for document in cluster.documents]
                print(
                    json.dumps(
                        {"id": number, "documents": documents, "references": cluster.references}
                    ),
                    file=file,
                )
        yield alone(f"evaluate {count:,} clusters", *process(ROBO, "evaluate", "--corpus", path))
    yield from _matching(scratch)
