"""Cosine to the cluster's summed tf-idf vector, then MMR."""

import math
from collections import Counter
from itertools import chain

from robo_cli.settings import Settings
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.weights import Idf


def select(pool: Pool, settings: Settings) -> Selection:
    weights, centre = pool.weights or Idf(), Counter(chain.from_iterable(pool.terms))

    def closeness(sentence: list[str]) -> float:
        """The cosine, but for the centre's norm, which MMR divides out."""
        vector = {term: count * weights[term] for term, count in Counter(sentence).items()}
        product = sum(value * centre[term] * weights[term] for term, value in vector.items())
        return product / math.hypot(*vector.values())

    scores = pool.memo("centroid", None, lambda: list(map(closeness, pool.terms)))
    return mmr(pool, scores, range(len(pool)), settings)
