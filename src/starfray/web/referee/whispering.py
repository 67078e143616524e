"""The window in which the referee whispers to one player."""

from nicegui import ui

from starfray.engine.questions import MAX_WORDS
from starfray.hosting.commands import Whisper
from starfray.hosting.seating import players
from starfray.web.table.screen import Screen
from starfray.web.widgets import choice, text, window


def whisper(screen: Screen, seat: str | None = None) -> None:
    names = {each.seat: each.name for each in players(screen.live.host)}

    def send() -> None:
        if not to.value:
            ui.notify("Choose who hears it.", type="negative", position="top")
        elif screen.send(Whisper(to.value, str(words.value))):
            dialog.close()

    with window("Whisper") as dialog:
        if not names:
            text("Nobody has joined yet.", "sf-muted")
            return
        to = choice("To", names, next(iter(names)) if len(names) == 1 else seat)
        words = ui.input("What only they learn").props(f"autofocus maxlength={MAX_WORDS} dir=auto")
        words.on("keydown.enter", send)
        ui.button("Whisper it", on_click=send).classes("sp-go")
