"""The two engines that count: robo's kernel, and rouge-score as an outside referee.

For each pair, both give the hits, the units in the reference and the units in the summary.
"""

from itertools import pairwise

import numpy as np

from robo_cli._kernel.rouge import Counter, Ngrams, SkipBigrams, Subsequences, UnionSubsequences
from robo_cli.errors import RoboError
from robo_cli.metrics.rouge.pairs import Pairs
from robo_cli.text.prepared import Ints

GRAM_LENGTHS = {"rouge1": 1, "rouge2": 2, "rouge3": 3, "rouge4": 4}
LONGEST_SKIP = 4
# Both are in tokens. Past them, a table of subsequences takes too much time or memory.
LONGEST_FOR_LSUM = 20_000
LONGEST_FOR_REFEREE = 5_000
_FEWEST_PAIRS_FOR_A_THREAD = 1_000


def count_in_kernel(metric: str, pairs: Pairs, threads: int) -> Ints:
    if metric == "rougeLsum" and _units(metric, pairs).max() > LONGEST_FOR_LSUM:
        raise RoboError(
            f"rougeLsum takes texts of up to {LONGEST_FOR_LSUM:,} words; "
            "use --limit-words or rougeL"
        )
    threads = min(threads, len(pairs.summaries) // _FEWEST_PAIRS_FOR_A_THREAD)
    if threads <= 1:
        return _counter(metric, pairs).overlaps(pairs.summaries, pairs.references)
    from concurrent.futures import ThreadPoolExecutor

    counters = [_counter(metric, pairs) for _ in range(threads)]
    shares = (np.array_split(side, threads) for side in (pairs.summaries, pairs.references))
    with ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(Counter.overlaps, counters, *shares)))


def _counter(metric: str, pairs: Pairs) -> Counter:
    if metric == "rouge1":
        return Counter(pairs.words)
    if metric == "rougeSU4":
        return SkipBigrams(pairs.words, LONGEST_SKIP)
    if metric == "rougeL":
        return Subsequences(pairs.words)
    if metric == "rougeLsum":
        return UnionSubsequences(*pairs.sentences)
    return Ngrams(pairs.words, GRAM_LENGTHS[metric])


def count_by_referee(metric: str, pairs: Pairs) -> Ints:
    """rouge-score has every metric but SU4."""
    from rouge_score.rouge_scorer import RougeScorer

    units = _units(metric, pairs)
    if metric not in GRAM_LENGTHS and units.max() > LONGEST_FOR_REFEREE:
        raise RoboError(
            f"with --rouge-engine rouge-score, {metric} takes texts of up to "
            f"{LONGEST_FOR_REFEREE:,} words; use the kernel"
        )
    if metric == "rougeLsum":
        rows, firsts = pairs.sentences
        texts = ["\n".join(map(str, range(*bounds))) for bounds in pairwise(firsts.tolist())]
    else:
        rows = pairs.words
        texts = list(map(str, range(len(rows))))
    scorer = RougeScorer([metric], tokenizer=_Lookup(rows.spelled()))
    precisions = [
        scorer.score(texts[reference], texts[summary])[metric].precision
        for summary, reference in zip(pairs.summaries, pairs.references, strict=True)
    ]
    hits = np.rint(units[pairs.summaries] * precisions).astype(np.int64)
    return np.column_stack([hits, units[pairs.references], units[pairs.summaries]])


class _Lookup:
    """A tokenizer for rouge-score. The text that it is given is the number of a row of tokens."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    def tokenize(self, text: str) -> list[str]:
        return self.rows[int(text)]


def _units(metric: str, pairs: Pairs) -> Ints:
    """How many n-grams, or words, each text has."""
    if metric == "rougeLsum":
        sentences, firsts = pairs.sentences
        return np.diff(sentences.starts[firsts])
    return np.maximum(pairs.words.lengths - GRAM_LENGTHS.get(metric, 1) + 1, 0)
