"""What a value does to a fight: a simulation at each point of a grid, as a table or a chart."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import prod
from typing import Any
from xml.etree.ElementTree import Element

from msgspec import Struct

from starfray.analysis.report import Report
from starfray.analysis.simulation import Progress, simulate
from starfray.analysis.variations import Axis, Variations
from starfray.analysis.workers import Workers
from starfray.errors import InputError
from starfray.files.safe_csv import csv_text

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


def as_csv(points: Sequence[Point]) -> str:
    first = points[0]
    figures = ("battles", "win rate", "low", "high", "draw rate", "a player dies", "median rounds", "verdict")
    rows: list[Sequence[object]] = [(*first.values, "side", *figures)]
    for point in points:
        report = point.report
        wins = report.win_rates[report.players]
        rates = (wins.rate, wins.low, wins.high, report.draw_rate.rate, report.peril.rate)
        results = (report.battles, *(round(each, 4) for each in rates), report.median_rounds, report.verdict)
        rows.append((*point.values.values(), report.players, *results))
    return csv_text(rows)


def as_chart(points: Sequence[Point]) -> bytes:
    """SVG: the players' win rate along the last key, with a line for each value of the others."""
    import pygal

    *others, along = points[0].values
    first = points[0].report
    chart = pygal.Line(
        title=first.title,
        x_title=along,
        y_title=f"{first.players} win, % (with 95% intervals)",
        range=(0, 100),
        js=[],
        show_legend=bool(others),
        legend_at_bottom=True,
        truncate_legend=-1,
        style=pygal.style.CleanStyle(background="white"),
    )
    chart.x_labels = list(dict.fromkeys(str(point.values[along]) for point in points))
    for label, line in groupby(
        points, lambda point: ", ".join(f"{key} = {point.values[key]}" for key in others)
    ):
        rates = (point.report.win_rates[point.report.players] for point in line)
        chart.add(
            label, [{"value": 100 * r.rate, "ci": {"low": 100 * r.low, "high": 100 * r.high}} for r in rates]
        )
    chart.add_xml_filter(_without_scripts)
    svg: bytes = chart.render()
    return svg


def _without_scripts(root: Element) -> Element:
    """The chart is a picture, so the script that would make it interactive goes."""
    for definitions in root.findall("defs"):
        for script in definitions.findall("script"):
            definitions.remove(script)
    return root
