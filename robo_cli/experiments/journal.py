"""Finished clusters, appended to a file as they come, so that a killed run resumes."""

import fcntl
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from robo_cli.errors import RoboError
from robo_cli.experiments.results import Outcome


class Journal:
    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.places = file, dict[str, int]()
        file.seek(end := 0)
        for line in file:
            try:
                key, _ = json.loads(line[:-1])  # a line cut short by a kill does not parse
            except ValueError:
                break
            self.places[key], end = end, end + len(line)
        file.truncate(end)

    def add(self, key: str, outcome: Outcome) -> None:
        self.places[key] = self.file.seek(0, 2)
        self.file.write(json.dumps([key, outcome]).encode() + b"\n")
        self.file.flush()

    def read(self, keys: list[str]) -> Iterator[Outcome]:
        for key in keys:
            self.file.seek(self.places[key])
            yield Outcome(*json.loads(self.file.readline())[1])


@contextmanager
def open_journal(path: Path | None) -> Iterator[Journal]:
    """The journal at a path, which is removed once the work is whole; or one that nothing keeps."""
    if path is None:
        with tempfile.TemporaryFile() as unnamed:
            yield Journal(unnamed)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RoboError(f"the same run is already under way in {path.parent}") from None
        journal = Journal(file)
        try:
            yield journal
            journal.places.clear()
        finally:
            if not journal.places:
                path.unlink(missing_ok=True)
