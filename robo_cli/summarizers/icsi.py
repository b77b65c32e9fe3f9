"""Gillick and Favre's (2009) coverage of bigrams, each worth its document frequency."""

from collections import Counter, defaultdict
from itertools import pairwise

from robo_cli.settings import Settings
from robo_cli.summarizers.pool import Budget, Pool, Selection, by_document
from robo_cli.summarizers.program import Program
from robo_cli.text.languages import stop_words, terms

_FEWEST_DOCUMENTS = 3
_FEWEST_WORDS = 10


def _concepts(pool: Pool) -> list[list[tuple[str, str]]]:
    """Each sentence's distinct stemmed bigrams, but those of two stop words."""
    sentences, stop = [line.words for line in pool.lines], stop_words(pool.language)
    stemmed = terms(sentences, pool.language, drop_stop_words=False, stem=True)
    return [
        sorted(
            {
                b
                for b, pair in zip(pairwise(s), pairwise(words), strict=True)
                if not stop.issuperset(pair)
            }
        )
        for s, words in zip(stemmed, sentences, strict=True)
    ]


def select(pool: Pool, settings: Settings) -> Selection:
    concepts = _concepts(pool)
    documents = by_document(pool.lines, concepts)
    if len(documents) == 1:  # nothing to count, so its sentences stand for documents
        documents = concepts
    worth = Counter(bigram for document in documents for bigram in dict.fromkeys(document))
    # The published cut-offs suppose ten articles; they give way where they would leave nothing.
    fewest = min(_FEWEST_DOCUMENTS, max(worth.values(), default=0))
    concepts = [[bigram for bigram in found if worth[bigram] >= fewest] for found in concepts]
    scores = [float(sum(map(worth.__getitem__, found))) for found in concepts]
    useful = [
        s > 0 and n <= settings.word_budget for s, n in zip(scores, pool.lengths, strict=True)
    ]
    long_enough = [u and n >= _FEWEST_WORDS for u, n in zip(useful, pool.lengths, strict=True)]
    program = Program(pool, settings, long_enough if any(long_enough) else useful)
    holders = defaultdict[tuple[str, str], dict[int, float]](dict)
    for index, found in enumerate(concepts):
        for bigram in found:
            holders[bigram][index] = -1
    for bigram, sentences in holders.items():
        program.at_most(0, {program.variable(worth[bigram], whole=True): 1, **sentences})
    chosen = sorted(program.solve(), key=lambda index: -scores[index])
    return Selection(chosen or Budget(pool, settings).take_best(scores), scores)
