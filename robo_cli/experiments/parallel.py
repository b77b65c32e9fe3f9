"""Runs a stream of jobs here, on this machine's cores, or on a Dask cluster, in order."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Protocol, TypeVar

from robo_cli.errors import RoboError, notice
from robo_cli.measures.tiles import worker_count

Result = TypeVar("Result", covariant=True)

_WORTH_PROCESSES = 2.0  # seconds of work left; starting them takes about half a second
_AHEAD = 256  # jobs in flight, which bounds memory
_PATIENCE = 10  # seconds to wait for a scheduler


class Job(Protocol[Result]):
    def __call__(self, threads: int = 1) -> Result: ...


def run_jobs(
    jobs: Iterable[Job[Result]], total: int, workers: int, scheduler: str | None
) -> Iterator[Result]:
    if scheduler:
        return _on_dask(iter(jobs), scheduler)
    return _on_this_machine(iter(jobs), total, worker_count(workers))


def _on_this_machine(jobs: Iterator[Job[Result]], total: int, workers: int) -> Iterator[Result]:
    """Starts alone, and turns to processes once the pace shows that they will pay."""
    spent = 0.0
    for done, job in enumerate(jobs):
        started = time.perf_counter()
        result = job(workers)
        if done:  # the first also pays for imports
            spent += time.perf_counter() - started
        yield result
        if workers > 1 and spent > 0.05 and spent / done * (total - done - 1) > _WORTH_PROCESSES:
            from joblib import Parallel, delayed

            with Parallel(n_jobs=workers, return_as="generator") as parallel:
                while batch := list(islice(jobs, _AHEAD)):
                    yield from parallel(delayed(job)() for job in batch)


def _on_dask(jobs: Iterator[Job[Result]], address: str) -> Iterator[Result]:
    from concurrent.futures import CancelledError
    from uuid import uuid4

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise RoboError("--scheduler needs robo's `dask` extra installed") from None
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise RoboError(f"no Dask scheduler answers at {address}") from None
    # A job carries its own data, so the scheduler can give a dead worker's jobs to another.
    pending: deque[Any] = deque()
    with client:
        if not client.nthreads():
            notice(f"waiting for a worker to join {address}")
        try:
            for job in jobs:
                pending.append(client.submit(job, key=f"robo-{uuid4()}"))
                if len(pending) > _AHEAD:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except (KilledWorker, CancelledError) as error:
            raise RoboError(
                f"the Dask cluster gave up ({type(error).__name__}); run again to resume"
            ) from None
