"""A baseline: each document's first sentence, then each one's second, and so on."""

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.pool import Pool, Selection


def select(pool: Pool, settings: Settings) -> Selection:
    scores = 1 / (1 + pool.depths)
    return Selection(Budget(pool, settings).take_best(scores), scores)
