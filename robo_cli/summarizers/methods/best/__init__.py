"""Cover the bigrams that a person's summary would likely hold."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.methods.best.concepts import EXPONENTS, Concepts
from robo_cli.summarizers.methods.best.cover import REPEAT_SIMILARITY, Cover
from robo_cli.summarizers.novelty import novelty
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.relevance import Relevance, relevance
from robo_cli.text.prepared import Floats

# A preference of 1 multiplies a gain by this, as gains vary far more than LexRank's scores.
_QUERY_BOOST = 10.0


def select(
    pool: Pool,
    settings: Settings,
    *,
    exponents: dict[str, float] = EXPONENTS,
    repeat: float = REPEAT_SIMILARITY,
) -> Selection:
    """The keywords are for scripts/fit_best.py, which measures what each part adds."""
    budget = Budget(pool, settings)
    concepts = pool.memo("concepts", None, lambda: Concepts(pool.text))
    weights = concepts.weights(exponents)
    gains = np.bincount(concepts.sentence_indices, weights[concepts.ids], len(pool)).astype(float)
    # Where every document is about the question, the plain summary answers it best.
    relevant = relevance(pool, settings, only_few=True)
    factors = _query_factors(gains, relevant, budget) * novelty(pool, settings)
    gains = gains * factors * budget.open
    chosen = Cover(budget, concepts, weights, factors, repeat).best(gains)
    density = gains / pool.lengths
    return Selection(chosen, density / (density.max() or 1))


def _query_factors(gains: Floats, relevant: Relevance, budget: Budget) -> Floats:
    """What a question multiplies each sentence's gain by. A bonus lifts even a weak answer."""
    factors = _QUERY_BOOST**relevant.preferences
    densest = (gains * factors / budget.pool.lengths).max()
    bonuses = relevant.bonuses * densest * budget.total(budget.pool.lengths)
    boosted: Floats = factors + bonuses / gains
    return boosted
