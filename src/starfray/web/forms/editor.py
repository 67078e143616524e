"""A form in a window, with a button that saves it once it is right."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from nicegui import ui

from starfray.builder.faults import NEEDED, Faults, filled_in, sentence
from starfray.builder.fields import Field, Kind
from starfray.builder.game_forms import game_forms
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.values import Name
from starfray.files.writing import plain
from starfray.storage.collection import NameTakenError
from starfray.web.forms.form import Data, ModelForm
from starfray.web.widgets import box, quiet_button, reported, window

NAME = Field(key="name", label="Name", kind=Kind.TEXT, required=True, least=1, most=80)


class Editor:
    """`save` gets the model. With a `name`, the window asks for one above the form, and `name` holds it."""

    def __init__(
        self,
        title: str,
        field: Field,
        model: Any,
        data: Data,
        save: Callable[[Any], object],
        *,
        name: str | None = None,
        narrow: bool = False,
        names: Mapping[str, Sequence[str]] | None = None,
        characters: Sequence[Data] = (),
    ) -> None:
        self.name = name or ""
        self._field, self._model, self._save = field, model, save
        self._tried = False
        self._naming: ModelForm | None = None
        with window(title, "sw-editor" if narrow else "sp-widest sw-editor") as self._dialog:
            self._dialog.props("persistent no-shake")
            with box("sp-stack sw-scroll"):
                if name is not None:
                    naming = Field(key="", label="", kind=Kind.GROUP, fields=[NAME])
                    self._naming = ModelForm(naming, {"name": name}, self._check)
                self._form = ModelForm(field, data, self._check, names=names, characters=characters)
            with box("sp-row sw-foot"):
                quiet_button("Cancel", self._dialog.close)
                ui.button("Save", icon="check", on_click=self._submit)

    def _check(self, _: object = None) -> Any:
        value, faults = filled_in(self._field, self._form.data, self._model)
        self._form.flag(self._due(faults))
        if self._naming:
            self.name, faults = filled_in(NAME, self._naming.data.get("name"), Name)
            self._naming.flag(self._due({("name", *place): cause for place, cause in faults.items()}))
        return None if self.name is None else value

    def _due(self, faults: Faults) -> Faults:
        """Until they try to save, nobody is told of what they haven't reached yet."""
        return {place: cause for place, cause in faults.items() if self._tried or cause != NEEDED}

    def _submit(self) -> None:
        self._tried = True
        if not self._dialog.value:
            return
        value = self._check()
        form = self._naming if self._naming and not self.name else self._form
        with reported():
            try:
                if value is not None:
                    self._save(value)
                    self._dialog.close()
                    return
            except NameTakenError as error:
                form = self._naming or self._form
                form.flag({("name",): sentence(str(error))})
            form.show_fault()


def edit_crew(
    rules: AnyRuleSet,
    title: str,
    crew: Sequence[Data],
    save: Callable[[list[Data]], object],
    *,
    names: Mapping[str, Sequence[str]] | None = None,
    characters: Sequence[Data] = (),
) -> None:
    """A window for a ship's crew alone. `save` may refuse them by raising a StarfrayError."""
    forms = game_forms(rules)
    if forms.crew:
        key, field = forms.crew.key, replace(forms.entry, fields=[forms.crew])
        entry = {"design": "any", "side": "any", key: list(crew)}
        Editor(
            title,
            field,
            rules.entry_type,
            entry,
            lambda value: save(plain(value).get(key, [])),
            names=names,
            characters=characters,
        )
