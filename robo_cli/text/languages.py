"""Which language a text is in, and what that changes: stop words and stems."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import pycld2
import Stemmer

from robo_cli.errors import unknown
from robo_cli.text.lexicon import codes, lexicon
from robo_cli.text.words import fold, words

UNKNOWN = "und"

_SAMPLE_CHARACTERS = 20_000
_FEWEST_BYTES = 80  # on less, the detector is sure too easily
_CATCH_ALL = "bs"  # the detector's answer for much Serbian too; neither library has Bosnian


@cache
def _codes() -> dict[str, str]:
    synonyms = {name: code for code in codes() for name in lexicon(code).names}
    table = {UNKNOWN: UNKNOWN, "none": UNKNOWN}
    for name, tag in pycld2.LANGUAGES:
        if name in pycld2.DETECTED_LANGUAGES:
            code = synonyms.get(tag, tag.split("-")[0])
            table[name.lower().replace("_", "-")] = table[code] = code
    return table | synonyms


def language_code(name: str) -> str:
    """The ISO 639 code for a code, a tag such as pt-BR, or a name."""
    folded = fold(name)
    if code := _codes().get(folded) or _codes().get(folded.split("-")[0]):
        return code
    raise unknown("language", name, _codes())


def language_of(texts: Sequence[str], setting: str = "auto") -> str:
    """The language that the setting names or, for `auto`, the one that the texts are in."""
    if setting != "auto":
        return language_code(setting)
    sampled = texts[:: 1 + len(texts) // 200]
    share = _SAMPLE_CHARACTERS // max(len(sampled), 1)
    sample = " ".join(chunk for text in sampled for chunk in text[:share].split())
    if not sample.isprintable():  # the detector refuses control characters
        sample = "".join(filter(str.isprintable, sample))
    reliable, size, ((_, tag, percent, _), *_) = pycld2.detect(sample, isPlainText=True)
    if not reliable or size < _FEWEST_BYTES or percent < 50 or tag == _CATCH_ALL:
        return UNKNOWN
    return _codes().get(tag.split("-")[0], UNKNOWN)


@cache
def stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    found: set[str] = set()
    for entry in stopwordsiso.stopwords(language):
        # "don't" gives both its halves; a phrase gives none, as its words may matter alone.
        if len(parts := words(entry)) == 1 or re.fullmatch(r"\w+['’]\w+", entry):
            found.update(parts)
    return frozenset(found)


def opens_sentence(text: str, language: str) -> bool:
    """Whether the text starts with a capitalised stop word, as sentences do and names do not."""
    first = re.match(r"\w+(?![\w.-])", text)
    return bool(first and first[0].istitle() and fold(first[0]) in stop_words(language))


def closes_nothing(text: str, language: str, longest: int = 20) -> bool:
    """Whether the text ends in a comma or a lower-case stop word, as titles seldom do."""
    last = text[-40:].rpartition(" ")[2]
    listed = len(last) <= longest and last.islower() and fold(last) in stop_words(language)
    return listed or last.endswith(",")


def stemmer_revision() -> str:
    """Names whatever decides the stems, for signatures."""
    from importlib.metadata import version

    return f"pystemmer{version('PyStemmer')}"


def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None


def has_stemmer(language: str) -> bool:
    return _stemmer(language) is not None


def stems(tokens: Iterable[str], language: str) -> list[str]:
    stemmer = _stemmer(language)  # not cached: a stemmer is not safe to share between threads
    return list(stemmer.stemWords(tokens) if stemmer else tokens)


def terms(
    sentences: Sequence[Sequence[str]], language: str, *, drop_stop_words: bool, stem: bool
) -> list[list[str]]:
    """Each sentence's words as a measure sees them."""
    vocabulary = list(
        set().union(*sentences) - (stop_words(language) if drop_stop_words else set())
    )
    term = dict(zip(vocabulary, stems(vocabulary, language) if stem else vocabulary, strict=True))
    return [[term[word] for word in sentence if word in term] for sentence in sentences]
