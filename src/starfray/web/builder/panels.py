"""The forms beside the builder's map."""

from functools import partial

from msgspec.structs import replace
from nicegui import ui

from starfray.builder.faults import filled_in, under
from starfray.builder.form_choices import saved_characters
from starfray.errors import InputError
from starfray.storage.collection import Clash
from starfray.text import quoted
from starfray.web.builder.open_draft import OpenDraft
from starfray.web.forms.collection_pages import ask_on_clash, skipped_banners
from starfray.web.forms.form import Data, ModelForm
from starfray.web.widgets import Section, box, quiet_button, reported, text


class ShipPanel:
    def __init__(self, open_draft: OpenDraft) -> None:
        self._open_draft = open_draft
        self._form: ModelForm | None = None
        self._section: Section[tuple[int | None, int, bool]] = Section(self._draw)
        open_draft.watch(self._show)

    def _show(self) -> None:
        open_draft, ships, index = self._open_draft, self._open_draft.draft.ships, self._open_draft.selected
        self._section.show((index, len(ships), index is not None and "veteran" in ships[index]))
        if self._form and index is not None:
            self._form.load(ships[index])
            self._form.offer(names=open_draft.names)
            self._form.flag(under(open_draft.checked.faults, "ships", index))
            group = len(open_draft.checked.layout.tokens_of(index)) > 1
            self._splitting.set_visibility(group)
            self._note.set_visibility(group and open_draft.draft.twin_of(index) != ships[index])

    def _draw(self, shown: tuple[int | None, int, bool]) -> None:
        (index, _, veteran), open_draft = shown, self._open_draft
        self._form = None
        if index is None:
            text("Add a ship to a side, or choose one, to name it and give it a crew.", "sw-empty")
            return
        entry, forms = open_draft.draft.ships[index], open_draft.forms
        with box("sp-row sp-fixed"):
            text(
                "A veteran: its design, crew and damage are the campaign's." * veteran,
                "sp-grow sf-muted sp-small",
            )
            self._splitting = quiet_button("Split up", partial(self._split, index), "call_split")
            if not veteran:
                quiet_button("Copy", partial(self._copy, index), "content_copy")
            quiet_button("Remove", partial(self._remove, index), "delete")
        self._note = text("Characters are aboard the first ship of the group.", "sf-muted sp-small")
        settled = {
            "design",
            "count",
            *([forms.crew.key] if forms.crew and forms.crew.key not in entry else []),
        }
        fields = [field for field in forms.entry.fields if not (veteran and field.key in settled)]
        self._form = ModelForm(
            replace(forms.entry, fields=fields),
            entry,
            partial(self._edited, index),
            characters=saved_characters(open_draft.files, open_draft.rules),
            keep=self._keep,
        )
        skipped_banners(open_draft.files.characters(open_draft.rules).listing()[1])

    def _edited(self, index: int, entry: Data) -> None:
        with self._open_draft.editing() as draft:
            self._open_draft.selected = draft.change_ship(index, entry)

    def _copy(self, index: int) -> None:
        with self._open_draft.editing() as draft:
            twin = {key: value for key, value in draft.twin_of(index).items() if key != "at"}
            draft.ships.insert(index + 1, twin)
            self._open_draft.selected = index + 1

    def _split(self, index: int) -> None:
        with self._open_draft.editing():
            self._open_draft.placing.split(index)

    def _remove(self, index: int) -> None:
        with self._open_draft.editing() as draft:
            del draft.ships[index]
            self._open_draft.selected = None

    def _keep(self, data: Data) -> None:
        def save(clash: Clash | None) -> None:
            kept = open_draft.files.characters(open_draft.rules).save(character.name, character, clash=clash)
            ui.notify(f"{quoted(kept.name)} is in the shipyard's characters.", type="positive")
            if self._form:
                self._form.offer(characters=saved_characters(open_draft.files, open_draft.rules))

        open_draft = self._open_draft
        assert open_draft.forms.character is not None
        character, faults = filled_in(open_draft.forms.character, data, open_draft.forms.character_type)
        with reported():
            if faults:
                raise InputError("Put right what is marked, and then keep the character.")
            ask_on_clash(save)


def file_panel(open_draft: OpenDraft, *keys: str) -> None:
    """A form for some of the scenario's own keys."""

    def edited(data: Data) -> None:
        with open_draft.editing() as draft:
            draft.data = data

    def show() -> None:
        form.load(open_draft.draft.data)
        form.offer(names=open_draft.names)
        form.flag(
            {place: cause for place, cause in open_draft.checked.faults.items() if place and place[0] in keys}
        )

    form = ModelForm(open_draft.forms.part_of_file(*keys), open_draft.draft.data, edited)
    open_draft.watch(show)
