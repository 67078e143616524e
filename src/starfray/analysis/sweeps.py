"""What a value does to a fight: a simulation at each point of a grid."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from starfray.analysis.report import Report
from starfray.analysis.simulation import Progress, simulate
from starfray.analysis.variations import Axis, Variations
from starfray.analysis.workers import Workers
from starfray.errors import InputError

MAX_POINTS = 500


class Point(Struct, frozen=True):
    values: dict[str, Any]
    report: Report


def grid_size(axes: Sequence[Axis]) -> int:
    size = prod(len(axis.values) for axis in axes)
    if size > MAX_POINTS:
        raise InputError(f"That grid has {size:,} points, and the limit is {MAX_POINTS}.")
    if len({axis.key for axis in axes}) < len(axes):
        raise InputError("A key is varied twice. List all its values in one place.")
    return size


def sweep(
    variations: Variations,
    axes: Sequence[Axis],
    battles: int,
    seed: int,
    workers: Workers,
    progress: Progress,
) -> Iterator[Point]:
    """Every point meets the same dice, so their differences are steadier than their intervals suggest."""
    grid_size(axes)
    keys = [axis.key for axis in axes]
    grid = [dict(zip(keys, values, strict=True)) for values in product(*(axis.values for axis in axes))]
    # All are read first, so that an impossible value is refused before any time is spent.
    for values, scenario in [(values, variations.scenario(values)) for values in grid]:
        report = simulate(scenario, battles, seed, workers, progress)
        if report.battles:
            yield Point(values, report)
        if not report.complete:
            return
