"""The shipyard's characters and house rules."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from msgspec.structs import replace
from nicegui import ui

from starfray.engine.scenario import CrewEntry, Settings
from starfray.formats.preparing.binders import Binder, Kept
from starfray.formats.preparing.fields import in_full
from starfray.formats.preparing.summaries import changes
from starfray.formats.writing import plain
from starfray.web.forms.editor import Editor
from starfray.web.shipyard.cards import Action, card, chips, particulars
from starfray.web.shipyard.yard import Yard, undo_banner, way_back
from starfray.web.widgets import box, reported, text


class BinderShelf(ABC):
    new: str
    hint: str

    def __init__(self, yard: Yard, binder: Binder[Any]) -> None:
        self.yard, self.binder = yard, binder
        with box("sp-row"):
            ui.button(self.new, icon="add", on_click=lambda: self._open(self.new, "", None, None))
        self._body = box("sp-stack")
        self.reload()

    @abstractmethod
    def edit(self, title: str, name: str, value: Any, replacing: str | None) -> None: ...

    @abstractmethod
    def show(self, value: Any) -> None: ...

    def save(self, name: str, value: Any, replacing: str | None) -> None:
        self.binder.save(name, value, replacing=replacing)
        self.reload()

    def reload(self) -> None:
        binder, kept = self.binder, self.binder.all()
        with self._body.clear():
            for fault in binder.faults:
                text(fault, "sp-banner sp-warning")
            if not kept:
                text(self.hint, "sw-empty")
            with box("sw-shelf"):
                for each in kept:
                    with card(each.name, self._actions(each)):
                        self.show(each.value)
            way_back(
                [(each.name, "", partial(binder.restore, each.id)) for each in binder.trash()], self.reload
            )

    def _open(self, title: str, name: str, value: Any, replacing: str | None) -> None:
        with reported():
            self.edit(title, name, value, replacing)

    def _actions(self, kept: Kept[Any]) -> list[Action]:
        copy = f"{kept.name[:73]} (copy)"
        return [
            ("Edit", "edit", partial(self._open, kept.name, kept.name, kept.value, kept.name)),
            ("Copy and edit", "content_copy", partial(self._open, self.new, copy, kept.value, None)),
            (
                "Download",
                "download",
                lambda: ui.download.content(self.binder.text(kept.name, kept.value), kept.id),
            ),
            ("Delete", "delete", partial(self._delete, kept)),
        ]

    def _delete(self, kept: Kept[Any]) -> None:
        with reported():
            discarded = self.binder.delete(kept.id)
            self.reload()
            with self._body:
                undo_banner(kept.name, partial(self.binder.restore, discarded), self.reload)


class CharacterShelf(BinderShelf):
    new = "New character"
    hint = "Enter each player's character once, and put them aboard any ship in the encounter builder."

    def edit(self, title: str, name: str, value: CrewEntry | None, replacing: str | None) -> None:
        forms = self.yard.forms
        assert forms.character is not None
        Editor(
            title,
            forms.character,
            forms.character_type,
            in_full(plain(replace(value, name=name))) if value else {},
            lambda edited: self.save(edited.name, edited, replacing),
            names=self.yard.names(),
        )

    def show(self, value: CrewEntry) -> None:
        assert self.yard.forms.character is not None
        particulars(self.yard.forms.character, plain(value))


class HouseRuleShelf(BinderShelf):
    new = "New house rules"
    hint = "Change any number, option or result table once, and use the set in any encounter."

    def edit(self, title: str, name: str, value: Settings | None, replacing: str | None) -> None:
        editor: Editor = Editor(
            title,
            self.yard.forms.settings,
            self.yard.rules.settings_type,
            in_full(plain(value)) if value else {},
            lambda edited: self.save(editor.name, edited, replacing),
            name=name,
        )

    def show(self, value: Settings) -> None:
        chips(changes(self.yard.forms.settings, plain(value)) or [("Changes", "none")])
