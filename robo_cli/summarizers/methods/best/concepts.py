"""A cluster's stemmed bigrams. Each one's weight is a product of powers of four features."""

import math

import numpy as np

from robo_cli.measures.scorers import scorer_of
from robo_cli.measures.tiles import spans
from robo_cli.settings import Settings
from robo_cli.text.prepared import Floats, PreparedText, distinct_pairs

# Fitted on development data by scripts/fit_best.py.
EXPONENTS = {"frequency": 1.05, "position": -0.26, "centrality": 0.76, "spread": 0.85}

_MAX_POSITION = 30  # past this position, later is no worse
_SAMPLE_SIZE = 256  # sentences that centrality is measured against, which keeps the time linear
_MIN_CENTRALITY = 0.1


class Concepts:
    """A sparse matrix: sentence `sentence_indices[n]` holds the bigram `ids[n]`."""

    def __init__(self, text: PreparedText) -> None:
        stems = text.words.stemmed(text.language)
        ids, size = stems.ids.astype(np.int64), len(stems.vocabulary)
        has_next = np.append(stems.sentence_indices[1:] == stems.sentence_indices[:-1], False)
        # A sentence's only word pairs with itself, so that every sentence has a concept.
        opens = has_next | (stems.lengths[stems.sentence_indices] == 1)
        seconds = np.where(has_next, np.roll(ids, -1), ids)
        bigrams, concepts = np.unique((ids * size + seconds)[opens], return_inverse=True)
        self.sentence_indices, self.ids = distinct_pairs(
            stems.sentence_indices[opens], concepts, len(bigrams)
        )
        self.starts = np.searchsorted(self.sentence_indices, np.arange(len(text) + 1))
        first, second = np.divmod(bigrams, size)
        self.vocabulary, self.bigrams = stems.vocabulary, (first, second)

        frequency = np.bincount(self.ids)
        earliest = np.full(len(bigrams), _MAX_POSITION)
        np.minimum.at(earliest, self.ids, text.positions[self.sentence_indices])
        central = np.bincount(self.ids, _centrality(text)[self.sentence_indices]) / frequency
        spread = stems.frequencies(text.documents)
        self.features: dict[str, Floats] = {
            "frequency": frequency.astype(float),
            "position": 1.0 + earliest,
            "centrality": _MIN_CENTRALITY + central,
            "spread": np.sqrt(spread[first] * spread[second]),
        }

    def weights(self, exponents: dict[str, float]) -> Floats:
        powers = [self.features[name] ** exponent for name, exponent in exponents.items()]
        product: Floats = np.prod(powers, axis=0)
        # Whole numbers add up exactly, in any order and on any processor.
        return np.ceil(product / float(product.max()) * 2**32)

    def of(self, sentence: int) -> list[int]:
        ids: list[int] = self.ids[self.starts[sentence] : self.starts[sentence + 1]].tolist()
        return ids


def _centrality(text: PreparedText) -> Floats:
    """Mean ROBO similarity to the others at k = 2, where unrelated pairs score 0. Averages 1."""
    everything = np.arange(len(text))
    sample = everything[:: math.ceil(len(text) / _SAMPLE_SIZE)]
    both = text.take(np.concatenate([sample, everything]))
    scorer = scorer_of(both, Settings(k=2))
    totals = np.zeros(len(text))
    for part in spans(0, len(text), 8192):
        tile = np.empty((len(sample), part.stop - part.start), np.float32)
        scorer.fill(0, len(sample) + part.start, tile)
        totals[part] = tile.sum(axis=0, dtype=float)
    totals[sample] -= 1
    central: Floats = totals / (totals.mean() or 1)
    return central
