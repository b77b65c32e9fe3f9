"""Shares work between threads or processes. The results come in the order of the items."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from robo_cli.errors import RoboError, notice

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Item, int], Result]  # It is given an item, and the threads that it may use.

MAX_WORKERS = 256
IN_FLIGHT = 8  # tasks for each worker, which bounds memory
PICKLING_ERRORS = (pickle.PicklingError, TypeError, ValueError, RuntimeError)
_MIN_SECONDS_LEFT = 3.0  # for processes to pay, as starting them takes about a second
_MIN_SECONDS_MEASURED = 0.05  # A shorter time tells nothing of the pace.
_SECONDS_A_TASK = 0.05  # Quick items go to a process together, as each sending has a cost.
_TASKS_A_PROCESS = 3  # so that it never waits for its next one
_MAX_WAITING = 16  # results for each worker: those that this process gets while the others start


def worker_count(workers: int) -> int:
    """-1 means every core that this process may use."""
    if workers == -1:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or os.cpu_count() or 1
    if not (hasattr(workers, "__index__") and workers >= 1):
        raise RoboError(f"workers must be at least 1, or -1 for every core, not {workers!r}")
    return min(int(workers), MAX_WORKERS)


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


def map_on_threads(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int, cancel: Callable[[], None]
) -> Iterator[Result]:
    """Results in the order of the items. On Ctrl-C or an error, `cancel` stops those under way."""
    items = list(items)
    if min(workers := worker_count(workers), len(items)) <= 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(workers) as pool:
        try:
            yield from results_in_order(lambda item: pool.submit(work, item), items, 4 * workers)
        except BaseException:
            cancel()
            pool.shutdown(cancel_futures=True)
            raise


def results_in_order(
    submit: Callable[[Item], Any], items: Iterable[Item], max_pending: int
) -> Iterator[Any]:
    """Submit each item for a future. Only a few are pending, so that results never pile up."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        while pending and (len(pending) > max_pending or pending[0].done()):
            yield _result(pending.popleft())
    while pending:
        yield _result(pending.popleft())


def _result(future: Any) -> Any:
    """Wait in short spells, since Ctrl-C does not end a wait on Windows."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.1)
    return future.result()


def map_on_cores(
    work: Work[Item, Result], items: Iterable[Item], total: int, workers: int, *, one_process: bool
) -> Iterator[Result]:
    """Start in this process, and move to a pool once the pace shows that it will save time."""
    items, workers = iter(items), worker_count(workers)
    spent, may_use_processes = 0.0, workers > 1 and not one_process
    for done, item in enumerate(items):
        started = time.perf_counter()
        result = work(item, workers)
        if done:  # The first also pays for imports.
            spent += time.perf_counter() - started
        yield result
        pace = spent / done if spent > _MIN_SECONDS_MEASURED else 0
        if may_use_processes and pace * (total - done - 1) > _MIN_SECONDS_LEFT:
            may_use_processes = _can_use_processes(work)
            if may_use_processes:
                at_once = max(1, round(_SECONDS_A_TASK / pace))
                yield from _on_processes(work, batches(items, at_once), workers)


def _can_use_processes(work: Work[Item, Result]) -> bool:
    from multiprocessing import current_process

    import cloudpickle

    if current_process().daemon:  # Python lets such a process, a DataLoader's for one, start none.
        return False
    try:
        cloudpickle.dumps(work)
    except PICKLING_ERRORS:
        notice("your function cannot be pickled, so the run stays in one process")
        return False
    return True


def _on_processes(
    work: Work[Item, Result], tasks: Iterator[list[Item]], workers: int
) -> Iterator[Result]:
    """This process is one of the workers. It takes a task whenever the others have enough."""
    from concurrent.futures import Future
    from multiprocessing import Pipe

    import loky

    parent_pipe, parent_end = Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(
        workers - 1,
        initializer=_start_worker,
        initargs=(parent_pipe, gc.get_threshold()),
        env={"OMP_NUM_THREADS": "1"},
    )
    sent: list[Future[list[Result]]] = []

    def submit(task: list[Item]) -> Future[list[Result]]:
        sent[:] = [future for future in sent if not future.done()]
        if len(sent) < _TASKS_A_PROCESS * (workers - 1):
            sent.append(pool.submit(_do_each, work, task))
            return sent[-1]
        done: Future[list[Result]] = Future()
        done.set_result(_do_each(work, task))
        return done

    with parent_pipe, parent_end:
        try:
            for results in results_in_order(submit, tasks, _MAX_WAITING * workers):
                yield from results
        except loky.BrokenProcessPool:
            raise RoboError("a worker process died; try `workers=1`") from None
        finally:
            pool.shutdown(kill_workers=True)


def _do_each(work: Work[Item, Result], items: list[Item]) -> list[Result]:
    return [work(item, 1) for item in items]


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
