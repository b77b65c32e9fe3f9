"""A baseline: random sentences."""

import zlib

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.words import words


def select(pool: Pool, settings: Settings) -> Selection:
    # The text is part of the seed, or every cluster would draw the same positions.
    seed = settings.seed, zlib.crc32(" ".join(words(pool.text.texts[0])).encode())
    scores = np.random.default_rng(seed).random(len(pool))
    return Selection(Budget(pool, settings).take_best(scores), scores)
