"""What ROUGE counts in a text: its tokens, and their stems."""

import re
import string
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from importlib.resources import files
from itertools import islice

from robo_cli._kernel.numbering import Numbering
from robo_cli._kernel.porter import porter_stems
from robo_cli._kernel.strings import texts_holding
from robo_cli.errors import notice
from robo_cli.metrics.sentence_marks import without_sentence_marks
from robo_cli.settings import Settings
from robo_cli.text.languages import stems
from robo_cli.text.numbering import IdArrays, chunk_numbering, word_numbering
from robo_cli.text.prepared import TokenIds
from robo_cli.text.words import first_words, fold

_ASCII_TOKENS = bytes(
    ord(char.lower() if char in string.ascii_letters + string.digits else " ")
    for char in map(chr, range(256))
)
# The other scripts, without the blocks of punctuation and signs; and İ and the Kelvin sign.
_BEYOND_LATIN = "İ-İ\u0370-\u1fff\u212a-\u212a\u2c00-\ufdff"
_HAN_OR_KANA = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
SPACES_WITHIN_CJK = re.compile(f"(?<=[{_HAN_OR_KANA}])[^\\S\\n]++(?=[{_HAN_OR_KANA}])")
# For its limit, the Perl script knows only ASCII spaces, and takes an indent for a word.
_PERL_WORD = re.compile(r"^[^\S\n]++(?=\S)|\S+", re.ASCII | re.MULTILINE)
_MAX_UNSTEMMED_LENGTH = 3  # letters, in both the Perl script and rouge-score


def scored_parts(texts: Iterable[str], settings: Settings) -> list[str]:
    """The texts as they are scored: within the limit, and without sentence marks."""
    parts = without_sentence_marks(texts)
    if settings.rouge_tokens in ("unicode", "characters"):
        # Chinese and Japanese are the same text, however a tokenizer has spaced them.
        for index in texts_holding(parts, _HAN_OR_KANA):
            parts[index] = SPACES_WITHIN_CJK.sub("", parts[index])
    if settings.limit_words:
        cut = _first_perl_words if settings.rouge_like == "perl" else first_words
        parts = [cut(part, settings.limit_words) for part in parts]
    return parts


def tokenize(texts: list[str], settings: Settings, language: str) -> TokenIds:
    """Each text's tokens, stemmed if the settings say so."""
    return TokenIds.from_arrays(Tokenizer(settings, language).number(texts))


class Tokenizer:
    """Finds and stems tokens as the settings say. It is quicker on words that it has seen."""

    def __init__(self, settings: Settings, language: str) -> None:
        self.stemmer = stemmer_of(settings)
        self.is_ascii = settings.rouge_tokens == "ascii"
        # rouge-score lowers the case first, which turns İ and the Kelvin sign into ASCII letters.
        self.lowers_first = settings.rouge_like != "perl"
        self.numbering = _numbering(settings.rouge_tokens, self.stemmer, language)

    def number(self, texts: list[str]) -> IdArrays:
        if self.is_ascii and (others := texts_holding(texts, _BEYOND_LATIN)):
            _notice_dropped_letters(texts[index] for index in others)
            if self.lowers_first:
                texts = list(texts)
                for index in others:
                    texts[index] = texts[index].lower()
        return self.numbering.number(texts)


def _notice_dropped_letters(texts: Iterable[str]) -> None:
    for text in texts:
        letters = "".join(filter(str.isalpha, text))
        if 2 * len(letters.encode("ascii", "ignore")) < len(letters):
            notice(
                "ASCII tokens drop most letters of some texts, so their ROUGE says little; "
                "give `rouge_tokens=unicode`"
            )
            return


@lru_cache(maxsize=4)  # Batch after batch has much the same words.
def _numbering(tokens: str, stemmer: str | None, language: str) -> "Numbering[str]":
    stem = partial(_stems, stemmer, language) if stemmer else None
    match tokens:
        case "unicode":
            return word_numbering(stem)
        case "characters":
            return chunk_numbering(_characters, stem)
        case "spaces":
            return chunk_numbering(lambda chunk: chunk.lower().split(), stem)
    return Numbering(_ASCII_TOKENS, stem=stem)


def _stems(stemmer: str, language: str, words: list[str]) -> list[str]:
    if stemmer == "snowball":
        return stems(words, language)
    roots = porter_stems(words, like_nltk=stemmer == "porter")
    if stemmer == "porter+wordnet":
        roots = list(map(_irregular_forms().get, words, roots))
    pairs = zip(words, roots, strict=True)
    return [root if len(word) > _MAX_UNSTEMMED_LENGTH else word for word, root in pairs]


def stemmer_of(settings: Settings) -> str | None:
    """The stemmer's name in signatures."""
    if not settings.rouge_stem:
        return None
    if settings.rouge_tokens != "ascii":
        return "snowball"
    return "porter+wordnet" if settings.rouge_like == "perl" else "porter"


@cache
def _irregular_forms() -> dict[str, str]:
    lines = (files(__package__) / "wordnet.txt").read_text("ascii").splitlines()
    return dict(line.split() for line in lines if not line.startswith("#"))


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
