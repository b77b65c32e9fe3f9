"""Pickles work for machines that do not have the user's files.

Each file travels with the work, and is loaded under a name that its content gives. So two runs on
one cluster never get each other's file, even if both are called judge.py.
"""

import hashlib
import io
import sys
import threading
from functools import cache
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from robo_cli.user_code import own_file

_LOADING = threading.RLock()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType | type) and value.__module__ != "__main__":
            module, name = sys.modules.get(value.__module__), value.__qualname__
            # A package's modules import each other, so the workers must have it installed.
            file = own_file(module) if module and not module.__package__ else None
            if file and getattr(module, name, None) is value:
                return _from_source, (file.read_bytes(), file.name, name)
        return super().reducer_override(value)


def pickled_with_sources(value: object) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream).dump(value)
    return stream.getvalue()


def _from_source(source: bytes, file_name: str, name: str) -> Any:
    with _LOADING:  # A file may load a model, which one thread should do for all.
        return attrgetter(name)(_module_of(source, file_name))


@cache
def _module_of(source: bytes, file_name: str) -> ModuleType:
    module = ModuleType(f"robo_user_{hashlib.sha256(source).hexdigest()[:12]}")
    module.__file__ = file_name
    sys.modules[module.__name__] = module
    exec(compile(source, file_name, "exec"), vars(module))
    return module
