"""A ship's state in a few lines, for the pages that show it without a map."""

from starfray.hosting.views import ShipView
from starfray.web.widgets import box, text


def gauges(ship: ShipView) -> None:
    for index, gauge in enumerate(gauge for gauge in ship.gauges if gauge.most):
        share = max(0, min(100, 100 * gauge.value // gauge.most))
        with box("sp-gauge sp-shield" if index else "sp-gauge").style(f"--share: {share}%"):
            text(gauge.label)
            text(f"{gauge.value} / {gauge.most}")


def conditions_line(ship: ShipView) -> None:
    if ship.conditions:
        text(", ".join(each.name for each in ship.conditions), "sp-small sp-conditions")


def figure_line(label: str, value: str) -> None:
    with box("sp-row sp-fixed sp-spread sp-small"):
        text(label)
        text(value, "sf-muted sk-value")
