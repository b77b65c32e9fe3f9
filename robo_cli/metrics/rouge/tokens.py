"""What ROUGE counts in a text."""

import re
import string
import unicodedata
from collections.abc import Iterable
from itertools import islice

from robo_cli._kernel.numbering import number_chunks, substitute
from robo_cli._kernel.strings import texts_holding
from robo_cli.metrics.rouge.stemmers import rouge_stems, stemmer_of
from robo_cli.metrics.sentence_marks import without_marks
from robo_cli.settings import Settings
from robo_cli.text.numbering import Rows, number_texts, number_words
from robo_cli.text.prepared import Numbered
from robo_cli.text.words import first_words, fold

_ASCII_TOKENS = bytes(
    ord(char.lower() if char in string.ascii_letters + string.digits else " ")
    for char in map(chr, range(256))
)
_ASCII_IN_LOWER_CASE = "İ-İ\u212a-\u212a"  # The second is the Kelvin sign.
_HAN_OR_KANA = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
IDLE_SPACES = re.compile(f"(?<=[{_HAN_OR_KANA}])[^\\S\\n]++(?=[{_HAN_OR_KANA}])")
# For its limit, the Perl script knows only ASCII spaces, and takes an indent for a word.
_PERL_WORD = re.compile(r"^[^\S\n]++(?=\S)|\S+", re.ASCII | re.MULTILINE)


def scored_parts(texts: Iterable[str], settings: Settings) -> list[str]:
    """The texts as they are scored: without sentence marks or idle spaces, and within the limit."""
    parts = without_marks(texts)
    if settings.rouge_tokens == "unicode":
        # Chinese and Japanese are the same text, however a tokenizer has spaced them.
        for index in texts_holding(parts, _HAN_OR_KANA):
            parts[index] = IDLE_SPACES.sub("", parts[index])
    if settings.limit_words:
        cut = _first_perl_words if settings.rouge_like == "perl" else first_words
        parts = [cut(part, settings.limit_words) for part in parts]
    return parts


def tokenize(texts: list[str], settings: Settings, language: str) -> Numbered:
    """Each text's tokens, stemmed if the settings say so."""
    vocabulary, ids, starts = _unstemmed(texts, settings)
    if stemmer := stemmer_of(settings):
        return Numbered(*substitute(ids, starts, zip(rouge_stems(vocabulary, stemmer, language))))
    return Numbered(vocabulary, ids, starts)


def _unstemmed(texts: list[str], settings: Settings) -> Rows:
    if settings.rouge_tokens == "unicode":
        return number_words(texts)
    if settings.rouge_tokens == "characters":
        return number_texts(texts, _characters)
    if settings.rouge_tokens == "spaces":
        return number_texts(texts, lambda chunk: chunk.lower().split())
    if settings.rouge_like != "perl" and texts_holding(texts, _ASCII_IN_LOWER_CASE):
        texts = [text.lower() for text in texts]
    return number_chunks(texts, _ASCII_TOKENS)


def _characters(chunk: str) -> list[str]:
    """The letters and digits, each with the marks that are written on it."""
    found: list[str] = []
    after_letter = False
    for char in fold(chunk):
        if after_letter and unicodedata.category(char).startswith("M"):
            found[-1] += char
        elif after_letter := char.isalnum():
            found.append(char)
    return found


def _first_perl_words(text: str, limit: int) -> str:
    too_many = next(islice(_PERL_WORD.finditer(text), limit, None), None)
    return text[: too_many.start()] if too_many else text
