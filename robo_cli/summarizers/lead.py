"""A floor: each document's first sentence, then each one's second, and so on."""

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Budget, Pool, Selection


def select(pool: Pool, settings: Settings) -> Selection:
    scores = [1 / (1 + line.position) for line in pool.lines]
    return Selection(Budget(pool, settings).take_best(scores), scores)
