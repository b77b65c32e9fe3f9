"""Pairs the rows of two inputs: by id if both have one, and else by order."""

from collections import Counter
from collections.abc import Sequence

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.model import Input
from robo_cli.inputs.spool import MISSING, take


def pairs_by_id(other: Input, main: Input) -> bool:
    """Files have no order, so their names may also be the numbers of rows that have no ids."""
    return bool(other.ids) and (bool(main.ids) or other.is_folder)


def rows_by_id(
    other: Input, rows: Sequence[int], main: Input, names: Sequence[str]
) -> Sequence[int]:
    """For each of these names of `main`, the one among the other input's `rows` that has it."""
    ids = take(other.ids, rows)
    if ids == names:
        return rows
    ids = [main.find(id) or id for id in ids]
    require_distinct(other, ids)
    row_of = dict(zip(ids, rows, strict=True))
    return [row_of.get(name, MISSING) for name in names]


def require_distinct(source: Input, ids: Sequence[str]) -> None:
    if len(set(ids)) < len(ids):
        [(name, _)] = Counter(ids).most_common(1)
        remedy = "Choose one `split=`" if len(set(source.splits)) > 1 else "Rename one"
        raise RoboError(f"{source.name} has several rows for {name}. {remedy}")


def require_order(other: Input, main: Input, title: str) -> None:
    """Refuse to pair rows with files by order, unless the files are numbered one after another."""
    if main.is_folder and not _are_consecutive(main.ids):
        raise RoboError(
            f"the files of {main.name} have no order, and {other.name} has no ids; give each of "
            f"its rows an `id`, such as {main.ids[0]}. If its rows follow the files' names "
            "alphabetically, give `pair_by=order`"
        )
    if other.ids or main.ids:
        notice(f"not every input has ids, so rows are paired with {title} by order")


def _are_consecutive(ids: Sequence[str]) -> bool:
    if not all(map(str.isdecimal, ids)):
        return False
    numbers = list(map(int, ids))
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def rows_by_order(
    other: Input, rows: Sequence[int], main: Input, main_rows: Sequence[int], title: str
) -> Sequence[int]:
    """The other input may cover just the chosen rows of `main`, or all of its rows."""

    def can_have(count: int) -> bool:
        return len(rows) - other.trailing_blanks <= count <= len(rows)

    if can_have(len(main_rows)):
        return rows[: len(main_rows)]
    if can_have(main.size) and not other.splits:
        return main_rows
    raise RoboError(
        f"{other.name} has {len(rows):,} {other.unit}, and {title} has {len(main_rows):,}; "
        "to pair by their order, they must have as many"
    )
