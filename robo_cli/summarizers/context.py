"""What the reader brings, documents already read and a question, as a factor for each candidate."""

from collections.abc import Iterable
from itertools import pairwise

from robo_cli.errors import notice
from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool
from robo_cli.text.languages import stop_words, terms
from robo_cli.text.weights import idf
from robo_cli.text.words import words

Pairs = set[tuple[str, str]]

_KNOWN_SHARE = 0.65  # of its pairs of terms: from here, a sentence has the wording of a known one
_REWORDED = 0.2  # what such a sentence keeps of its score, unless it is the very same
_OFF_TOPIC = 0.1  # what a sentence with nothing of the query keeps
# Stop words that change a fact, as a new number does.
_FACTS = frozenset(
    "no not never t pas jamais aucun aucune non nicht kein keine não nunca не không "
    "two three four five six seven eight nine ten eleven twelve twenty hundred thousand million "
    "deux trois quatre cinq sept huit neuf dix onze douze vingt cent mille".split()
)


def _pairs(sentences: Iterable[list[str]]) -> Pairs:
    return {pair for sentence in sentences for pair in pairwise(["", *sentence, ""])}


def _novelty(pool: Pool) -> list[float]:
    known_words, known_terms = _pairs(pool.known_words), _pairs(pool.known_terms)

    def factor(its_words: list[str], its_terms: list[str]) -> float:
        pairs = list(pairwise(its_terms)) or [("", its_terms[0])]
        if sum(pair in known_terms for pair in pairs) < _KNOWN_SHARE * len(pairs):
            return 1
        changed = [pair for pair in pairwise([*its_words, ""]) if pair not in known_words]
        if any(word in _FACTS or word[0].isdigit() for word, _ in changed):
            return 1
        # Any word can turn a fact round: "up" and "open" are on the stop list.
        return _REWORDED if changed else 0

    factors = list(map(factor, (line.words for line in pool.lines), pool.terms))
    if not any(factors):
        notice(f"{pool.cluster.id} only repeats the known documents")
    return factors


def novelty(pool: Pool) -> list[float]:
    """0 for a sentence that repeats the known documents, and 1 for a new one."""
    if not pool.known_words:
        return [1] * len(pool)
    return pool.memo("novelty", None, lambda: _novelty(pool))


def focus(pool: Pool, settings: Settings) -> list[float]:
    """Up to 1, by the weight of the query's words that a sentence holds."""
    if not settings.query:
        return [1] * len(pool)
    texts = [query := words(settings.query), *(line.words for line in pool.lines)]
    asked, *sentences = terms(texts, pool.language, drop_stop_words=False, stem=settings.stem)
    # Stop lists hold words such as "fire" and "bill", so all but the shortest count for half.
    listed, weights = stop_words(pool.language), idf(sentences)
    worth = {
        term: weights[term] * (1 if word not in listed else 0.5 if len(word) > 3 else 0)
        for word, term in zip(query, asked, strict=True)
    }
    held = [sum(worth[term] for term in worth if term in s) for s in sentences]
    if not (most := max(held)):
        notice(f"no telling word of the query is in a candidate of {pool.cluster.id}")
        return [1] * len(pool)
    return [_OFF_TOPIC + (1 - _OFF_TOPIC) * weight / most for weight in held]
