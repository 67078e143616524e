"""The page behind the QR code, where a player takes a seat."""

from nicegui import ui

from starfray.engine.crew import spoken
from starfray.hosting.live import LiveBattle
from starfray.hosting.seating import Station, Vacancy, offered_by
from starfray.storage.links import Link
from starfray.text import capitalised
from starfray.web.site import Site
from starfray.web.widgets import Section, Tiles, box, reported, text


class JoinPage:
    def __init__(self, site: Site, link: Link, live: LiveBattle) -> None:
        self._site, self._id, self._invitation, self._live = site, link.battle, link.seat, live
        self._chosen: set[str] = set()
        self._tiles = Tiles(self._toggle)
        with box("sp-page sp-join"):
            text("Starfray", "sf-wordmark")
            text(live.host.title, "sp-headline").props("role=heading aria-level=1")
            self._name = ui.input("Your name").props("maxlength=80 autocomplete=nickname dir=auto")
            text("Take a ship, or one or more stations.", "sf-muted")
            self._ships = Section(self._draw)
            text("Already have a seat? Ask the referee to show you its link again.", "sf-muted sp-small")
            with box("sp-thumb"):
                self._button = ui.button("Take my seat", on_click=self._join).classes("sp-go")
        self._refresh()
        ui.context.client.on_delete(live.watch(self._refresh))

    def _refresh(self) -> None:
        ships = offered_by(self._live.host, self._invitation)
        free = {each.post for ship in ships for each in ship.stations if not each.taken_by}
        self._chosen = free if len(free) == 1 else self._chosen & free
        self._ships.show(ships)
        self._tiles.press(lambda posts: posts <= self._chosen)

    def _draw(self, ships: list[Vacancy]) -> None:
        for ship in ships:
            with box("sf-panel sp-vacancy"):
                with box("sp-row sp-spread sp-fixed"):
                    with box("sp-grow"):
                        text(ship.name, "sp-name")
                        design = "" if ship.design == ship.name else f"{ship.design} · "
                        text(design + ship.side, "sf-muted sp-small")
                    if len(ship.stations) > 1 and not any(each.taken_by for each in ship.stations):
                        with self._tiles.add(frozenset(each.post for each in ship.stations)):
                            text("Whole ship")
                with box("sp-stations"):
                    for each in ship.stations:
                        with self._tiles.add(frozenset([each.post])) as button:
                            job, who = station_label(ship.name, each)
                            text(job, "sp-name")
                            text(who, "sf-muted sp-small")
                        button.props["disabled"] = each.taken_by is not None
        if not ships:
            text("This invitation has no seat to offer. Ask the referee for your side's own.", "sp-banner")
        elif all(each.taken_by for ship in ships for each in ship.stations):
            text("Every station is taken.", "sp-banner")

    def _toggle(self, posts: frozenset[str]) -> None:
        self._chosen = self._chosen - posts if posts <= self._chosen else self._chosen | posts
        self._refresh()

    def _join(self) -> None:
        posts = []
        for ship in offered_by(self._live.host, self._invitation):
            taken = [each.post for each in ship.stations if each.post in self._chosen]
            posts += [ship.post] if taken and len(taken) == len(ship.stations) else taken
        with reported():
            seat = self._site.join(self._id, str(self._name.value), posts)
            self._button.disable()
            ui.navigate.to(self._site.path(self._id, seat.id))


def station_label(ship: str, station: Station) -> tuple[str, str]:
    """The job, and who does it. Nameless crew are called after their ship and their job."""
    nameless = station.name.startswith(f"{ship}'s ")
    job = station.name.removeprefix(f"{ship}'s ") if nameless else spoken(station.station)
    who = "Ship's crew" if nameless else station.name
    return capitalised(job), f"Taken by {station.taken_by}" if station.taken_by else who
