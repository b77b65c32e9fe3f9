"""Refuses a cluster that is too large for its method, without reading all of it."""

from collections.abc import Iterator
from itertools import accumulate

from robo_cli.errors import RoboError
from robo_cli.inputs.model import Cluster
from robo_cli.measures import graph
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS, method_of
from robo_cli.text.prepared import split_document

_SENTENCE_ENDS = "\n.!?…。！？।؟"
_SLICE = 1_000_000  # characters


def sentence_limit(settings: Settings) -> int:
    method = method_of(settings)
    return graph.sentence_limit(settings) if "walk" in method.stages else method.sentence_limit


def require_sentence_limit(cluster: Cluster, language: str, settings: Settings) -> None:
    limit = sentence_limit(settings)
    if sum(map(len, cluster.texts)) <= limit:
        return
    # Splitting is slow, so a text with too few stops to reach the limit is not split.
    marks = sum(text.count(mark) for text in cluster.texts for mark in _SENTENCE_ENDS)
    if len(cluster.documents) + marks <= limit:
        return
    totals = accumulate(_sentence_counts(cluster, language, settings.sentences))
    if any(total > limit for total in totals):
        best_takes_more = limit < METHODS["best"].sentence_limit
        remedy = "use `method=best`" if best_takes_more else "summarize it in parts"
        raise RoboError(
            f"{cluster.id} has over {limit:,} sentences, "
            f"the limit of {settings.method} with these settings; {remedy}"
        )


def _sentence_counts(cluster: Cluster, language: str, form: str) -> Iterator[int]:
    """How many sentences each slice has. A sentence that spans two slices counts in the first."""
    for document in cluster.documents:
        for start in range(0, len(document.text), _SLICE):
            part = document._replace(text=document.text[start : start + _SLICE])
            yield len(split_document(part, language, form)) - (start > 0)
