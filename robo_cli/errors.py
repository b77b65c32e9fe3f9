"""Errors and notices.

A message names a keyword as `words=` or `method=best`, which the command line prints as an option.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Value = TypeVar("Value")

Notice = tuple[str, str | None]  # a message, and its kind

_held: ContextVar[dict[Notice, None] | None] = ContextVar("held", default=None)
_counted: ContextVar[dict[str, dict[str, None]] | None] = ContextVar("counted", default=None)


class RoboError(ValueError):
    """A mistake in the input. The message names the cause and, where there is one, the remedy.

    Example:
        >>> try:
        ...     robo_cli.similarity("a", "b", measure="cosinus")
        ... except robo_cli.RoboError as error:
        ...     print(error)
        unknown measure 'cosinus'; did you mean cosine?
    """


class WrongTypeError(RoboError, TypeError):
    """A value from Python is of a kind that robo does not read."""


class Terminated(SystemExit):
    """The command received SIGTERM. A user's function that was running is not at fault."""


def notice(message: str, kind: str | None = None) -> None:
    """Tell the user something. A notice that may come for many files or clusters has a `kind`."""
    import logging

    held, counted = _held.get(), _counted.get()
    if held is not None:
        held[message, kind] = None
    elif kind and counted is not None:
        counted.setdefault(kind, {})[message] = None
    else:
        logging.getLogger("robo").warning(message)


@contextmanager
def holding_notices() -> Iterator[dict[Notice, None]]:
    """Collect notices instead of giving them, so that a worker can send them back."""
    held: dict[Notice, None] = {}
    outer = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(outer)


@contextmanager
def counting_notices() -> Iterator[None]:
    """Of the notices of one kind, give only the first, at the end, with their count."""
    if _counted.get() is not None:
        yield
        return
    counted: dict[str, dict[str, None]] = {}
    outer = _counted.set(counted)
    try:
        yield
    finally:
        _counted.reset(outer)
        for first, *others in counted.values():
            notice(f"{first} (the first of {len(others) + 1:,} like this)" if others else first)


def unknown(kind: str, name: object, known: Iterable[str]) -> RoboError:
    import difflib

    known = list(known)
    if close := difflib.get_close_matches(str(name).lower(), known, n=1):
        return RoboError(f"unknown {kind} {name!r}; did you mean {close[0]}?")
    return RoboError(f"unknown {kind} {name!r}; choose from {listing(known, most=12)}")


def missing_extra(purpose: str, extra: str) -> RoboError:
    """An error with the command that adds an extra, for the tool that installed robo."""
    import json
    import os
    import shlex
    import subprocess
    import sys
    from importlib.metadata import distributions
    from pathlib import Path
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    def recorded(file: str) -> str:
        return next(filter(None, (d.read_text(file) for d in distributions(name="robo-cli"))), "")

    url = urlsplit(json.loads(recorded("direct_url.json") or "{}").get("url", ""))
    clone = url2pathname(url.path) if url.scheme == "file" else "PATH-OF-ROBO"
    if (Path(sys.prefix) / "pipx_metadata.json").exists():
        command = ["pipx", "install", "--force"]
    elif (Path(sys.prefix) / "uv-receipt.toml").exists():
        command = ["uv", "tool", "install", "--force"]
    elif recorded("INSTALLER").strip() == "uv":
        command = ["uv", "pip", "install", "--python", sys.executable]
    else:
        command = [sys.executable, "-m", "pip", "install"]
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    typed = quoted([*command, f"{clone}[{extra}]"])
    return RoboError(f"{purpose} needs robo's `{extra}` extra; add it with: {typed}")


def look_up(kind: str, name: str, table: Mapping[str, Value]) -> Value:
    if name not in table:
        raise unknown(kind, name, table)
    return table[name]


def listing(names: Iterable[str], most: int = 4) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def with_options(message: str) -> str:
    """The message as the command line gives it, with an option for each keyword."""

    def option(found: re.Match[str]) -> str:
        return f"--{found[1].replace('_', '-')} {found[2]}".rstrip()

    return re.sub(r"`([a-z_]+?)_?=([^`]*)`", option, message)
