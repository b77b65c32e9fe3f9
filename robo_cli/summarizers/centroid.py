"""Cosine to the cluster's summed tf-idf vector, then MMR."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.prepared import Floats, Prepared


def select(pool: Pool, settings: Settings) -> Selection:
    return mmr(pool, closeness(pool), settings)


def closeness(pool: Pool) -> Floats:
    """Each sentence's cosine to the centre, times the centre's norm."""
    return pool.memo("centroid", None, lambda: _closeness(pool.text))


def _closeness(text: Prepared) -> Floats:
    size = len(text.weights)
    centre = np.bincount(text.terms.ids, minlength=size) * text.weights
    cells, counts = np.unique(text.terms.owners * size + text.terms.ids, return_counts=True)
    sentences, terms = np.divmod(cells, size)
    values = counts * text.weights[terms]
    norms = np.sqrt(np.bincount(sentences, values**2))
    return np.bincount(sentences, values * centre[terms]) / norms
