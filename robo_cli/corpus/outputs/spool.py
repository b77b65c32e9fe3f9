"""Keeps text on disk between reading and scoring it, so that memory does not grow with it."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any

_MOST_IN_MEMORY = 32_000_000  # bytes
MISSING = -1  # in place of a row's number


class Spool:
    """Values in a temporary file that has no name, and so ends with the process."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._size = 0  # bytes
        self._at_end = True

    def put(self, value: object) -> int:
        """Keep a value, and return its place. An empty tuple needs none."""
        if value == ():
            return MISSING
        if not self._at_end:  # Seeking empties the file's buffer.
            self._file.seek(self._size)
            self._at_end = True
        place = self._size
        data = pickle.dumps(value)
        self._size += self._file.write(len(data).to_bytes(8) + data)
        return place

    def get(self, place: int) -> Any:
        if place == MISSING:
            return ()
        self._at_end = False
        self._file.seek(place)
        return pickle.loads(self._file.read(int.from_bytes(self._file.read(8))))


class Spooled(Sequence[Any]):
    """A list whose values wait in a spool until they are asked for."""

    def __init__(self, spool: Spool, values: Iterable[Any] = ()) -> None:
        self.spool, self.places = spool, array("q", map(spool.put, values))

    def append(self, value: Any) -> None:
        self.places.append(self.spool.put(value))

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.spool.get, self.places[index]))
        return self.spool.get(self.places[index])

    def __setitem__(self, index: int, value: Any) -> None:
        self.places[index] = self.spool.put(value)


def take(values: Sequence[Any], rows: Sequence[int], missing: object = ()) -> Sequence[Any]:
    """The values of these rows. Those in a spool stay there."""
    if rows == range(len(values)):
        return values
    if not isinstance(values, Spooled):
        return [missing if row == MISSING else values[row] for row in rows]
    taken = Spooled(values.spool)
    taken.places.extend(take(values.places, rows, MISSING))
    return taken


def blank_rows(values: Sequence[Any]) -> list[int]:
    """The rows that hold nothing. Those in a spool are not read."""
    if isinstance(values, Spooled):
        return [row for row, place in enumerate(values.places) if place == MISSING]
    return [] if all(values) else [row for row, value in enumerate(values) if not value]
