"""Word weights: idf, and how a mapping applies to sentences given as strings."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.text.words import fold, words

Tokens = Sequence[Hashable]
TextOrTokens = str | Tokens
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


def idf(sentences: Iterable[TextOrTokens]) -> Idf:
    """Weigh each token by its rarity: ln((N + 1) / df), where df of the N sentences hold it.

    Args:
        sentences: The text to count in. Each sentence is a string or a sequence of tokens.

    Returns:
        A dict to give as `weights`. A token that it lacks weighs ln(N + 1).

    Raises:
        TypeError: `sentences` is one string, or a table.

    Example:
        >>> weights = idf(["the cat", "the dog", "the end"])
        >>> round(weights["the"], 2), round(weights["cat"], 2)
        (0.29, 1.39)
    """
    frequencies: Counter[Hashable] = Counter()
    count, only_strings = 0, True
    for sentence in _not_a_string(sentences):
        tokens = words(sentence) if isinstance(sentence, str) else sentence
        frequencies.update(dict.fromkeys(tokens).keys())
        count += 1
        only_strings &= isinstance(sentence, str)
    weights = Idf({token: math.log((count + 1) / df) for token, df in frequencies.items()})
    weights.unseen = math.log(count + 1) or 1.0
    if only_strings:
        weights.folded = len(weights)
    return weights


def _not_a_string(sentences: Iterable[TextOrTokens]) -> Iterable[TextOrTokens]:
    if isinstance(sentences, str | bytes) or hasattr(sentences, "columns"):
        raise TypeError("expected a collection of sentences, not one string or a table")
    return sentences


def end_to_end(
    queries: Iterable[TextOrTokens], choices: Iterable[TextOrTokens] | None
) -> tuple[list[TextOrTokens], int | None]:
    """Both in one list, and where the choices start, if there are any."""
    first = list(_not_a_string(queries))
    return (first, None) if choices is None else ([*first, *_not_a_string(choices)], len(first))


def tokenized(
    sentences: Sequence[TextOrTokens], weights: Weights | None
) -> tuple[list[Tokens], Weights | None]:
    """The sentences as tokens, with weights that still apply once strings are case-folded."""
    tokens: list[Tokens] = []
    from_strings: set[str] = set()
    for sentence in sentences:
        if isinstance(sentence, str):
            tokens.append(found := words(sentence))
            from_strings.update(found)
        elif isinstance(sentence, bytes):
            raise TypeError("a sentence is a string or a sequence of tokens; decode these bytes")
        else:
            tokens.append(sentence if isinstance(sentence, list) else tuple(sentence))
    all_folded = isinstance(weights, Idf) and weights.folded == len(weights)
    if all_folded or not isinstance(weights, Mapping):
        return tokens, weights
    missing = {word for word in from_strings if word not in weights}
    return tokens, _respelled(weights, tokens, missing) if missing else weights


def _respelled(weights: Weights, sentences: list[Tokens], missing: set[str]) -> Idf:
    """The sentences' weights, where a missing "paris" takes that of "Paris"."""
    found = {word: weights[word] for tokens in sentences for word in tokens if word in weights}
    for key in weights:
        word = fold(key) if isinstance(key, str) else None
        if word in missing and found.setdefault(word, weights[key]) != weights[key]:
            raise RoboError(f"weights has several spellings of {word!r}; give {word!r} itself")
    return weights.with_entries(found) if isinstance(weights, Idf) else Idf(found)
