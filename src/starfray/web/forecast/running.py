"""Runs an analysis beside the server, in processes of its own, so that no table waits for it."""

import asyncio
import threading
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TypeVar

from nicegui import ui

from starfray.analysis.simulation import Progress
from starfray.analysis.workers import Workers, cores, local_processes
from starfray.errors import IllegalError
from starfray.web.widgets import box, quiet_button, text

T = TypeVar("T")
_MOST_PROCESSES = 8
_ENOUGH_BATTLES = 50
_one_at_a_time = threading.Lock()


class Runner:
    """A progress bar with a Stop button, shown while a job runs."""

    def __init__(self) -> None:
        self._stopped = False
        self._fought = 0
        with box("sp-row sp-fixed").props("role=status") as self._row:
            with box("sp-grow"):
                self._bar = ui.linear_progress(show_value=False).props("rounded instant-feedback")
                self._count = text("", "sf-muted sp-small")
            quiet_button("Stop", self.stop, "stop")
        self._row.set_visibility(False)

    def stop(self) -> None:
        self._stopped = True

    async def run(
        self, battles: int | None, job: Callable[[Workers, Progress], T], seconds: float = inf
    ) -> T:
        """`battles` is how many the job will fight, if that is known.

        After `seconds` the job is stopped, as soon as it has fought enough to mean something.
        """
        if not _one_at_a_time.acquire(blocking=False):
            raise IllegalError("Another simulation is running. Stop it, or wait for it to finish.")
        self._stopped, self._fought = False, 0
        deadline = monotonic() + seconds
        task = asyncio.ensure_future(asyncio.to_thread(self._work, job))
        self._bar.props["indeterminate"] = battles is None
        self._row.set_visibility(True)
        try:
            while not task.done():
                if self._row.is_deleted or (monotonic() > deadline and self._fought >= _ENOUGH_BATTLES):
                    self.stop()
                else:
                    self._bar.set_value(self._fought / (battles or 1))
                    self._count.set_text(f"{self._fought:,} battles fought")
                await asyncio.wait([task], timeout=0.2)
        finally:
            self.stop()
        self._row.set_visibility(False)
        return task.result()

    def _work(self, job: Callable[[Workers, Progress], T]) -> T:
        try:
            with local_processes(min(cores(), _MOST_PROCESSES), in_background=True) as workers:
                return job(workers, self._progress)
        finally:
            _one_at_a_time.release()

    def _progress(self, finished: int) -> bool:
        self._fought += finished
        return self._stopped
