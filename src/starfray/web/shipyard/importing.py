"""The window in which ships are pasted or uploaded, looked over, and saved."""

import secrets
from collections.abc import Callable
from functools import partial

from msgspec import convert
from msgspec.structs import replace
from nicegui import run, ui
from nicegui.events import GenericEventArguments

from starfray.builder.faults import sentence
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Design
from starfray.errors import InputError, StarfrayError
from starfray.files.bundled import bundled_designs
from starfray.files.documents import MAX_FILE_BYTES
from starfray.files.importing.filling import Fill
from starfray.files.importing.results import Imported, Wanted
from starfray.files.importing.ships import import_ships
from starfray.files.importing.writing_back import FileKind, template
from starfray.text import counted, fold
from starfray.web.forms.uploads import Intake, Sent, add_upload
from starfray.web.shipyard.cards import Action
from starfray.web.shipyard.designs import FILE_KINDS, PAGE, design_card, edit_design
from starfray.web.site import Site
from starfray.web.widgets import box, heading, menu_item, quiet_button, reported, text, window

_MOST_FAILURES = 50
_MOST_WANTED = 12
_MOST_HELD = 4
_ENDINGS = ".txt,.md,.csv,.tsv,.xlsx,.xls,.ods,.toml,.json"


class Uploads:
    """Holds what was sent until the page that sent it collects it."""

    def __init__(self, site: Site) -> None:
        self._held: dict[str, bytes] = {}
        add_upload(site, "upload", MAX_FILE_BYTES, self._hold)

    async def _hold(self, content: bytes, _: str) -> str:
        ticket = secrets.token_hex(8)
        self._held = dict([*self._held.items(), (ticket, content)][-_MOST_HELD:])
        return ticket

    def collect(self, ticket: str) -> bytes:
        if ticket not in self._held:
            raise InputError("The upload has gone. Send it again.")
        return self._held.pop(ticket)


class ImportWindow:
    def __init__(self, site: Site, rules: AnyRuleSet, uploads: Uploads, saved: Callable[[], object]) -> None:
        self._files, self._rules = site.lobby.files, rules
        self._uploads, self._saved = uploads, saved
        self._imported, self._shown = Imported(), PAGE
        self._file = (b"", "")
        self._fills: dict[tuple[int, str], str] = {}
        self._changed: dict[int, Design | None] = {}
        """By number, the ships that were edited or left out, which stay so when the file is read again."""
        with window(f"Import ships for {rules.title}", "sp-widest sw-editor") as self._dialog:
            self._dialog.props("persistent no-shake")
            with box("sp-stack sw-scroll"):
                url = f"{site.lobby_path}/upload"
                intake = Intake(url, MAX_FILE_BYTES, label="Choose a file", endings=_ENDINGS, pasting=True)
                with intake.on("sent", self._read):
                    box("sp-grow")
                    with quiet_button("Template", None, "download"), ui.menu().classes("sp-menu"):
                        for kind, label in FILE_KINDS.items():
                            menu_item(sentence(label), "download", partial(self._template, kind))
                self._preview = box("sp-stack")
            self._foot = box("sp-row sw-foot")
            self._foot.set_visibility(False)

    def _template(self, kind: FileKind) -> None:
        rules = self._rules
        ui.download.content(template(rules, kind), f"{rules.id}-template.{kind}")

    async def _read(self, event: GenericEventArguments) -> None:
        self._foot.set_visibility(False)
        with self._preview.clear():
            ui.spinner(size="lg")
        try:
            sent = convert(event.args, Sent)
            self._file = self._uploads.collect(sent.answer), sent.name
            self._fills, self._changed, self._shown = {}, {}, PAGE
            await self._import()
            if not self._preview.is_deleted:
                self._draw()
                self._preview.run_method("scrollIntoView", {"behavior": "smooth"})
        except StarfrayError as error:
            if not self._preview.is_deleted:
                with self._preview.clear():
                    text(str(error), "sp-banner sw-bad").props("role=alert")

    async def _import(self) -> None:
        file = self._file
        fills: list[Fill] = [(*key, value) for key, value in self._fills.items() if value.strip()]
        imported = await run.io_bound(import_ships, *file, self._rules, fills)
        if imported and file is self._file:
            self._imported = imported
            self._apply_changes()

    def _apply_changes(self) -> None:
        self._imported.found[:] = [
            replace(each, design=design, wanted=[]) if each.number in self._changed else each
            for each in self._imported.found
            if (design := self._changed.get(each.number, each.design))
        ]

    def _ask_for(self, number: int, name: str, wanted: list[Wanted]) -> None:
        """What is typed is kept at once, so that one ship's button loses nothing typed for another."""
        if not wanted:
            return
        with box("sp-row").props("role=group") as group:
            group.props["aria-label"] = f"Fill in {name}"
            for each in wanted[:_MOST_WANTED]:
                key = number, each.label
                field = ui.input(each.label, placeholder=each.hint, value=self._fills.get(key, ""))
                field.on_value_change(lambda event, key=key: self._fills.update({key: event.value or ""}))
                field.props("stack-label").classes("sp-grow").on("keydown.enter", self._fill_in)
            quiet_button("Fill in", self._fill_in, "check")

    async def _fill_in(self) -> None:
        with reported():
            await self._import()
            if not self._preview.is_deleted:
                self._draw()

    def _draw(self) -> None:
        rules, imported = self._rules, self._imported
        own = {fold(each.name): each.value for each in self._files.own_designs(rules).all()}
        bundled = bundled_designs(rules)
        known = bundled | own | {fold(each.name): each for each in imported.designs}
        replaced = {fold(each.name) for each in imported.designs if own.get(fold(each.name), each) != each}
        with self._preview.clear():
            self._list_trouble()
            heading(f"{counted(len(imported.found), 'design')} found")
            with box("sp-stack"):
                for found in imported.found[: self._shown]:
                    key, notes = fold(found.design.name), list(found.notes)
                    if key in replaced:
                        notes.append("It replaces your design of this name, which you can restore later.")
                    elif key in bundled and key not in own:
                        notes.append("Scenarios will use it in place of the bundled design of this name.")
                    actions: list[Action] = [
                        ("Edit", "edit", partial(self._edit, found.number, found.design)),
                        ("Leave out", "close", partial(self._put, found.number, None)),
                    ]
                    design_card(rules, found.design, known, actions, notes)
                    self._ask_for(found.number, found.design.name, found.wanted)
            if more := len(imported.found[self._shown :]):
                quiet_button(f"Show more of the other {more:,}", self._show_more)
        self._foot.set_visibility(bool(imported.found))
        with self._foot.clear():
            label = f"Save {counted(len(imported.found), 'design')}"
            button = ui.button(f"{label}, replacing {len(replaced)}" if replaced else label, icon="check")
            button.on_click(partial(self._save, button, bool(replaced)))

    def _list_trouble(self) -> None:
        failed, unread = self._imported.failed, self._imported.unread
        if failed:
            with box("sp-banner sw-bad sw-lines").props("role=alert"):
                text(f"{counted(len(failed), 'ship')} can't be imported", "sp-name")
                for each in failed[:_MOST_FAILURES]:
                    text(each.message, "sp-small")
                    self._ask_for(each.number, each.name, each.wanted)
        if unread:
            with box("sp-banner sp-warning sw-lines"):
                text("Not understood, and left out", "sp-name")
                for line in unread:
                    text(f"{', '.join(filter(None, [line.ship, line.where]))}: {line.text}", "sp-small")

    def _show_more(self) -> None:
        self._shown += PAGE
        with reported():
            self._draw()

    def _edit(self, number: int, design: Design) -> None:
        with reported():
            edit_design(self._files, self._rules, design.name, design, partial(self._put, number))

    def _put(self, number: int, design: Design | None) -> None:
        self._changed[number] = design
        self._apply_changes()
        with reported():
            self._draw()

    async def _save(self, button: ui.button, replacing: bool) -> None:
        designs = self._imported.designs
        button.props("loading").disable()
        with reported():
            save = self._files.own_designs(self._rules).save_all
            await run.io_bound(save, [(each.name, each) for each in designs], replace=replacing)
            ui.notify(f"Saved {counted(len(designs), 'design')}.", type="positive")
            self._dialog.close()
            self._saved()
        button.props(remove="loading").enable()
