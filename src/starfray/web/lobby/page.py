"""The lobby: saved battles, and scenarios to start."""

from nicegui import ui

from starfray.web.hall import Hall
from starfray.web.lobby.saved import SavedBattles
from starfray.web.lobby.scenarios import scenario_gallery
from starfray.web.widgets import box, text


def lobby_page(hall: Hall) -> None:
    with box("sp-page"):
        with box("sp-masthead", "header"):
            text("Starfray", "sf-wordmark")
            with box("sp-nav", "nav"):
                ui.link("Battles", hall.lobby_path).props("aria-current=page")
        SavedBattles(hall)
        scenario_gallery(hall)
