"""The head of the referee's pages, with the way from each to the others."""

from nicegui import ui

from starfray.web.site import Site
from starfray.web.widgets import box, text

_PLACES = {"Battles": "", "Scenarios": "/builder", "Shipyard": "/shipyard", "Campaigns": "/campaigns"}


def masthead(site: Site, current: str) -> None:
    with box("sp-masthead", "header"):
        text("Starfray", "sf-wordmark")
        with box("sp-nav", "nav"):
            for title, path in _PLACES.items():
                ui.link(title, site.lobby_path + path).props("aria-current=page" if title == current else "")
