"""The paper's summarizer: continuous LexRank (Erkan and Radev 2004), then MMR."""

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.context import focus, novelty
from robo_cli.summarizers.graph import Floats, Graph
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection, measure_key


def lexrank(graph: Graph, damping: float, epsilon: float) -> Floats:
    """Where a walk along similarities spends its time, jumping anywhere with chance `damping`."""
    scores: Floats = np.full(graph.count, 1 / graph.count)
    degrees = graph.times(np.ones(graph.count))
    alone = degrees == 0
    degrees[alone] = 1
    while True:
        # A sentence with no neighbour spreads its score evenly.
        walked = graph.times(scores / degrees) + float(scores[alone].sum()) / graph.count
        previous = scores
        scores = damping / graph.count + (1 - damping) * walked
        if np.abs(scores - previous).sum() < epsilon:
            return scores


def select(pool: Pool, settings: Settings) -> Selection:
    walk = settings.damping, settings.epsilon
    scores = pool.memo(
        "lexrank",
        (measure_key(settings), walk),
        lambda: lexrank(Graph(pool.scorer(settings), len(pool), pool.workers), *walk),
    )
    scores = scores * novelty(pool) * focus(pool, settings)
    return mmr(pool, scores, settings, barred=novelty(pool) == 0)
