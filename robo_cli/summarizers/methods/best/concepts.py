"""A cluster's stemmed bigrams, and what each is worth: a product of four powers."""

import math

import numpy as np

from robo_cli.measures.scorers import scorer_of
from robo_cli.measures.tiles import spans
from robo_cli.settings import Settings
from robo_cli.text.prepared import Floats, Prepared, distinct_pairs

# Fitted on development data by scripts/fit_best.py.
EXPONENTS = {"frequency": 1.05, "position": -0.26, "centrality": 0.76, "spread": 0.85}

_DEEPEST = 30  # past this position, later is no worse
_SAMPLE = 256  # sentences that centrality is measured against, which keeps the time linear
_LEAST_CENTRALITY = 0.1


class Concepts:
    """Sentence `holders[n]` holds concept `held[n]`. Each pair comes once, by sentence."""

    def __init__(self, text: Prepared) -> None:
        stems = text.words.stemmed(text.language)
        ids, size = stems.ids.astype(np.int64), len(stems.vocabulary)
        has_next = np.append(stems.owners[1:] == stems.owners[:-1], False)
        # A sentence's only word pairs with itself, so that every sentence has a concept.
        opens = has_next | (stems.lengths[stems.owners] == 1)
        seconds = np.where(has_next, np.roll(ids, -1), ids)
        bigrams, concepts = np.unique((ids * size + seconds)[opens], return_inverse=True)
        self.holders, self.held = distinct_pairs(stems.owners[opens], concepts, len(bigrams))
        self.starts = np.searchsorted(self.holders, np.arange(len(text) + 1))
        first, second = np.divmod(bigrams, size)
        self.vocabulary, self.bigrams = stems.vocabulary, (first, second)

        frequency = np.bincount(self.held)
        earliest = np.full(len(bigrams), _DEEPEST)
        np.minimum.at(earliest, self.held, text.positions[self.holders])
        central = np.bincount(self.held, _centrality(text)[self.holders]) / frequency
        spread = stems.frequencies(text.documents)
        self.features: dict[str, Floats] = {
            "frequency": frequency.astype(float),
            "position": 1.0 + earliest,
            "centrality": _LEAST_CENTRALITY + central,
            "spread": np.sqrt(spread[first] * spread[second]),
        }

    def worth(self, exponents: dict[str, float]) -> Floats:
        powers = [self.features[name] ** exponent for name, exponent in exponents.items()]
        product: Floats = np.prod(powers, axis=0)
        # Whole numbers add up exactly, in any order and on any processor.
        return np.ceil(product / float(product.max()) * 2**32)

    def of(self, sentence: int) -> list[int]:
        held: list[int] = self.held[self.starts[sentence] : self.starts[sentence + 1]].tolist()
        return held


def _centrality(text: Prepared) -> Floats:
    """Mean ROBO similarity to the other sentences, at k = 2, where it has no floor. Averages 1."""
    everything = np.arange(len(text))
    sample = everything[:: math.ceil(len(text) / _SAMPLE)]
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
