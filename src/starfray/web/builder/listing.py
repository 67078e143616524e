"""The list of encounters: new ones, unsaved drafts, the referee's own and the bundled."""

from functools import partial

from nicegui import ui

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.errors import InputError
from starfray.formats.library import Library, bundled_scenarios
from starfray.formats.preparing.drafts import Drafts
from starfray.formats.preparing.encounters import Encounter
from starfray.formats.reading import entry_of
from starfray.formats.saving import Shelf, file_stem
from starfray.names import counted
from starfray.web.builder.links import open_builder
from starfray.web.forms.form import dress_forms
from starfray.web.hall import Hall
from starfray.web.masthead import masthead
from starfray.web.shipyard.cards import Action, card, chips
from starfray.web.shipyard.yard import undo_banner, way_back
from starfray.web.widgets import box, heading, menu_item, quiet_button, reported, text


class EncounterList:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._shelf = hall, Shelf(hall.folder)
        self._drafts = Drafts(self._shelf.folder)
        dress_forms()
        with box("sp-page"):
            masthead(hall, "Encounters")
            with box("sp-stack", "section"):
                text("Build an encounter", "sp-headline").props("role=heading aria-level=1")
                with box("sw-games"):
                    for id in rule_set_ids():
                        self._game(id)
            self._body = box("sp-stack", "section")
        self._draw()

    def _game(self, id: str) -> None:
        rules = rule_set(id)
        with box("sf-panel sw-item", "section") as panel:
            panel.props["aria-label"] = rules.title
            text(rules.title, "sp-name").style("flex: 1")
            ui.button("New encounter", icon="add", on_click=partial(open_builder, self._hall, rules=id))
            with quiet_button("Copy a bundled one", None, "content_copy"), ui.menu().classes("sp-menu"):
                for name in bundled_scenarios(rules):
                    title = entry_of(Library().scenario(name).data, "title")[1] or name
                    menu_item(title, "content_copy", partial(open_builder, self._hall, copy=name))

    def _draw(self) -> None:
        shelf, drafts = self._shelf, self._drafts.unsaved()
        with self._body.clear():
            if drafts:
                heading("Unsaved drafts")
                with box("sw-shelf"):
                    for id, draft in drafts.items():
                        resume = partial(ui.navigate.to, f"{self._hall.lobby_path}/builder/{id}")
                        _card(
                            draft,
                            [
                                ("Continue", "edit", resume),
                                ("Discard", "delete", partial(self._discard, id, draft)),
                            ],
                        )
            heading("Your encounters")
            if not shelf.own_scenarios():
                text("What you save appears here, and in the lobby.", "sw-empty")
            with box("sw-shelf"):
                for name in shelf.own_scenarios():
                    self._own(name)
            trash = (each for each in shelf.trash() if each.kind == "scenarios")
            way_back(
                [
                    (each.name, f"{each.when.astimezone():%d %b, %H:%M}", partial(shelf.restore, each.id))
                    for each in trash
                ],
                self._draw,
            )

    def _own(self, name: str) -> None:
        actions: list[Action] = [
            ("Edit", "edit", partial(open_builder, self._hall, edit=name)),
            ("Copy and edit", "content_copy", partial(open_builder, self._hall, copy=name)),
            ("Download", "download", partial(self._download, name)),
            ("Delete", "delete", partial(self._delete, name)),
        ]
        try:
            _card(Encounter.opened(self._shelf, name), actions)
        except InputError as error:
            with card(name, actions[-1:]):
                text(str(error), "sp-banner sw-bad sp-small")

    def _download(self, name: str) -> None:
        with reported():
            ui.download.content(self._shelf.scenario(name).text, f"{file_stem(name)}.toml")

    def _delete(self, name: str) -> None:
        with reported():
            discarded = self._shelf.delete_scenario(name)
            self._draw()
            with self._body:
                undo_banner(name, partial(self._shelf.restore, discarded.id), self._draw)

    def _discard(self, id: str, draft: Encounter) -> None:
        with reported():
            self._drafts.discard(id)
            self._draw()
            with self._body:
                undo_banner(draft.title, partial(self._drafts.keep, id, draft), self._draw)


def _card(encounter: Encounter, actions: list[Action]) -> None:
    with card(encounter.title, actions, note=rule_set(encounter.data["rules"]).title):
        text(str(encounter.data.get("description", "")), "sf-muted sp-small sp-clamp")
        chips([(side, counted(encounter.strength(side), "ship")) for side in encounter.sides])
