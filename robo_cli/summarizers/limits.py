"""Refuses a cluster that is too large for its method, without reading all of it."""

from collections.abc import Iterator
from itertools import accumulate

from robo_cli.errors import RoboError
from robo_cli.inputs.model import Cluster
from robo_cli.measures import graph
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS, method_of
from robo_cli.text.prepared import split

_ENDINGS = "\n.!?…。！？।؟"
_SLICE = 1_000_000  # characters


def most_sentences(settings: Settings) -> int:
    method = method_of(settings)
    return graph.most_sentences(settings) if "walk" in method.stages else method.most_sentences


def require_size(cluster: Cluster, language: str, settings: Settings) -> None:
    most = most_sentences(settings)
    # Splitting is slow, so a text with too few marks to end that many sentences is passed at once.
    marks = sum(document.text.count(mark) for document in cluster.documents for mark in _ENDINGS)
    if len(cluster.documents) + marks <= most:
        return
    if any(count > most for count in accumulate(_counts(cluster, language, settings.sentences))):
        roomier = most < METHODS["best"].most_sentences
        remedy = "use `method=best`" if roomier else "summarize it in parts"
        raise RoboError(
            f"{cluster.id} has over {most:,} sentences, "
            f"the limit of {settings.method} with these settings; {remedy}"
        )


def _counts(cluster: Cluster, language: str, form: str) -> Iterator[int]:
    """The sentences in each slice of the text. One that is cut in two counts only in the first."""
    for document in cluster.documents:
        for start in range(0, len(document.text), _SLICE):
            part = document._replace(text=document.text[start : start + _SLICE])
            yield len(split(part, language, form)) - (start > 0)
