"""The paper's summarizer: continuous LexRank (Erkan and Radev 2004), then MMR."""

import numpy as np

from robo_cli.measures.graph import Graph
from robo_cli.settings import Settings
from robo_cli.summarizers.mmr import mmr
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.summarizers.position import effective_depths
from robo_cli.text.prepared import Floats, PreparedText

_BASE_OVERLAP = 0.3  # This keeps a chance for a sentence that shares no term with another document.


def select(pool: Pool, settings: Settings) -> Selection:
    def rank() -> Floats:
        graph = Graph(pool.text, settings, pool.vectors(settings), pool.threads)
        teleport = _teleport_probabilities(pool, settings)
        return lexrank(graph, teleport, settings.damping, settings.epsilon)

    scores = pool.memo("lexrank", settings.key("measure", "walk"), rank)
    return mmr(pool, scores, settings)


def _teleport_probabilities(pool: Pool, settings: Settings) -> Floats:
    """For each sentence, the probability that a random jump lands on it."""
    chances = (_BASE_OVERLAP + _overlap_with_other_documents(pool.text)) ** settings.overlap_bias
    if settings.position_bias:
        depths = pool.memo("depths", None, lambda: effective_depths(pool))
        chances *= (1.0 + depths) ** -settings.position_bias
    teleport: Floats = chances / chances.sum()
    return teleport


def _overlap_with_other_documents(text: PreparedText) -> Floats:
    """The share of each sentence's weight that is in terms which another document has too."""
    terms = text.terms
    weights, is_shared = text.weights[terms.ids], terms.frequencies(text.documents)[terms.ids] > 1
    shared_weights = np.bincount(terms.sentence_indices, weights * is_shared)
    return shared_weights / np.bincount(terms.sentence_indices, weights)


def lexrank(graph: Graph, teleport: Floats, damping: float, epsilon: float) -> Floats:
    """The stationary distribution of a random walk on the graph, by power iteration.

    With probability `damping`, and always from a sentence with no neighbour, the walk jumps to a
    sentence that is drawn from `teleport`.
    """
    degrees = graph.times(np.ones(graph.count))
    is_isolated = degrees == 0
    degrees[is_isolated] = 1
    scores = teleport
    while True:
        teleporting = damping + (1 - damping) * scores[is_isolated].sum()
        walked = graph.times(scores / degrees)
        updated: Floats = teleporting * teleport + (1 - damping) * walked
        if np.abs(updated - scores).sum() < epsilon:
            return updated
        scores = updated
