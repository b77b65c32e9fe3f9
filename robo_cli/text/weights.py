"""Word weights: idf, and how a mapping applies to sentences given as strings."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.text.words import fold, words

Tokens = Sequence[Hashable]
Sentence = str | Tokens
Weights = Mapping[Any, float]


class Idf(dict[Any, float]):
    """Weights by token. A token that the counted text lacks weighs `unseen`."""

    unseen = 1.0
    folded = 0  # how many keys are known to be case-folded words

    def __missing__(self, token: Hashable) -> float:
        return self.unseen

    def with_entries(self, entries: Mapping[Any, float]) -> "Idf":
        """These entries instead, and the same weight for what they lack."""
        other = Idf(entries)
        other.unseen = self.unseen
        return other

    def copy(self) -> "Idf":
        return self.with_entries(self)

    def __or__(self, other: Any) -> Any:
        return self.with_entries({**self, **other})


def idf(sentences: Iterable[Sentence]) -> Idf:
    """Weigh each token ln((N + 1) / df), where df of the N sentences hold it."""
    frequencies: Counter[Hashable] = Counter()
    count, only_strings = 0, True
    for sentence in _not_a_string(sentences):
        tokens = words(sentence) if isinstance(sentence, str) else sentence
        frequencies.update(dict.fromkeys(tokens).keys())
        count += 1
        only_strings &= isinstance(sentence, str)
    weights = Idf({token: math.log((count + 1) / df) for token, df in frequencies.items()})
    weights.unseen, weights.folded = math.log(count + 1) or 1.0, len(weights) * only_strings
    return weights


def _not_a_string(sentences: Iterable[Sentence]) -> Iterable[Sentence]:
    if isinstance(sentences, str | bytes) or hasattr(sentences, "columns"):
        raise TypeError("expected a collection of sentences, not one string or a table")
    return sentences


def end_to_end(
    queries: Iterable[Sentence], choices: Iterable[Sentence] | None
) -> tuple[list[Sentence], int | None]:
    """Both in one list, and where the choices start, if there are any."""
    first = list(_not_a_string(queries))
    return (first, None) if choices is None else ([*first, *_not_a_string(choices)], len(first))


def tokenized(
    sentences: Sequence[Sentence], weights: Weights | None
) -> tuple[list[Tokens], Weights | None]:
    """The sentences as tokens, with weights that still apply once strings are case-folded."""
    tokens: list[Tokens] = []
    made: set[str] = set()
    for sentence in sentences:
        if isinstance(sentence, str):
            made.update(sentence := words(sentence))
        elif isinstance(sentence, bytes):
            raise TypeError("a sentence is a string or a sequence of tokens; decode these bytes")
        tokens.append(sentence if isinstance(sentence, list) else tuple(sentence))
    if (
        not made
        or not isinstance(weights, Mapping)
        or getattr(weights, "folded", -1) == len(weights)
    ):
        return tokens, weights
    if not (missing := {word for word in made if word not in weights}):
        return tokens, weights
    respelled: dict[str, float] = {}
    for key in weights:
        word = fold(key) if isinstance(key, str) else ""
        if word in missing and respelled.setdefault(word, weights[key]) != weights[key]:
            raise RoboError(f"weights has several spellings of {word!r}; give {word!r} itself")
    used = {word: weights[word] for found in tokens for word in found if word in weights}
    return tokens, (weights if isinstance(weights, Idf) else Idf()).with_entries(used | respelled)
