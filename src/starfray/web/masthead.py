"""The head of the referee's pages, with the way from each to the others."""

from nicegui import ui

from starfray.web.hall import Hall
from starfray.web.widgets import box, text

_PLACES = {"Battles": "", "Encounters": "/builder", "Shipyard": "/shipyard", "Campaigns": "/campaigns"}


def masthead(hall: Hall, current: str) -> None:
    with box("sp-masthead", "header"):
        text("Starfray", "sf-wordmark")
        with box("sp-nav", "nav"):
            for title, path in _PLACES.items():
                ui.link(title, hall.lobby_path + path).props("aria-current=page" if title == current else "")
