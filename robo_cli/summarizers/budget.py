"""How long a summary may be, what it holds so far, and which sentences may still be added."""

import math
from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.model import Cluster
from robo_cli.settings import Settings
from robo_cli.settings.table import DEFAULT_WORDS
from robo_cli.summarizers import candidates_of
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Floats, Ints, Mask
from robo_cli.text.words import count_words

_MAX_LABEL_LENGTH = 2  # words, as in "Objectives."


def word_budget(cluster: Cluster, settings: Settings) -> float:
    """The most words that the cluster's summary may have; infinite if only sentences count."""
    if isinstance(settings.words, str):
        total = sum(map(count_words, cluster.texts))
        return max(1, round(total * float(settings.words.removesuffix("%")) / 100))
    if settings.words:
        return settings.words
    return math.inf if settings.max_sentences else cluster.words or DEFAULT_WORDS


class Budget:
    """What is chosen, what is left of the budget, and which sentences are still open.

    A sentence such as "He refused." needs the sentences before it. A sentence's run is the sentence
    itself and those that it needs, if they are not chosen yet. A run is always chosen whole.
    """

    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self.words: float = pool.memo(
            "budget",
            (settings.words, settings.max_sentences),
            lambda: word_budget(pool.cluster, settings),
        )
        self.sentences = settings.max_sentences or math.inf
        allowed, starts, self.needs_next = _cached_candidates(pool, settings, self.words)
        self.chosen: list[int] = []
        self.words_used = 0
        self.open, self.starts = allowed.copy(), starts.copy()
        # Most runs are one sentence, so only the longer ones need any arithmetic.
        self._dependent = np.flatnonzero(self.starts < np.arange(len(pool)))
        self._run_words, self._run_sizes = self.total(pool.lengths), self.total(np.ones(len(pool)))
        self._unblocked: Mask = self.total(~self.open) == 0  # Every sentence of the run is open.

    def run(self, sentence: int) -> range:
        return range(self.starts[sentence], sentence + 1)

    def total(self, values: Floats | Ints | Mask) -> Floats:
        """For each sentence, the sum of these values over its run."""
        totals = values.astype(float)
        if len(self._dependent):
            before = np.cumsum(totals) - totals
            run_starts = self.starts[self._dependent]
            totals[self._dependent] += before[self._dependent] - before[run_starts]
        return totals

    def mean(self, values: Floats) -> Floats:
        """For each sentence, the mean of these values over its run."""
        return self.total(values) / self._run_sizes

    def fitting(self) -> Mask:
        """The sentences that can be taken now."""
        is_short = (self._run_words <= self.words) & (self._run_sizes <= self.sentences)
        return self._unblocked & is_short & ~self.needs_next

    def take(self, sentence: int) -> range:
        """Add the sentence's run to the summary, and return it."""
        run = self.run(sentence)
        words = int(self._run_words[sentence])
        self.chosen += run
        self.words -= words
        self.words_used += words
        self.sentences -= len(run)
        dependents = self._dependents(sentence)
        self.starts[dependents] = run.stop
        self._run_words[dependents] -= words
        self._run_sizes[dependents] -= len(run)
        for member in run:
            self.close(self.pool.first_duplicate == self.pool.first_duplicate[member])
            # One headline is a title, but several read as fragments.
            if self.pool.flags.headline[member]:
                self.close(self.pool.flags.headline)
        return run

    def close(self, sentences: Mask) -> None:
        """Rule out these sentences, and with them the sentences that need them."""
        for sentence in np.flatnonzero(sentences & self.open).tolist():
            self.open[sentence] = self._unblocked[sentence] = False
            self._unblocked[self._dependents(sentence)] = False

    def _dependents(self, sentence: int) -> slice:
        """The later sentences whose runs hold this one. `starts` never goes down."""
        return slice(sentence + 1, int(self.starts.searchsorted(sentence, "right")))

    def take_best(self, scores: Floats) -> list[int]:
        """Take whatever fits, from the highest score down."""
        while (fitting := self.fitting()).any():
            self.take(int(np.where(fitting, self.mean(scores), -np.inf).argmax()))
        return self.chosen


class _Candidates(NamedTuple):
    allowed: Mask
    starts: Ints  # for each sentence, the first of the sentences that must be chosen with it
    needs_next: Mask  # Such a sentence is chosen only in the run of a later one.


def _cached_candidates(pool: Pool, settings: Settings, words: float) -> _Candidates:
    """The candidates for a summary of this many words. Boilerplate is never a candidate."""
    is_new = novelty(pool, settings) > 0
    titled = candidates_of(settings) == "titled"
    key = words, titled, is_new.tobytes()
    return pool.memo("candidates", key, lambda: _candidates(pool, is_new, words, titled))


def _candidates(pool: Pool, is_new: Mask, words: float, titled: bool) -> _Candidates:
    boilerplate, needs_context, headline, needs_next = pool.flags
    shortest = pool.lengths[~boilerplate].min()
    if shortest > words:
        raise RoboError(
            f"no sentence of {pool.cluster.id} fits {words} words: the shortest has {shortest}. "
            "Raise `words=` or, if each line is a sentence, give `sentences=lines`"
        )
    places = np.arange(len(pool))
    # A sentence needs no other if it opens its document, or if the reader knows the one before.
    opens = (pool.depths == 0) & (pool.lengths > _MAX_LABEL_LENGTH)
    follows_new = np.roll(is_new, 1)
    needs_context = needs_context & ~opens & follows_new
    starts = np.maximum.accumulate(np.where(needs_context, 0, places))
    usable = is_new & ~boilerplate
    allowed = usable & (titled | ~headline) & ~_repeats_within_run(pool.first_duplicate, starts)
    is_short = pool.lengths <= words
    stands_alone = allowed & ~needs_context & ~needs_next
    if (stands_alone & is_short).any() or not (usable & is_short).any():
        return _Candidates(allowed, starts, needs_next)
    notice(
        f"no sentence of {pool.cluster.id} that stands alone fits {words} words", kind="none fits"
    )
    return _Candidates(usable, places, np.zeros(len(pool), bool))


def _repeats_within_run(first_duplicate: Ints, starts: Ints) -> Mask:
    """Whether each sentence duplicates one of the sentences that must be chosen with it."""
    count = len(starts)
    _, firsts = np.unique(starts * count + first_duplicate, return_index=True)
    is_repeat = np.ones(count, bool)
    is_repeat[firsts] = False
    return is_repeat
