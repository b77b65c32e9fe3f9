"""The paper's summarizer: continuous LexRank (Erkan and Radev 2004), then MMR."""

import numpy as np

from robo_cli.measures.graph import Graph
from robo_cli.settings import Settings
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.position import depths_that_count
from robo_cli.text.prepared import Floats, Prepared

_UNSHARED = 0.3  # What only one document says is still worth something.


def select(pool: Pool, settings: Settings) -> Selection:
    def rank() -> Floats:
        graph = Graph(pool.text, settings, pool.vectors(settings), pool.threads)
        return lexrank(graph, _jumps(pool, settings), settings.damping, settings.epsilon)

    scores = pool.memo("lexrank", settings.key("measure", "walk"), rank)
    return mmr(pool, scores, settings)


def _jumps(pool: Pool, settings: Settings) -> Floats:
    """Each sentence's chance of being where a random jump lands."""
    chances = (_UNSHARED + _shared(pool.text)) ** settings.overlap_bias
    if settings.position_bias:
        depths = pool.memo("depths", None, lambda: depths_that_count(pool))
        chances *= (1.0 + depths) ** -settings.position_bias
    jumps: Floats = chances / chances.sum()
    return jumps


def _shared(text: Prepared) -> Floats:
    """The share of each sentence's weight that is in terms which another document has too."""
    terms = text.terms
    weights, is_shared = text.weights[terms.ids], terms.frequencies(text.documents)[terms.ids] > 1
    return np.bincount(terms.owners, weights * is_shared) / np.bincount(terms.owners, weights)


def lexrank(graph: Graph, jumps: Floats, damping: float, epsilon: float) -> Floats:
    """Where a walk along similarities spends its time.

    With chance `damping`, and always from a sentence with no neighbour, it jumps instead. `jumps`
    is each sentence's chance of being where it lands.
    """
    degrees = graph.times(np.ones(graph.count))
    alone = degrees == 0
    degrees[alone] = 1
    scores = jumps
    while True:
        jumping = damping + (1 - damping) * scores[alone].sum()
        walked = graph.times(scores / degrees)
        moved: Floats = jumping * jumps + (1 - damping) * walked
        if np.abs(moved - scores).sum() < epsilon:
            return moved
        scores = moved
