"""The language of each cluster whose summaries were made elsewhere."""

import random
from collections import Counter
from itertools import chain

from robo_cli.inputs.model import Input
from robo_cli.text.languages import UNKNOWN, language_of

_SAMPLED_CLUSTERS = 200
_ONE_LANGUAGE = 0.98  # of the sample. On short texts, the rest may be the detector's own errors.


def languages_of(records: Input) -> list[str]:
    """A cluster that is too short to tell its language takes the most common one.

    To detect a language takes far longer than to score a summary, so many clusters are taken to
    share one if a sample of them does.
    """
    rows = range(records.size)
    is_sampled = len(rows) > _SAMPLED_CLUSTERS
    sample = random.Random(0).sample(rows, _SAMPLED_CLUSTERS) if is_sampled else rows
    texts = [_texts_to_detect(records, row) for row in sample]
    found = list(map(language_of, texts))
    counts = Counter(sorted(language for language in found if language != UNKNOWN))
    usual = max(counts, key=counts.__getitem__) if counts else language_of([*chain(*texts)])
    if is_sampled:
        if counts[usual] >= _ONE_LANGUAGE * counts.total():
            return [usual] * len(rows)
        found = [language_of(_texts_to_detect(records, row)) for row in rows]
    return [usual if language == UNKNOWN else language for language in found]


def _texts_to_detect(records: Input, row: int) -> list[str]:
    """The sources may be in another language than the summaries, but the references are not."""
    if (references := records.references[row]) or not records.sources:
        return sorted(references)
    return [source.text for source in records.sources[row]]
