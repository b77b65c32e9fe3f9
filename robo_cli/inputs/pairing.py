"""Pairs two inputs by id if both have one, and else by order, if no column contradicts it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, combinations, pairwise, product

from robo_cli.errors import RoboError, listing, notice
from robo_cli.inputs.model import Input
from robo_cli.inputs.rows import INDEX, REFERENCES, SOURCES, as_label
from robo_cli.inputs.spool import MISSING, take

_IDS = ""  # stands for an input's ids among its columns, whatever their own name
_MAX_ID_LENGTH = 100  # characters. A longer value is a text, which is hashed as it is.


def pairs_by_id(other: Input, main: Input) -> bool:
    """Files have no order, so their names may also be the numbers of rows that have no ids."""
    return bool(other.ids) and (bool(main.ids) or other.unit == "files")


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


def rows_by_order(
    other: Input, rows: Sequence[int], main: Input, main_rows: Sequence[int], title: str
) -> Sequence[int]:
    """The other input may cover just the chosen rows of `main`, or all of its rows."""

    def can_have(count: int) -> bool:
        return len(rows) - other.trailing_blanks <= count <= len(rows)

    if main.unit == "files" and not _counts_up(list(map(key_of, main.ids))):
        raise RoboError(
            f"the files of {main.name} have no order, and {other.name} has no ids; "
            f"give each of its rows an `id`, such as {main.ids[0]}"
        )
    if not can_have(len(main_rows)) and (other.splits or not can_have(main.size)):
        raise RoboError(
            f"{other.name} has {len(rows):,} {other.unit}, and {title} has {len(main_rows):,}; "
            "without an `id` on both sides, they pair by their order"
        )
    if other.ids or main.ids:
        notice(f"not every input has ids, so rows are paired with {title} by order")
    return rows[: len(main_rows)] if can_have(len(main_rows)) else main_rows


def require_agreement(aligned: Sequence[Input], main: Input) -> None:
    """Refuse aligned inputs if any of their columns speaks against that alignment."""
    ordered = [one for one in aligned if one.unit != "files"]
    columns_of = cache(lambda number: _unique_columns(ordered[number]))
    for (a, first), (b, second) in combinations(enumerate(ordered), 2):
        _require_same_order(first, second)
        by_id = pairs_by_id(first, main) and pairs_by_id(second, main)
        if by_id and first.columns.id == second.columns.id:
            continue
        ours, theirs = columns_of(a), columns_of(b)
        shared = [name for name in ours if name in theirs]
        if by_id:  # Only a column in which one of the two has its ids can contradict those.
            shared = [name for name in shared if name in (first.columns.id, second.columns.id)]
        if differing := [name for name in shared if ours[name] != theirs[name]]:
            if differing[0] == _IDS:
                raise RoboError(
                    f"{first.name} and {second.name} have their ids in different orders; "
                    f"give {main.name} ids too"
                )
            raise disagreement(f"{first.name} and {second.name}", differing[0])
        if not (by_id or shared) and main.name in (first.name, second.name):
            _require_sorted_numbers(first, ours, second)
            _require_sorted_numbers(second, theirs, first)


def _require_same_order(first: Input, second: Input) -> None:
    """Refuse two columns, under any names, that hold the same values in different orders."""
    ours, theirs = _hashed_columns(first, second), _hashed_columns(second, first)
    for (name, keys), (other, other_keys) in product(ours.items(), theirs.items()):
        if sum(keys) != sum(other_keys) or keys == other_keys:
            continue
        # A few labels can agree in their counts by chance, and row numbers always do.
        is_informative = len(set(keys)) > len(keys) / 2 and not _counts_up(sorted(keys))
        if is_informative and sorted(keys) == sorted(other_keys):
            if name == other and name in first.keys:
                raise disagreement(f"{first.name} and {second.name}", name)
            raise RoboError(
                f"{name} in {first.name} and {other} in {second.name} have the same values in "
                "different orders; sort the rows alike, or give both one field for `id_column=`"
            )


def _hashed_columns(source: Input, other: Input) -> dict[str, list[int]]:
    """The input's columns. Those that are slow to hash are left out if nothing could match them."""
    columns = {name: list(keys) for name, keys in source.keys.items()}
    if source.ids and other.keys:
        columns[source.columns.id or "id"] = list(map(key_of, source.ids))
    if source.has("references") and (other.has("references") or _may_hold(other, REFERENCES)):
        columns["the references"] = [key_of("".join(texts)) for texts in source.references]
    if source.has("sources") and (other.has("sources") or _may_hold(other, SOURCES)):
        texts = ("".join(document.text for document in some) for some in source.sources)
        columns["the sources"] = list(map(key_of, texts))
    return columns


def _may_hold(source: Input, ranks: Iterable[Iterable[str]]) -> bool:
    return not source.keys.keys().isdisjoint(chain(*ranks))


def _unique_columns(source: Input) -> dict[str, list[int]]:
    """The ids and the unused columns that have another value in each row, as hashes."""
    ids = list(map(key_of, source.ids))
    columns = {_IDS: ids} | {name: list(keys) for name, keys in source.keys.items()}
    if source.columns.id:
        columns[source.columns.id] = ids
    return {name: keys for name, keys in columns.items() if is_unique(keys)}


def _require_sorted_numbers(source: Input, columns: dict[str, list[int]], other: Input) -> None:
    for name, what in (_IDS, "ids"), (INDEX, "index labels"):
        numbers = columns.get(name, [])
        if _counts_up(sorted(numbers)) and not _counts_up(numbers):
            raise RoboError(
                f"are the {what} of {source.name} ({listing(map(str, numbers))}) the row numbers "
                f"of {other.name}? If so, sort them. If the rows already line up, remove the "
                f"{what}. Or give both a field for `id_column=`"
            )


def disagreement(inputs: str, column: str) -> RoboError:
    remedy = "reset or drop the index" if column == INDEX else "remove that field"
    return RoboError(
        f"{inputs} do not agree on {column}, row by row. To pair them by it, give "
        f"`id_column=` {column}; to pair them as they are, {remedy}"
    )


def key_of(value: object) -> int:
    """A hash of a cell that does not depend on its format. A whole number is its own hash."""
    if isinstance(value, str) and len(value) > _MAX_ID_LENGTH:
        return hash(value.strip())
    label = as_label(value) or ""
    return hash(int(label) if label.isdecimal() and len(label) <= _MAX_ID_LENGTH else label)


def is_unique(keys: Sequence[int]) -> bool:
    return 1 < len(set(keys)) == len(keys)


def _counts_up(numbers: Sequence[int]) -> bool:
    return all(second == first + 1 for first, second in pairwise(numbers))
