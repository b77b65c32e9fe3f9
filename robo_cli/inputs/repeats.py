"""Refuses a table whose rows mostly repeat one another's input, as the rows of several seeds do.

Such rows are not independent, so intervals over them would be too narrow, and p too small.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from robo_cli.errors import RoboError, notice
from robo_cli.inputs.field_names import PROMPTS, QUERIES, REFERENCES, SOURCES
from robo_cli.inputs.keys import Keys
from robo_cli.inputs.model import TEXT_KINDS, Input

_INPUT_NAMES = frozenset(chain(*REFERENCES, *SOURCES, QUERIES, PROMPTS))
_MIN_INPUTS = 3  # Fewer texts are more likely labels, such as yes and no.


def require_distinct_inputs(aligned: Sequence[Input]) -> None:
    systems = [one for one in aligned if one.summaries]
    tables = [one for one in systems if one.columns.summaries or one.is_line_file]
    if not tables:
        return
    columns: list[Keys] = []
    for kind in TEXT_KINDS:
        columns += [one.keys_of(kind) for one in aligned if one.has(kind)]
    for one in aligned:
        columns += [keys for name, keys in one.keys.items() if name in _INPUT_NAMES]
    inputs = list(map(hash, zip(*columns, strict=True)))
    counts = Counter(inputs)
    repeated = sum(count for count in counts.values() if count > 1)
    if len(counts) < _MIN_INPUTS or 2 * repeated <= len(inputs):
        return
    table = tables[0]
    fault = f"{table.name} has {len(counts):,} inputs in {len(inputs):,} rows of a system"
    if field := _field_that_parts(inputs, table):
        remedy = " ".join(f"`system_column={name}`" for name in [*table.columns.system, field])
        remedy += " `pair_by=order`" if table.ids else ""
        raise RoboError(f"{fault}, and its field {field} tells those rows apart; give {remedy}")
    if not table.ids:
        remedy = "a file for each run" if table.is_line_file else "a field `seed`"
        raise RoboError(
            f"{fault}; tell those rows apart with {remedy}. If they are independent, give "
            "`pair_by=order`"
        )
    notice(f"{fault}; each id counts as a cluster, so intervals may be too narrow")


def _field_that_parts(inputs: Keys, table: Input) -> str | None:
    """The field with the fewest values, of those that have no value twice for one input."""
    value_counts = {}
    for name, keys in table.keys.items():
        count = len(set(keys))
        is_parting = len(set(zip(inputs, keys, strict=True))) == len(inputs)
        if is_parting and count * _MIN_INPUTS <= len(inputs):
            value_counts[name] = count
    return min(value_counts, key=value_counts.__getitem__, default=None)
