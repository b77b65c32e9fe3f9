"""The language of each cluster that is scored."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from robo_cli.corpus.model import Cluster
from robo_cli.text.languages import UNKNOWN, language_of

_SAMPLED_CLUSTERS = 200
_ONE_LANGUAGE = 0.98  # of the sample. On short texts, the rest may be the detector's own slips.


def languages_of(clusters: Sequence[Cluster]) -> list[str]:
    """A cluster that is too short to tell its own language takes the usual one.

    To detect a language takes ten times as long as to score a summary, so many clusters are taken
    to share one if a sample of them does.
    """
    is_sampled = len(clusters) > _SAMPLED_CLUSTERS
    sample = random.Random(0).sample(clusters, _SAMPLED_CLUSTERS) if is_sampled else clusters
    texts = list(map(_telling_texts, sample))
    found = list(map(language_of, texts))
    told = Counter(sorted(language for language in found if language != UNKNOWN))
    usual = max(told, key=told.__getitem__) if told else language_of([*chain(*texts)])
    if is_sampled:
        if told[usual] >= _ONE_LANGUAGE * told.total():
            return [usual] * len(clusters)
        found = [language_of(_telling_texts(cluster)) for cluster in clusters]
    return [usual if language == UNKNOWN else language for language in found]


def _telling_texts(cluster: Cluster) -> list[str]:
    """The sources may be in another language than the summaries, but the references are not."""
    return sorted(cluster.references) or cluster.texts
