"""Paths into nested fields, such as `response.choices.0.text`."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
# pandas writes a list or a tuple of texts into a cell with commas, and an array without.
_TEXTS = rf"(?:(?:{_QUOTED}|np\.str_\((?:{_QUOTED})\)|None|nan)[\s,]*+)"
_LIST_OF_TEXTS = re.compile(rf"\[{_TEXTS}*+\]|\((?=(?:{_QUOTED}),){_TEXTS}++\)")
_MAX_DEPTH = 8


def as_nested(text: str) -> Any:
    """The list or the mapping that Python wrote as this text, or else the text."""
    if text.startswith(("[", "(", "{")):
        with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
            if _LIST_OF_TEXTS.fullmatch(text):
                return [ast.literal_eval(item) for item in re.findall(_QUOTED, text)]
            if text.startswith(("{'", "[{'")):
                return ast.literal_eval(text)
    return text


def values_at(value: Any, steps: Sequence[str]) -> list[Any]:
    """The values at a path. A list gives several, such as raters' own, unless a step picks one."""
    if not steps:
        return [value]
    step, *rest = steps
    if isinstance(value, str):
        value = as_nested(value)
    if isinstance(value, list) and step.isdecimal():
        return values_at(value[int(step)], rest) if int(step) < len(value) else []
    if isinstance(value, list):
        return [found for item in value for found in values_at(item, steps)]
    for key, item in value.items() if isinstance(value, Mapping) else ():
        own = str(key).strip().lower().split(".")  # A key may hold a dot itself.
        if own == list(steps[: len(own)]):
            return values_at(item, steps[len(own) :])
    return []


def paths_in(fields: Mapping[str, Any], *, indexed: bool = True, above: str = "") -> Iterator[str]:
    """The path of each value that is no object. A list of objects is shown by its first."""
    for name, value in fields.items():
        path = f"{above}{name}"
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            path, value = f"{path}.0" if indexed else path, value[0]
        if isinstance(value, Mapping) and value and path.count(".") < _MAX_DEPTH:
            yield from paths_in(value, indexed=indexed, above=f"{path}.")
        else:
            yield path
