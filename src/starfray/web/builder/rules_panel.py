"""The builder's house rules: sets that are switched on, and the scenario's own."""

from functools import partial

from msgspec.structs import replace
from nicegui import ui

from starfray.builder.faults import filled_in, under
from starfray.builder.fields import in_full
from starfray.builder.form_choices import house_rules_labels
from starfray.errors import InputError
from starfray.files.homebrew import KINDS
from starfray.files.house_rules import HouseRules, house_rules_type
from starfray.files.sources import FileCatalogue
from starfray.files.writing import plain
from starfray.text import find, fold
from starfray.web.builder.open_draft import OpenDraft
from starfray.web.forecast.comparing import QUESTION, Comparer
from starfray.web.forms.collection_pages import skipped_banners
from starfray.web.forms.form import Data, ModelForm
from starfray.web.forms.house_rules import edit_house_rules
from starfray.web.widgets import Section, box, icon_button, menu_item, quiet_button, reported

_KEYS = ("settings", *KINDS)


class RulesPanel:
    def __init__(self, open_draft: OpenDraft) -> None:
        self._open_draft, self._files, self._rules = open_draft, open_draft.files, open_draft.rules
        self._saved = self._files.house_rules(self._rules)
        self._comparer = Comparer(self._files, self._rules, open_draft.document)
        self._field = open_draft.forms.house_rules(FileCatalogue(self._rules, self._files))
        with box("sp-row sp-fixed"):
            with quiet_button("Use saved rules", None, "rule"):
                self._menu = ui.menu().classes("sp-menu")
            quiet_button("Keep these", self._keep, "bookmark_add")
        self._list_saved()
        skipped_banners(self._saved.listing()[1])
        self._switches: Section[list[str]] = Section(self._draw_switches)
        with ui.expansion(QUESTION, icon="insights").props("dense").classes("sp-fold"):
            self._lines: Section[HouseRules | None] = Section(
                lambda own: self._comparer.lines("This scenario's own rules", own) if own else None
            )
        self._forms: Section[list[str]] = Section(self._draw_form)
        open_draft.watch(self._show)

    @property
    def _named(self) -> list[str]:
        return list(self._open_draft.draft.data.get("house_rules", ()))

    def _own(self) -> HouseRules | None:
        """None while there are faults."""
        data = {key: each for key, each in self._open_draft.draft.data.items() if key in _KEYS}
        own: HouseRules | None = filled_in(self._field, data, house_rules_type(self._rules))[0]
        return own

    def _show(self) -> None:
        open_draft = self._open_draft
        self._switches.show(self._named)
        self._lines.show(self._own())
        self._forms.show(self._named)
        self._form.load(open_draft.draft.data)
        self._form.offer(names=open_draft.names)
        faults = open_draft.checked.faults
        self._form.flag(
            {(key, *place): cause for key in _KEYS for place, cause in under(faults, key).items()}
        )

    def _draw_switches(self, named: list[str]) -> None:
        labels = house_rules_labels(self._files, self._rules)
        for name, label in (labels | {each: each for each in named if not find(each, labels)}).items():
            with box("sp-row sp-fixed sp-spread"):
                switch = ui.switch(label, value=bool(find(name, named))).props("dense")
                switch.on_value_change(partial(self._switch, name))
                if name in labels:
                    icon_button("insights", f"{name}: {QUESTION}", partial(self._compare, name))

    def _draw_form(self, _: list[str]) -> None:
        *homebrew, settings = self._field.fields
        self._base = self._rules.settings_type()
        with reported():
            self._base = self._open_draft.draft.base_settings(self._files)
        field = replace(self._field, fields=[*homebrew, replace(settings, default=in_full(self._base))])
        self._form = ModelForm(field, self._open_draft.draft.data, self._edited)

    def _switch(self, name: str, _: object) -> None:
        others = [each for each in self._named if fold(each) != fold(name)]
        with self._open_draft.editing() as draft:
            draft.data["house_rules"] = [*others, name] if others == self._named else others

    def _compare(self, name: str) -> None:
        with reported():
            self._comparer.open(name, self._files.house_rules_document(self._rules, name).data)

    def _list_saved(self) -> None:
        with self._menu.clear():
            for each in self._saved.all():
                menu_item(each.name, "rule", partial(self._use, each.value))
            menu_item(
                "The usual settings", "restart_alt", partial(self._use, house_rules_type(self._rules)())
            )

    def _edited(self, data: Data) -> None:
        with self._open_draft.editing() as draft:
            draft.data = data

    def _use(self, house_rules: HouseRules) -> None:
        """They are copied in, so the scenario is whole by itself."""
        with self._open_draft.editing() as draft:
            draft.data["settings"] = in_full(plain(house_rules.settings, self._base))
            for kind in KINDS:
                if things := {each.name: in_full(plain(each)) for each in getattr(house_rules, kind)}:
                    others = (
                        each for each in draft.data.get(kind, ()) if not find(str(each.get("name")), things)
                    )
                    draft.data[kind] = [*others, *things.values()]

    def _keep(self) -> None:
        def save(name: str, house_rules: HouseRules) -> None:
            self._saved.save(name, house_rules)
            self._list_saved()
            self._switches.forget()
            self._show()

        with reported():
            if (own := self._own()) is None:
                raise InputError("Put right what is marked, and then keep the rules.")
            own = replace(own, settings=self._open_draft.checked.settings)
            edit_house_rules(self._files, self._rules, "New house rules", own, save, name="")
