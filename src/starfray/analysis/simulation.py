"""Many battles of one scenario, handed to workers in batches."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from time import perf_counter

from starfray.analysis.report import Report, report_of
from starfray.analysis.tally import Tally, fight_batch
from starfray.analysis.workers import IN_THIS_PROCESS, Workers
from starfray.engine.scenario import Scenario
from starfray.errors import InputError, StarfrayError

MAX_BATTLES = 100_000_000
_BATCH_SECONDS = 0.1
_BATCHES_PER_WORKER = 2

Progress = Callable[[int], bool | None]
"""Told how many battles have just finished. It returns True to stop with what there is."""


def simulate(
    scenario: Scenario,
    battles: int,
    seed: int,
    workers: Workers = IN_THIS_PROCESS,
    progress: Progress = lambda finished: None,
) -> Report:
    """The result depends on the seed alone, not on the workers. Ctrl-C stops it with what it has."""
    if not 1 <= battles <= MAX_BATTLES:
        raise InputError(f"The number of battles must be from 1 to {MAX_BATTLES:,}.")
    started, tally = perf_counter(), Tally()
    running: set[Future[tuple[Tally, float]]] = set()
    handed_out, batch, stopped = 0, 1, False
    try:
        while tally.battles < battles and not stopped:
            # Only a few batches are out at a time, so memory doesn't grow with the number of battles.
            while handed_out < battles and len(running) < workers.count * _BATCHES_PER_WORKER:
                share = min(batch, -(-(battles - handed_out) // workers.count))
                numbers = range(handed_out + 1, handed_out + share + 1)
                running.add(workers.executor.submit(fight_batch, scenario, seed, numbers))
                handed_out += share
            done, running = wait(running, _BATCH_SECONDS, FIRST_COMPLETED)
            finished = 0
            for its_tally, seconds in (future.result() for future in done):
                tally = tally.plus(its_tally)
                finished += its_tally.battles
                batch = max(1, min(4 * batch, int(_BATCH_SECONDS * its_tally.battles / max(seconds, 1e-6))))
            stopped = bool(progress(finished))
    except KeyboardInterrupt:
        pass
    except (BrokenExecutor, CancelledError):
        workers.when_lost(StarfrayError(workers.loss))
    return report_of(scenario, tally, seed, battles, perf_counter() - started)
