"""Asks the ids and the unused fields whether the rows of several inputs are in one order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from robo_cli.errors import RoboError
from robo_cli.inputs.field_names import INDEX, REFERENCES, SOURCES
from robo_cli.inputs.keys import Keys, key_of
from robo_cli.inputs.model import TEXT_KINDS, Input
from robo_cli.inputs.pairing import pairs_by_id

_MAX_RATING = 5  # So few numbers may be ratings that happen to be all different.
_NEARLY_ALL = 0.7
_USUAL_NAMES = {"references": set(chain(*REFERENCES)), "sources": set(chain(*SOURCES))}
_BY_ORDER = "if the rows already line up, give `pair_by=order`"


class _Field(NamedTuple):
    input: Input
    name: str
    keys: Keys


def require_agreeing_fields(inputs: Sequence[Input], main: Input) -> None:
    """Refuse inputs that are paired row by row, if a field shows that their rows differ."""
    inputs = [one for one in inputs if not one.is_folder]
    by_id = [one for one in inputs if pairs_by_id(one, main)]
    _require_one_id_field(by_id)
    if len(by_id) == len(inputs) or len(inputs) <= 1:
        return
    kinds = [kind for kind in TEXT_KINDS if sum(_may_hold(one, kind) for one in inputs) > 1]
    fields = [field for one in inputs for field in _fields_of(one, kinds)]
    # Each field is set against the first of its name or of its values, so the work is linear.
    first_named: dict[str, _Field] = {}
    first_holding: dict[int, _Field] = {}
    for field in fields:
        namesake = first_named.setdefault(field.name, field)
        if are_misaligned(namesake.keys, field.keys, field.name) or _differ_in_id(namesake, field):
            _refuse_unless_settled(namesake, field, main)
        twin = first_holding.setdefault(sum(field.keys), field)
        if twin.input is not field.input and _are_reordered(twin, field):
            _refuse_unless_settled(twin, field, main)
    _require_sorted_counters(fields, inputs)


def _require_one_id_field(inputs: Sequence[Input]) -> None:
    """Where two inputs have their ids under two names, a field of the other's name must agree."""
    owners = {one.columns.id: one for one in inputs if one.columns.id}
    for one in inputs:
        for name, owner in owners.items():
            if name not in one.keys or (name, one.columns.id) == ("id", "custom_id"):
                continue  # Beside a `custom_id`, `id` only names the request.
            if list(one.keys[name]) != list(map(key_of, owner.ids)):
                raise disagreement(f"{owner.name} and {one.name}", name)


def _may_hold(source: Input, kind: str) -> bool:
    return source.has(kind) or not _USUAL_NAMES[kind].isdisjoint(source.keys)


def _fields_of(source: Input, kinds: Iterable[str]) -> list[_Field]:
    """The input's ids, its unused fields, and its texts of these kinds."""
    columns = {name: list(keys) for name, keys in source.keys.items()}
    if source.ids:
        columns[source.columns.id or "id"] = list(map(key_of, source.ids))
    for kind in filter(source.has, kinds):
        columns[f"the {kind}"] = list(source.keys_of(kind))
    return [_Field(source, name, keys) for name, keys in columns.items()]


def are_misaligned(first: Keys, second: Keys, name: str) -> bool:
    """Whether two fields of one name hold the same values in other rows."""
    if first == second:
        return False
    shared = (Counter(first) & Counter(second)).total()
    if name == INDEX:
        return shared == len(first) or (_is_unique(first) and _is_unique(second))
    if len(set(first) & set(second)) > _NEARLY_ALL * len(first):  # One may be offset by a row.
        return True
    # Two systems' flags often agree in their counts by chance.
    return shared == len(first) and len(set(first)) > 2


def _differ_in_id(first: _Field, second: _Field) -> bool:
    """Two systems may each number their own requests, but a system and its references may not."""
    if first.keys == second.keys or not (_is_unique(first.keys) and _is_unique(second.keys)):
        return False
    are_systems = first.input.summaries and second.input.summaries
    return first.name == first.input.columns.id or (first.name.endswith("id") and not are_systems)


def _are_reordered(first: _Field, second: _Field) -> bool:
    """Whether two fields of any names hold the same values in different orders."""
    values = sorted(first.keys)
    if first.keys == second.keys or values != sorted(second.keys):
        return False
    return 2 * len(set(values)) > len(values) and not _counts_up(values)


def _refuse_unless_settled(first: _Field, second: _Field, main: Input) -> None:
    """Raise the error for two fields, unless the two inputs' ids or texts settle their order."""
    ours, theirs = first.input, second.input
    if (pairs_by_id(ours, main) and pairs_by_id(theirs, main)) or have_same_texts(ours, theirs):
        return
    if ours.ids and list(ours.ids) == list(theirs.ids):
        return
    if ours.ids and theirs.ids:
        raise RoboError(
            f"{ours.name} and {theirs.name} have their ids in different orders; give {main.name} "
            f"ids too or, {_BY_ORDER}"
        )
    if first.name == second.name and not first.name.startswith("the "):
        raise disagreement(f"{ours.name} and {theirs.name}", first.name)
    raise RoboError(
        f"{first.name} in {ours.name} and {second.name} in {theirs.name} have the same values in "
        "different orders; sort the rows alike, or give both one field for `id_column=`; "
        f"{_BY_ORDER}"
    )


def have_same_texts(first: Input, second: Input) -> bool:
    kinds = [kind for kind in TEXT_KINDS if first.has(kind) and second.has(kind)]
    return bool(kinds) and all(list(first.keys_of(k)) == list(second.keys_of(k)) for k in kinds)


def _require_sorted_counters(fields: Sequence[_Field], inputs: Sequence[Input]) -> None:
    """Refuse a counter that is out of order, unless each other input is shown to follow it."""
    for field in filter(_is_unsorted_counter, fields):
        source = field.input
        # A field that only counts the rows would agree with any other that does.
        own = [f.keys for f in fields if f.input is source and _tells_rows_apart(f.keys)]
        for other in inputs:
            follows = any(f.input is other and f.keys in own for f in fields)
            if not (follows or have_same_texts(source, other)):
                raise RoboError(
                    f"{field.name} in {source.name} is out of order: does it give the row numbers "
                    f"of {other.name}? If so, sort by it, or give both a field for `id_column=`; "
                    f"{_BY_ORDER}"
                )


def _is_unsorted_counter(field: _Field) -> bool:
    keys = field.keys
    is_id = field.name in (INDEX, field.input.columns.id)
    if not is_id and 1 <= min(keys) <= max(keys) <= _MAX_RATING:
        return False
    return _tells_rows_apart(keys) and _counts_up(sorted(keys))


def _tells_rows_apart(keys: Keys) -> bool:
    return _is_unique(keys) and not _counts_up(keys)


def disagreement(inputs: str, name: str) -> RoboError:
    return RoboError(
        f"{inputs} do not agree on {name}, row by row. To pair them by it, give "
        f"`id_column=` {name}; {_BY_ORDER}"
    )


def no_shared_id(other: Input, main: Input, title: str) -> RoboError:
    """Pairing by order is offered only if the ids do not speak against it."""
    fault = f"{other.name} and {title} share no id ({other.ids[0]}, against {main.names[0]})"
    if _is_unsorted_counter(_Field(other, other.columns.id or "id", list(map(key_of, other.ids)))):
        return RoboError(
            f"{fault}, and the first counts its rows out of order. Name a field that has the right "
            "ids with `id_column=`, or sort the rows by their number and then give `pair_by=order`"
        )
    return RoboError(f"{fault}. Name a field that has the right ids with `id_column=`; {_BY_ORDER}")


def _is_unique(keys: Keys) -> bool:
    return 1 < len(set(keys)) == len(keys)


def _counts_up(keys: Keys) -> bool:
    return list(keys) == list(range(keys[0], keys[0] + len(keys)))
