"""Cover the bigrams that a person's summary would likely hold, with sentences that read alone."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.best.concepts import EXPONENTS, Concepts
from robo_cli.summarizers.best.cover import REPEAT, cover
from robo_cli.summarizers.best.readability import find_headlines, standalone, without_datelines
from robo_cli.summarizers.context import focus, novelty
from robo_cli.summarizers.pool import Pool, Selection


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
    concepts = pool.memo("concepts", None, lambda: Concepts(pool))
    # Gains span a far wider range than LexRank's scores, so a query must lean harder.
    worth, factors = concepts.worth(exponents), np.square(focus(pool, settings)) * novelty(pool)
    allowed = (np.array(pool.lengths) <= settings.word_budget) & (factors > 0)
    headlines: set[int] = set()
    if readable:
        allowed, headlines = (
            standalone(pool.lines, pool.language, allowed),
            find_headlines(pool.lines),
        )
    gains = np.bincount(concepts.holders, worth[concepts.held], len(pool)) * factors
    chosen = cover(pool, settings, concepts, worth, factors, gains * allowed, headlines, repeat)
    density = gains / pool.lengths
    return Selection(chosen, (density / (density.max() or 1)).tolist(), pool.lines)
