"""The lobby's list of saved battles."""

from datetime import UTC, datetime
from functools import partial

from nicegui import ui

from starfray.battle.seats import REFEREE
from starfray.engine.registry import rule_set, rule_set_ids
from starfray.storage.battles import Listing
from starfray.text import counted
from starfray.web.site import Site
from starfray.web.widgets import box, heading, icon_button, menu_item, quiet_button, reported, text, window

_SHOWN_AT_FIRST = 3


class SavedBattles:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._all_shown = False
        self._just_deleted: Listing | None = None
        self._element = box("sp-stack", "section")
        self._draw()

    def _draw(self) -> None:
        store = self._site.lobby.store
        battles, deleted = store.listing(), store.listing(deleted=True)
        by_post = self._site.lobby.played_by_post()
        self._element.set_visibility(bool(battles or deleted))
        with self._element.clear():
            with box("sp-row sp-spread"):
                heading("Your battles")
                with box("sp-row"):
                    if len(battles) > _SHOWN_AT_FIRST and not self._all_shown:
                        quiet_button(f"Show all {len(battles)}", self._show_all)
                    if deleted:
                        quiet_button(
                            "Deleted battles", partial(self._show_deleted, deleted), "restore_from_trash"
                        )
            if self._just_deleted:
                with box("sp-banner sp-row sp-spread").props("role=status"):
                    text(f"Deleted “{self._just_deleted.name}”.")
                    quiet_button(
                        "Bring it back", partial(self._set_deleted, self._just_deleted, False), "undo"
                    )
            with box("sp-cards"):
                for battle in battles if self._all_shown else battles[:_SHOWN_AT_FIRST]:
                    self._card(battle, by_post=battle.id in by_post)

    def _card(self, battle: Listing, *, by_post: bool) -> None:
        table = self._site.path(battle.id, REFEREE)
        with box("sf-panel sp-saved", "article"):
            _summary(battle, " · by post" if by_post else "")
            opener = quiet_button("Review", None) if battle.result else ui.button("Resume")
            opener.props["href"] = f"{table}/post" if by_post else table
            with icon_button("more_vert", "More"), ui.menu():
                if by_post:
                    menu_item("Open the table", "radar", partial(ui.navigate.to, table))
                else:
                    menu_item("Play by post", "forum", partial(ui.navigate.to, f"{table}/post"))
                menu_item("Make a copy", "content_copy", partial(self._copy, battle))
                menu_item("Delete", "delete", partial(self._set_deleted, battle, True))

    def _show_all(self) -> None:
        self._all_shown = True
        self._draw()

    def _show_deleted(self, deleted: list[Listing]) -> None:
        with window("Deleted battles") as dialog:
            for battle in deleted:
                with box("sp-row sp-fixed"):
                    _summary(battle)
                    restore = partial(self._set_deleted, battle, False)
                    quiet_button("Restore", restore, "undo").on_click(dialog.close)

    def _copy(self, battle: Listing) -> None:
        with reported():
            self._site.lobby.copy(battle.id)
            self._draw()

    def _set_deleted(self, battle: Listing, deleted: bool) -> None:
        with reported():
            self._site.set_deleted(battle.id, deleted)
            self._just_deleted = battle if deleted else None
            self._draw()


def _summary(battle: Listing, how: str = "") -> None:
    game = rule_set(battle.rules).title if battle.rules in rule_set_ids() else battle.rules
    with box("sp-grow"):
        text(battle.name, "sp-name")
        text(battle.result or f"Round {max(1, battle.round)}")
        text(f"{game}{how} · {_ago(battle.saved)}", "sf-muted sp-small")


def _ago(saved: str) -> str:
    minutes = int((datetime.now(UTC) - datetime.fromisoformat(saved)).total_seconds() // 60)
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= length:
            return f"{counted(minutes // length, unit)} ago"
    return "just now"
