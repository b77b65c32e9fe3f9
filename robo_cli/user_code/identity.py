"""Tells one of the user's functions from another, so that its answers can be reused.

A function at the top of a file is known by its file, its name and its `version`. Closures, partials
and instances share their code with others, so they are also known by the values that they hold.
"""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from enum import Enum
from functools import partial
from pathlib import Path, PurePath
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from robo_cli.errors import RoboError
from robo_cli.settings.parsers import name_of
from robo_cli.user_code import own_file

Function = Callable[..., Any]

_PLAIN = (str, bytes, int, float, complex, type(None), range, PurePath, Enum)
_OPAQUE = "\0opaque"  # stands for a value that robo cannot read, such as a client or a model
_MAX_DEPTH = 20
_BOOKKEEPING = ("__dict__", "__weakref__", "__slotnames__")  # Python adds these to a class.
# A function may change its own values, as by counting its calls, and is still the same function.
# This has its values' checksum before a run, by their checksum after it.
_checksum_before: dict[str, str] = {}


class Identity(NamedTuple):
    name: str
    version: str  # as signatures give it, such as `judges.strict@2`
    file: Path | None


def declared_version(function: Function) -> str | None:
    if (version := getattr(function, "version", None)) is None:
        return None
    if not isinstance(version, str | int | float) or not str(version) or "|" in str(version):
        raise RoboError(
            f"{name_of(function)}.version is {version!r}; give a number, or a text without |"
        )
    return str(version)


def identity_of(function: Function) -> Identity | None:
    """A function has none if it declares no `version`, or if robo cannot tell it from others."""
    if (version := declared_version(function)) is None:
        return None
    module, values = _module_of(function), ""
    if not _is_top_level(function):
        if (checksum := _checksum(function)) is None:
            return None
        values = f"+{_checksum_before.get(checksum, checksum)[:8]}"
    if file := own_file(sys.modules.get(module)):
        # Two files may have one name, so the folder is named too. No absolute path is shown.
        top = Path.cwd() if file.is_relative_to(Path.cwd()) else file.parent.parent
        module = ".".join(file.relative_to(top).with_suffix("").parts)
    return Identity(name_of(function), f"{module}{values}@{version}", file)


def version_of(function: Function) -> str | None:
    identity = identity_of(function)
    return identity.version if identity else None


@contextmanager
def keeping_identities(functions: Sequence[Function]) -> Iterator[None]:
    """What these functions change in themselves meanwhile does not make them other functions."""
    functions = [f for f in functions if declared_version(f) and not _is_top_level(f)]
    checksums = list(map(_checksum, functions))
    try:
        yield
    finally:
        for before, after in zip(checksums, map(_checksum, functions), strict=True):
            if before and after:
                _checksum_before[after] = _checksum_before.get(before, before)


def _module_of(function: Function) -> str:
    return (function.func if isinstance(function, partial) else function).__module__


def _is_top_level(function: Any) -> bool:
    module = sys.modules.get(getattr(function, "__module__", ""))
    return getattr(module, getattr(function, "__qualname__", ""), None) is function


def _checksum(function: Function) -> str | None:
    """None if one of its values cannot be read, unless its name in its file tells it apart."""
    description = repr(_described(function, []))
    if repr(_OPAQUE) in description:
        if not (names := _names_in_files(function)):
            return None
        description += repr(names)
    return hashlib.sha256(description.encode(errors="replace")).hexdigest()


def _names_in_files(function: Function) -> list[str]:
    """The function's names in its own file. A script or a notebook may reuse a name for another."""
    if (module := _module_of(function)) == "__main__":
        return []
    names = vars(sys.modules[module]) if module in sys.modules else {}
    return sorted(name for name, value in names.items() if value is function)


def _described(value: Any, holders: list[int]) -> object:
    """The value as plain data that reads the same in every process."""
    if isinstance(value, _PLAIN):
        return repr(value)
    if isinstance(value, ModuleType):
        return value.__name__
    if _is_top_level(value) or (isinstance(value, type) and "<locals>" not in value.__qualname__):
        return value.__module__, value.__qualname__
    if id(value) in holders:
        return holders.index(id(value))
    if len(holders) > _MAX_DEPTH or (parts := _parts(value)) is None:
        return _OPAQUE
    described = [_described(part, [*holders, id(value)]) for part in parts]
    kind = type(value).__qualname__
    return kind, sorted(described, key=repr) if isinstance(value, Set) else described


def _parts(value: Any) -> list[Any] | None:
    """The values that this one is made of, or None if they cannot be read."""
    match value:
        case list() | tuple() | Set():
            return [*value, *_attributes(value)]
        case Mapping():
            return [*value.items(), *_attributes(value)]
        case type():  # A class that a function made may close over that function's values.
            own = {name: part for name, part in vars(value).items() if name not in _BOOKKEEPING}
            return [value.__qualname__, value.__bases__, own]
        case re.Pattern():
            return [value.pattern, value.flags]
        case partial():
            return [value.func, value.args, value.keywords]
        case MethodType() | BuiltinMethodType():
            return [value.__name__, value.__self__]
        case CodeType():
            return [value.co_code, value.co_consts, value.co_names]
        case FunctionType():
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            defaults = value.__defaults__, value.__kwdefaults__
            return [value.__qualname__, value.__code__, cells, defaults, vars(value)]
    return _attributes(value) or None


def _attributes(value: Any) -> list[Any]:
    """For an instance of the user's own class, that class and the instance's values and slots."""
    module = type(value).__module__
    is_users = module == "__main__" or own_file(sys.modules.get(module))
    return [type(value), object.__getstate__(value)] if is_users else []
