"""A summary's length, how much of it is new to its sources, and how much it repeats itself."""

from itertools import accumulate, chain, pairwise

import numpy as np

from robo_cli._kernel.rouge import Pairs
from robo_cli.metrics.base import Batch, Metric, SentenceMetric
from robo_cli.settings import Settings
from robo_cli.text.numbering import WORDS, count_each
from robo_cli.text.prepared import Floats
from robo_cli.text.sentences import split_sentences
from robo_cli.text.words import words


class WordCount(Metric):
    """The length, counted as budgets count it."""

    better = "neither"
    fraction = False

    def is_quick(self, settings: Settings) -> bool:
        return True

    def score(self, batch: Batch) -> list[list[int]]:
        return list(map(count_each, batch.summaries))


class Novelty(SentenceMetric):
    """The share of a summary's bigrams that no source has.

    No bigram spans two sentences, so that an extract has nothing new.
    """

    better = "neither"
    needs = ("sources",)

    def score(self, batch: Batch) -> Floats:
        summaries = list(chain(*_sentences(batch)))
        sources = [[source.whole_text for source in some] for some in batch.sources]
        # The rows of a text are a summary's sentences, or a cluster's sources.
        texts = summaries + sources
        rows = WORDS.number(chain(*texts))
        firsts = list(accumulate(map(len, texts), initial=0))
        [overlaps] = Pairs(rows, firsts, [1] * len(sources)).overlaps(["known-bigrams"])
        known, _, bigrams = overlaps.T
        shares: Floats = (bigrams - known) / np.maximum(bigrams, 1)
        return shares.reshape(len(batch.summaries), -1)


class Redundancy(SentenceMetric):
    """The share of a summary's bigrams that it has used before."""

    better = "lower"

    def score(self, batch: Batch) -> list[list[float]]:
        return [list(map(_share_repeated, system)) for system in _sentences(batch)]


def _share_repeated(sentences: list[str]) -> float:
    bigrams = [bigram for sentence in sentences for bigram in pairwise(words(sentence))]
    return (len(bigrams) - len(set(bigrams))) / max(len(bigrams), 1)


def _sentences(batch: Batch) -> list[list[list[str]]]:
    """The sentences of each summary, by system and then cluster."""

    def split(summary: str, language: str) -> list[str]:
        parts = batch.own_lines(summary) or [summary]
        form = batch.settings.sentences
        return [sentence for part in parts for sentence in split_sentences(part, language, form)]

    return batch.once(
        "sentences", lambda: [list(map(split, row, batch.languages)) for row in batch.summaries]
    )
