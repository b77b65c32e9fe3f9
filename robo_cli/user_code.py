"""The user's own functions: loading one by name, and telling whether it has changed."""

import dis
import hashlib
import inspect
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, FunctionType, ModuleType
from typing import Any

from robo_cli.errors import RoboError, Terminated

_CONSTANTS = (str, bytes, int, float, bool, type(None))


def load_function(name: str) -> Callable[..., Any]:
    """The function that `module:function` names. The module may be in the working folder."""
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = Path(module).resolve().parent, Path(module).stem
    # Last on the path, so that none of the user's files hides a library that robo imports later.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        function = resolve_name(f"{module}:{attribute}")
    except Terminated:
        raise
    except (Exception, SystemExit) as error:
        hidden = (folder / f"{module}.py").exists() and module in sys.modules
        if hidden and not own_file(sys.modules[module]):
            raise RoboError(f"{module}.py has the name of an installed module; rename it") from None
        raise RoboError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise RoboError(f"{name} is not a function")
    found: Callable[..., Any] = function
    return found


def call(function: Callable[..., Any], culprit: str, *arguments: Any) -> Any:
    """Call a user's function. What it raises becomes one line, which starts with `culprit`."""
    try:
        return function(*arguments)
    except Terminated:
        raise
    except (Exception, SystemExit) as error:  # Its sys.exit(0) must not pass for a finished run.
        _, *frames = traceback.extract_tb(error.__traceback__)
        where = f" ({Path(frames[0].filename).name}, line {frames[0].lineno})" if frames else ""
        raise RoboError(f"{culprit} raised {type(error).__name__}: {error}{where}") from error


def own_file(module: ModuleType | None) -> Path | None:
    """A module's source, unless it belongs to Python, to robo or to an installed library."""
    source = getattr(module, "__file__", None)
    if not source or not (path := Path(source)).is_file():
        return None
    ours = Path(sysconfig.get_path("stdlib")), Path(__file__).parent
    installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return None if installed or any(map(path.is_relative_to, ours)) else path


def fingerprint(function: Callable[..., Any]) -> str:
    """A checksum of a function's code, of the constants that it uses, and of its source files."""
    return hashlib.sha256(repr(list(_describe(function, []))).encode()).hexdigest()


def _describe(value: Any, seen: list[Any]) -> Iterator[object]:
    """Lists and dictionaries are left out, as they are often caches that fill while it runs."""
    if isinstance(value, _CONSTANTS):
        yield value
    elif isinstance(value, tuple):
        yield [list(_describe(item, seen)) for item in value]
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif not any(value is other for other in seen):
        seen.append(value)
        yield from _describe(_parts(value), seen)


def _parts(value: Any) -> tuple[Any, ...]:
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, partial):
        return value.func, repr(value.args), repr(value.keywords)
    if inspect.ismethod(value):
        return value.__func__, value.__self__
    if isinstance(value, ModuleType):
        if source := own_file(value):
            imported = filter(own_file, map(inspect.getmodule, vars(value).values()))
            return source.read_bytes(), *imported
        return value.__name__, getattr(value, "__version__", None)
    if not callable(value):
        return ()
    module = inspect.getmodule(value)
    if not inspect.isfunction(value):
        state = getattr(value, "__dict__", {}).values()
        return type(value).__call__, module, *state
    if module and module.__name__ != "__main__" and not own_file(module):
        return value.__qualname__, module
    defaults = repr(value.__defaults__), repr(value.__kwdefaults__)
    return value.__code__, module, *defaults, *_outer_values(value)


def _outer_values(function: FunctionType) -> list[Any]:
    """What it reads from outside, but for what it also assigns, such as a model loaded once."""
    used = inspect.getclosurevars(function)
    steps = dis.get_instructions(function)
    assigned = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    values = {**used.nonlocals, **used.globals}
    return [values[name] for name in sorted(values.keys() - assigned)]
