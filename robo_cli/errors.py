"""How the library tells its user that something is wrong, or worth knowing.

A message names a keyword as `words=` or `method=best`, which the command line prints as an option.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Entry = TypeVar("Entry")

_held: ContextVar[list[str] | None] = ContextVar("held", default=None)


class RoboError(ValueError):
    """A mistake in the input. The message names the cause and, where there is one, the remedy.

    Example:
        >>> try:
        ...     robo_cli.similarity("a", "b", measure="cosinus")
        ... except robo_cli.RoboError as error:
        ...     print(error)
        unknown measure 'cosinus'; did you mean cosine?
    """


class Terminated(SystemExit):
    """The command was told to end, which is no fault of the code that was running."""


def notice(message: str) -> None:
    import logging

    if (held := _held.get()) is None:
        logging.getLogger("robo").warning(message)
    elif message not in held:
        held.append(message)


@contextmanager
def holding_notices() -> Iterator[list[str]]:
    """Collect notices instead of giving them, so that a worker can send them back."""
    held: list[str] = []
    outer = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(outer)


def unknown(kind: str, name: object, known: Iterable[str]) -> RoboError:
    import difflib

    known = list(known)
    if close := difflib.get_close_matches(str(name).lower(), known, n=1):
        return RoboError(f"unknown {kind} {name!r}; did you mean {close[0]}?")
    return RoboError(f"unknown {kind} {name!r}; choose from {listing(known, most=12)}")


def missing_extra(purpose: str, extra: str) -> RoboError:
    """An error with the command that adds an extra, for the tool that installed robo."""
    import json
    import shlex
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
    typed = shlex.join([*command, f"{clone}[{extra}]"])
    return RoboError(f"{purpose} needs robo's `{extra}` extra; add it with: {typed}")


def look_up(kind: str, name: str, table: Mapping[str, Entry]) -> Entry:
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

    return re.sub(r"`([a-z_]+?)_?=(\w*)`", option, message)
