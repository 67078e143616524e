"""The shipyard's page and addresses."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.web.forms.form import dress_forms
from starfray.web.hall import Hall
from starfray.web.masthead import masthead
from starfray.web.shipyard.binders import CharacterShelf, HouseRuleShelf
from starfray.web.shipyard.designs import DesignShelf
from starfray.web.shipyard.importing import ImportWindow, Uploads
from starfray.web.shipyard.yard import Yard
from starfray.web.widgets import box, choice, text

ForReferee = Callable[[str, Callable[[], object]], None]
"""Draws a page if the secret is the referee's, and any refusal in its place."""


def add_shipyard(hall: Hall, for_referee: ForReferee) -> None:
    uploads = Uploads(hall)

    @ui.page("/referee/{secret}/shipyard", title="Shipyard · Starfray")
    def shipyard(secret: str, rules: str = "", shelf: str = "ships") -> None:
        for_referee(secret, lambda: _page(hall, uploads, rules or _usual_rules(hall), shelf))


def _usual_rules(hall: Hall) -> str:
    """The game that was last played here."""
    ids = rule_set_ids()
    return next((each.rules for each in hall.lobby.store.listing() if each.rules in ids), ids[0])


def _page(hall: Hall, uploads: Uploads, rules: str, shelf: str) -> None:
    def go(rules: str, shelf: str) -> None:
        ui.navigate.to(f"{hall.lobby_path}/shipyard?{urlencode({'rules': rules, 'shelf': shelf})}")

    yard = Yard(hall, rule_set(rules))
    shelves = {"ships": "Ships", "characters": "Characters", "house-rules": "House rules"}
    if yard.forms.character is None:
        del shelves["characters"]
    shelf = shelf if shelf in shelves else "ships"
    dress_forms()
    with box("sp-page"):
        masthead(hall, "Shipyard")
        with box("sp-stack", "section"):
            with box("sp-row sp-spread"):
                text("Shipyard", "sp-headline").props("role=heading aria-level=1")
                games = {id: rule_set(id).title for id in rule_set_ids()}
                choice("Rule set", games, yard.rules.id, lambda id: go(id, shelf))
            with ui.tabs() as tabs:
                tabs.props("no-caps dense align=left active-color=primary").classes("sw-tabs")
                for name, label in shelves.items():
                    ui.tab(name, label)
            tabs.set_value(shelf)
            tabs.on_value_change(lambda event: go(yard.rules.id, str(event.value)))
            if shelf == "ships":
                DesignShelf(yard, partial(ImportWindow, yard, uploads))
            elif shelf == "characters":
                CharacterShelf(yard, yard.characters)
            else:
                HouseRuleShelf(yard, yard.house_rules)
