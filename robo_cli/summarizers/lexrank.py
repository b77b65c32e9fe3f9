"""The paper's summarizer: continuous LexRank (Erkan and Radev 2004), then MMR."""

from itertools import compress
from math import fsum
from operator import mul, sub

from robo_cli.settings import Settings
from robo_cli.summarizers.context import focus, novelty
from robo_cli.summarizers.graph import Graph
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection, measure_key


def lexrank(graph: Graph, damping: float, epsilon: float) -> list[float]:
    """Where a walk along similarities spends its time, jumping anywhere with chance `damping`."""
    degrees = graph.times([1] * graph.count)
    shares = [1 / degree if degree else 0 for degree in degrees]
    alone = [not degree for degree in degrees]
    scores = [1 / graph.count] * graph.count
    while True:
        # A sentence with no neighbour spreads its score evenly.
        evenly = (damping + (1 - damping) * fsum(compress(scores, alone))) / graph.count
        walked = graph.times(map(mul, scores, shares))
        previous, scores = scores, [evenly + (1 - damping) * arrived for arrived in walked]
        if fsum(map(abs, map(sub, scores, previous))) < epsilon:
            return scores


def select(pool: Pool, settings: Settings) -> Selection:
    walk = settings.damping, settings.epsilon
    scores = pool.memo(
        "lexrank",
        (measure_key(settings), walk),
        lambda: lexrank(Graph(pool.scorer(settings), len(pool), pool.workers), *walk),
    )
    factors = list(map(mul, novelty(pool), focus(pool, settings)))
    return mmr(pool, list(map(mul, scores, factors)), compress(range(len(pool)), factors), settings)
