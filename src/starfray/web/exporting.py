"""The window from which a battle is downloaded as files."""

import asyncio
from functools import partial

from nicegui import ui

from starfray.hosting.exports.catalog import export, file_name
from starfray.hosting.exports.kinds import Export
from starfray.storage.correspondence import CorrespondenceStore
from starfray.web.hall import Hall
from starfray.web.table.screen import Screen
from starfray.web.widgets import box, heading, quiet_button, reported, window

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


def offer_exports(hall: Hall, screen: Screen) -> None:
    async def download(what: Export) -> None:
        with reported():
            host = screen.live.host
            orders = CorrespondenceStore(hall.folder).load(host.id) if host.id else None
            # A copy is drawn up aside, since play goes on while a long replay is made.
            battle, everything = host.battle.copy(), screen.view.seat.referee and bool(secrets.value)
            content = await asyncio.to_thread(export, battle, what, secrets=everything, orders=orders)
            ui.download.content(content, file_name(battle, what))

    with window("Export", "sp-wide"):
        secrets = ui.switch("Include what the players don't know").props("dense")
        secrets.set_visibility(screen.view.seat.referee)
        for title, kinds in _OFFERED.items():
            heading(title)
            with box("sp-row"):
                for what, label in kinds.items():
                    quiet_button(label, partial(download, what), "download")
