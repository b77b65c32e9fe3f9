"""Where a claim departs from its best evidence, by their alignment."""

import re
from itertools import pairwise
from typing import NamedTuple

from robo_cli.checking.claims import Claim
from robo_cli.checking.results import MarkKind
from robo_cli.checking.sources import Sources

CLAUSE_END = re.compile(r"[,;:.!?，、。；]")


class Difference(NamedTuple):
    kind: MarkKind
    instead: str | None = None


# By word of the claim. None is for a word that the evidence only spells in another way.
Differences = dict[int, Difference | None]


class Gap(NamedTuple):
    """The words between two that the alignment keeps, in the claim and in its best evidence."""

    ours: range
    theirs: range


def gaps_of(claim: Claim, sources: Sources) -> list[Gap]:
    theirs = sources.wording(claim.evidence[0]).terms if claim.evidence else ()
    ends = len(claim.wording.terms), len(theirs)
    return [
        Gap(range(i + 1, next_i), range(j + 1, next_j))
        for (i, j), (next_i, next_j) in pairwise([(-1, -1), *claim.aligned, ends])
        if next_i > i + 1 or next_j > j + 1
    ]
