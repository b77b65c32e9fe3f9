"""How new each sentence is to someone who has read the known documents."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from robo_cli.errors import notice
from robo_cli.settings import Settings
from robo_cli.summarizers import method_of
from robo_cli.summarizers.pool import Pool
from robo_cli.summarizers.reading import quoted_sentences
from robo_cli.text.facts import states_fact
from robo_cli.text.prepared import Floats, from_sentences
from robo_cli.text.signs import signed_words

_KNOWN_SHARE = 0.65  # A sentence rewords a known one if this share of its bigrams is known.
_REWORDING_FACTOR = 0.2  # multiplies the score of a rewording. An exact repeat scores 0.


def novelty(pool: Pool, settings: Settings) -> Floats:
    """0 for a sentence that repeats the known documents, and 1 for a new one."""
    reads_them = settings.known_documents == "use" and "context" in method_of(settings).stages
    if not (pool.cluster.known and reads_them):
        return np.ones(len(pool))
    return pool.memo("novelty", None, lambda: _novelty(pool, settings))


def _novelty(pool: Pool, settings: Settings) -> Floats:
    language = pool.text.language
    # A known sentence counts both as it is written and as it would stand alone.
    written = (
        sentence.text
        for standalone in (False, True)
        for document in pool.cluster.known
        for sentence in quoted_sentences(document, language, settings.sentences, standalone)
    )
    known = from_sentences([list(dict.fromkeys(written))], language)
    known_words = _bigrams(map(signed_words, known.texts))
    known_terms = _bigrams(known.with_terms(settings).terms.to_lists())

    def factor(text: str, terms: list[str]) -> float:
        bigrams = list(pairwise(terms)) or [("", terms[0])]
        if sum(bigram in known_terms for bigram in bigrams) < _KNOWN_SHARE * len(bigrams):
            return 1
        changed = _bigrams([signed_words(text)]) - known_words
        if any(word and states_fact(word, language) for bigram in changed for word in bigram):
            return 1
        # Any changed word may reverse a fact, even a stop word such as "up" or "under".
        return _REWORDING_FACTOR if changed else 0

    factors = np.array(list(map(factor, pool.text.texts, pool.text.terms.to_lists())), float)
    if not factors[~pool.flags.boilerplate].any():
        notice(f"{pool.cluster.id} only repeats the known documents", kind="nothing new")
    return factors


def _bigrams(sentences: Iterable[list[str]]) -> set[tuple[str, str]]:
    return {bigram for sentence in sentences for bigram in pairwise(["", *sentence, ""])}
