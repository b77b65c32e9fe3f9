"""Keeps each answer of the user's versioned functions, so that none is paid for twice."""

import hashlib
import json
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from robo_cli.errors import RoboError
from robo_cli.user_code.identity import Identity

Answer = TypeVar("Answer")

_TABLES = """
CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer);
CREATE TABLE IF NOT EXISTS score_names (key, name, PRIMARY KEY (key, name));
"""


def cached_answer(
    cache: Path | None,
    identity: Identity | None,
    question: object,
    ask: Callable[[], Answer],
    is_final: Callable[[Any], bool] = lambda answer: True,
) -> Answer:
    """The final answer that this function gave before, or else a new one, which is kept at once.

    The question and the answer must be values that JSON can hold.
    """
    if cache is None or identity is None:
        return ask()
    key = _key(cache, identity, question)
    answer: Answer
    for [stored] in _execute(cache, "SELECT answer FROM answers WHERE key = ?", key):
        if is_final(answer := json.loads(stored)):
            return answer
    if is_final(answer := ask()):
        _execute(cache, "INSERT OR REPLACE INTO answers VALUES (?, ?)", key, json.dumps(answer))
    return answer


def score_names(cache: Path, identity: Identity, new: Iterable[str] = ()) -> set[str]:
    """The names of all the scores that a metric has ever given, once these new ones are added."""
    key = _key(cache, identity, None)
    for name in new:
        _execute(cache, "INSERT OR IGNORE INTO score_names VALUES (?, ?)", key, name)
    return {name for [name] in _execute(cache, "SELECT name FROM score_names WHERE key = ?", key)}


def _key(cache: Path, identity: Identity, question: object) -> str:
    name, version, file = identity
    # A file that lies beside the results is known by its place there, so both can move together.
    project = cache.resolve().parent.parent.parent
    place = file.relative_to(project) if file and file.is_relative_to(project) else file
    return hashlib.sha256(json.dumps([name, version, str(place), question]).encode()).hexdigest()


def _execute(cache: Path, statement: str, *values: str) -> Any:
    """Each statement has a connection of its own, so threads and processes can share the file."""
    import sqlite3

    cache.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(cache, timeout=60, isolation_level=None)) as database:
            database.executescript(_TABLES)
            return database.execute(statement, values).fetchall()
    except sqlite3.OperationalError as error:
        raise RoboError(f"cannot keep answers in {cache}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise RoboError(
            f"{cache} is damaged ({error}); delete it, and robo asks your functions again"
        ) from None
