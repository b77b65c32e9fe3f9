"""The user's own functions: loading one by name, calling it, and keeping its answers."""

import ast
import hashlib
import json
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from robo_cli.errors import RoboError, Terminated
from robo_cli.settings.parsers import name_of

Answer = TypeVar("Answer")


def load_function(name: str) -> Callable[..., Any]:
    """The function that `module:function` or `path/file.py:function` names."""
    module_name, _, attribute = name.rpartition(":")
    is_path = module_name.endswith(".py")
    file = Path(module_name if is_path else f"{module_name}.py").resolve()
    # The folder goes last, so that none of the user's files hides a library that robo imports.
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    try:
        module = _import_file(file) if is_path or file.is_file() else import_module(module_name)
        function: Callable[..., Any] = attrgetter(attribute)(module)
    except Terminated:
        raise
    except (Exception, SystemExit) as error:
        raise RoboError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise RoboError(f"{name} is not a function")
    if file.is_file():
        _require_own_imports(file)
    return function


def _import_file(file: Path) -> ModuleType:
    """Import this very file, even if its name already stands for another module."""
    if _file_imported_as(file.stem) == file:
        return import_module(file.stem)
    import cloudpickle

    name = f"robo_user_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, file)
        assert spec and spec.loader
        sys.modules[name] = module = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        cloudpickle.register_pickle_by_value(module)  # A worker cannot import it by that name.
    return sys.modules[name]


def _file_imported_as(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).resolve() if spec and spec.origin else None


def _require_own_imports(file: Path) -> None:
    """Refuse a file whose import of a module beside it gives another module of that name."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module]
        for name in names:
            beside = file.with_name(f"{name}.py")
            if beside != file and beside.is_file() and _file_imported_as(name) != beside.resolve():
                raise RoboError(f"{beside} has the name of another module in use; rename it")


def call(function: Callable[..., Any], description: str, *arguments: Any) -> Any:
    """Call a user's function. What it raises becomes one line, which starts with `description`."""
    try:
        return function(*arguments)
    except Terminated:
        raise
    except (Exception, SystemExit) as error:  # Its sys.exit(0) must not pass for a finished run.
        _, *frames = traceback.extract_tb(error.__traceback__)
        where = f" ({Path(frames[0].filename).name}, line {frames[0].lineno})" if frames else ""
        raise RoboError(f"{description} raised {type(error).__name__}: {error}{where}") from error


def own_file(module: ModuleType | None) -> Path | None:
    """A module's source, unless it belongs to Python, to robo or to an installed library."""
    source = getattr(module, "__file__", None)
    if not source or not (path := Path(source).absolute()).is_file():
        return None
    system_folders = Path(sysconfig.get_path("stdlib")), Path(__file__).parent
    is_installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return None if is_installed or any(map(path.is_relative_to, system_folders)) else path


class Identity(NamedTuple):
    """What tells a versioned function from any other, so that its answers can be reused."""

    name: str
    version: str  # as signatures give it, such as `judges.strict@2`
    file: Path | None


def identity_of(function: Callable[..., Any]) -> Identity | None:
    """A function has an identity only if it declares a `version`."""
    if (version := getattr(function, "version", None)) is None:
        return None
    if not isinstance(version, str | int | float) or not str(version) or "|" in str(version):
        raise RoboError(
            f"{name_of(function)}.version is {version!r}; give a number, or a text without |"
        )
    module = function.__module__
    if isinstance(function, partial):  # Other arguments make it another function.
        arguments = hashlib.sha256(repr((function.args, function.keywords)).encode()).hexdigest()
        module, version = function.func.__module__, f"{version}+{arguments[:8]}"
    if file := own_file(sys.modules.get(module)):
        # Two files may have one name, so the folder is named too. No absolute path is shown.
        top = Path.cwd() if file.is_relative_to(Path.cwd()) else file.parent.parent
        module = ".".join(file.relative_to(top).with_suffix("").parts)
    return Identity(name_of(function), f"{module}@{version}", file)


def version_of(function: Callable[..., Any]) -> str | None:
    identity = identity_of(function)
    return identity.version if identity else None


def cached_answer(
    cache: Path | None,
    identity: Identity | None,
    question: object,
    ask: Callable[[], Answer],
    is_final: Callable[[Answer], bool] = lambda answer: True,
) -> Answer:
    """The answer that this function gave before, or else a new one, which is kept at once.

    The question and the answer must be values that JSON can hold.
    """
    if cache is None or identity is None:
        return ask()
    name, version, file = identity
    # A file that lies beside the results is known by its place there, so both can move together.
    project = cache.resolve().parent.parent.parent
    place = file.relative_to(project) if file and file.is_relative_to(project) else file
    key = hashlib.sha256(json.dumps([name, version, str(place), question]).encode()).hexdigest()
    if found := _execute(cache, "SELECT answer FROM answers WHERE key = ?", key):
        answer: Answer = json.loads(found[0])
    elif is_final(answer := ask()):
        _execute(cache, "INSERT OR REPLACE INTO answers VALUES (?, ?)", key, json.dumps(answer))
    return answer


def _execute(cache: Path, statement: str, *values: str) -> Any:
    """Each statement has a connection of its own, so threads and processes can share the file."""
    import sqlite3

    cache.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(cache, timeout=60, isolation_level=None)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer)")
            return database.execute(statement, values).fetchone()
    except sqlite3.OperationalError as error:
        raise RoboError(f"cannot keep answers in {cache}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise RoboError(
            f"{cache} is damaged ({error}); delete it, and robo asks your functions again"
        ) from None
