"""The paper's summarizer: continuous LexRank (Erkan and Radev 2004), then MMR."""

import numpy as np

from robo_cli.measures.graph import Graph
from robo_cli.settings import Settings
from robo_cli.summarizers.context import focus, novelty
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.prepared import Floats


def select(pool: Pool, settings: Settings) -> Selection:
    def rank() -> Floats:
        vectors = pool.resources.vectors.get(settings.vectors)
        graph = Graph(pool.text, settings, vectors, pool.threads)
        return lexrank(graph, settings.damping, settings.epsilon)

    scores = pool.memo("lexrank", settings.key("measure", "walk"), rank)
    return mmr(pool, scores * novelty(pool, settings) * focus(pool, settings), settings)


def lexrank(graph: Graph, damping: float, epsilon: float) -> Floats:
    """Where a walk along similarities spends its time, jumping anywhere with chance `damping`."""
    degrees = np.array(graph.times(np.ones(graph.count)))
    alone = degrees == 0
    degrees[alone] = 1
    scores = np.full(graph.count, 1 / graph.count)
    while True:
        # A sentence with no neighbour spreads its score evenly.
        jumping = damping + (1 - damping) * scores[alone].sum()
        walked = np.array(graph.times(scores / degrees))
        previous, scores = scores, jumping / graph.count + (1 - damping) * walked
        if np.abs(scores - previous).sum() < epsilon:
            return scores
