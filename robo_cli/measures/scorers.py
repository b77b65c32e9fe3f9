"""Turns sentences and settings into the object that scores their pairs."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from robo_cli._kernel import Sentences
from robo_cli.errors import RoboError, listing, look_up
from robo_cli.measures import MEASURES
from robo_cli.settings import Settings
from robo_cli.settings.kinds import name_of
from robo_cli.settings.measure import CustomMeasure
from robo_cli.text.weights import Tokens, Weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from robo_cli.measures.tiles import Cells
    from robo_cli.measures.vectors import Embed


class Scorer(Protocol):
    """Compares the sentences that it was made from, by index. See csrc/scorer.pxi."""

    def fill(self, top: int, left: int, out: NDArray[np.float32] | Cells) -> None: ...
    def pairs(self, indices: list[tuple[int, int]]) -> list[float]: ...
    def cancel(self) -> None: ...


def _checked(measure: Any, k: Any, ngram: Any, vectors: Any) -> Settings:
    settings = Settings(measure=measure, k=k, ngram=ngram, vectors=vectors)
    require_use_of_vectors([settings])
    return settings


_remembered = lru_cache(maxsize=64, typed=True)(_checked)


def measure_settings(measure: Any, k: Any, ngram: Any, vectors: Any) -> Settings:
    """Checked settings, remembered because checking takes longer than scoring a pair."""
    return (_checked if callable(measure) else _remembered)(measure, k, ngram, vectors)


def make_scorer(
    sentences: Sequence[Tokens],
    weights: Weights | None,
    settings: Settings,
    embed: Embed | None = None,
) -> Scorer:
    if settings.ngram > 1:
        sentences, weights = as_ngrams(sentences, weights, settings.ngram)
    if not isinstance(settings.measure, str):
        return CustomScorer(sentences, settings.measure)
    measure = look_up("measure", settings.measure, MEASURES)
    if settings.vectors and measure.replaces_words:
        from robo_cli.measures.semantic import SemanticScorer

        return SemanticScorer(sentences, weights, measure, settings, embed)
    return measure.build(Sentences(sentences, weights), settings.k)


def require_use_of_vectors(choices: Sequence[Settings]) -> None:
    """Refuse vectors that none of the measures asked for would read."""
    readers = [name for name, measure in MEASURES.items() if measure.replaces_words]
    if any(s.vectors for s in choices) and not any(s.measure in readers for s in choices):
        raise RoboError(f"vectors only apply to measures that replace words: {listing(readers)}")


def as_ngrams(
    sentences: Sequence[Tokens], weights: Weights | None, n: int
) -> tuple[list[Tokens], Weights | None]:
    """Runs of n words, each weighing its words' mean. A shorter sentence is one run."""
    runs: list[list[tuple[Hashable, ...]]] = [
        list(zip(*(s[start:] for start in range(min(n, len(s)))), strict=False)) for s in sentences
    ]
    if weights is None:
        return list(runs), None
    weight = Sentences(sentences, weights).vocabulary().__getitem__
    return list(runs), {run: sum(map(weight, run)) / len(run) for run in set().union(*runs)}


class CustomScorer:
    """A user's function of two token sequences, taken to be symmetric."""

    def __init__(self, sentences: Sequence[Tokens], measure: CustomMeasure) -> None:
        self.sentences, self.measure, self.cancelled = sentences, measure, False

    def fill(self, top: int, left: int, out: NDArray[np.float32] | Cells) -> None:
        import numpy as np

        for p, row in enumerate(np.asarray(out), top):
            row[:] = self.pairs([(p, q) for q in range(left, left + len(row))])

    def pairs(self, indices: list[tuple[int, int]]) -> list[float]:
        if self.cancelled:
            raise KeyboardInterrupt
        found = [float(self.measure(self.sentences[p], self.sentences[q])) for p, q in indices]
        for similarity in found:
            if not 0 <= similarity < math.ldexp(1, 127):  # the largest that float32 holds
                raise RoboError(
                    f"measure {name_of(self.measure)} gave {similarity}; "
                    "a similarity must be finite and not negative"
                )
        return found

    def cancel(self) -> None:
        self.cancelled = True
