"""Where simulated battles are fought: in this process, on this machine's cores, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct

from starfray.errors import InputError, StarfrayError
from starfray.text import quoted

P = ParamSpec("P")
T = TypeVar("T")
MAX_JOBS = 256
_MOST_ON_WINDOWS = 61
"""A pool can wait for no more processes there."""
_CONNECT_SECONDS = 5


def _refuse(error: StarfrayError) -> None:
    raise error from None


class Workers(Struct, frozen=True):
    executor: Executor
    count: int
    loss: str = "A worker process died, perhaps for want of memory. Try fewer jobs."
    """What to say if they stop working."""
    when_lost: Callable[[StarfrayError], None] = _refuse
    """If this returns, a simulation ends with the battles that it has."""


class _OnCluster(Executor):
    """Breaks as a pool of processes does, once its scheduler has gone."""

    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        try:
            future: Future[T] = self._executor.submit(fn, *args, **kwargs)
        except Exception:
            if self._client.status == "running":
                raise
        if self._client.status != "running":
            raise BrokenExecutor
        return future


class _InThisProcess(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        done: Future[T] = Future()
        done.set_result(fn(*args, **kwargs))
        return done


IN_THIS_PROCESS = Workers(_InThisProcess(), 1)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """With neither argument, one process for each core. One job runs in this process."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MAX_JOBS}.")
    if scheduler:
        with _cluster(scheduler) as remote:
            yield remote
    elif (jobs or cores()) == 1:
        yield IN_THIS_PROCESS
    else:
        with local_processes(jobs or cores()) as local:
            yield local


@contextmanager
def local_processes(count: int, *, in_background: bool = False) -> Iterator[Workers]:
    """Processes that have started up, and that are stopped at once on the way out, even in mid-battle."""
    count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    before = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker, (in_background,))
    started = [pool.submit(os.getpid) for _ in range(count)]
    ours = set(multiprocessing.active_children()) - before
    try:
        wait(started)
        yield Workers(pool, count)
    finally:
        for process in ours:
            process.terminate()
        pool.shutdown()


def _start_worker(in_background: bool) -> None:
    # Ctrl-C reaches every process of the terminal, and it is the parent's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if in_background and hasattr(os, "nice"):
        os.nice(10)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'A cluster needs the extra "cluster": pip install ".[cluster]" in Starfray\'s folder.'
        ) from None
    # It logs a lost connection with tracebacks, and `Workers.loss` says it in a line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {quoted(address)}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(
                f"The Dask scheduler at {quoted(address)} has no workers. Start one with `dask worker`."
            )
        yield Workers(_OnCluster(client), threads, f"The Dask scheduler at {quoted(address)} was lost.")
