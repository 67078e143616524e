"""The page behind the QR code, where a player takes a seat."""

from functools import partial

from nicegui import ui

from starfray.hosting.seating import Vacancy, vacancies
from starfray.web.hall import Hall
from starfray.web.live import LiveBattle
from starfray.web.widgets import Section, box, reported, text, tile


class JoinPage:
    def __init__(self, hall: Hall, id: int, live: LiveBattle) -> None:
        self._hall, self._id, self._live = hall, id, live
        self._chosen: set[str] = set()
        with box("sp-page sp-join"):
            text("Starfray", "sf-wordmark")
            text(live.host.battle.record.title, "sp-headline").props("role=heading aria-level=1")
            self._name = ui.input("Your name").props("maxlength=80 autocomplete=nickname dir=auto")
            text("Take a ship, or one or more stations.", "sf-muted")
            self._ships: Section[tuple[list[Vacancy], set[str]]] = Section(self._draw)
            text("Already have a seat? Ask the referee to show you its link again.", "sf-muted sp-small")
            with box("sp-thumb"):
                self._button = ui.button("Take my seat", on_click=self._join).classes("sp-go")
        self._refresh()
        ui.context.client.on_delete(live.watch(self._refresh))

    def _refresh(self) -> None:
        ships = vacancies(self._live.host.battle)
        self._chosen &= {each.post for ship in ships for each in ship.stations if not each.taken_by}
        self._ships.show((ships, set(self._chosen)))

    def _draw(self, content: tuple[list[Vacancy], set[str]]) -> None:
        ships, chosen = content
        for ship in ships:
            posts = {each.post for each in ship.stations}
            with box("sf-panel sp-vacancy"):
                with box("sp-row sp-spread sp-fixed"):
                    with box("sp-grow"):
                        text(ship.name, "sp-name")
                        text(f"{ship.design} · {ship.side}", "sf-muted sp-small")
                    if len(posts) > 1 and not any(each.taken_by for each in ship.stations):
                        with tile(partial(self._toggle, posts), chosen=posts <= chosen):
                            text("Whole ship")
                with box("sp-stations"):
                    for each in ship.stations:
                        with tile(partial(self._toggle, {each.post}), chosen=each.post in chosen) as button:
                            text(each.station.capitalize(), "sp-name")
                            text(
                                f"Taken by {each.taken_by}" if each.taken_by else each.name,
                                "sf-muted sp-small",
                            )
                        button.props["disabled"] = each.taken_by is not None
        if not ships:
            text("No ship is left to crew.", "sp-banner")

    def _toggle(self, posts: set[str]) -> None:
        self._chosen = self._chosen - posts if posts <= self._chosen else self._chosen | posts
        self._refresh()

    def _join(self) -> None:
        battle, posts = self._live.host.battle, []
        for ship in vacancies(battle):
            taken = [each.post for each in ship.stations if each.post in self._chosen]
            posts += [ship.post] if taken and len(taken) == len(ship.stations) else taken
        with reported():
            seat = self._hall.join(self._id, str(self._name.value), posts)
            self._button.disable()
            ui.navigate.to(self._hall.path(self._id, seat.id))
