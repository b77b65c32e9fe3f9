"""Tables in memory: those of pandas, polars, pyarrow and datasets, none of which is imported."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

from robo_cli.documents.model import Document
from robo_cli.errors import WrongTypeError
from robo_cli.inputs.splits import split_name

_ROWS_AT_ONCE = 1_000


def is_frame(value: object) -> bool:
    """Whether the value is a table that has named columns, or a `DatasetDict` of those."""
    return hasattr(type(value), "columns") or hasattr(type(value), "column_names")


def holds_rows(value: Any) -> bool:
    """Whether a Python value is a table: a frame, or a list of mappings."""
    is_list = isinstance(value, list | tuple) and bool(value)
    return is_frame(value) or (is_list and isinstance(value[0], Mapping))


def rereadable(value: Any) -> Any:
    """The same value, but as a list if it is an iterator or any other iterable of mappings."""
    is_one = isinstance(value, str | bytes | list | tuple | Mapping) or hasattr(value, "read")
    if is_one or is_frame(value) or not isinstance(value, Iterable):
        return value
    if hasattr(value, "to_pylist"):  # The items of pyarrow's arrays are not Python's own values.
        return value.to_pylist()
    if isinstance(value, Iterator) or isinstance(next(iter(value), None), Mapping):
        return list(value)
    return value


def splits_of(value: Any) -> dict[str, Any]:
    """The tables of a `DatasetDict`, by split. Any other value has none."""
    if not (is_frame(value) and isinstance(value, Mapping)):
        return {}
    return {split_name(str(split)): table for split, table in value.items()}


def mappings_of(frame: Any) -> Iterator[Mapping[str, Any]]:
    """The rows of any frame but pandas', whose index and repeated names need more care."""
    if hasattr(frame, "iter_rows"):  # polars
        yield from frame.iter_rows(named=True)
    elif hasattr(frame, "to_pylist"):  # pyarrow
        for start in range(0, frame.num_rows, _ROWS_AT_ONCE):
            yield from frame.slice(start, _ROWS_AT_ONCE).to_pylist()
    elif hasattr(frame, "with_format"):  # datasets
        for batch in frame.with_format(None).iter(_ROWS_AT_ONCE):
            for cells in zip(*batch.values(), strict=True):
                yield dict(zip(batch, cells, strict=True))
    else:
        raise WrongTypeError(
            f"a {type(frame).__name__} is no table that robo reads; give a DataFrame, a Dataset, "
            "a pyarrow Table or a list of mappings"
        )


def is_pandas(frame: object) -> bool:
    return hasattr(frame, "iloc")


def column_names(frame: Any) -> list[str]:
    if is_pandas(frame):
        return list(map(str, frame.columns))
    return list(next(mappings_of(frame), {}))


def by_column(frame: Any) -> Iterable[tuple[Any, Any]]:
    """Each column's name and values."""
    if is_pandas(frame):
        return list(frame.items())
    rows = list(mappings_of(frame))
    return [(name, [row[name] for row in rows]) for name in column_names(frame)]


def as_json(value: Any) -> Any:
    """A value in the types that JSON has. pandas marks an empty cell with NaN or NA."""
    if isinstance(value, str):
        return value
    if is_dataclass(value):
        value = vars(value)
    elif isinstance(value, Document):
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    is_empty = (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    return None if is_empty else value
