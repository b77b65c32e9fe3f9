"""Cover the bigrams that a person's summary would likely hold, with sentences that read alone."""

from dataclasses import replace

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.best.concepts import EXPONENTS, Concepts
from robo_cli.summarizers.best.cover import REPEAT, Cover
from robo_cli.summarizers.context import focus, novelty
from robo_cli.summarizers.pool import Memo, Pool, Selection
from robo_cli.text.prepared import number
from robo_cli.text.standalone import standing, without_dateline
from robo_cli.text.words import words


def select(
    pool: Pool,
    settings: Settings,
    *,
    exponents: dict[str, float] = EXPONENTS,
    readable: bool = True,
    repeat: float = REPEAT,
) -> Selection:
    """The keywords are for scripts/fit_best.py, which measures what each part adds."""
    pool = pool.memo("without datelines", None, lambda: without_datelines(pool))
    concepts = pool.memo("concepts", None, lambda: Concepts(pool.text))
    worth = concepts.worth(exponents)
    # Gains span a far wider range than LexRank's scores, so a query must lean harder.
    factors = focus(pool, settings) ** 2 * novelty(pool, settings)
    gains = np.bincount(concepts.holders, worth[concepts.held], len(pool)) * factors
    allowed, titles = (pool.lengths <= settings.word_budget) & (factors > 0), set[int]()
    if readable:
        found = standing(pool.text)
        allowed = allowed & found.alone if (allowed & found.alone).any() else allowed
        titles = set(np.flatnonzero(found.headline).tolist())
    cover = Cover(pool, settings, concepts, worth, factors, titles, repeat)
    density = gains / pool.lengths
    chosen = cover.best(np.where(allowed, gains, 0))
    return Selection(chosen, density / (density.max() or 1), pool.text.texts)


def without_datelines(pool: Pool) -> Pool:
    texts = list(map(without_dateline, pool.text.texts, pool.text.positions.tolist()))
    text = replace(pool.text, texts=texts, words=number(map(words, texts)))
    return replace(pool, text=text, memo=Memo())
