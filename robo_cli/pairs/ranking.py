"""Puts scored pairs in order, best first, in memory that does not grow with their number."""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from robo_cli.errors import RoboError

ScoredPair = tuple[float, int, int]  # the score, then what was compared, by index

_PAIR = np.dtype([("score", np.float64), ("first", np.int32), ("second", np.int32)])
_HELD = 250_000  # pairs; when there are more, they are sorted and set aside as a run
_READ_AT_ONCE = 256


class Batch(NamedTuple):
    earliest: int  # No pair of this batch, or of a later one, has a smaller first index.
    pairs: NDArray[np.void]

    @classmethod
    def of(cls, earliest: int, pairs: list[ScoredPair]) -> "Batch":
        return cls(earliest, np.array(pairs, _PAIR))


def best_first(
    batches: Iterable[Batch], top: int | None, most: int, highest_score: float
) -> Iterator[ScoredPair]:
    """All the pairs, or the `top` ones. Ties go to the earliest. More than `most` are refused."""
    with SpooledTemporaryFile(_HELD * _PAIR.itemsize) as file:
        runs, count = [], 0
        for run in _sorted_runs(batches, top, highest_score):
            count += len(run)
            require_few(min(count, top or count), most)
            runs.append(_read(file, file.tell(), len(run)))
            file.write(run.tobytes())
        merged = heapq.merge(*runs, key=lambda pair: (-pair[0], pair[1], pair[2]))
        yield from islice(merged, top)


def require_few(count: int, most: int) -> None:
    if count > most:
        raise RoboError(f"over {most:,} pairs match; give --top or raise --threshold")


def _sorted_runs(
    batches: Iterable[Batch], top: int | None, highest_score: float
) -> Iterator[NDArray[np.void]]:
    held, count = [np.empty(0, _PAIR)], 0
    last_needed = math.inf
    for batch in batches:
        if batch.earliest > last_needed:
            break
        held.append(batch.pairs)
        count += len(batch.pairs)
        if count < _HELD:
            continue
        run = _sorted(held)[:top]
        if top is not None and top <= _HELD // 2:
            held, count = [run], top
            if run[-1]["score"] == highest_score:  # A flood of copies can end early.
                last_needed = run[-1]["first"]
        else:
            yield run
            held, count = [np.empty(0, _PAIR)], 0
    yield _sorted(held)[:top]


def _sorted(batches: list[NDArray[np.void]]) -> NDArray[np.void]:
    pairs = np.concatenate(batches)
    return pairs[np.lexsort((pairs["second"], pairs["first"], -pairs["score"]))]


def _read(file: IO[bytes], start: int, count: int) -> Iterator[ScoredPair]:
    """A run's pairs. Several runs take turns with the file, so each read finds its place again."""
    for done in range(0, count, _READ_AT_ONCE):
        file.seek(start + done * _PAIR.itemsize)
        block = file.read(min(_READ_AT_ONCE, count - done) * _PAIR.itemsize)
        yield from np.frombuffer(block, _PAIR).tolist()
