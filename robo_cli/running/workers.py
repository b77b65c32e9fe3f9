"""Runs a stream of jobs on this machine's cores, on threads or on a Dask cluster, in order."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from robo_cli.errors import RoboError, missing_extra, notice
from robo_cli.measures.tiles import results_in_order, worker_count
from robo_cli.running.jobs import Job, Outcome

Work = Callable[[Job, int], Outcome]  # It is given a job, and the threads that it may use.

_MIN_SECONDS_LEFT = 3.0  # for processes to pay, as starting them takes about a second
_MIN_SECONDS_MEASURED = 0.05  # A shorter time tells nothing of the pace.
_IN_FLIGHT = 8  # jobs for each worker, which bounds memory
_SCHEDULER_TIMEOUT = 10  # seconds
_PICKLING_ERRORS = (pickle.PicklingError, TypeError, ValueError, RuntimeError)


def on_this_machine(
    work: Work, jobs: Iterable[Job], total: int, workers: int, *, one_process: bool
) -> Iterator[Outcome]:
    """Start in this process, and move to a pool once the pace shows that it will save time."""
    jobs, workers = iter(jobs), worker_count(workers)
    spent, may_use_processes = 0.0, workers > 1 and not one_process
    for done, job in enumerate(jobs):
        started = time.perf_counter()
        outcome = work(job, workers)
        if done:  # The first also pays for imports.
            spent += time.perf_counter() - started
        yield outcome
        seconds_left = spent / done * (total - done - 1) if spent > _MIN_SECONDS_MEASURED else 0
        if may_use_processes and seconds_left > _MIN_SECONDS_LEFT:
            may_use_processes = _can_use_processes(work)
            if may_use_processes:
                yield from _on_processes(work, jobs, workers)


def on_threads(work: Work, jobs: Iterable[Job], total: int, workers: int) -> Iterator[Outcome]:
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
            lambda job: pool.submit(work, job, each), jobs, _IN_FLIGHT * workers
        )
    finally:
        stop.set()  # The calls under way end and are kept, and no other starts.
        pool.shutdown(cancel_futures=True)


def _can_use_processes(work: Work) -> bool:
    from multiprocessing import current_process

    import cloudpickle

    if current_process().daemon:  # Python lets such a process, a DataLoader's for one, start none.
        return False
    try:
        cloudpickle.dumps(work)
    except _PICKLING_ERRORS:
        notice("your function cannot be pickled, so the run stays in one process")
        return False
    return True


def _on_processes(work: Work, jobs: Iterator[Job], workers: int) -> Iterator[Outcome]:
    from multiprocessing import Pipe

    import loky

    parent_pipe, parent_end = Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(
        workers,
        initializer=_start_worker,
        initargs=(parent_pipe, gc.get_threshold()),
        env={"OMP_NUM_THREADS": "1"},
    )
    with parent_pipe, parent_end:
        try:
            yield from results_in_order(
                lambda job: pool.submit(work, job, 1), jobs, _IN_FLIGHT * workers
            )
        except loky.BrokenProcessPool:
            raise RoboError("a worker process died; try `workers=1`") from None
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(parent_pipe: Any, gc_thresholds: tuple[int, int, int]) -> None:
    """Only the parent holds the pipe's other end, so the pipe closes however the parent ends."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    gc.set_threshold(*gc_thresholds)  # It collects garbage as seldom as the parent does.
    sys.stdout = sys.stderr  # What a user's function prints is not a result.


def _do_pickled(work: bytes, job: Job) -> Outcome:
    outcome: Outcome = pickle.loads(work)(job, 1)
    return outcome


def on_dask(work: Work, jobs: Iterable[Job], address: str) -> Iterator[Outcome]:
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
    except _PICKLING_ERRORS:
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
                _IN_FLIGHT * max(threads, 8),
            )
        except (KilledWorker, CancelledError) as error:
            raise RoboError(
                f"the Dask cluster gave up ({type(error).__name__}); run again to resume"
            ) from None
