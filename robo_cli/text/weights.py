"""Tf-idf weights, and the tokens of a sentence that is given to a measure.

Each occurrence of a word weighs its idf, so the word's total in a sentence is its tf-idf.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from robo_cli.text.signs import signed_words

Tokens = Sequence[Hashable]
TextOrTokens = str | Tokens
Weights = Mapping[Any, float]


class Idf(dict[Any, float]):
    """Weights by token. A token that the counted text lacks weighs `unseen`."""

    unseen = 1.0
    folded_count = 0  # how many keys are known to be case-folded words

    def __missing__(self, token: Hashable) -> float:
        return self.unseen

    def is_folded(self) -> bool:
        """Whether every key is known to be case-folded, as the words of a string are."""
        return self.folded_count == len(self)

    def with_entries(self, entries: Mapping[Any, float]) -> "Idf":
        """A copy with other entries, and the same weight for unseen tokens."""
        other = Idf(entries)
        other.unseen = self.unseen
        return other

    def copy(self) -> "Idf":
        return self.with_entries(self)

    def __or__(self, other: Any) -> Any:
        return self.with_entries({**self, **other})


def idf_of(frequency: int, total: int) -> float:
    """The idf of a token that `frequency` of `total` texts hold. With no text, it is 1.

    numpy is not used, as its logarithm differs in the last bit from one processor to the next.
    """
    return math.log((total + 1) / max(frequency, 1)) or 1.0


def idf(sentences: Iterable[TextOrTokens]) -> Idf:
    """Weigh each token by its rarity: ln((N + 1) / df), where df of the N sentences hold it.

    Args:
        sentences: The text to count in. Each sentence is a string or a sequence of tokens.

    Returns:
        A dict to give as `weights`. A token that it lacks weighs ln(N + 1).

    Raises:
        TypeError: `sentences` is one string or a table, or holds something that is no sentence.

    Example:
        >>> weights = idf(["the cat", "the dog", "the end"])
        >>> round(weights["the"], 2), round(weights["cat"], 2)
        (0.29, 1.39)
    """
    sentences = as_sentence_list(sentences, "sentences")
    frequencies: Counter[Hashable] = Counter()
    for sentence in sentences:
        frequencies.update(dict.fromkeys(tokens_of(sentence)).keys())
    weights = Idf({token: idf_of(df, len(sentences)) for token, df in frequencies.items()})
    weights.unseen = idf_of(1, len(sentences))
    if all(isinstance(sentence, str) for sentence in sentences):
        weights.folded_count = len(weights)
    return weights


def tokens_of(sentence: TextOrTokens) -> list[Any]:
    """A string's case-folded words and signs. Any other sequence is its own tokens."""
    if isinstance(sentence, str):
        return signed_words(sentence)
    if isinstance(sentence, bytes):
        raise TypeError("a sentence is a string or a sequence of tokens; decode these bytes")
    if hasattr(sentence, "tolist"):  # The elements of a tensor are each equal only to themselves.
        return list(sentence.tolist())
    return sentence if type(sentence) is list else list(sentence)


def as_sentence_list(sentences: Iterable[TextOrTokens], name: str) -> list[TextOrTokens]:
    """Refuse a string, dict or table, which would iterate as letters, keys or column names."""
    is_table = hasattr(sentences, "columns") or hasattr(sentences, "column_names")
    if isinstance(sentences, str | bytes | Mapping) or is_table:
        raise TypeError(f"{name} must be a list of sentences, not one string, a dict or a table")
    found = list(sentences)
    for number, sentence in enumerate(found):
        if not hasattr(sentence, "__iter__"):  # An empty cell of a table is None or NaN.
            raise TypeError(f"{name}[{number}] is {sentence!r}, not a string or a list of tokens")
    return found
