"""Which language a text is in, and what that changes: stop words and stems."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path

import Stemmer

from robo_cli.errors import unknown
from robo_cli.text.lexicon import UNKNOWN as UNKNOWN
from robo_cli.text.lexicon import codes, lexicon
from robo_cli.text.words import fold, words

_SAMPLE_TEXTS = 40
_SAMPLE_CHARACTERS = 3_000  # The detector reads no further than 10,000 bytes.
_MAX_BYTES = 10_000
# Three glances that agree gave the full sample's language on every real text tried. Two did not.
_GLANCES = 3
_MIN_ENGLISH_WORDS = 6  # different ones, in a glance
_GLANCE_LENGTH, _MIN_GLANCED_LENGTH = 150, 1_500  # characters
_MIN_BYTES = 64  # of letters. On less text, the detector is overconfident.
_BOSNIAN = "bs"  # The detector says this of much Serbian too, and robo has no lists for it.
_MIN_STEM_LENGTH = 2  # syllables of Korean: many nouns of two end like a particle
_MAX_PARTICLE_LENGTH = 3
_ADDRESS = re.compile(r"^(?=[!-~]*$).*(?:[/@]|www\.)")
# An i after a back vowel, unless a front vowel comes next; or before a back vowel, in a root.
_DOTLESS_BY_HARMONY = re.compile(r"[aou][^aeouöü]*+(?![eöü])|^[^aeouöü]*+(?=a)")
_FIRST_WORD = re.compile(r"\w+(?![\w.-])")


@cache
def _codes_by_name() -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
    return {name: code for code, names in listed.items() for name in [code, *names.split()]}


def language_code(name: str) -> str:
    """The ISO 639 code for a code, a tag such as pt-BR, or a name."""
    table, folded = _codes_by_name(), re.sub("[ _]", "-", fold(name))
    if code := table.get(folded) or table.get(folded.partition("-")[0]):
        return code
    raise unknown("language", name, dict.fromkeys(["auto", "none", *codes(), *table]))


def language_of(texts: Sequence[str], setting: str = "auto") -> str:
    """The language that the setting names or, for `auto`, the one that the texts are in."""
    if setting != "auto":
        return language_code(setting)
    return _language_throughout(texts) or _detect(_sample(texts))


def _language_throughout(texts: Sequence[str]) -> str | None:
    """The language of a long text, if a glance at each of its parts finds the same one.

    The detector's time grows with its text, and this takes a quarter of a full sample's.
    """
    text = " ".join(texts)
    if len(text) < _MIN_GLANCED_LENGTH:
        return None
    first, *others = map(_glance, _passages(text, _GLANCES, _GLANCE_LENGTH))
    return first if first != UNKNOWN and set(others) == {first} else None


def _glance(passage: str) -> str:
    """No other language has many of English's stop words, and to count them takes no time."""
    is_english = len(stop_words("en").intersection(passage.split())) >= _MIN_ENGLISH_WORDS
    return "en" if is_english else _detect(passage)


def _detect(text: str) -> str:
    # Repeats go, as the detector may strip a text down to too little. Links go, as they look
    # English.
    chunks = dict.fromkeys(filterfalse(_ADDRESS.search, text.split()))
    sample = "".join(filter(str.isprintable, " ".join(chunks)))
    if len("".join(filter(str.isalpha, sample)).encode()) < _MIN_BYTES:
        return UNKNOWN
    import gcld3

    # A detector is cheap to make, and is not documented as safe to share between threads.
    detector = gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=_MAX_BYTES)
    (found,) = detector.FindTopNMostFreqLangs(sample, num_langs=1)
    if not found.is_reliable or found.language == _BOSNIAN:
        return UNKNOWN
    # Transliterated text, such as "ru-Latn", is not in the table.
    return _codes_by_name().get(found.language, UNKNOWN)


def _sample(texts: Sequence[str]) -> str:
    """Passages from throughout the texts, so that no single heading or abstract decides."""
    sampled = texts[:: 1 + len(texts) // _SAMPLE_TEXTS]
    passages = []
    for text in sampled:
        count = _SAMPLE_TEXTS // len(sampled)
        length = _SAMPLE_CHARACTERS // (count * len(sampled))
        passages += [text] if len(text) <= count * length else _passages(text, count, length)
    return " ".join(passages)


def _passages(text: str, count: int, length: int) -> list[str]:
    """The middle of each of the text's `count` equal parts."""
    step = len(text) // count
    starts = range((step - length) // 2, step * count, step)
    return [text[start : start + length] for start in starts]


def stop_words(language: str) -> frozenset[str]:
    """The language's function words: its lexicon's if it has any, or else stopwordsiso's."""
    if language == UNKNOWN:
        return frozenset()
    return lexicon(language).stop_words or broad_stop_words(language)


@cache
def broad_stop_words(language: str) -> frozenset[str]:
    """stopwordsiso's list, which in many languages also has numbers and common nouns."""
    import stopwordsiso

    found: set[str] = set()
    for entry in stopwordsiso.stopwords(language):
        # An elision such as "l'un" gives both words. A phrase gives none, as its words may matter
        # alone.
        if len(parts := words(entry)) == 1 or re.fullmatch(r"\w+['’]\w+", entry):
            found.update(parts)
    return frozenset(found)


def function_words(language: str) -> frozenset[str]:
    """The stop words or, if the language is unknown, those of the common languages."""
    return stop_words(language) or lexicon(language).stop_words


def opens_sentence(text: str, language: str) -> bool:
    """Whether the text starts with a capitalised stop word, as sentences do and names do not."""
    first = _FIRST_WORD.match(text)
    return bool(first and first[0].istitle() and fold(first[0]) in function_words(language))


def ends_mid_phrase(text: str, language: str, max_length: int = 20) -> bool:
    """Whether the text ends in a comma or a lower-case stop word, as titles seldom do."""
    last = text[-40:].rpartition(" ")[2]
    listed = len(last) <= max_length and last.islower() and fold(last) in function_words(language)
    return listed or last.endswith(",")


def query_words(query: str, language: str) -> list[str]:
    """The words that say what a query is about: not its question words, nor its stop words."""
    uninformative = lexicon(language).question_words | stop_words(language)
    return [word for word in words(query) if word not in uninformative]


def stemmer_revision() -> str:
    """Names whatever decides the stems, for signatures."""
    from importlib.metadata import version

    return f"pystemmer{version('PyStemmer')}"


def _stemmer(language: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None


def _with_dotless_i(word: str) -> str:
    """Folding turns Turkish ı into i. Its stemmer needs the ı back, which vowel harmony shows."""
    return _DOTLESS_BY_HARMONY.sub(lambda run: run[0].replace("i", "ı"), word)


def has_stemmer(language: str) -> bool:
    return _stemmer(language) is not None or bool(lexicon(language).particles)


def stems(tokens: Iterable[str], language: str) -> list[str]:
    stemmer = _stemmer(language)  # not cached: a stemmer is not safe to share between threads
    if stemmer and language == "tr":
        spelled = stemmer.stemWords(list(map(_with_dotless_i, tokens)))
        return [stem.replace("ı", "i") for stem in spelled]
    if stemmer:
        return list(stemmer.stemWords(tokens))
    particles = lexicon(language).particles
    return [_without_particles(token, particles) for token in tokens] if particles else list(tokens)


def _without_particles(word: str, particles: frozenset[str]) -> str:
    """Strip particles repeatedly, so that a noun that ends like a particle still has one stem."""
    end = len(word)
    while True:
        starts = range(max(_MIN_STEM_LENGTH, end - _MAX_PARTICLE_LENGTH), end)
        cuts = [start for start in starts if word[start:end] in particles]
        if not cuts:
            return word[:end]
        end = cuts[0]
