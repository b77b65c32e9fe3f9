"""The user's own functions: loading one by name, calling it, and keeping its answers."""

import hashlib
import json
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, TypeVar

from robo_cli.errors import RoboError, Terminated
from robo_cli.settings.parsers import name_of

Answer = TypeVar("Answer")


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


def version_of(function: Callable[..., Any]) -> str | None:
    """A function's module and the `version` that it declares. With none, no result is reused."""
    if (version := getattr(function, "version", None)) is None:
        return None
    if not isinstance(version, str | int | float) or not str(version) or "|" in str(version):
        raise RoboError(
            f"{name_of(function)}.version is {version!r}; give a number, or a text without |"
        )
    if isinstance(function, partial):  # Its arguments make it another function.
        arguments = hashlib.sha256(repr((function.args, function.keywords)).encode()).hexdigest()
        return f"{function.func.__module__}@{version}+{arguments[:8]}"
    return f"{function.__module__}@{version}"


def kept_answer(
    file: Path | None,
    function: Callable[..., Any],
    question: object,
    ask: Callable[[], Answer],
    worth_keeping: Callable[[Answer], bool] = lambda answer: True,
) -> Answer:
    """The answer that this version of a function gave before, or else a new one, kept at once.

    The question and the answer must be values that JSON can hold.
    """
    if file is None or (version := version_of(function)) is None:
        return ask()
    key = hashlib.sha256(json.dumps([name_of(function), version, question]).encode()).hexdigest()
    if found := _execute(file, "SELECT answer FROM answers WHERE key = ?", key):
        answer: Answer = json.loads(found[0])
    elif worth_keeping(answer := ask()):
        _execute(file, "INSERT OR REPLACE INTO answers VALUES (?, ?)", key, json.dumps(answer))
    return answer


def _execute(file: Path, statement: str, *values: str) -> Any:
    """Each statement has a connection of its own, so threads and processes can share the file."""
    import sqlite3

    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer)")
            return database.execute(statement, values).fetchone()
    except sqlite3.Error as error:
        raise RoboError(f"cannot keep answers in {file}: {error}") from None
