"""Keeps text on disk between reading and scoring it, so that memory does not grow with it."""

import pickle
import weakref
from array import array
from collections.abc import Iterable, Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any

_MAX_IN_MEMORY = 32_000_000  # bytes
MISSING = -1  # in place of a row's number, or of an offset in the spool


class Spool:
    """Values in a temporary file that has no name, and so ends with the process."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MAX_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._size = 0  # bytes
        self._at_end = True

    def put(self, value: object) -> int:
        """Keep a value, and return its offset. An empty tuple stands for no value."""
        if value == ():
            return MISSING
        if not self._at_end:  # Seeking empties the file's buffer.
            self._file.seek(self._size)
            self._at_end = True
        offset = self._size
        data = pickle.dumps(value)
        self._size += self._file.write(len(data).to_bytes(8) + data)
        return offset

    def get(self, offset: int) -> Any:
        if offset == MISSING:
            return ()
        self._at_end = False
        self._file.seek(offset)
        return pickle.loads(self._file.read(int.from_bytes(self._file.read(8))))


class SpooledList(Sequence[Any]):
    """A list whose values wait in a spool until they are asked for."""

    def __init__(self, spool: Spool, values: Iterable[Any] = ()) -> None:
        self.spool, self.offsets = spool, array("q", map(spool.put, values))

    def append(self, value: Any) -> None:
        self.offsets.append(self.spool.put(value))

    def __len__(self) -> int:
        return len(self.offsets)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self.spool.get, self.offsets[index]))
        return self.spool.get(self.offsets[index])

    def __setitem__(self, index: int, value: Any) -> None:
        self.offsets[index] = self.spool.put(value)


def take(column: Sequence[Any], rows: Sequence[int], missing: object = ()) -> Sequence[Any]:
    """The values of these rows. Those in a spool stay there."""
    if not column or rows == range(len(column)):
        return column
    if not isinstance(column, SpooledList):
        return [missing if row == MISSING else column[row] for row in rows]
    taken = SpooledList(column.spool)
    taken.offsets.extend(take(column.offsets, rows, MISSING))
    return taken


def empty_rows(column: Sequence[Any]) -> Iterator[int]:
    """The rows that have no value. A spool is not read for this."""
    values, empty = _comparable(column)
    return (row for row, value in enumerate(values if empty in values else ()) if value == empty)


def has_values(column: Sequence[Any]) -> bool:
    values, empty = _comparable(column)
    return any(value != empty for value in values)


def _comparable(column: Sequence[Any]) -> tuple[Sequence[Any], object]:
    """What stands for each row without reading a spool, and what stands for an empty row."""
    return (column.offsets, MISSING) if isinstance(column, SpooledList) else (column, ())
