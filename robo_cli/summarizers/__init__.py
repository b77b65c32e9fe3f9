"""The table of methods. Each is a module here with `select(pool, settings)`."""

from collections.abc import Mapping
from typing import NamedTuple

from robo_cli.measures import MEASURES


class Method(NamedTuple):
    module: str
    most_sentences: int = 500_000
    uses_measure: bool = False
    takes_context: bool = False  # known documents and a query
    ceiling: bool = False  # reads the references, so it only bounds the others


METHODS = {
    "lexrank": Method("lexrank", 60_000, uses_measure=True, takes_context=True),
    "lead": Method("lead"),
    "random": Method("random"),
    "centroid": Method("centroid", uses_measure=True),
    "icsi": Method("icsi", 10_000),
    "best": Method("best", takes_context=True),
    "oracle": Method("oracle", 10_000, ceiling=True),
}

# The settings whose values are the names in a table.
TABLES: dict[str, Mapping[str, object]] = {"measure": MEASURES, "method": METHODS}
