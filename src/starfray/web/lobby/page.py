"""The lobby: saved battles, and scenarios to start."""

from starfray.web.hall import Hall
from starfray.web.lobby.opening import opening_button
from starfray.web.lobby.saved import SavedBattles
from starfray.web.lobby.scenarios import scenario_gallery
from starfray.web.masthead import masthead
from starfray.web.widgets import box


def lobby_page(hall: Hall) -> None:
    with box("sp-page"):
        masthead(hall, "Battles")
        SavedBattles(hall)
        scenario_gallery(hall)
        with box("sp-opening"):
            opening_button(hall)
