"""Gillick and Favre's (2009) coverage of bigrams, each weighted by its document frequency."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.integer_program import IntegerProgram
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.languages import stop_words
from robo_cli.text.prepared import PreparedText, TokenIds, to_token_ids

_MIN_DOCUMENTS = 3
_MIN_WORDS = 10


def select(pool: Pool, settings: Settings) -> Selection:
    concepts, documents = _bigrams(pool.text), pool.text.documents
    if documents[0] == documents[-1]:  # In a single document, sentences count as documents.
        documents = np.arange(len(pool))
    weights = concepts.frequencies(documents)
    # The published cutoffs assume ten articles, so they are lowered if they would leave nothing.
    concepts = concepts.keep(weights[concepts.ids] >= min(_MIN_DOCUMENTS, weights.max(initial=0)))
    scores = np.bincount(concepts.sentence_indices, weights[concepts.ids], len(pool)).astype(float)
    budget = Budget(pool, settings)
    useful = (scores > 0) & (budget.fitting() | budget.needs_next)
    long_enough = useful & (pool.lengths >= _MIN_WORDS)

    program = IntegerProgram(budget, long_enough if long_enough.any() else useful)
    sentences_with = defaultdict[int, list[int]](list)
    occurrences = zip(concepts.sentence_indices.tolist(), concepts.ids.tolist(), strict=True)
    for sentence, concept in occurrences:
        sentences_with[concept].append(sentence)
    for concept, sentences in sentences_with.items():
        covered = program.variable(weights[concept], integer=True)
        program.bound_by([covered], limit_terms=dict.fromkeys(sentences, 1))
    # A sentence that needs the one before it stays after it.
    chosen = sorted(program.solve(), key=lambda sentence: -scores[budget.starts[sentence]])
    return Selection(chosen or budget.take_best(scores), scores)


def _bigrams(text: PreparedText) -> TokenIds:
    """Each sentence's distinct stemmed bigrams, but those of two stop words."""
    stop_list, sentences = stop_words(text.language), []
    stemmed = text.words.stemmed(text.language)
    for stems, words in zip(stemmed.to_lists(), text.words.to_lists(), strict=True):
        pairs = zip(pairwise(stems), pairwise(words), strict=True)
        bigrams = {" ".join(pair) for pair, written in pairs if not stop_list.issuperset(written)}
        sentences.append(sorted(bigrams))
    return to_token_ids(sentences)
