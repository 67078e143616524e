"""The addresses that open the builder."""

from urllib.parse import urlencode

from nicegui import ui

from starfray.names import find
from starfray.web.hall import Hall
from starfray.web.widgets import quiet_button


def open_builder(hall: Hall, **query: str) -> None:
    """With `rules`, `edit` or `copy`, or `campaign`."""
    ui.navigate.to(f"{hall.lobby_path}/builder?{urlencode(query)}")


def edit_link(hall: Hall, scenario: str) -> None:
    own = find(scenario, hall.lobby.files.own_scenario_names())
    quiet_button("Edit" if own else "Copy and edit", lambda: open_builder(hall, edit=scenario), "edit")
