"""Turns sentences and settings into the object that scores their pairs."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Hashable, Sequence
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Protocol

from robo_cli._kernel import Sentences
from robo_cli.errors import RoboError, listing, look_up, notice
from robo_cli.measures import MEASURES
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.settings.table import CustomMeasure
from robo_cli.text.weights import Tokens, Weights

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from robo_cli.measures.vectors import Embed
    from robo_cli.text.prepared import PreparedText

_FLOAT32_MAX = 2.0**127


class PairScorer(Protocol):
    """Compares the sentences that it was made from, by index. See csrc/scorer.pyx."""

    def fill(self, top: int, left: int, out: NDArray[np.float32]) -> None: ...
    def pairs(self, indices: list[tuple[int, int]]) -> list[float]: ...
    def cancel(self) -> None: ...


def require_use_of_vectors(choices: Sequence[Settings]) -> None:
    """Refuse vectors that none of the measures asked for would read."""
    readers = [name for name, measure in MEASURES.items() if measure.replaces_words]
    if any(s.vectors for s in choices) and not any(s.measure in readers for s in choices):
        raise RoboError(f"vectors only apply to measures that replace words: {listing(readers)}")


def notice_unused_measure_options(typed: Collection[str], choices: Sequence[Settings]) -> None:
    """Tell the user of the settings that they gave, and that none of the measures reads."""
    measures = [settings.measure for settings in choices]
    names = listing(dict.fromkeys(map(name_of, measures)))
    if "k" in typed and "robo" not in measures:
        notice(f"`k=` has no effect on {names}")
    if "idf" in typed and not any(map(takes_weights, measures)):
        notice(f"`idf=` has no effect on {names}")


def takes_weights(measure: str | CustomMeasure) -> bool:
    """robo's own measures all do, and a user's does if it has a parameter `weights`."""
    if isinstance(measure, str):
        return True
    try:
        return "weights" in inspect.signature(measure).parameters
    except (TypeError, ValueError):  # A compiled function may have no signature.
        return False


def scorer_of(text: PreparedText, settings: Settings, embed: Embed | None = None) -> PairScorer:
    """A scorer of prepared text. With `embed`, the settings' vectors need not be opened again."""
    if isinstance(settings.measure, str) and settings.ngram == 1 and not settings.vectors:
        sentences = Sentences.from_ids(text.terms.ids, text.terms.starts, text.weights)
        return look_up("measure", settings.measure, MEASURES).build(sentences, settings.k)
    from robo_cli.measures.vectors import embed_terms

    embed = embed_terms(settings, [text.words.vocabulary], text.language, embed)
    return make_scorer(text.terms.to_lists(), text.term_weights(), settings, embed)


def make_scorer(
    sentences: Sequence[Tokens],
    weights: Weights | None,
    settings: Settings,
    embed: Embed | None = None,
) -> PairScorer:
    """A scorer of token sequences. `embed` gives these tokens' vectors, even if they are stems."""
    sentences, weights = as_ngrams(sentences, weights, settings.ngram)
    if not isinstance(settings.measure, str):
        return CustomScorer(sentences, weights, settings.measure)
    measure = look_up("measure", settings.measure, MEASURES)
    if settings.vectors and measure.replaces_words:
        from robo_cli.measures.semantic import SemanticScorer

        return SemanticScorer(sentences, weights, measure, settings, embed)
    return measure.build(Sentences(sentences, weights), settings.k)


def as_ngrams(
    sentences: Sequence[Tokens], weights: Weights | None, n: int
) -> tuple[Sequence[Tokens], Weights | None]:
    """Runs of n words, each weighing its words' mean. A shorter sentence is one run."""
    if n == 1:
        return sentences, weights
    runs = [_runs(sentence, min(n, len(sentence))) for sentence in sentences]
    if weights is None:
        return runs, None
    weight_of = Sentences(sentences, weights).vocabulary()
    distinct = set().union(*runs)
    return runs, {run: sum(weight_of[word] for word in run) / len(run) for run in distinct}


def _runs(sentence: Tokens, n: int) -> list[tuple[Hashable, ...]]:
    return list(zip(*(sentence[start:] for start in range(n)), strict=False))


class CustomScorer:
    """A user's function of two token sequences, taken to be symmetric."""

    def __init__(
        self, sentences: Sequence[Tokens], weights: Weights | None, measure: CustomMeasure
    ) -> None:
        self.sentences, self.measure, self.cancelled = sentences, measure, False
        self.description = f"measure {name_of(measure)}"
        if takes_weights(measure):
            every_weight = MappingProxyType(Sentences(sentences, weights).vocabulary())
            self.measure = partial(measure, weights=every_weight)

    def fill(self, top: int, left: int, out: NDArray[np.float32]) -> None:
        for p, row in enumerate(out, top):
            row[:] = self.pairs([(p, q) for q in range(left, left + len(row))])

    def pairs(self, indices: list[tuple[int, int]]) -> list[float]:
        from robo_cli.user_code import call

        if self.cancelled:
            raise KeyboardInterrupt
        sentences, measure = self.sentences, self.measure
        found = (call(measure, self.description, sentences[p], sentences[q]) for p, q in indices)
        return list(map(self._checked, found))

    def _checked(self, similarity: Any) -> float:
        if hasattr(similarity, "__float__") and 0 <= similarity < _FLOAT32_MAX:
            return float(similarity)
        raise RoboError(
            f"{self.description} gave {similarity!r:.40}; a similarity is finite and not negative"
        )

    def cancel(self) -> None:
        self.cancelled = True
