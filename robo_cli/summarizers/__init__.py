"""The table of methods. Each has a module in `methods/`, and the other modules are shared."""

from collections.abc import Mapping
from typing import NamedTuple

from robo_cli.errors import look_up
from robo_cli.measures import MEASURES
from robo_cli.settings import Settings


class Method(NamedTuple):
    stages: tuple[str, ...]  # the groups of settings that the method reads
    sentence_limit: int = 500_000  # LexRank has its graph's limit instead.
    candidates: str = "all"  # what `--candidates auto` means for the method
    ceiling: bool = False  # It reads the references, so it is only an upper bound.


_EXTRACTS = ("reading", "selection", "extraction")
_COMPARES = (*_EXTRACTS, "terms", "measure", "mmr")

METHODS = {
    "lexrank": Method((*_COMPARES, "walk", "context")),
    "lead": Method(_EXTRACTS),
    "random": Method((*_EXTRACTS, "chance")),
    "centroid": Method(_COMPARES),
    "icsi": Method(_EXTRACTS, sentence_limit=10_000),
    "best": Method((*_EXTRACTS, "terms", "context"), candidates="titled"),
    "oracle": Method((*_EXTRACTS, "rouge"), sentence_limit=10_000, ceiling=True),
}

# A user's function is given the documents and the budget in words, and nothing else.
_FUNCTION = Method(("reading", "selection"))

# The settings whose values are looked up in a table.
TABLES: dict[str, Mapping[str, object]] = {"measure": MEASURES, "method": METHODS}


def method_of(settings: Settings) -> Method:
    if isinstance(settings.method, str):
        return look_up("method", settings.method, METHODS)
    return _FUNCTION


def candidates_of(settings: Settings) -> str:
    return method_of(settings).candidates if settings.candidates == "auto" else settings.candidates


def reads_terms(settings: Settings) -> bool:
    """Whether the method, or the order of its sentences, uses stems, stop words and weights."""
    stages = method_of(settings).stages
    return "terms" in stages or (settings.order == "story" and "extraction" in stages)
