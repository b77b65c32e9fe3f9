"""Cover the bigrams that a person's summary would likely hold."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.methods.best.concepts import EXPONENTS, Concepts
from robo_cli.summarizers.methods.best.cover import REPEAT, Cover
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.relevance import Relevance, relevance
from robo_cli.text.prepared import Floats

# A lean of 1 multiplies a gain by this, as gains span a far wider range than LexRank's scores.
_PULL = 10.0


def select(
    pool: Pool,
    settings: Settings,
    *,
    exponents: dict[str, float] = EXPONENTS,
    repeat: float = REPEAT,
) -> Selection:
    """The keywords are for scripts/fit_best.py, which measures what each part adds."""
    budget = Budget(pool, settings)
    concepts = pool.memo("concepts", None, lambda: Concepts(pool.text))
    worth = concepts.worth(exponents)
    gains = np.bincount(concepts.holders, worth[concepts.held], len(pool)).astype(float)
    # Where every document is about the question, the plain summary answers it best.
    asked = relevance(pool, settings, only_few=True)
    factors = _leaning(gains, asked, budget) * novelty(pool, settings)
    gains = gains * factors * budget.open
    chosen = Cover(budget, concepts, worth, factors, repeat).best(gains)
    density = gains / pool.lengths
    return Selection(chosen, density / (density.max() or 1))


def _leaning(gains: Floats, asked: Relevance, budget: Budget) -> Floats:
    """What a question multiplies each sentence's gain by. A bonus lifts even a weak answer."""
    factors = _PULL**asked.leans
    densest = (gains * factors / budget.pool.lengths).max()
    bonuses = asked.bonuses * densest * budget.total(budget.pool.lengths)
    leaning: Floats = factors + bonuses / gains
    return leaning
