"""The languages of the clusters that are scored, and of summaries that stray from them."""

import random
from collections import Counter
from itertools import chain

import numpy as np

from robo_cli.corpus.outputs.pairing import Outputs
from robo_cli.errors import listing, notice
from robo_cli.metrics import ROUGES
from robo_cli.results.run import Run
from robo_cli.text.languages import UNKNOWN, language_of

_SAMPLED_CLUSTERS = 200
_ONE_LANGUAGE = 0.98  # of the sample. On short texts, the rest may be the detector's own slips.
_LOW_ROUGE = 0.2  # A summary in another language shares only names and numbers with its reference.
_PATIENCE = 5  # summaries in a row that are in the right language
_MOST_LOOKED_AT = 1_000


def languages_of(outputs: Outputs) -> list[str]:
    """Each cluster's language. One that is too short to tell its own takes the usual one.

    To detect a language takes far longer than to score a summary, so many clusters are taken to
    share one if a sample of them does.
    """
    every = range(len(outputs.clusters))
    is_sampled = len(every) > _SAMPLED_CLUSTERS
    sample = random.Random(0).sample(every, _SAMPLED_CLUSTERS) if is_sampled else every
    texts = [_telling_texts(outputs, cluster) for cluster in sample]
    found = list(map(language_of, texts))
    told = Counter(sorted(language for language in found if language != UNKNOWN))
    usual = max(told, key=told.__getitem__) if told else language_of([*chain(*texts)])
    if is_sampled:
        if told[usual] >= _ONE_LANGUAGE * told.total():
            return [usual] * len(every)
        found = [language_of(_telling_texts(outputs, cluster)) for cluster in every]
    return [usual if language == UNKNOWN else language for language in found]


def _telling_texts(outputs: Outputs, cluster: int) -> list[str]:
    """The sources may be in another language than the summaries, but the references are not."""
    if (references := outputs.references[cluster]) or not outputs.sources:
        return sorted(references)
    return outputs.sources[cluster].texts


def notice_other_languages(outputs: Outputs, run: Run) -> None:
    """Count the summaries that are in another language than their references.

    They have the lowest scores, so the search starts there, and ends once it finds no more.
    """
    metric = next(iter(run.metrics))
    scores = np.array([system.scores[metric][:, -1] for system in run.systems]).ravel()
    suspects = np.flatnonzero(scores < (_LOW_ROUGE if metric in ROUGES else np.inf))
    systems, strays, since_last = list(outputs.summaries), Counter[str](), 0
    for place in suspects[np.argsort(scores[suspects], kind="stable")][:_MOST_LOOKED_AT].tolist():
        system, cluster = divmod(place, len(outputs.clusters))
        if not (references := outputs.references[cluster]):
            continue
        if (own := language_of([outputs.summaries[systems[system]][cluster]])) == UNKNOWN:
            continue
        if (wanted := language_of(references)) not in (own, UNKNOWN):
            strays[f"{own} for {wanted} in {systems[system]}"] += 1
            since_last = 0
        elif (since_last := since_last + 1) == _PATIENCE:
            break
    if strays:
        notice(
            f"summaries in another language than their references: at least {strays.total():,} "
            f"of {len(scores):,} ({listing(strays)})"
        )
