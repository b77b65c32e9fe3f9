"""Cuts a matrix into tiles, which threads can share."""

import math

Tile = tuple[slice, slice]

# A tile has enough rows to fill the vector loop with sentences of like length, and fits the cache.
SIDE = 1024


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
