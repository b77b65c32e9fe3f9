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


def count_in_kernel(metric: str, pairs: Pairs) -> Ints:
    counter: Counter
    if metric == "rouge1":
        counter = Counter(pairs.words)
    elif metric == "rougeSU4":
        counter = SkipBigrams(pairs.words, LONGEST_SKIP)
    elif metric == "rougeL":
        counter = Subsequences(pairs.words)
    elif metric == "rougeLsum":
        if _units(metric, pairs).max() > LONGEST_FOR_LSUM:
            raise RoboError(
                f"rougeLsum takes texts of up to {LONGEST_FOR_LSUM:,} words; "
                "use --limit-words or rougeL"
            )
        counter = UnionSubsequences(*pairs.sentences)
    else:
        counter = Ngrams(pairs.words, GRAM_LENGTHS[metric])
    return counter.overlaps(pairs.summaries, pairs.references)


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
