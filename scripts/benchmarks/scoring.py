"""1,000 summaries, each against four references of its own, so that no text is seen twice."""

import json
import random
from pathlib import Path

import rouge_score_rs
from rouge_metric import perl_cmd
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.tools import ROBO, against, fastest, process, rpm2_clusters
from robo_cli.corpus.outside.tasks import of_many
from robo_cli.experiments.runner import Execution
from robo_cli.experiments.scoring import score_task
from robo_cli.settings import Settings
from robo_cli.text.words import first_words

COUNT = 1_000


def _cases():
    chance = random.Random(0)
    for number in range(COUNT):
        cluster = chance.choice(rpm2_clusters())
        lines = [line for document in cluster.documents for line in document.text.splitlines()]
        summary, *references = (
            first_words("\n".join(chance.sample(lines, 8)), 100) for _ in range(5)
        )
        yield {"id": number, "summary": summary, "references": references}


def _perl_command(cases, folder):
    folder.mkdir()
    with (folder / "list").open("w") as listing:
        for case in cases:
            paths = [folder / f"{case['id']}.{n}" for n in range(5)]
            for path, text in zip(paths, [case["summary"], *case["references"]], strict=True):
                path.write_text(text, "utf-8")
            print(*paths, file=listing)
    perl_cmd.create_wordnet_db()
    # -x leaves out ROUGE-L, which ours is not asked for either.
    options = ["-n", 2, "-2", 4, "-u", "-x", "-f", "A", "-z", "SPL"]
    return (
        "perl",
        f"-I{perl_cmd.ROUGE_HOME}",
        perl_cmd.ROUGE_EXEC,
        "-e",
        perl_cmd.ROUGE_DATA_HOME,
        *options,
        folder / "list",
    )


def rows(scratch: Path):
    cases, path = list(_cases()), scratch / "summaries.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)))

    def loop(scorer):
        return lambda: [
            scorer.score(text, case["summary"]) for case in cases for text in case["references"]
        ]

    ours, plain, rust = fastest(
        lambda: score_task(
            of_many([path], None, Settings(), None), {"rouge-tokens": "ascii"}, Execution()
        ),
        loop(RougeScorer(["rouge1", "rouge2"])),
        loop(rouge_score_rs.RougeScorer(["rouge1", "rouge2"])),
    )
    job = "score 1,000 summaries, ROUGE-1 and 2, imports apart"
    yield against(job, ours, "A rouge-score loop", plain, 2)
    yield against("The same", ours, "A rouge-score-rs loop", rust)
    metrics = [f"--metric=rouge{name}" for name in (1, 2, "SU4")]
    ours, _ = process(ROBO, "score", path, "--rouge-tokens=ascii", *metrics, rounds=3)
    perl, _ = process(*_perl_command(cases, scratch / "perl"))
    yield against("The same with SU4, whole process", ours, "ROUGE-1.5.5", perl, 2)
