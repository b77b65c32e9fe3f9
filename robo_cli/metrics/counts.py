"""A summary's length, how much of it is new to its sources, and how much it repeats itself."""

from itertools import pairwise

from robo_cli.metrics.base import Batch, Metric, SentenceMetric
from robo_cli.settings import Settings
from robo_cli.text.numbering import count_each
from robo_cli.text.sentences import split_sentences
from robo_cli.text.words import words

Bigram = tuple[str, str]


class WordCount(Metric):
    """The length, counted as budgets count it."""

    better = "neither"
    fraction = False

    def is_quick(self, settings: Settings) -> bool:
        return True

    def score(self, batch: Batch) -> list[list[int]]:
        return list(map(count_each, batch.summaries))


class Novelty(SentenceMetric):
    """The share of a summary's bigrams that no source has."""

    better = "neither"
    needs = ("sources",)

    def score(self, batch: Batch) -> list[list[float]]:
        known = [
            {bigram for source in sources for bigram in pairwise(words(source.whole_text))}
            for sources in batch.sources
        ]
        return [list(map(_share_outside, system, known)) for system in _bigrams(batch)]


class Redundancy(SentenceMetric):
    """The share of a summary's bigrams that it has used before."""

    better = "lower"

    def score(self, batch: Batch) -> list[list[float]]:
        return [list(map(_share_repeated, system)) for system in _bigrams(batch)]


def _bigrams(batch: Batch) -> list[list[list[Bigram]]]:
    """By system and cluster. None spans two sentences, so that an extract has nothing new."""

    def within(sentences: list[str]) -> list[Bigram]:
        return [bigram for sentence in sentences for bigram in pairwise(words(sentence))]

    return batch.once("bigrams", lambda: [list(map(within, row)) for row in _sentences(batch)])


def _share_outside(bigrams: list[Bigram], known: set[Bigram]) -> float:
    return sum(bigram not in known for bigram in bigrams) / max(len(bigrams), 1)


def _share_repeated(bigrams: list[Bigram]) -> float:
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
