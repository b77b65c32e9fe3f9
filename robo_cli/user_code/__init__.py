"""The user's own functions: loading one by name, and calling it."""

import ast
import hashlib
import sys
import sysconfig
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

from robo_cli.errors import RoboError, Terminated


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
    system_folders = Path(sysconfig.get_path("stdlib")), Path(__file__).parent.parent
    is_installed = {"site-packages", "dist-packages"}.intersection(path.parts)
    return None if is_installed or any(map(path.is_relative_to, system_folders)) else path
