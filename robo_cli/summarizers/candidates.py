"""Which sentences a method may choose, and which earlier sentences each one needs."""

from typing import NamedTuple

import numpy as np

from robo_cli.errors import RoboError, notice
from robo_cli.settings import Settings
from robo_cli.summarizers import candidates_of
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool
from robo_cli.text.prepared import Ints, Mask

_MAX_LABEL_LENGTH = 2  # words, as in "Objectives."


class Candidates(NamedTuple):
    allowed: Mask
    starts: Ints  # for each sentence, the first of the sentences that must be chosen with it


def candidates(pool: Pool, settings: Settings, words: float) -> Candidates:
    """The candidates for a summary of this many words. Boilerplate is never a candidate."""
    is_new = novelty(pool, settings) > 0
    titled = candidates_of(settings) == "titled"
    key = words, titled, is_new.tobytes()
    return pool.memo("candidates", key, lambda: _candidates(pool, is_new, words, titled))


def _candidates(pool: Pool, is_new: Mask, words: float, titled: bool) -> Candidates:
    boilerplate, needs_context, headline = pool.flags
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
    if (allowed & ~needs_context & is_short).any() or not (usable & is_short).any():
        return Candidates(allowed, starts)
    notice(
        f"no sentence of {pool.cluster.id} that stands alone fits {words} words", kind="none fits"
    )
    return Candidates(usable, places)


def _repeats_within_run(first_duplicate: Ints, starts: Ints) -> Mask:
    """Whether each sentence duplicates one of the sentences that must be chosen with it."""
    said = np.ones(len(first_duplicate), bool)
    said[np.unique(starts * len(first_duplicate) + first_duplicate, return_index=True)[1]] = False
    return said
