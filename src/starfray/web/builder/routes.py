"""The builder's addresses. Each draft has its own, so a reload comes back to it."""

from nicegui import ui

from starfray.formats.preparing.drafts import Drafts
from starfray.formats.preparing.encounters import Encounter
from starfray.formats.saving import Shelf
from starfray.web.address_bar import BLANK
from starfray.web.builder.listing import EncounterList
from starfray.web.builder.page import BuilderPage
from starfray.web.hall import Hall
from starfray.web.shipyard.routes import ForReferee


def add_builder(hall: Hall, for_referee: ForReferee) -> None:
    @ui.page("/referee/{secret}/builder", title="Encounters · Starfray")
    def encounters(secret: str, rules: str = "", edit: str = "", copy: str = "", campaign: str = "") -> None:
        def draw() -> None:
            shelf = Shelf(hall.folder)
            if edit or copy:
                encounter = Encounter.opened(shelf, edit or copy, copy=not edit)
            elif campaign:
                encounter = Encounter.of_campaign(shelf, campaign)
            elif rules:
                encounter = Encounter.blank(rules)
            else:
                EncounterList(hall)
                return
            id = Drafts(shelf.folder).add(encounter)
            BuilderPage(hall, id)
            ui.navigate.history.replace(f"/referee/{BLANK}/builder/{id}")

        for_referee(secret, draw)

    @ui.page("/referee/{secret}/builder/{id}", title="Encounter builder · Starfray")
    def builder(secret: str, id: str) -> None:
        for_referee(secret, lambda: BuilderPage(hall, id))
