"""Changing a roll that has been made, after seeing what that would do."""

from functools import partial

from nicegui import ui

from starfray.engine.reference import Common, RollKind
from starfray.hosting import commands as c
from starfray.hosting.host import Preview
from starfray.hosting.views import NOBODY, View
from starfray.render.logs import LogLine
from starfray.web.table.screen import Screen
from starfray.web.widgets import Section, box, heading, quiet_button, reported, text, whole, window

_LINES_PREVIEWED = 6
_ROLLS_BEFORE_A_LOSS = 6


def amend_roll(screen: Screen, line: LogLine) -> None:
    assert line.roll
    key, dice = line.roll.key, line.roll.dice

    def try_out(command: c.Amend) -> None:
        outcome.show((command, screen.live.host.preview(screen.seat_id, command)))

    def reroll() -> None:
        with reported():
            try_out(c.Amend(key, reroll=True))

    def modify() -> None:
        with reported():
            try_out(c.Amend(key, modifier=whole(modifier)))

    def choose() -> None:
        with reported():
            try_out(c.Amend(key, faces=str(faces.value)))

    def apply(command: c.Amend, shown: Preview) -> None:
        with reported():
            now = screen.live.host.preview(screen.seat_id, command)
            if now.consequences != shown.consequences:
                outcome.show((command, now))
                ui.notify("Play has moved on, and this would now drop more. Look again.", position="top")
            elif screen.send(command):
                dialog.close()

    def draw(content: tuple[c.Amend, Preview] | None) -> None:
        if content is None:
            text("Nothing changes until you have seen the result and agreed to it.", "sf-muted sp-small")
        else:
            _show_preview(content[1])
            ui.button("Make it so", on_click=partial(apply, *content)).classes("sp-go")

    with window("Change this roll", "sp-wide") as dialog:
        _line(line)
        with box("sp-ways"):
            quiet_button("Reroll", reroll, "casino")
            with box("sp-row sp-fixed"):
                modifier = ui.number("Modifier", value=2).on("keydown.enter", modify).classes("sp-grow")
                quiet_button("Add", modify)
            with box("sp-row sp-fixed"):
                faces = ui.input(f"Faces of {dice}").on("keydown.enter", choose).classes("sp-grow")
                quiet_button("Set", choose)
        outcome: Section[tuple[c.Amend, Preview] | None] = Section(draw)
        outcome.show(None)
        # What is typed after a preview isn't in it, and must not look as if it were agreed to.
        for field in (modifier, faces):
            field.on_value_change(lambda: outcome.show(None))


def _line(line: LogLine) -> None:
    with box("sp-line"):
        text(line.text)
        if line.roll:
            text(line.roll.arithmetic, "sf-muted sp-small")


def _show_preview(preview: Preview) -> None:
    heading("What would happen")
    with box("sp-story"):
        for line in preview.log[:_LINES_PREVIEWED]:
            _line(line)
        if len(preview.log) > _LINES_PREVIEWED:
            with ui.expansion(f"{len(preview.log) - _LINES_PREVIEWED} more").props("dense"):
                text("\n".join(line.text for line in preview.log[_LINES_PREVIEWED:]), "sp-lines sp-small")
    dropped, waiting = preview.consequences.dropped, preview.consequences.waiting
    if dropped:
        text(
            "\n".join(["These no longer fit, and would be dropped:", *dropped]),
            "sp-banner sp-warning sp-lines",
        )
    if waiting:
        text(
            "\n".join(["These are kept, if they are legal when play gets there:", *waiting]),
            "sp-banner sp-lines",
        )
    if not (dropped or waiting):
        text("Nothing that anyone has entered is lost.", "sf-muted sp-small")


class FateStrip:
    """While play waits before a player's ship or character is lost, offers the rolls that led there."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        with screen.map_bar:
            self._section: Section[list[LogLine]] = Section(self._draw, "sf-panel sp-strip sp-fate")

    def update(self, view: View) -> None:
        doomed = any(question.rule == Common.FATE for question in view.questions)
        rolls = self._last_blow(view) if doomed else []
        self._section.show(rolls)

    def _last_blow(self, view: View) -> list[LogLine]:
        """This phase's rolls from the last attack on."""
        reference = self._screen.powers.reference
        rolls = [
            each
            for each in view.log
            if each.roll and each.roll.key and (each.round, each.phase) == (view.round, view.phase)
        ]
        attacks = [n for n, each in enumerate(rolls) if reference[each.rule].dice is RollKind.ATTACK]
        return rolls[max(attacks, default=0) :][-_ROLLS_BEFORE_A_LOSS:]

    def _draw(self, rolls: list[LogLine]) -> None:
        if rolls:
            heading("Or change a roll")
        powers = self._screen.powers
        titles = [powers.reference[line.rule].title for line in rolls]
        for line, title in zip(rolls, titles, strict=True):
            assert line.roll
            opposed = titles.count(title) > 1 and line.ship != NOBODY
            whose = f", {powers.name(line.ship)}" if opposed else ""
            label = f"{title}{whose}: {line.roll.total}"
            quiet_button(label, partial(amend_roll, self._screen, line), "casino").props["title"] = line.text
