"""Finished jobs, appended to a file as they come, so that a killed run resumes."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.results.store import Request, versions
from robo_cli.running.jobs import Job, Outcome, Row
from robo_cli.writing import HIDDEN


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Journal:
    """A line for each job. The first line sums up whatever else the outcomes depend on."""

    def __init__(self, file: IO[bytes], context: str, *, resumes: bool) -> None:
        self.file = file
        self.places: dict[str, int] = {}
        header = f"{context}\n".encode()
        file.seek(0)
        if not resumes or file.readline() != header:
            file.truncate(0)
            file.write(header)
        end = file.seek(len(header))
        for line in file:
            if not line.endswith(b"\n"):  # A kill cut it short.
                break
            self.places[line.partition(b" ")[0].decode()] = end
            end += len(line)
        file.truncate(end)

    @staticmethod
    def key(job: Job) -> str:
        """It changes with the job's text, so that a cluster that was edited is done again."""
        content = vars(job) | {"sources": list(map(vars, job.sources)), "resources": None}
        return _digest(content)

    def __len__(self) -> int:
        return len(self.places)

    def __contains__(self, key: str) -> bool:
        return key in self.places

    def add(self, key: str, outcome: Outcome) -> None:
        line = f"{key} {json.dumps(outcome, default=np.ndarray.tolist)}\n"
        place = self.file.seek(0, 2)
        self.file.write(line.encode())
        self.file.flush()
        self.places[key] = place

    def read(self, keys: Iterable[str]) -> Iterator[Outcome]:
        for key in keys:
            self.file.seek(self.places[key])
            outcome = Outcome(*json.loads(self.file.readline().partition(b" ")[2]))
            yield outcome._replace(rows=[Row(*row) for row in outcome.rows])


@contextmanager
def open_journal(
    folder: Path, request: Request, scoring: object, *, resumes: bool
) -> Iterator[Journal]:
    """The journal of a run that is bound for this folder. It is removed once the run is whole."""
    from filelock import FileLock, Timeout

    name = f"{folder.name}.{_digest([request.settings, request.systems])[:12]}"
    path, lock = (folder.parent / HIDDEN / f"{name}.{kind}" for kind in ("unfinished", "lock"))
    path.parent.mkdir(parents=True, exist_ok=True)
    worth_keeping = True
    try:
        with FileLock(lock, blocking=False):
            try:
                with path.open("a+b") as file:
                    journal = Journal(
                        file, _digest([request, scoring, versions()]), resumes=resumes
                    )
                    try:
                        yield journal
                    finally:
                        worth_keeping = resumes and len(journal) > 0
                worth_keeping = False
            finally:
                if not worth_keeping:
                    path.unlink()
    except Timeout:
        raise RoboError(f"the same run is already under way in {folder.parent}") from None
    with suppress(OSError):
        lock.unlink()
