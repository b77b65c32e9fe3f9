"""Runs a stream of jobs on threads or on a Dask cluster, in order."""

import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace

from robo_cli.errors import RoboError, missing_extra, notice
from robo_cli.parallel import IN_FLIGHT, PICKLING_ERRORS, Work, results_in_order, worker_count
from robo_cli.running.jobs import Job, Outcome

_SCHEDULER_TIMEOUT = 10  # seconds


def on_threads(
    work: Work[Job, Outcome], jobs: Iterable[Job], total: int, workers: int
) -> Iterator[Outcome]:
    """For jobs that mostly wait for a server. With few jobs, each has several of the threads."""
    from concurrent.futures import ThreadPoolExecutor

    workers = worker_count(workers)
    if workers == 1 or total == 1:
        yield from (work(job, workers) for job in jobs)
        return
    pool, each = ThreadPoolExecutor(workers), max(1, workers // total)
    stop = threading.Event()
    jobs = (replace(job, stop=stop) for job in jobs)
    try:
        yield from results_in_order(
            lambda job: pool.submit(work, job, each), jobs, IN_FLIGHT * workers
        )
    finally:
        stop.set()  # The calls under way end and are kept, and no other starts.
        pool.shutdown(cancel_futures=True)


def _do_pickled(work: bytes, job: Job) -> Outcome:
    outcome: Outcome = pickle.loads(work)(job, 1)
    return outcome


def on_dask(work: Work[Job, Outcome], jobs: Iterable[Job], address: str) -> Iterator[Outcome]:
    from concurrent.futures import CancelledError
    from functools import partial
    from uuid import uuid4

    from robo_cli.user_code.sending import pickled_with_sources

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("`scheduler=`", "dask") from None
    try:
        pickled = pickled_with_sources(work)
    except PICKLING_ERRORS:
        raise RoboError("your function cannot be pickled, so it cannot run on Dask") from None
    try:
        client = Client(address, timeout=_SCHEDULER_TIMEOUT, set_as_default=False)
    except (OSError, ValueError):
        raise RoboError(f"no Dask scheduler answers at {address}") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            notice(f"waiting for a worker to join {address}")
        try:
            # A job carries its own data, so the scheduler can give a dead worker's jobs to another.
            yield from results_in_order(
                lambda job: client.submit(
                    partial(_do_pickled, pickled, job), key=f"robo-{uuid4()}"
                ),
                jobs,
                IN_FLIGHT * max(threads, 8),
            )
        except (KilledWorker, CancelledError) as error:
            raise RoboError(
                f"the Dask cluster gave up ({type(error).__name__}); run again to resume"
            ) from None
