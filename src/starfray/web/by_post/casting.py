"""Naming the players: a field for each ship and station. One name in several fields is one player."""

from collections.abc import Callable

from nicegui import ui

from starfray.battle.battle import Battle
from starfray.by_post.players import Casting, usual_casting
from starfray.engine.questions import one_line
from starfray.engine.state import ship_of
from starfray.hosting.seating import vacancies
from starfray.web.widgets import box, heading, reported, text

_MOST_STATIONS = 12
_MOST_SHIPS = 24


def casting_form(battle: Battle, label: str, chosen: Callable[[Casting], object]) -> None:
    usual = {post: name for name, posts in usual_casting(battle) for post in posts}
    fields: dict[str, ui.input] = {}

    def field(post: str, title: str) -> None:
        fields[post] = ui.input(title, value=usual.get(post, "")).props("maxlength=80 dir=auto stack-label")
        fields[post].props["placeholder"] = "The computer"

    def submit() -> None:
        casting: dict[str, list[str]] = {}
        for post, each in fields.items():
            if name := one_line(str(each.value or "")):
                casting.setdefault(name, []).append(post)
        with reported():
            chosen(list(casting.items()))

    text(
        "Who plays what? Use the names that they post under. The computer runs whatever is left empty.",
        "sf-muted",
    )
    offered = [int(vacancy.post) for vacancy in vacancies(battle)][:_MOST_SHIPS]
    for id in dict.fromkeys([*offered, *map(ship_of, usual)]):
        ship = battle.state.ships[id]
        heading(f"{ship.name} · {ship.side}")
        with box("sp-fields"):
            for person in ship.crew:
                if person.post in usual or (len(ship.crew) > 1 and person.id < _MOST_STATIONS):
                    station = person.station.replace("-", " ")
                    field(person.post, f"{person.name}, {station}" if person.named else station.capitalize())
            if len(ship.crew) != 1 or ship.crew[0].post not in usual:
                field(ship.post, "The whole ship" if len(ship.crew) < 2 else "Every other station")
    with box("sp-row"):
        ui.button(label, on_click=submit).classes("sp-go")
