"""The addresses that open the builder."""

from urllib.parse import urlencode

from nicegui import ui

from starfray.text import find
from starfray.web.site import Site
from starfray.web.widgets import quiet_button


def open_builder(site: Site, **query: str) -> None:
    """With `rules`, `edit` or `copy`, or `campaign`."""
    ui.navigate.to(f"{site.lobby_path}/builder?{urlencode(query)}")


def edit_link(site: Site, scenario: str) -> None:
    own = find(scenario, site.lobby.files.own_scenario_names())
    quiet_button("Edit" if own else "Copy and edit", lambda: open_builder(site, edit=scenario), "edit")
