"""Ships in the terminal: a line for each, or a whole sheet."""

from rich.console import Group, RenderableType
from rich.text import Text

from starfray.cli.printing import columns
from starfray.cli.terminal.pictures import mark
from starfray.engine.pictures import Gauge, Space
from starfray.engine.state import Status
from starfray.hosting.views import ShipView, View
from starfray.names import counted

_BAR = 8
_MOST_LISTED = 16


def roster(view: View) -> RenderableType:
    afloat = [ship for ship in view.ships if ship.status not in (Status.DOCKED, Status.EXPECTED)]
    shown = sorted(afloat, key=lambda ship: (not ship.player, ship.status is not Status.ACTIVE))[
        :_MOST_LISTED
    ]
    places = {token.ship: token for token in view.scene.tokens}
    on_grid = view.scene.space in (Space.SQUARES, Space.HEXES) and not view.mapless
    rows: list[tuple[str | Text, ...]] = []
    for ship in sorted(shown, key=lambda ship: ship.id):
        notes = [condition.name for condition in ship.conditions]
        if ship.status is not Status.ACTIVE:
            rows.append((mark(view, ship), Text(ship.name, "dim"), Text(ship.status, "dim"), "", ""))
            continue
        token = places.get(ship.id)
        gauges = Text("\n").join(_gauge(gauge, numbers=not ship.veiled) for gauge in ship.gauges)
        facts = [f"at {token.x},{token.y}"] if token and on_grid else []
        facts += [f"{label} {value}" for label, value in ship.facts[:2]]
        rows.append((mark(view, ship), ship.name, gauges, "; ".join(facts), Text(", ".join(notes), "yellow")))
    table = columns([""] * 5, rows)
    table.columns[2].no_wrap = True
    rest = len(afloat) - len(shown)
    return Group(table, Text(f"and {counted(rest, 'more ship')}", "dim")) if rest else table


def sheet(view: View, ship: ShipView) -> RenderableType:
    status = "" if ship.status is Status.ACTIVE else f", {ship.status}"
    lines = [
        Text.assemble(mark(view, ship), (f" {ship.name}", "bold"), f": {ship.design}, {ship.side}{status}")
    ]
    lines.append(
        Text("  ") + Text("   ").join(_gauge(gauge, numbers=not ship.veiled) for gauge in ship.gauges)
    )
    if ship.facts:
        lines.append(Text("  " + "; ".join(f"{label} {value}" for label, value in ship.facts)))
    for weapon in ship.weapons:
        left = "" if weapon.ammunition is None else f", {weapon.ammunition} left"
        lines.append(
            Text.assemble(f"  {weapon.name}: {weapon.detail}{left} ", (weapon.unavailable, "yellow"))
        )
    for person in ship.crew:
        health = "dead" if person.dead else f"{person.health.value}/{person.health.most} hp"
        lines.append(Text.assemble(f"  {person.name} ({person.station}, {health}) ", (person.notes, "dim")))
    lines += [
        Text(f"  ! {each.name}{each.detail and ': '}{each.detail}", "yellow") for each in ship.conditions
    ]
    return Group(*lines)


def _gauge(gauge: Gauge, *, numbers: bool) -> Text:
    filled = min(_BAR, -(-_BAR * gauge.value // max(1, gauge.most)))
    colour = "green" if 2 * gauge.value > gauge.most else "yellow" if 4 * gauge.value > gauge.most else "red"
    count = f" {gauge.value}/{gauge.most}" if numbers else ""
    return Text.assemble(("█" * filled, colour), ("░" * (_BAR - filled), "dim"), f" {gauge.label}{count}")
