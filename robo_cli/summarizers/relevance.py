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
from robo_cli.text.languages import query_words, stems, stop_words
from robo_cli.text.prepared import Floats, Ints, Mask, distinct_pairs
from robo_cli.text.weights import idf_of

# These were chosen on SQuALITY's dev split, Multi-News and RPM2's dev split.
_ABSENT_WEIGHT = 0.5  # of a query word that is in no sentence, as a share of the mean weight
_WIDESPREAD_SHARE = 0.3  # If so many sentences have some query word, a partial match is no answer.
_QUOTED_SHARE = 0.7  # of the query's weight, above which an opening may be the query itself
_MIN_QUOTED_WORDS = 4  # A shorter query may match an opening by chance.
_BONUS = 0.8
_ANSWERS_WITH_FULL_BONUS = 1.5  # The bonus fades once the answers' strengths add up to more.
_CLEAR_ANSWER = 0.4  # the least strength of a clear answer
_FEW_ANSWERS_SHARE = 0.05  # of the sentences
_ON_TOPIC_SHARE = 0.1  # If so many of their sentences match, other documents are on the topic too.
_SEVERAL = 5  # sentences of a document, or documents of a cluster


class Relevance(NamedTuple):
    """How a query changes each sentence's score. Both arrays are 0 where it changes nothing."""

    preferences: Floats  # From 0 to 1: how much to prefer a sentence to an equally good one.
    bonuses: Floats  # With a bonus of 1, even the weakest sentence would rival the best.


class _QueryMatches(NamedTuple):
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
    informative = query_words(query, language)
    query_terms = set(stems(informative, language) if stem else informative)
    words = pool.text.words.stemmed(language) if stem else pool.text.words
    is_query_term = words.is_in(query_terms)
    if not is_query_term.any():
        notice(f"no content word of the query is in {pool.cluster.id}", kind="query")
        return _no_relevance(pool)
    pairs = distinct_pairs(
        words.sentence_indices[is_query_term], words.ids[is_query_term], len(words.vocabulary)
    )
    matches = _weighted_matches(*pairs, query_terms=len(query_terms), count=len(pool))
    match_weights = matches.weights[matches.words]
    coverage = np.bincount(matches.sentences, match_weights, len(pool)).astype(float)

    opens = pool.depths == 0
    lead_coverage = _lead_coverage(pool, matches)
    on_topic = lead_coverage * _selectivity(lead_coverage, coverage)
    quoted = opens & (coverage > _QUOTED_SHARE) & ~_has_other_words(pool, is_query_term)
    if len(query_terms) >= _MIN_QUOTED_WORDS and quoted.any():
        # A query that is a document's headline or opening asks for no detail. It can only select
        # that document, which is needless in a small cluster, where every document is represented.
        selects_document = (quoted & pool.flags.headline).any() or len(set(documents)) >= _SEVERAL
        return Relevance(on_topic * selects_document, np.zeros(len(pool)))

    rarity = max(0, 1 - np.mean(coverage > 0) / _WIDESPREAD_SHARE)
    holds_nearly_all, holds_half = coverage**3, np.minimum(1, 2 * coverage) ** 2
    answers = np.maximum(holds_nearly_all, rarity * holds_half)
    # In a document that opens with the question, only that opening answers it.
    answers *= np.where(opens, 1, 1 - np.minimum(lead_coverage, 1) ** 2)
    clear_answers = np.count_nonzero(answers >= _CLEAR_ANSWER)
    if only_few and not 0 < clear_answers <= max(_SEVERAL, _FEW_ANSWERS_SHARE * len(pool)):
        answers[:] = 0
    scarcity = (_ANSWERS_WITH_FULL_BONUS / max(answers.sum(), _ANSWERS_WITH_FULL_BONUS)) ** 2
    return Relevance(np.maximum(answers, on_topic), _BONUS * scarcity * answers)


def _no_relevance(pool: Pool) -> Relevance:
    return Relevance(np.zeros(len(pool)), np.zeros(len(pool)))


def _weighted_matches(sentences: Ints, ids: Ints, query_terms: int, count: int) -> _QueryMatches:
    """Weigh by idf the query's words that occur. The query has `query_terms` words in all."""
    _, words, frequencies = np.unique(ids, return_inverse=True, return_counts=True)
    weights = np.array([idf_of(frequency, count) for frequency in frequencies.tolist()])
    absent = _ABSENT_WEIGHT * (query_terms - len(weights)) * weights.mean()
    return _QueryMatches(sentences, words, weights / (weights.sum() + absent))


def _lead_coverage(pool: Pool, matches: _QueryMatches) -> Floats:
    """For each sentence, the share of the question in its document's headline and lead."""
    documents = pool.text.documents
    is_long = np.bincount(documents)[documents] >= _SEVERAL  # A review has no lead.
    early = ((pool.depths == 0) & is_long & ~pool.flags.boilerplate)[matches.sentences]
    pairs = documents[matches.sentences[early]], matches.words[early]
    opened, words = distinct_pairs(*pairs, len(matches.weights))
    return np.bincount(opened, matches.weights[words], documents[-1] + 1).astype(float)[documents]


def _selectivity(lead_coverage: Floats, coverage: Floats) -> float:
    """1 if the documents that do not open with the question are about something else, down to 0."""
    others = coverage[lead_coverage < lead_coverage.max() / 2]
    if not len(others):
        return 0
    return max(0, 1 - np.count_nonzero(others) / len(others) / _ON_TOPIC_SHARE)


def _has_other_words(pool: Pool, is_query_term: Mask) -> Mask:
    """Whether each sentence has a content word that the query lacks."""
    words = pool.text.words
    is_content = ~words.is_in(stop_words(pool.text.language))
    return words.count_by_sentence(is_content & ~is_query_term) > 0
