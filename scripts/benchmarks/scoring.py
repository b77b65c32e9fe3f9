"""As many summaries as CNN/DailyMail's test set has, each a few sentences of real news.

A summary and its references are drawn from one cluster, so they overlap, and no two are alike.
"""

import json
import random
import sys
from itertools import cycle, islice
from pathlib import Path

import rouge_score_rs
from common import DATA

import robo_cli
from benchmarks.tools import ROBO, against, alone, fastest, process
from robo_cli.text.sentences import split_sentences

COUNT = 11_490
TWO = ["rouge1", "rouge2"]
FOUR = [*TWO, "rougeL", "rougeLsum"]
_WORDS = 45  # A text ends with the sentence that reaches this length.
_READ = "import json, sys; rows = [json.loads(line) for line in open(sys.argv[1])]\n"
_LOOP = (
    f"scorer = RougeScorer({FOUR}, use_stemmer=True)\n"
    "scores = [scorer.score(row['reference'], row['summary']) for row in rows]\n"
)
_OUR_CALL = (
    "import robo_cli\n"
    "robo_cli.score([row['summary'] for row in rows], [row['reference'] for row in rows],"
    f" metric={FOUR}, rouge_like='rouge-score', rouge_stem=True)"
)
_PLAIN_SCRIPT = (
    "from rouge_score.rouge_scorer import RougeScorer\n"
    "from rouge_score.scoring import BootstrapAggregator\n"
    f"{_LOOP}"
    "intervals = BootstrapAggregator()\n"
    "for score in scores: intervals.add_scores(score)\n"
    "print(intervals.aggregate())"
)


def _texts(corpus, language, columns, count=COUNT):
    """Some lists of different texts, with a sentence on each line."""
    chance, seen = random.Random(0), set()
    clusters = [
        [s for text in cluster.texts for s in split_sentences(text, language) if len(s) < 300]
        for cluster in robo_cli.read_corpus(DATA / corpus, split="all")
    ]

    def text(sentences):
        drawn = ""
        while not drawn or drawn in seen:
            drawn = chance.choice(sentences)
            while len(drawn.split()) < _WORDS:
                drawn += "\n" + chance.choice(sentences)
        seen.add(drawn)
        return drawn

    large = [sentences for sentences in clusters if len(sentences) >= 30]
    rows = ([text(sentences) for _ in range(columns)] for sentences in islice(cycle(large), count))
    return [list(column) for column in zip(*rows, strict=True)]


def _ours(summaries, references, metrics, stem, **options):
    options |= {"metric": metrics, "rouge_like": "rouge-score", "rouge_stem": stem}
    return lambda: robo_cli.score(summaries, references, **options)


def _in_this_process(summaries, references):
    for job, metrics, stem in (
        ("ROUGE-1, 2, L and Lsum, stemmed", FOUR, True),
        ("ROUGE-1 and 2, unstemmed", TWO, False),
    ):
        rust = rouge_score_rs.RougeScorer(metrics, use_stemmer=stem)
        ours, theirs = fastest(
            _ours(summaries, references, metrics, stem),
            lambda rust=rust: list(map(rust.score, references, summaries)),
        )
        job = f"robo_cli.score, {COUNT:,} summaries, one thread, {job}"
        yield against(job, ours, "A rouge-score-rs loop", theirs, 2)

    rust = rouge_score_rs.RougeScorer(FOUR, use_stemmer=True)
    ours, theirs = fastest(
        _ours(summaries, references, FOUR, True, workers=-1),
        lambda: rust.score_batch(references, summaries),
    )
    yield against("The four stemmed metrics, all cores", ours, "Its score_batch", theirs)

    # Each round has new texts, as in a training loop, since rouge() remembers the words it has met.
    options = {"metric": FOUR, "rouge_like": "rouge-score", "rouge_stem": True}
    for_us, for_them = (zip(summaries, references, strict=True) for _ in range(2))
    ours, theirs = fastest(
        lambda: [robo_cli.rouge(made, wanted, **options) for made, wanted in islice(for_us, 2_000)],
        lambda: [rust.score(wanted, made) for made, wanted in islice(for_them, 2_000)],
    )
    yield against("The same, one rouge() call", ours / 2_000, "rouge-score-rs", theirs / 2_000, 1.5)

    summaries, *columns = _texts("multinews/multinews.jsonl", "en", 12, COUNT // 10)
    references = list(map(list, zip(*columns, strict=True)))
    ours, theirs = fastest(
        _ours(summaries, references, FOUR, True),
        lambda: list(map(rust.score_multi, references, summaries)),
    )
    job = f"The same, {len(summaries):,} summaries with 11 references each"
    yield against(job, ours, "A rouge-score-rs loop", theirs)

    french = _texts("rpm2", "fr", 2)
    ours, theirs = fastest(
        lambda: robo_cli.score(*french), lambda: robo_cli.score(*french, rouge_tokens="ascii")
    )
    yield against("ROUGE-1 and 2 in French, Unicode tokens", ours, "Our ASCII tokens", theirs, 0.5)


def _write(path, summaries, references, count):
    """Past the first round, a number keeps the texts different."""
    with path.open("w") as file:
        for number, pair in enumerate(
            islice(cycle(zip(summaries, references, strict=True)), count)
        ):
            summary, reference = (f"{text} {number}" if number >= COUNT else text for text in pair)
            print(json.dumps({"id": number, "summary": summary, "reference": reference}), file=file)
    return path


def rows(scratch: Path):
    summaries, references = _texts("multinews/multinews.jsonl", "en", 2)
    yield from _in_this_process(summaries, references)

    path = _write(scratch / "summaries.jsonl", summaries, references, COUNT)
    python = sys.executable, "-c"
    ours, _ = process(*python, _READ + _OUR_CALL, path, rounds=3)
    rust = f"{_READ}from rouge_score_rs import RougeScorer\n{_LOOP}"
    theirs, _ = process(*python, rust, path, rounds=3)
    job = "The four stemmed metrics, a first call in a new process"
    yield against(job, ours, "A rouge-score-rs script", theirs)

    options = f"--metric={','.join(FOUR)}", "--rouge-like=rouge-score", "--rouge-stem"
    ours, _ = process(ROBO, "score", path, *options, rounds=3)
    theirs, _ = process(*python, _READ + _PLAIN_SCRIPT, path)
    job = "robo score, the same, whole process with intervals"
    yield against(job, ours, "A rouge-score script", theirs, 25)

    for count in 100_000, 1_000_000:
        _write(path, summaries, references, count)
        measured = process(ROBO, "score", path, *options, "--workers=1")
        yield alone(f"The same, {count:,} summaries, one core", *measured, memory_under=1_000)
    path.unlink()
