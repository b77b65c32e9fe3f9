"""Cuts a matrix into tiles, and shares them between threads."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from robo_cli.errors import RoboError

Item = TypeVar("Item")
Result = TypeVar("Result")
Tile = tuple[slice, slice]

# A tile has enough rows to fill the vector loop with sentences of like length, and fits the cache.
SIDE = 1024
MAX_WORKERS = 256


def worker_count(workers: int) -> int:
    """-1 means every core that this process may use."""
    if workers == -1:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or os.cpu_count() or 1
    if not (hasattr(workers, "__index__") and workers >= 1):
        raise RoboError(f"workers must be at least 1, or -1 for every core, not {workers!r}")
    return min(int(workers), MAX_WORKERS)


def shape_of(tile: Tile) -> tuple[int, int]:
    rows, columns = tile
    return rows.stop - rows.start, columns.stop - columns.start


def spans(start: int, stop: int, longest: int = SIDE) -> list[slice]:
    """Nearly equal parts of a range, so that threads finish together."""
    parts = math.ceil((stop - start) / longest)
    edges = [start + (stop - start) * part // max(parts, 1) for part in range(parts + 1)]
    return [slice(edges[part], edges[part + 1]) for part in range(parts)]


def upper_tiles(count: int) -> list[Tile]:
    """The tiles on and above the diagonal of a symmetric matrix."""
    parts = spans(0, count, min(SIDE, max(SIDE // 4, count // 8)))
    return [(rows, columns) for n, rows in enumerate(parts) for columns in parts[n:]]


def map_on_threads(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int, cancel: Callable[[], None]
) -> Iterator[Result]:
    """Results in the order of the items. On Ctrl-C or an error, `cancel` stops those under way."""
    items = list(items)
    if min(workers := worker_count(workers), len(items)) <= 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(workers) as pool:
        try:
            yield from results_in_order(lambda item: pool.submit(work, item), items, 4 * workers)
        except BaseException:
            cancel()
            pool.shutdown(cancel_futures=True)
            raise


def results_in_order(
    submit: Callable[[Item], Any], items: Iterable[Item], max_pending: int
) -> Iterator[Any]:
    """Submit each item for a future. Only a few are pending, so that results never pile up."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        while pending and (len(pending) > max_pending or pending[0].done()):
            yield _result(pending.popleft())
    while pending:
        yield _result(pending.popleft())


def _result(future: Any) -> Any:
    """Wait in short spells, since Ctrl-C does not end a wait on Windows."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.1)
    return future.result()
