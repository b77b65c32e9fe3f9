"""Gillick and Favre's (2009) coverage of bigrams, each worth its document frequency."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.integer_program import IntegerProgram
from robo_cli.summarizers.pool import Pool, Selection
from robo_cli.text.languages import stop_words
from robo_cli.text.prepared import Numbered, Prepared, number

_FEWEST_DOCUMENTS = 3
_FEWEST_WORDS = 10


def select(pool: Pool, settings: Settings) -> Selection:
    concepts, documents = _bigrams(pool.text), pool.text.documents
    if documents[0] == documents[-1]:  # The sentences of a lone document stand for documents.
        documents = np.arange(len(pool))
    worth = concepts.frequencies(documents)
    # The published cut-offs suppose ten articles; they give way where they would leave nothing.
    concepts = concepts.keep(worth[concepts.ids] >= min(_FEWEST_DOCUMENTS, worth.max(initial=0)))
    scores = np.bincount(concepts.owners, worth[concepts.ids], len(pool)).astype(float)
    budget = Budget(pool, settings)
    useful = (scores > 0) & budget.fitting()
    long_enough = useful & (pool.lengths >= _FEWEST_WORDS)

    program = IntegerProgram(budget, long_enough if long_enough.any() else useful)
    holders = defaultdict[int, list[int]](list)
    for sentence, concept in zip(concepts.owners.tolist(), concepts.ids.tolist(), strict=True):
        holders[concept].append(sentence)
    for concept, sentences in holders.items():
        covered = program.variable(worth[concept], whole=True)
        program.no_more([covered], than=dict.fromkeys(sentences, 1))
    # A sentence that leans on another keeps its place after it.
    chosen = sorted(program.solve(), key=lambda sentence: -scores[budget.starts[sentence]])
    return Selection(chosen or budget.take_best(scores), scores)


def _bigrams(text: Prepared) -> Numbered:
    """Each sentence's distinct stemmed bigrams, but those of two stop words."""
    listed, sentences = stop_words(text.language), []
    stemmed = text.words.stemmed(text.language)
    for stems, words in zip(stemmed.spelled(), text.words.spelled(), strict=True):
        pairs = zip(pairwise(stems), pairwise(words), strict=True)
        telling = {" ".join(bigram) for bigram, spelled in pairs if not listed.issuperset(spelled)}
        sentences.append(sorted(telling))
    return number(sentences)
