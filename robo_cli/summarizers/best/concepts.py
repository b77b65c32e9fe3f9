"""A cluster's stemmed bigrams, and what each is worth: a product of four powers."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel import Edits, Sentences
from robo_cli.measures.tiles import spans
from robo_cli.summarizers.pool import Pool
from robo_cli.text.languages import stems

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Fitted on development data by scripts/fit_best.py.
EXPONENTS = {"frequency": 1.05, "position": -0.26, "centrality": 0.76, "spread": 0.85}

_DEEPEST = 30  # past this position, later is no worse
_SAMPLE = 256  # sentences that centrality is measured against, which keeps the time linear
_LEAST_CENTRALITY = 0.1


class Concepts:
    def __init__(self, pool: Pool) -> None:
        vocabulary, words, owners = _stemmed_words(pool)
        documents = np.array([line.document for line in pool.lines])
        positions = np.array([line.position for line in pool.lines])
        # A sentence's only word pairs with itself, so that every sentence has a concept.
        follows = np.append(owners[1:] == owners[:-1], False)
        starts = follows | (np.bincount(owners)[owners] == 1)
        size = len(vocabulary)
        pairs = words * size + np.where(follows, np.roll(words, -1), words)
        bigrams, numbers = np.unique(pairs[starts], return_inverse=True)
        # Sentence holders[n] holds bigram held[n]; sorted by sentence, each pair once.
        self.holders, self.held = _distinct_pairs(owners[starts], numbers, len(bigrams))
        self.starts = np.searchsorted(self.holders, np.arange(len(pool) + 1)).tolist()
        first, second = np.divmod(bigrams, size)
        self.vocabulary, self.bigrams = vocabulary, (first, second)
        frequency = np.bincount(self.held)
        earliest = np.full(len(bigrams), _DEEPEST)
        np.minimum.at(earliest, self.held, positions[self.holders])
        central = np.bincount(self.held, _centrality(pool)[self.holders]) / frequency
        spread = np.bincount(_distinct_pairs(documents[owners], words, size)[1])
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


def _stemmed_words(pool: Pool) -> tuple[list[str], Ints, Ints]:
    """The stems; every word of the cluster as its stem's number; and the sentence that it is in."""
    words = list(chain.from_iterable(line.words for line in pool.lines))
    spellings, numbers = list(dict.fromkeys(words)), dict[str, int]()
    numbered = (numbers.setdefault(stem, len(numbers)) for stem in stems(spellings, pool.language))
    number = dict(zip(spellings, numbered, strict=True))
    owners = np.repeat(np.arange(len(pool)), [len(line.words) for line in pool.lines])
    return list(numbers), np.fromiter(map(number.__getitem__, words), np.int64, len(words)), owners


def _distinct_pairs(first: Ints, second: Ints, size: int) -> tuple[Ints, Ints]:
    keys = np.sort(first * size + second)
    return np.divmod(keys[np.append(True, keys[1:] != keys[:-1])], size)


def _centrality(pool: Pool) -> Floats:
    """Mean ROBO similarity to the other sentences, at k = 2, where it has no floor. Averages 1."""
    sample = np.arange(0, len(pool), -(-len(pool) // _SAMPLE))
    scorer = Edits(Sentences([pool.terms[n] for n in sample] + pool.terms, pool.weights), 2)
    totals = np.zeros(len(pool))
    for part in spans(0, len(pool), 8192):
        tile = np.empty((len(sample), part.stop - part.start), np.float32)
        scorer.fill(0, len(sample) + part.start, tile)
        totals[part] = tile.sum(axis=0, dtype=float)
    totals[sample] -= 1
    central: Floats = totals / (totals.mean() or 1)
    return central
