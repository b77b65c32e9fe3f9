"""How the library tells its user that something is wrong, or worth knowing."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Entry = TypeVar("Entry")


class RoboError(ValueError):
    """A mistake in the input. The message names the cause and, where there is one, the remedy."""


def notice(message: str) -> None:
    import logging

    logging.getLogger("robo").warning(message)


def unknown(kind: str, name: object, known: Iterable[str]) -> RoboError:
    import difflib

    known = list(known)
    if close := difflib.get_close_matches(str(name).lower(), known, n=1):
        return RoboError(f"unknown {kind} {name!r}; did you mean {close[0]}?")
    return RoboError(f"unknown {kind} {name!r}; choose from {listing(known, most=12)}")


def look_up(kind: str, name: str, table: Mapping[str, Entry]) -> Entry:
    if name not in table:
        raise unknown(kind, name, table)
    return table[name]


def listing(names: Iterable[str], most: int = 4) -> str:
    names = list(names)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
