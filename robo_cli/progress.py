"""Lets long work report its progress, if a command has set a watcher."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

Item = TypeVar("Item")
Watcher = Callable[[Iterable[Any], int, str], Iterator[Any]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def track(items: Iterable[Item], total: int, label: str) -> Iterable[Item]:
    watch = watcher.get()
    return watch(items, total, label) if watch else items
