"""The outcomes of finished jobs, kept as they come, so that a killed run resumes."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from robo_cli.errors import RoboError
from robo_cli.results.store import RunRequest, versions
from robo_cli.running.jobs import Job, Outcome, SystemOutcome
from robo_cli.writing import HIDDEN


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=vars).encode()).hexdigest()


class Journal:
    """`context` sums up whatever the outcomes depend on, apart from their jobs."""

    def __init__(self, database: sqlite3.Connection, context: str) -> None:
        self.database, self.context = database, context
        database.execute("PRAGMA synchronous = OFF")  # It must outlast a kill, not a power cut.
        database.execute("CREATE TABLE IF NOT EXISTS jobs (key PRIMARY KEY, context, outcome)")
        database.execute("DELETE FROM jobs WHERE context != ?", [context])
        self.keys = {key for [key] in database.execute("SELECT key FROM jobs")}

    @staticmethod
    def key(job: Job) -> str:
        """The key changes with the job's text, so that a cluster that was edited is done again."""
        return _digest([job.records, job.languages])

    def add(self, key: str, outcome: Outcome) -> None:
        text = json.dumps(outcome, default=np.ndarray.tolist)
        self.database.execute("INSERT INTO jobs VALUES (?, ?, ?)", [key, self.context, text])
        self.keys.add(key)

    def read(self, keys: Iterable[str]) -> Iterator[Outcome]:
        for key in keys:
            [[text]] = self.database.execute("SELECT outcome FROM jobs WHERE key = ?", [key])
            outcome = Outcome(*json.loads(text))
            yield outcome._replace(by_system=[SystemOutcome(*row) for row in outcome.by_system])


@contextmanager
def open_journal(
    folder: Path, request: RunRequest, context: object, *, resumes: bool
) -> Iterator[Journal]:
    """The journal of a run that is bound for this folder. It is removed once the run is whole."""
    from filelock import FileLock, Timeout

    name = f"{folder.name}.{_digest([request.settings, request.systems])[:12]}"
    path, lock = (folder.parent / HIDDEN / f"{name}.{kind}" for kind in ("journal", "lock"))
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(lock, blocking=False), ExitStack() as cleanup:
            if not resumes:  # Nothing is then left behind either, however the run ends.
                path.unlink(missing_ok=True)
                cleanup.callback(path.unlink, missing_ok=True)
            with closing(sqlite3.connect(path, isolation_level=None)) as database:
                yield Journal(database, _digest([request, context, versions()]))
            path.unlink()
    except Timeout:
        raise RoboError(f"the same run is already under way in {folder.parent}") from None
    except sqlite3.OperationalError as error:
        raise RoboError(
            f"cannot write {path} ({error}); make room there, or give another `output=`"
        ) from None
    except sqlite3.Error as error:
        raise RoboError(f"{path} is damaged ({error}); delete it") from None
    with suppress(OSError):
        lock.unlink()
