"""A floor: sentences drawn by chance."""

import zlib

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Budget, Pool, Selection


def select(pool: Pool, settings: Settings) -> Selection:
    # The text joins the seed, or every cluster would draw the same positions.
    seed = settings.seed, zlib.crc32(" ".join(pool.lines[0].words).encode())
    scores = np.random.default_rng(seed).random(len(pool)).tolist()
    return Selection(Budget(pool, settings).take_best(scores), scores)
