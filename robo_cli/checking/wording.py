"""A sentence as the terms that checking compares: stems, the values of numbers, and negations."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from robo_cli._kernel.numbering import Numbering
from robo_cli.text.facts import number_value, split_numerals, states_fact
from robo_cli.text.languages import stems, stop_words
from robo_cli.text.lexicon import lexicon
from robo_cli.text.numbering import chunk_numbering
from robo_cli.text.signs import signed_words, word_spans
from robo_cli.text.words import cached_tokenizer

NEGATION = "¬"  # The term of every negation, so that "didn't" agrees with "did not".
CLAUSE_END = re.compile(r"[,;:.!?，、。；]")
# Aligning takes the product of two lengths, and a model reads only so much at once.
_MAX_CHARACTERS, _PIECE_WORDS = 1_000, 200
_CHUNK = re.compile(r"\S+")
_DOTTED = re.compile(r"(?:[^\W\d]\.)+[^\W\d]")  # U.S., p.m.
_UNIT_SYMBOL = re.compile(r"[0-9] ?([^\W\d]{1,3})\b")
_APOSTROPHE = re.compile("['’]")


class _Word(NamedTuple):
    word: str
    term: str
    is_content: bool
    is_capitalised: bool
    start: int  # within its chunk
    end: int


class Wording:
    """A text with its words. Each tuple has an item for each word."""

    words: tuple[str, ...]  # case-folded
    terms: tuple[str, ...]
    content: tuple[bool, ...]  # False for a stop word that states no fact
    capitals: tuple[bool, ...]  # True for a content word that starts with a capital

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        words = _tokenizer(language)(text)
        self.words, self.terms, self.content, self.capitals, *_ = (
            zip(*words, strict=True) if words else [()] * 4
        )

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Where each word starts and ends in the text."""
        tokenize = _tokenizer(self.language)
        chunks = ((chunk.start(), tokenize(chunk[0])) for chunk in _CHUNK.finditer(self.text))
        return [(at + word.start, at + word.end) for at, words in chunks for word in words]

    def written(self, first: int, last: int) -> str:
        """The words from the first to the last, as the text has them."""
        return self.text[self.spans[first][0] : self.spans[last][1]]

    def before(self, word: int) -> str:
        """The spaces and punctuation before a word. One past the last gives the text's end."""
        start = self.spans[word - 1][1] if word else 0
        return self.text[start : self.spans[word][0] if word < len(self.words) else None]


@cache
def _tokenizer(language: str) -> Callable[[str], list[_Word]]:
    return cached_tokenizer(partial(_read_chunk, language=language))


def _read_chunk(chunk: str, language: str) -> Iterator[_Word]:
    has_apostrophe = bool(_APOSTROPHE.search(chunk))
    for token, start, end in word_spans(chunk):
        parts = _parts(token, language, has_apostrophe)
        for number, (word, term, is_content) in enumerate(parts, 1):
            cut = min(start + len(word), end - 1) if number < len(parts) else end
            may_be_name = is_content or chunk[start + 1 : cut].isupper()  # "US" is no stop word.
            is_capitalised = chunk[start].isupper() and may_be_name and term != NEGATION
            yield _Word(word, term, is_content, is_capitalised and not term.isdigit(), start, cut)
            start = cut


@cache
def term_numbering(language: str) -> "Numbering[str]":
    """Gives the same terms as a `Wording`, much faster, since it needs no offsets."""
    return chunk_numbering(partial(_chunk_terms, language=language))


def _chunk_terms(chunk: str, language: str) -> tuple[str, ...]:
    has_apostrophe = bool(_APOSTROPHE.search(chunk))
    parts = (_parts(token, language, has_apostrophe) for token in signed_words(chunk))
    return tuple(term for _, term, _ in chain.from_iterable(parts))


@lru_cache(maxsize=1 << 16)
def _parts(token: str, language: str, has_apostrophe: bool) -> list[tuple[str, str, bool]]:
    """The words that a token holds, each with its term and whether it is a content word."""
    if token[0] in lexicon(language).negation_prefixes and token[1:]:
        return [(token[0], NEGATION, True), *_parts(token[1:], language, has_apostrophe)]
    parts = []
    for word in split_numerals(token, language):
        # The "t" of "isn't" is a negation, and that of "T-shirt" is not.
        is_letter = len(word) == 1 and word.isascii()
        if word in lexicon(language).negations and (has_apostrophe or not is_letter):
            parts.append((word, NEGATION, True))
        else:
            word = word.replace(".", "") if _DOTTED.fullmatch(word) else word
            term = number_value(word, language) or stems([word], language)[0]
            is_content = word not in stop_words(language) or states_fact(word, language)
            parts.append((word, term, is_content))
    return parts


def changes_unit_case(first: str, second: str) -> bool:
    """Letter case is ignored everywhere but in a unit's symbol: 5 mW is not 5 MW."""
    ours, theirs = set(_UNIT_SYMBOL.findall(first)), set(_UNIT_SYMBOL.findall(second))
    return any(symbol.lower() == other.lower() for symbol in ours - theirs for other in theirs)


def pieces(sentence: str, language: str) -> list[str]:
    """The sentence, in runs of words if it is very long."""
    if len(sentence) <= _MAX_CHARACTERS:
        return [sentence]
    cuts = [start for start, _ in Wording(sentence, language).spans[_PIECE_WORDS::_PIECE_WORDS]]
    ends = zip([0, *cuts], [*cuts, None], strict=True)
    return [sentence[start:end].rstrip() for start, end in ends]
