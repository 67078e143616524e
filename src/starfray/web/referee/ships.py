"""What the referee can do to one ship."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from nicegui import ui

from starfray.engine.adjustments import Setting, adjustables, show_value, value_at
from starfray.engine.edits import AddEffect, Adjust, CallFor, RemoveEffect, RemoveShip, calls
from starfray.engine.ruleset import Adjustable
from starfray.engine.state import AnyShip, Effect
from starfray.hosting import commands as c
from starfray.hosting.views import View
from starfray.names import capitalised
from starfray.web.table.screen import Screen
from starfray.web.widgets import (
    Section,
    box,
    heading,
    icon_button,
    quiet_button,
    reported,
    text,
    whole,
    window,
)

_CALLS_WORTH_A_SEARCH = 12
_SHORT_LABEL = 22
_REPAIRS_OFFERED = 6
_ROUND_BOUNDS = (100, 1_000, 10_000, 100_000, 1_000_000)


def editable(screen: Screen, id: int) -> dict[str, Adjustable]:
    battle = screen.live.host.battle
    return {each.path: each for each in adjustables(battle.rules, battle.state, _ship(screen, id))}


def move_ship(screen: Screen, id: int, x: int, y: int) -> None:
    if any(ship.id == id for ship in screen.view.ships):
        values: dict[str, Setting] = {k: v for k, v in (("x", x), ("y", y)) if k in editable(screen, id)}
        if values:
            screen.send(c.Edit(Adjust(id, values)))
        else:
            ui.notify("Ships have no place of their own in this game. Use Edit on its sheet.", position="top")


def edit_ship(screen: Screen, id: int) -> None:
    ship, values = _ship(screen, id), editable(screen, id)
    if screen.view.mapless:
        values = {path: each for path, each in values.items() if path not in ("x", "y", "facing")}
    readers: dict[str, Callable[[], Setting]] = {}

    def fields(classes: str, paths: list[str]) -> None:
        with box(classes):
            readers.update({path: adjustable_field(values[path], value_at(ship, path)) for path in paths})

    def save() -> None:
        with reported():
            # Only what was changed here is sent, since play may have gone on while this was open.
            changed = {path: read() for path, read in readers.items() if read() != before[path]}
            if not changed or screen.send(c.Edit(Adjust(id, changed))):
                dialog.close()

    def remove() -> None:
        if screen.send(c.Edit(RemoveShip(id))):
            dialog.close()

    crew = [path for path in values if path.startswith("crew.")]
    flags = [path for path in values if isinstance(value_at(ship, path), bool) and path not in crew]
    with window(ship.name, "sp-wide") as dialog:
        fields("sp-fields", [path for path in values if path not in (*crew, *flags)])
        fields("sp-row", flags)
        if crew:
            with ui.expansion("Crew").props("dense").classes("sp-fold"):
                fields("sp-fields", crew)
        with ui.expansion("Modifiers", value=bool(ship.effects)).props("dense").classes("sp-fold"):
            _modifiers(screen, id)
        with box("sp-row sp-spread sp-foot"):
            quiet_button("Remove from the battle", remove, "delete").classes("sp-danger")
            ui.button("Save", on_click=save).classes("sp-go")
    before = {path: read() for path, read in readers.items()}


def call_for(screen: Screen, id: int) -> None:
    battle, ship = screen.live.host.battle, _ship(screen, id)
    offered = calls(battle.rules, battle.state, ship)

    def call(call_id: str) -> None:
        if screen.send(c.Edit(CallFor(id, call_id))):
            dialog.close()

    def draw(words: list[str]) -> None:
        for each in offered:
            if all(word in each.label.casefold() for word in words):
                quiet_button(capitalised(each.label), partial(call, each.id))

    over = battle.state.outcome is not None
    with window(f"{'Repairs' if over else 'Out of turn'}: {ship.name}", "sp-wide") as dialog:
        if len(offered) > _CALLS_WORTH_A_SEARCH:
            ui.input("Search", on_change=lambda event: found.show(str(event.value).casefold().split()))
        found: Section[list[str]] = Section(draw, "sp-calls")
        found.show([])
        if not offered:
            text("There is nothing to repair." if over else "This ship can't act now.", "sf-muted")


class RepairStrip:
    """Once the battle is over, offers the players' ships that have something to repair."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        with screen.map_bar:
            self._section = Section(self._draw, "sf-panel sp-strip")

    def update(self, view: View) -> None:
        battle = self._screen.live.host.battle
        side = battle.state.players_side()
        ships = [ship for ship in battle.state.ships if ship.side == side] if view.outcome else []
        damaged = (ship for ship in ships if calls(battle.rules, battle.state, ship))
        self._section.show([(ship.id, ship.name) for ship in islice(damaged, _REPAIRS_OFFERED)])

    def _draw(self, ships: list[tuple[int, str]]) -> None:
        if ships:
            heading("Repairs")
        for id, name in ships:
            quiet_button(name, partial(call_for, self._screen, id), "build")


def _ship(screen: Screen, id: int) -> AnyShip:
    ship: AnyShip = screen.live.host.battle.state.ships[id]
    return ship


def adjustable_field(adjustable: Adjustable, value: Setting) -> Callable[[], Setting]:
    """Draws a field, and returns the function that reads it."""
    if isinstance(value, bool):
        switch = ui.switch(adjustable.label, value=value).props("dense")
        return lambda: bool(switch.value)
    width = "sp-long" if len(adjustable.label) > _SHORT_LABEL else ""
    if adjustable.choices:
        shown = show_value(adjustable, value)
        select = ui.select(
            list(dict.fromkeys((*adjustable.choices, shown))), label=adjustable.label, value=shown
        ).classes(width)
        return lambda: str(select.value)
    number = ui.number(adjustable.label, value=int(value)).classes(width)
    number.props["title"] = f"{adjustable.label}: {adjustable.least:,} to {adjustable.most:,}"
    # A bound that only keeps out absurd values isn't worth its room.
    if adjustable.most != -adjustable.least and (
        adjustable.most not in _ROUND_BOUNDS or value == adjustable.most
    ):
        number.props["suffix"] = f"max {adjustable.most:,}"
    return partial(whole, number)


def _modifiers(screen: Screen, id: int) -> None:
    stats = {str(stat): label for stat, label in screen.live.host.battle.rules.stats.items()}

    def send(change: AddEffect | RemoveEffect) -> None:
        if screen.send(c.Edit(change)):
            current.show(list(_ship(screen, id).effects))

    def add() -> None:
        with reported():
            lasting = None if rounds.value is None else whole(rounds)
            send(AddEffect(id, str(name.value), str(stat.value), whole(value), lasting))

    def draw(effects: list[Effect]) -> None:
        for each in effects:
            until = f", to the end of round {each.until}" if each.until else ""
            with box("sp-row sp-fixed"):
                text(f"{each.name}: {each.value:+} to {stats[each.stat]}{until}", "sp-grow")
                icon_button("close", f"End {each.name}", partial(send, RemoveEffect(id, each.name)))

    current = Section(draw)
    current.show(list(_ship(screen, id).effects))
    with box("sp-fields"):
        name = ui.input("Name", placeholder="Ion storm").props("maxlength=80 dir=auto")
        value = ui.number("Amount", value=-2)
        stat = ui.select(stats, label="Applies to", value=next(iter(stats), None))
        rounds = ui.number("Rounds", placeholder="until ended").props("stack-label")
        quiet_button("Add the modifier", add, "add")
