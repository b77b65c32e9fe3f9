"""An upper bound: the extract whose pooled ROUGE-2 recall, in reading order, is highest."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.metrics.rouge.tokens import scored_parts, tokenize
from robo_cli.settings import Settings
from robo_cli.summarizers.budget import Budget
from robo_cli.summarizers.integer_program import IntegerProgram
from robo_cli.summarizers.pool import Pool, Selection

Bigram = tuple[str, str]
Supply = defaultdict[Bigram, dict[int, float]]  # by bigram: how many copies each variable brings


def select(pool: Pool, settings: Settings) -> Selection:
    if settings.order != "reading" or settings.pooling != "all":
        raise RoboError("oracle is a ceiling only with `order=reading` and `pooling=all`")
    language = pool.text.language
    references = scored_parts(sorted(pool.cluster.references), settings)
    # The n-th copy of a bigram earns a hit from each reference that has n copies.
    gains = defaultdict[Bigram, Counter[int]](Counter)
    for reference in tokenize(references, settings, language).to_lists():
        for bigram, count in Counter(pairwise(reference)).items():
            gains[bigram].update(range(count))
    texts = scored_parts(pool.text.texts, replace(settings, limit_words=None))
    sentences = tokenize(texts, settings, language).to_lists()
    has_tokens = np.array([bool(tokens) for tokens in sentences])
    program = IntegerProgram(Budget(pool, settings), has_tokens)
    supply, scores = Supply(dict), np.zeros(len(pool))
    for index, tokens in enumerate(sentences):
        for bigram, count in Counter(pairwise(tokens)).items():
            if bigram in gains:
                supply[bigram][index] = count
                scores[index] += sum(gains[bigram][copy] for copy in range(count))
    _add_joins(program, sentences, set(gains), supply)
    for bigram, sources in supply.items():
        copies = [program.variable(gain) for gain in gains[bigram].values()]
        program.bound_by(copies, limit_terms=sources)
    return Selection(program.solve(), scores)


def _add_joins(
    program: IntegerProgram, sentences: list[list[str]], wanted: set[Bigram], supply: Supply
) -> None:
    """Count the bigrams that span two chosen sentences with none chosen between them.

    This is a flow. Each chosen sentence emits its last word, which passes over the sentences that
    are not chosen. The next chosen sentence may receive the word, to complete a bigram.
    """
    firsts = {tokens[0] for tokens in sentences if tokens}
    lasts = dict.fromkeys(tokens[-1] for tokens in sentences if tokens)
    useful = {last for last in lasts if any((last, first) in wanted for first in firsts)}
    carried: dict[str, int] = {}  # for each word, the variable that says that it is flowing
    for index, tokens in enumerate(sentences):
        if not tokens:
            continue
        received = []
        for word in [word for word in carried if (word, tokens[0]) in wanted]:
            taken, passed = program.variable(), program.variable()
            program.bound_by([taken, passed], limit_terms={carried[word]: 1})
            carried[word] = passed
            received.append(taken)
            supply[word, tokens[0]][taken] = 1
        program.bound_by(received, limit_terms={index: 1})
        program.at_most(1, dict.fromkeys([*carried.values(), index], 1))
        if (word := tokens[-1]) in useful:
            sources = [index, carried[word]] if word in carried else [index]
            carried[word] = program.variable()
            program.bound_by([carried[word]], limit_terms=dict.fromkeys(sources, 1))
