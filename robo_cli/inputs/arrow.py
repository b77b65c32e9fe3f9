"""The rows of a Parquet or an Arrow file, a batch at a time. pyarrow reads them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from robo_cli.errors import RoboError, missing_extra
from robo_cli.inputs.cells import as_label
from robo_cli.inputs.field_names import INDEX
from robo_cli.inputs.splits import split_name

try:
    import pyarrow as pa
except ImportError:
    raise missing_extra("Parquet or Arrow", "parquet") from None

_ROWS_AT_ONCE = 1_024
_PANDAS_INDEX = "__index_level_0__"


class _Parquet:
    """Its parts are its row groups."""

    def __init__(self, source: Any) -> None:
        import pyarrow.parquet

        self.file = pyarrow.parquet.ParquetFile(source)
        self.names = self.file.schema_arrow.names
        groups = map(self.file.metadata.row_group, range(self.file.num_row_groups))
        self.sizes = [group.num_rows for group in groups]

    def batches(self, part: int, columns: list[str], size: int) -> Iterator[Any]:
        yield from self.file.iter_batches(size, [part], columns)


class _Arrow:
    """Its parts are its record batches, which stay on disk until a value is read."""

    def __init__(self, source: Any) -> None:
        is_stream = source.read_at(6, 0) != b"ARROW1"  # datasets writes streams.
        table = (pa.ipc.open_stream if is_stream else pa.ipc.open_file)(source).read_all()
        self.parts, self.names = table.to_batches(), table.column_names
        self.sizes = list(map(len, self.parts))

    def batches(self, part: int, columns: list[str], size: int) -> Iterator[Any]:
        batch = self.parts[part].select(columns)
        return (batch.slice(start, size) for start in range(0, len(batch), size))


@contextmanager
def _opened(path: Path) -> Iterator[_Parquet | _Arrow]:
    path.stat()  # A missing file is reported as any other is.
    try:
        if path.suffix.lower() == ".parquet":
            with pa.OSFile(str(path)) as source:
                yield _Parquet(source)
        else:
            with pa.memory_map(str(path)) as source:
                yield _Arrow(source)
    except (pa.ArrowException, OSError) as error:
        cause = str(error).partition("\n")[0][:120]
        raise RoboError(f"{path} is damaged ({cause}); download or save it again") from None


def count_rows(path: Path) -> int:
    with _opened(path) as file:
        return sum(file.sizes)


def split_sizes(path: Path) -> Counter[str]:
    """The number of rows with each value in the file's column `split`, if it has one."""
    with _opened(path) as file:
        return sum((_split_sizes(file, part) for part in range(len(file.sizes))), Counter())


def _split_sizes(file: _Parquet | _Arrow, part: int) -> Counter[str]:
    sizes = Counter[str]()
    if column := _split_column(file):
        for batch in file.batches(part, [column], max(file.sizes[part], 1)):
            for value, count in Counter(batch[0].to_pylist()).items():
                sizes[_split_named(value)] += count
    return sizes


def _split_column(file: _Parquet | _Arrow) -> str | None:
    return next((name for name in file.names if name.strip().lower() == "split"), None)


def _split_named(value: object) -> str:
    return split_name(as_label(value) or "all")


def read_batches(
    path: Path, split: str | None, is_needed: Callable[[str, Any], bool]
) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
    """The header and the rows of each batch, of one value of the column `split` or of all.

    `is_needed` is given each column's name and first value. Any other column is read as empty.
    """
    with _opened(path) as file:
        header = [INDEX if name == _PANDAS_INDEX else name for name in file.names]
        parts = [part for part, size in enumerate(file.sizes) if size]
        if split:
            parts = [part for part in parts if _split_sizes(file, part)[split]]
        if not parts:
            return
        [first] = next(file.batches(parts[0], file.names, 1)).to_pylist()
        needed = [name for name, value in first.items() if is_needed(name, value)]
        for part in parts:
            for batch in file.batches(part, needed, _ROWS_AT_ONCE):
                if split:
                    values = batch[_split_column(file)].to_pylist()
                    wanted = {value for value in set(values) if _split_named(value) == split}
                    if not wanted:
                        continue
                    batch = batch.filter([value in wanted for value in values])
                columns, empty = batch.to_pydict(), [None] * len(batch)
                yield header, zip(*(columns.get(name, empty) for name in file.names), strict=True)
