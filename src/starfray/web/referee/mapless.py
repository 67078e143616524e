"""Play without a map, on one screen: attacker, target, shot. Range, arc and speed stay as last set."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from nicegui import ui

from starfray.engine.adjustments import value_at
from starfray.engine.edits import Adjust, DirectChange, SetSighting
from starfray.engine.modifiers import total
from starfray.engine.state import NOBODY, Sighting, Status
from starfray.formats.logs import sum_of
from starfray.hosting import commands as c
from starfray.hosting.shots import Shot, aims, shots
from starfray.hosting.views import ShipView, View
from starfray.web.referee.ships import edit_ship, editable
from starfray.web.table.screen import Screen
from starfray.web.widgets import (
    Section,
    box,
    choice,
    colour_of,
    heading,
    icon_button,
    reported,
    text,
    tile,
    whole,
)

_SPEED = "speed"


class _Roster(Struct, frozen=True):
    ships: list[ShipView]
    chosen: int
    in_turn: int = NOBODY


class _Geometry(Struct, frozen=True):
    attacker: tuple[int, str]
    target: tuple[int, str]
    out: Sighting
    back: Sighting
    speeds: dict[int, int]


class Bookkeeper:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._attacker = self._in_turn = NOBODY
        self._targets: dict[int, int] = {}
        """Each attacker's last target."""
        with screen.stage, box("sp-mapless"):
            self._attackers = Section(
                partial(self._draw_roster, "Attacker", self._pick_attacker), "sp-roster"
            )
            with box("sp-stack sp-between"):
                self._geometry = Section(self._draw_geometry, "sf-panel sp-stack sp-geometry")
                self._shots = Section(self._draw_shots)
            self._enemies = Section(partial(self._draw_roster, "Target", self._pick_target), "sp-roster")

    def update(self, view: View) -> None:
        self._screen.replace_map(view.mapless)
        if not view.mapless:
            return
        battle = self._screen.live.host.battle
        fighting = {ship.id: ship for ship in view.ships if ship.status is Status.ACTIVE}
        turn = next((form.ship for form in view.questions if aims(battle, form)), NOBODY)
        if turn not in (NOBODY, self._in_turn):
            self._attacker = turn
        self._in_turn = turn
        attacker = fighting.get(self._attacker) or next(iter(fighting.values()), None)
        self._attacker = attacker.id if attacker else NOBODY
        enemies = {id: ship for id, ship in fighting.items() if attacker and ship.side != attacker.side}
        target = enemies.get(self._targets.get(self._attacker, NOBODY)) or next(iter(enemies.values()), None)
        self._attackers.show(_Roster(list(fighting.values()), self._attacker, turn))
        self._enemies.show(_Roster(list(enemies.values()), target.id if target else NOBODY))
        self._geometry.element.set_visibility(target is not None)
        if attacker and target:
            self._geometry.show(self._between(attacker, target))
        self._shots.show(shots(battle, attacker.id, target.id) if attacker and target else [])

    def _between(self, attacker: ShipView, target: ShipView) -> _Geometry:
        battle = self._screen.live.host.battle
        state, usual = battle.state, battle.rules.usual_sighting
        one, other = state.ships[attacker.id], state.ships[target.id]
        speeds = {s.id: value_at(s, _SPEED) for s in (one, other) if _SPEED in editable(self._screen, s.id)}
        out, back = state.sighting(one, other, usual), state.sighting(other, one, usual)
        return _Geometry((one.id, one.name), (other.id, other.name), out, back, speeds)

    def _pick_attacker(self, id: int) -> None:
        self._attacker = id
        self.update(self._screen.view)

    def _pick_target(self, id: int) -> None:
        self._targets[self._attacker] = id
        self.update(self._screen.view)

    def _change(self, change: DirectChange) -> None:
        if not self._screen.send(c.Edit(change)):
            self._geometry.forget()
            self.update(self._screen.view)

    def _draw_roster(self, title: str, pick: Callable[[int], None], roster: _Roster) -> None:
        heading(title)
        sides = self._screen.view.sides
        with box("sp-ships").props(f"role=group aria-label={title}"):
            for ship in roster.ships:
                with box("sp-ship").style(f"--side: {colour_of(sides.index(ship.side))}"):
                    with tile(partial(pick, ship.id), chosen=ship.id == roster.chosen):
                        _ship_card(ship, in_turn=ship.id == roster.in_turn)
                    icon_button("tune", "Edit", partial(edit_ship, self._screen, ship.id))

    def _draw_geometry(self, now: _Geometry) -> None:
        (one, attacker), (other, target) = now.attacker, now.target
        distance = now.out.distance
        _stepper("Range", distance, lambda to: self._change(SetSighting(one, other, to)))
        arcs = {str(arc): arc.capitalize() for arc in self._screen.live.host.battle.rules.arcs}

        def set_arc(observer: int, seen: int, arc: str) -> None:
            self._change(SetSighting(observer, seen, distance, arc))

        def set_speed(ship: int, speed: int) -> None:
            self._change(Adjust(ship, {_SPEED: speed}))

        if arcs:
            for label, observer, seen, arc in (
                (f"{target}, as seen from {attacker}", one, other, now.out.arc),
                (f"{attacker}, as seen from {target}", other, one, now.back.arc),
            ):
                with box("sp-arc"):
                    text(label, "sf-muted sp-small")
                    choice(label, arcs, arc if arc in arcs else None, partial(set_arc, observer, seen))
        for id, name in (now.attacker, now.target):
            if id in now.speeds:
                _stepper(f"Speed of {name}", now.speeds[id], partial(set_speed, id))

    def _draw_shots(self, offered: list[Shot]) -> None:
        in_turn = any(isinstance(shot.command, c.Answer) for shot in offered)
        heading("Fire" if in_turn or not offered else "Fire out of turn")
        if not offered:
            text("There is no shot to take.", "sf-muted")
        several = len({shot.who for shot in offered}) > 1
        for shot in offered:
            option = shot.option
            with tile(partial(self._screen.send, shot.command), classes="sp-shot") as button:
                with box("sp-grow"):
                    text(f"{shot.who}: {option.label}" if several else option.label, "sp-name")
                    text(option.unavailable or option.detail, "sp-small")
                    against = f"against {total(option.against)}" if option.against else ""
                    text(f"{sum_of(option.modifiers)} {against}".strip(), "sf-muted sp-small")
                if option.chance is not None:
                    text(f"{option.chance:.0%}", "sp-chance")
            button.props["disabled"] = bool(option.unavailable)


def _ship_card(ship: ShipView, *, in_turn: bool) -> None:
    text(ship.name, "sp-name")
    if in_turn:
        text("to attack", "sf-chip sp-awaited")
    for index, gauge in enumerate(gauge for gauge in ship.gauges if gauge.most):
        share = max(0, min(100, 100 * gauge.value // gauge.most))
        with box("sp-gauge sp-shield" if index else "sp-gauge").style(f"--share: {share}%"):
            text(gauge.label)
            text(f"{gauge.value} / {gauge.most}")
    if ship.conditions:
        text(", ".join(each.name for each in ship.conditions), "sp-small sp-conditions")


def _stepper(label: str, value: int, set_to: Callable[[int], object]) -> None:
    def typed() -> None:
        with reported():
            if whole(field) != value:
                set_to(whole(field))

    with box("sp-row sp-fixed sp-stepper"):
        text(label, "sp-grow")
        icon_button("remove", f"{label}: less", partial(set_to, value - 1))
        field = ui.number(label, value=value).on("blur", typed).on("keydown.enter", typed)
        icon_button("add", f"{label}: more", partial(set_to, value + 1))
