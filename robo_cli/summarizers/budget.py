"""How long a summary may be, what it holds so far, and what may still be added."""

import math

import numpy as np

from robo_cli.corpus.model import Cluster
from robo_cli.settings import Settings
from robo_cli.settings.table import USUAL_WORDS
from robo_cli.summarizers.candidates import candidates
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Floats, Ints, Mask
from robo_cli.text.words import count_words


def word_budget(cluster: Cluster, settings: Settings) -> float:
    """The most words that the cluster's summary may have; infinite if only sentences count."""
    if isinstance(settings.words, str):
        total = sum(map(count_words, cluster.texts))
        return max(1, round(total * float(settings.words.removesuffix("%")) / 100))
    if settings.words:
        return settings.words
    return math.inf if settings.max_sentences else cluster.words or USUAL_WORDS


class Budget:
    """To take a sentence is to take its run: itself, and those not yet chosen that it leans on."""

    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self.words: float = pool.memo(
            "budget",
            (settings.words, settings.max_sentences),
            lambda: word_budget(pool.cluster, settings),
        )
        self.sentences = settings.max_sentences or math.inf
        allowed, starts = candidates(pool, settings, self.words)
        self.chosen: list[int] = []
        self.open, self.starts = allowed.copy(), starts.copy()
        self._stops = np.arange(1, len(pool) + 1)
        self._leaning = np.flatnonzero(self.starts + 1 < self._stops)

    def run(self, sentence: int) -> range:
        return range(self.starts[sentence], sentence + 1)

    def total(self, values: Floats | Ints | Mask) -> Floats:
        """For each sentence, the sum of these values over its run."""
        totals = values.astype(float)
        if len(self._leaning):
            before = np.cumsum(totals) - totals
            totals[self._leaning] += before[self._leaning] - before[self.starts[self._leaning]]
        return totals

    def mean(self, values: Floats) -> Floats:
        """For each sentence, the mean of these values over its run."""
        return self.total(values) / (self._stops - self.starts)

    def fitting(self) -> Mask:
        """The sentences that can be taken now."""
        words, sentences = self.total(self.pool.lengths), self._stops - self.starts
        all_open: Mask = self.total(~self.open) == 0
        return all_open & (words <= self.words) & (sentences <= self.sentences)

    def take(self, sentence: int) -> range:
        """Add the sentence's run to the summary, and return it."""
        run = self.run(sentence)
        for member in run:
            self.chosen.append(member)
            self.close(self.pool.twins == self.pool.twins[member])
            if self.pool.standing.headline[member]:  # One is a title; several read as fragments.
                self.close(self.pool.standing.headline)
            self.words -= self.pool.lengths[member]
            self.sentences -= 1
        followers = self.starts[run.stop :]
        followers[followers < run.stop] = run.stop
        return run

    def close(self, sentences: Mask) -> None:
        """Rule out these sentences, and so the ones that need them."""
        self.open &= ~sentences

    def take_best(self, scores: Floats) -> list[int]:
        """Take whatever fits, from the highest score down."""
        while (fitting := self.fitting()).any():
            self.take(int(np.where(fitting, self.mean(scores), -np.inf).argmax()))
        return self.chosen
