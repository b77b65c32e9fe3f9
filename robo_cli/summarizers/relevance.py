"""How well each sentence answers a question.

A question should change a summary only where the plain summary would miss what it asks. So a
sentence is an answer if it holds nearly all of the question's words. Holding some is enough if few
other sentences hold any. A document that opens with the question is about it as a whole, so all of
its sentences are preferred alike.
"""

from typing import NamedTuple

import numpy as np

from robo_cli.errors import notice
from robo_cli.settings import Settings
from robo_cli.summarizers import method_of
from robo_cli.summarizers.pool import Pool
from robo_cli.text.languages import query_words, stems
from robo_cli.text.prepared import Floats, Ints, Mask, distinct_pairs
from robo_cli.text.weights import idf_of

# These were chosen on SQuALITY's dev split, Multi-News and RPM2's dev split.
_ABSENT = 0.5  # the weight of a word that is in no sentence, as a share of the others' mean
_WIDESPREAD = 0.3  # If this share of the sentences hold some of the question, that is no answer.
_MOST = 0.7  # of the question's weight
_BONUS, _FEW = 0.8, 1.5  # An answer's bonus fades once the answers' strengths add up to `_FEW`.
_CLEAR, _FEW_ANSWERS = 0.4, 0.05  # an answer's strength, and a share of the sentences
_ELSEWHERE = 0.1  # Other documents are on the subject too if this share of their sentences are.
_QUOTATION = 4  # telling words: with fewer, a question may match an opening by chance
_SEVERAL = 5  # sentences of a document, or documents of a cluster


class Relevance(NamedTuple):
    """What a question does to each sentence. Both are 0 where it does nothing."""

    leans: Floats  # Up to 1: how far a method should prefer it to an equally good one.
    bonuses: Floats  # With a bonus of 1, even the weakest sentence would rival the best.


class _Held(NamedTuple):
    """Sentence `sentences[n]` holds the question's word `words[n]`."""

    sentences: Ints
    words: Ints
    weights: Floats  # of each word, as a share of the question


def relevance(pool: Pool, settings: Settings, *, only_few: bool = False) -> Relevance:
    """With `only_few`, answers are ignored unless some are clear, and those are few."""
    query = settings.query or (pool.cluster.query if settings.cluster_query == "use" else None)
    if not query or "context" not in method_of(settings).stages:
        return _no_relevance(pool)
    return pool.memo(
        "relevance", (query, only_few), lambda: _relevance(pool, query, settings.stem, only_few)
    )


def _relevance(pool: Pool, query: str, stem: bool, only_few: bool) -> Relevance:
    language, documents = pool.text.language, pool.text.documents
    telling = query_words(query, language)
    asked = set(stems(telling, language) if stem else telling)
    words = pool.text.words.stemmed(language) if stem else pool.text.words
    is_asked = np.array([word in asked for word in words.vocabulary])[words.ids]
    if not is_asked.any():
        notice(f"no telling word of the query is in {pool.cluster.id}", kind="query")
        return _no_relevance(pool)
    pairs = distinct_pairs(words.owners[is_asked], words.ids[is_asked], len(words.vocabulary))
    held = _weighed(*pairs, asked=len(asked), count=len(pool))
    shares = np.bincount(held.sentences, held.weights[held.words], len(pool)).astype(float)

    opens = pool.depths == 0
    subjects = _subjects(pool, held)
    on_subject = subjects * _apartness(subjects, shares)
    quoted = opens & (shares > _MOST) & ~_has_more(pool, is_asked)
    if len(asked) >= _QUOTATION and quoted.any():
        # A headline or an opening, given as the question, asks for no detail. It can only pick out
        # its document, and among a few documents each has its say anyway.
        picks = (quoted & pool.standing.headline).any() or len(set(documents)) >= _SEVERAL
        return Relevance(on_subject * picks, np.zeros(len(pool)))

    rarity = max(0, 1 - np.mean(shares > 0) / _WIDESPREAD)
    holds_nearly_all, holds_half = shares**3, np.minimum(1, 2 * shares) ** 2
    answers = np.maximum(holds_nearly_all, rarity * holds_half)
    # In a document that opens with the question, only that opening answers it.
    answers *= np.where(opens, 1, 1 - np.minimum(subjects, 1) ** 2)
    clear_answers = np.count_nonzero(answers >= _CLEAR)
    if only_few and not 0 < clear_answers <= max(_SEVERAL, _FEW_ANSWERS * len(pool)):
        answers[:] = 0
    scarcity = (_FEW / max(answers.sum(), _FEW)) ** 2
    return Relevance(np.maximum(answers, on_subject), _BONUS * scarcity * answers)


def _no_relevance(pool: Pool) -> Relevance:
    return Relevance(np.zeros(len(pool)), np.zeros(len(pool)))


def _weighed(sentences: Ints, ids: Ints, asked: int, count: int) -> _Held:
    """Weigh by idf those of the `asked` words that some of the `count` sentences hold."""
    _, words, frequencies = np.unique(ids, return_inverse=True, return_counts=True)
    weights = np.array([idf_of(frequency, count) for frequency in frequencies.tolist()])
    absent = _ABSENT * (asked - len(weights)) * weights.mean()
    return _Held(sentences, words, weights / (weights.sum() + absent))


def _subjects(pool: Pool, held: _Held) -> Floats:
    """For each sentence, the share of the question in its document's headline and lead."""
    documents = pool.text.documents
    is_long = np.bincount(documents)[documents] >= _SEVERAL  # A review has no lead.
    early = ((pool.depths == 0) & is_long & ~pool.standing.debris)[held.sentences]
    pairs = documents[held.sentences[early]], held.words[early]
    opened, words = distinct_pairs(*pairs, len(held.weights))
    return np.bincount(opened, held.weights[words], documents[-1] + 1).astype(float)[documents]


def _apartness(subjects: Floats, shares: Floats) -> float:
    """1 if the documents that do not open with the question are about something else, down to 0."""
    others = shares[subjects < subjects.max() / 2]
    return max(0, 1 - np.count_nonzero(others) / len(others) / _ELSEWHERE) if len(others) else 0


def _has_more(pool: Pool, is_asked: Mask) -> Mask:
    """Whether each sentence has a telling word that the question lacks."""
    words = pool.text.words
    telling = ~is_asked & ~pool.text.is_stop_word()[words.ids]
    return np.bincount(words.owners[telling], minlength=len(pool)) > 0
