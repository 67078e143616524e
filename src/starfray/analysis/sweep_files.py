"""A sweep as a spreadsheet and as a chart."""

from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from starfray.analysis.sweeps import Point
from starfray.files.safe_csv import csv_text


def as_csv(points: Sequence[Point]) -> str:
    first = points[0]
    figures = ("battles", "win rate", "low", "high", "draw rate", "a player dies", "median rounds", "verdict")
    rows: list[Sequence[object]] = [(*first.values, "side", *figures)]
    for point in points:
        report = point.report
        wins = report.win_rates[report.players]
        rates = (
            round(each, 4)
            for each in (wins.rate, wins.low, wins.high, report.draw_rate.rate, report.peril.rate)
        )
        rows.append(
            (
                *point.values.values(),
                report.players,
                report.battles,
                *rates,
                report.median_rounds,
                report.verdict,
            )
        )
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
