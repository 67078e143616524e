"""The lobby: saved battles, and scenarios to start."""

from starfray.web.lobby.opening import opening_button
from starfray.web.lobby.saved import SavedBattles
from starfray.web.lobby.scenarios import scenario_gallery
from starfray.web.masthead import masthead
from starfray.web.site import Site
from starfray.web.widgets import box


def lobby_page(site: Site) -> None:
    with box("sp-page"):
        masthead(site, "Battles")
        SavedBattles(site)
        scenario_gallery(site)
        with box("sp-opening"):
            opening_button(site)
