"""Without a map: the range, arcs and like values of one pair of ships, which stay as they were last set."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from starfray.battle.edits import Adjust, DirectEdit, SetSighting
from starfray.engine.pictures import Space
from starfray.hosting import commands as c
from starfray.web.table.screen import Screen
from starfray.web.widgets import Section, box, choice, icon_button, reported, text, whole


class SightingPanel:
    """Its fields stay in place while their values change, so that quick taps all count."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._powers = screen, screen.powers
        self._updates: list[Callable[[], object]] = []
        self._section = Section(self._draw, "sf-panel sp-stack sp-geometry")

    def show(self, pair: tuple[int, int] | None) -> None:
        self._section.show(pair)
        self._update()

    def _update(self) -> None:
        for update in self._updates:
            update()

    def _draw(self, pair: tuple[int, int] | None) -> None:
        self._updates = []
        if pair is None:
            return
        attacker, target = pair
        scene = self._screen.view.scene
        if scene.space is not Space.BEARINGS or any(each.distance is not None for each in scene.bearings):
            self._stepper("Range", lambda: self._powers.sighting(*pair).distance, partial(SetSighting, *pair))
        if self._powers.arcs:
            self._arc(attacker, target)
            self._arc(target, attacker)
        for id in pair:
            for path, each in self._powers.editable(id).items():
                if each.adjustable.beside_range:
                    self._value(id, path, each.adjustable.label)

    def _arc(self, observer: int, seen: int) -> None:
        def choose(arc: str) -> None:
            now = self._powers.sighting(observer, seen)
            if arc != now.arc and not self._screen.send(
                c.MakeEdit(SetSighting(observer, seen, now.distance, arc))
            ):
                self._update()

        label = f"{self._powers.name(seen)}, as seen from {self._powers.name(observer)}"
        arcs = {arc: arc.capitalize() for arc in self._powers.arcs}
        with box("sp-arc"):
            text(label, "sf-muted sp-small")
            toggle = choice(label, arcs, None, choose)
        self._updates.append(lambda: toggle.set_value(str(self._powers.sighting(observer, seen).arc)))

    def _value(self, id: int, path: str, label: str) -> None:
        self._stepper(
            f"{label} of {self._powers.name(id)}",
            lambda: int(self._powers.editable(id)[path].value),
            lambda value: Adjust(id, {path: value}),
        )

    def _stepper(self, label: str, read: Callable[[], int], change: Callable[[int], DirectEdit]) -> None:
        shown = read()

        def enter(step: int = 0) -> None:
            with reported():
                if (value := whole(field) + step) != read():
                    self._screen.send(c.MakeEdit(change(value)))
            field.set_value(read())

        def update() -> None:
            nonlocal shown
            # A number that is half typed stays, unless the real one has changed.
            if shown != read():
                shown = read()
                field.set_value(shown)

        with box("sp-row sp-fixed sp-stepper"):
            text(label, "sp-grow")
            icon_button("remove", f"{label}: less", partial(enter, -1))
            field = ui.number(label, value=shown).on("blur", enter).on("keydown.enter", enter)
            icon_button("add", f"{label}: more", partial(enter, 1))
        self._updates.append(update)
