"""What the reader brings, documents already read and a question, as a factor for each candidate."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from robo_cli.errors import notice
from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Pool
from robo_cli.text.languages import stop_words, terms
from robo_cli.text.lexicon import every_lexicon
from robo_cli.text.prepared import Floats, read_sentences
from robo_cli.text.weights import idf
from robo_cli.text.words import words

_KNOWN_SHARE = 0.65  # of its pairs of terms: from here, a sentence has the wording of a known one
_REWORDED = 0.2  # what such a sentence keeps of its score, unless it is the very same
_OFF_TOPIC = 0.1  # what a sentence with nothing of the query keeps


def _pairs(sentences: Iterable[list[str]]) -> set[tuple[str, str]]:
    return {pair for sentence in sentences for pair in pairwise(["", *sentence, ""])}


def _novelty(pool: Pool, settings: Settings) -> Floats:
    known = read_sentences(pool.cluster.known, pool.text.language, settings.sentences)
    known_words = _pairs(known.words.spelled())
    known_terms = _pairs(known.with_terms(settings).terms.spelled())
    facts = every_lexicon().negations | set(every_lexicon().numbers)

    def factor(its_words: list[str], its_terms: list[str]) -> float:
        pairs = list(pairwise(its_terms)) or [("", its_terms[0])]
        if sum(pair in known_terms for pair in pairs) < _KNOWN_SHARE * len(pairs):
            return 1
        changed = [pair for pair in pairwise([*its_words, ""]) if pair not in known_words]
        if any(word in facts or word[0].isdigit() for word, _ in changed):
            return 1
        # Any word can turn a fact round: "up" and "open" are on the stop list.
        return _REWORDED if changed else 0

    factors = list(map(factor, pool.text.words.spelled(), pool.text.terms.spelled()))
    if not any(factors):
        notice(f"{pool.cluster.id} only repeats the known documents")
    return np.array(factors, float)


def novelty(pool: Pool, settings: Settings) -> Floats:
    """0 for a sentence that repeats the known documents, and 1 for a new one."""
    if not pool.cluster.known or settings.known_documents == "ignore":
        return np.ones(len(pool))
    return pool.memo("novelty", None, lambda: _novelty(pool, settings))


def focus(pool: Pool, settings: Settings) -> Floats:
    """Up to 1, by the weight of the query's words that a sentence holds."""
    if not settings.query:
        return np.ones(len(pool))
    language, query = pool.text.language, words(settings.query)
    texts = [query, *pool.text.words.spelled()]
    asked, *sentences = terms(texts, language, drop_stop_words=False, stem=settings.stem)
    # Stop lists hold words such as "fire" and "bill", so all but the shortest count for half.
    listed, weights = stop_words(language), idf(sentences)
    worth = {
        term: weights[term] * (1 if word not in listed else 0.5 if len(word) > 3 else 0)
        for word, term in zip(query, asked, strict=True)
    }
    held = np.array([sum(worth[term] for term in worth if term in s) for s in sentences], float)
    if not held.any():
        notice(f"no telling word of the query is in a candidate of {pool.cluster.id}")
        return np.ones(len(pool))
    return _OFF_TOPIC + (1 - _OFF_TOPIC) * held / float(held.max())
