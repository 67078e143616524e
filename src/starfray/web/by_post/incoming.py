"""What has come in: each player's orders as they were understood, and what wasn't."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from starfray.by_post.forum_dice import EXAMPLE
from starfray.by_post.game import HOW_TO_MEND, PlayerReport, PostalGame, Presence, Report
from starfray.by_post.replies import Remark
from starfray.names import counted
from starfray.web.widgets import box, icon_button, menu_item, text, window

Act = Callable[[Callable[[], object]], bool]
"""Does something to the game and redraws the page. It returns whether that went through."""

_CHIPS = {Presence.SENT: "sb-in", Presence.MISSING: "sp-awaited"}
_MOST_REMARKS = 30
_LONGEST_QUOTE = 160


def show_report(game: PostalGame, act: Act, report: Report) -> None:
    _remarks("Not understood", report.problems, "sp-warning", HOW_TO_MEND)
    for player in report.players:
        _player(game, act, player)
    _remarks("Worth a look", report.remarks, "")
    if report.earlier_forms:
        text(f"Passed over: {counted(report.earlier_forms, 'form')} for earlier rounds.", "sf-muted sp-small")


def _remarks(title: str, remarks: list[Remark], classes: str, advice: str = "") -> None:
    if not remarks:
        return
    with box(f"sp-banner sp-stack {classes}").props("role=status"):
        text(title, "sp-name")
        for remark in remarks[:_MOST_REMARKS]:
            with box(""):
                text(f"Line {remark.line}: {remark.text[:_LONGEST_QUOTE]}", "sb-quote")
                text(remark.why)
        if len(remarks) > _MOST_REMARKS:
            text(f"And {len(remarks) - _MOST_REMARKS} more.")
        if advice:
            text(advice, "sf-muted sp-small")


def _player(game: PostalGame, act: Act, player: PlayerReport) -> None:
    seat, at_table = game.host.seat(player.seat), player.state is Presence.AT_TABLE
    with box("sp-stack sb-player", "article"):
        with box("sp-row sp-fixed"):
            with box("sp-grow"):
                text(player.name, "sp-name")
                if player.holds != player.name:
                    text(player.holds, "sf-muted sp-small")
            text(player.state, f"sf-chip {_CHIPS.get(player.state, '')}")
            with icon_button("more_vert", f"More for {player.name}"), ui.menu():
                menu_item("Enter dice", "casino", partial(_enter_dice, game, act, player))
                where = "Answers by post" if at_table else "Answers at the table"
                menu_item(where, "event_seat", lambda: act(lambda: game.set_at_table(seat, not at_table)))
                menu_item("Drop this round's orders", "delete", lambda: act(lambda: game.forget(seat)))
        with box("sb-orders"):
            for kind, lines in (("", player.orders), (", standing", player.standing)):
                for line in lines:
                    text(line.title + kind, "sf-muted")
                    text(line.reading, "" if line.understood else "sb-doubt")
            if player.dice:
                text("Dice", "sf-muted")
                text(player.dice)


def _enter_dice(game: PostalGame, act: Act, player: PlayerReport) -> None:
    def enter() -> None:
        if act(lambda: game.enter_dice(game.host.seat(player.seat), str(rolls.value))):
            dialog.close()

    with window(f"Dice that {player.name} rolled") as dialog:
        rolls = ui.input("The faces, without modifiers", placeholder=EXAMPLE).props("autofocus stack-label")
        rolls.on("keydown.enter", enter)
        ui.button("Enter the dice", on_click=enter).classes("sp-go")
