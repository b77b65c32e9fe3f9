"""chrF, the F-score of character n-grams, as sacreBLEU computes it for one sentence."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from robo_cli._kernel.rouge import CHARACTER_NGRAMS, Pairs
from robo_cli.metrics.base import Batch, Metric
from robo_cli.metrics.rouge.counting import overlaps_on_threads
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.settings import Settings
from robo_cli.text.prepared import Floats, Ints

_BETA = 2  # Recall counts this many times as much as precision.


class Chrf(Metric):
    needs = ("references",)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.title = "chrF"

    def is_quick(self, settings: Settings) -> bool:
        return True

    def signature(self, settings: Settings) -> dict[str, str]:
        return {"chrf": f"beta{_BETA}-nc{len(CHARACTER_NGRAMS)}-nw0"}

    def score(self, batch: Batch) -> Floats:
        references = without_sentence_marks(chain(*batch.references))
        sizes = list(map(len, batch.references))
        pairs = _pairs_of_characters([*chain(*batch.summaries), *references], sizes)
        scores = _f_scores(overlaps_on_threads(pairs, CHARACTER_NGRAMS, batch.threads))
        # A summary is judged by its best reference.
        firsts = np.cumsum([0, *sizes[:-1]])
        return np.maximum.reduceat(scores.reshape(len(batch.summaries), -1), firsts, axis=1)


def _pairs_of_characters(texts: Sequence[str], sizes: list[int]) -> Pairs:
    """A character's id is its code point. White space does not count."""
    unspaced = ["".join(text.split()) for text in texts]
    ids = np.frombuffer("".join(unspaced).encode("utf-32-le", "surrogatepass"), np.int32)
    starts = np.cumsum([0, *map(len, unspaced)], dtype=np.int64)
    alphabet = range(ids.max(initial=0) + 1)
    return Pairs((alphabet, ids, starts), list(range(len(starts))), sizes)


def _f_scores(overlaps: Ints) -> Floats:
    """Precision and recall are means over the orders of which both texts have an n-gram."""
    hits, in_reference, in_summary = np.moveaxis(overlaps, -1, 0)
    orders = np.count_nonzero(np.minimum(in_reference, in_summary), axis=0)
    precision = _ratio(_ratio(hits, in_summary).sum(axis=0), orders)
    recall = _ratio(_ratio(hits, in_reference).sum(axis=0), orders)
    return _ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)


def _ratio(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    """It is 0 where the whole is."""
    return np.divide(part, whole, out=np.zeros(part.shape), where=whole > 0)
