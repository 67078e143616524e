"""The shipyard's characters and house rules."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any

from msgspec.structs import replace
from nicegui import ui

from starfray.builder.fields import in_full
from starfray.builder.form_choices import saved_names
from starfray.builder.game_forms import game_forms
from starfray.builder.summaries import changes
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import CrewEntry
from starfray.files.documents import read_bytes
from starfray.files.house_rules import HouseRules, house_rules_type
from starfray.files.writing import plain
from starfray.storage.collection import Clash, Collection, Kept
from starfray.storage.user_files import UserFiles
from starfray.web.forms.editor import Editor
from starfray.web.forms.keeping import ask_on_clash, skipped_banners, undo_banner, way_back
from starfray.web.shipyard.cards import Action, card, chips, particulars
from starfray.web.widgets import box, reported, text


class _Tab(ABC):
    new: str
    hint: str

    def __init__(self, files: UserFiles, rules: AnyRuleSet, collection: Collection[Any]) -> None:
        self.files, self.rules, self.collection = files, rules, collection
        self.forms = game_forms(rules)
        with box("sp-row"):
            ui.button(self.new, icon="add", on_click=lambda: self._open(self.new, "", None, None))
        self._body = box("sp-stack")
        self.reload()

    @abstractmethod
    def edit(self, title: str, name: str, value: Any, replacing: Kept[Any] | None) -> None: ...

    @abstractmethod
    def show(self, value: Any) -> None: ...

    def save(self, name: str, value: Any, replacing: Kept[Any] | None) -> None:
        def save(clash: Clash | None) -> None:
            self.collection.save(name, value, replacing=replacing, clash=clash)
            self.reload()

        ask_on_clash(save, of_names=False)

    def reload(self) -> None:
        kept = self.collection.all()
        with self._body.clear():
            skipped_banners(self.collection.listing()[1])
            if not kept:
                text(self.hint, "sw-empty")
            with box("sw-tiles"):
                for each in kept:
                    with card(each.name, self._actions(each)):
                        self.show(each.value)
            way_back(self.collection, self.reload)

    def _open(self, title: str, name: str, value: Any, replacing: Kept[Any] | None) -> None:
        with reported():
            self.edit(title, name, value, replacing)

    def _actions(self, kept: Kept[Any]) -> list[Action]:
        copy = f"{kept.name[:73]} (copy)"
        return [
            ("Edit", "edit", partial(self._open, kept.name, kept.name, kept.value, kept)),
            ("Copy and edit", "content_copy", partial(self._open, self.new, copy, kept.value, None)),
            ("Download", "download", partial(self._download, kept)),
            ("Delete", "delete", partial(self._delete, kept)),
        ]

    def _download(self, kept: Kept[Any]) -> None:
        with reported():
            ui.download.content(read_bytes(kept.path), kept.path.name)

    def _delete(self, kept: Kept[Any]) -> None:
        with reported():
            discarded = self.collection.delete(kept)
            self.reload()
            with self._body:
                undo_banner(self.collection, discarded, self.reload)


class CharacterTab(_Tab):
    new = "New character"
    hint = "Enter each player's character once, and put them aboard any ship in the scenario builder."

    def edit(self, title: str, name: str, value: CrewEntry | None, replacing: Kept[Any] | None) -> None:
        forms = self.forms
        assert forms.character is not None
        Editor(
            title,
            forms.character,
            forms.character_type,
            in_full(plain(replace(value, name=name))) if value else {},
            lambda edited: self.save(edited.name, edited, replacing),
            names=saved_names(self.files, self.rules),
        )

    def show(self, value: CrewEntry) -> None:
        assert self.forms.character is not None
        particulars(self.forms.character, plain(value))


class HouseRuleTab(_Tab):
    new = "New house rules"
    hint = "Change any number, option or result table once, and use the set in any scenario."

    def edit(self, title: str, name: str, value: HouseRules | None, replacing: Kept[Any] | None) -> None:
        editor: Editor = Editor(
            title,
            self.forms.settings,
            self.rules.settings_type,
            in_full(plain(value.settings)) if value else {},
            lambda edited: self.save(
                editor.name, replace(value or house_rules_type(self.rules)(), settings=edited), replacing
            ),
            name=name,
        )

    def show(self, value: HouseRules) -> None:
        chips(changes(self.forms.settings, plain(value.settings)) or [("Changes", "none")])
