"""What pages that show a collection share: its trash, its bad files, and the question at a clash."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from nicegui import ui

from starfray.builder.faults import sentence
from starfray.storage.collection import Clash, ClashError, Collection, Discarded, NameTakenError, Skipped
from starfray.web.widgets import Action, box, quiet_button, reported, text, window

_PAGE = 30


def ask_on_clash(save: Callable[[Clash | None], object], *, of_names: bool = True) -> None:
    """Saves, and asks before anything is overwritten. A form that has a name asks for another by itself."""

    def choose(clash: Clash) -> None:
        if dialog.value:
            with reported():
                save(clash)
                dialog.close()

    try:
        save(None)
    except ClashError as error:
        if isinstance(error, NameTakenError) and not of_names:
            raise
        with window("Keep both?") as dialog:
            dialog.props("persistent")
            text(sentence(str(error)))
            text("If you replace it, you can get it back from Deleted and replaced.", "sf-muted sp-small")
            with box("sp-row"):
                quiet_button("Replace it", partial(choose, Clash.REPLACE))
                ui.button("Keep both", on_click=partial(choose, Clash.KEEP_BOTH))


def skipped_banners(skipped: Iterable[Skipped]) -> None:
    for each in skipped:
        text(each.message, "sp-banner sp-warning")


def way_back(collection: Collection[Any], restored: Action, title: str = "Deleted and replaced") -> None:
    """The trash, folded away."""

    def show_more() -> None:
        start = len(rows.default_slot.children)
        for each in entries[start : start + _PAGE]:
            with rows, box("sp-row sp-fixed"):
                text(each.title, "sp-grow")
                text(f"{each.file.fate} {dated(each)}", "sf-muted sp-small")
                button = quiet_button("Restore", partial(restore, collection, each.id, restored))
                button.props["aria-label"] = f"Restore {each.title}"
        more.set_visibility(len(entries) > start + _PAGE)

    if entries := collection.trash():
        with ui.expansion(f"{title} ({len(entries):,})", icon="history").classes("sp-fold"):
            rows = box("sp-stack")
            more = quiet_button("Show older", show_more)
        show_more()


def dated(discarded: Discarded[Any]) -> str:
    when = discarded.file.when.astimezone()
    return f"{when.day} {when:%b %Y, %H:%M}"


def undo_banner(collection: Collection[Any], deleted: Discarded[Any], restored: Action) -> None:
    with box("sp-banner sp-row sp-fixed sw-undo").props("role=status"):
        text(f"{deleted.title} is deleted.", "sp-grow")
        ui.button("Undo", icon="undo", on_click=partial(restore, collection, deleted.id, restored))


def restore(collection: Collection[Any], id: str, restored: Action) -> None:
    def bring_back(clash: Clash | None) -> None:
        collection.restore(id, clash)
        restored()

    with reported():
        ask_on_clash(bring_back)
