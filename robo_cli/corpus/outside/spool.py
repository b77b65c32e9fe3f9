"""Keeps text on disk between reading and scoring it, so that memory does not grow with it."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar, overload

Item = TypeVar("Item")

_MOST_IN_MEMORY = 32_000_000  # bytes


class Spool:
    """Values in a temporary file that has no name, and so ends with the process."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.size = 0  # bytes
        self._at_end = True

    def put(self, value: object) -> int:
        """Keep a value, and return its place."""
        if not self._at_end:  # Seeking empties the file's buffer.
            self._file.seek(self.size)
            self._at_end = True
        place = self.size
        self.size += self._file.write(pickle.dumps(value))
        return place

    def get(self, place: int) -> Any:
        self._at_end = False
        self._file.seek(place)
        return pickle.load(self._file)


class Spooled(Sequence[Item]):
    """The values at some places of a spool, read when they are asked for."""

    def __init__(self, spool: Spool, places: Sequence[int]) -> None:
        self.spool, self.places = spool, places

    def __len__(self) -> int:
        return len(self.places)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.spool.get, self.places[index]))
        return self.spool.get(self.places[index])


def spooled(values: Iterable[Item]) -> Spooled[Item]:
    spool = Spool()
    return Spooled(spool, array("q", map(spool.put, values)))
