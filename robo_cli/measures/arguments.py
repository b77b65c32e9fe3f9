"""Checks the arguments of the Python functions that compare sentences."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from robo_cli.errors import RoboError
from robo_cli.measures.scorers import (
    notice_unused_measure_options,
    require_use_of_vectors,
    takes_weights,
)
from robo_cli.settings import Settings
from robo_cli.settings.parsers import name_of
from robo_cli.text.weights import Idf, TextOrTokens, Weights, as_sentence_list, tokens_of
from robo_cli.text.words import fold


def measure_settings(
    measure: Any, k: Any, ngram: Any, vectors: Any, weights: Weights | None
) -> Settings:
    """Checked settings. They are cached, as checking takes longer than scoring a pair."""
    if weights is not None and callable(measure) and not takes_weights(measure):
        raise RoboError(
            f"weights cannot apply to {name_of(measure)}; give it a parameter `weights`"
        )
    check = _checked if callable(measure) else _checked_and_cached
    return check(measure, k, ngram, vectors)


def _checked(measure: Any, k: Any, ngram: Any, vectors: Any) -> Settings:
    settings = Settings(measure=measure, k=k, ngram=ngram, vectors=vectors)
    require_use_of_vectors([settings])
    if settings.k != Settings.k:
        notice_unused_measure_options(["k"], [settings])
    return settings


_checked_and_cached = lru_cache(maxsize=64, typed=True)(_checked)


def concatenated(
    queries: Iterable[TextOrTokens], choices: Iterable[TextOrTokens] | None
) -> tuple[list[TextOrTokens], int | None]:
    """The queries and then the choices in one list, and the index of the first choice, if any."""
    first = as_sentence_list(queries, "queries")
    if choices is None:
        return first, None
    return first + as_sentence_list(choices, "choices"), len(first)


def tokenized(
    sentences: Sequence[TextOrTokens], weights: Weights | None
) -> tuple[list[list[Hashable]], Weights | None]:
    """The sentences as tokens, with weights that still apply once strings are case-folded."""
    tokens = list(map(tokens_of, sentences))
    if weights is None or (isinstance(weights, Idf) and weights.is_folded()):
        return tokens, weights
    if not isinstance(weights, Mapping):
        raise TypeError("weights must be a mapping from token to weight, such as a dict")
    missing = {
        word
        for sentence, words in zip(sentences, tokens, strict=True)
        if isinstance(sentence, str)
        for word in words
        if word not in weights
    }
    return tokens, _with_folded_keys(weights, tokens, missing) if missing else weights


def _with_folded_keys(
    weights: Weights, sentences: list[list[Hashable]], missing: set[Hashable]
) -> Idf:
    """The sentences' weights, where a missing "paris" takes that of "Paris"."""
    found = {word: weights[word] for tokens in sentences for word in tokens if word in weights}
    for key in weights:
        word = fold(key) if isinstance(key, str) else None
        if word in missing and found.setdefault(word, weights[key]) != weights[key]:
            raise RoboError(f"weights has several spellings of {word!r}; give {word!r} itself")
    return weights.with_entries(found) if isinstance(weights, Idf) else Idf(found)
