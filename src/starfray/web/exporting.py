"""The window from which a battle is downloaded as files."""

import asyncio
from functools import partial

from nicegui import ui

from starfray.battle.knowledge import sole_side
from starfray.exports.exporting import export, file_name
from starfray.exports.formats import Export
from starfray.storage.correspondence import CorrespondenceStore
from starfray.web.site import Site
from starfray.web.table.screen import Screen
from starfray.web.widgets import box, choice, heading, quiet_button, reported, text, window

_OFFERED = {
    "To open in a browser and print": {Export.SHEETS: "Ship sheets", Export.CARDS: "A card for each station"},
    "To share": {
        Export.REPLAY: "Replay, as one web page",
        Export.PNG: "Map as PNG",
        Export.SVG: "Map as SVG",
    },
    "The log": {Export.TEXT: "Text", Export.MARKDOWN: "Markdown", Export.BBCODE: "BBCode", Export.CSV: "CSV"},
    "For another machine": {Export.BATTLE: "The whole battle, secrets and all"},
}


def offer_exports(site: Site, screen: Screen) -> None:
    async def download(what: Export) -> None:
        with reported():
            host = screen.live.host
            orders = CorrespondenceStore(site.folder).load(host.id) if host.id else None
            # A copy is drawn up aside, since play goes on while a long replay is made.
            battle, everything = host.battle.copy(), view.seat.referee and bool(secrets.value)
            side = (readers.value or None) if view.seat.referee else view.side
            content = await asyncio.to_thread(
                export, battle, what, secrets=everything, side=side, orders=orders
            )
            ui.download.content(content, file_name(battle, what))

    view, played = screen.view, screen.live.host.battle
    with window("Export", "sp-wide"):
        with box("sp-row sp-spread") as row:
            text("As known to")
            readers = choice("As known to", {"": "Every side"} | {side: side for side in view.sides}, "")
        row.set_visibility(view.seat.referee and sole_side(played.state, played.record.seating) is None)
        secrets = ui.switch("Include what the players don't know").props("dense")
        secrets.set_visibility(view.seat.referee)
        for title, kinds in _OFFERED.items():
            heading(title)
            with box("sp-row"):
                for what, label in kinds.items():
                    quiet_button(label, partial(download, what), "download")
