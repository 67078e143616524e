"""Stepping back through the battle. Only this screen goes back, until the referee plays on from there."""

from nicegui import ui

from starfray.hosting import commands as c
from starfray.web.table.screen import Screen
from starfray.web.widgets import box, icon_button, quiet_button, text


class Timeline:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._moment: int | None = None
        with screen.map_bar, box("sf-panel sp-strip sp-timeline") as self._bar:
            icon_button("chevron_left", "Earlier", lambda: self._step(-1))
            self._slider = ui.slider(min=0, max=1, value=1).props("aria-label=Timeline").classes("sp-grow")
            self._slider.on_value_change(lambda event: self._show(event.value))
            icon_button("chevron_right", "Later", lambda: self._step(1))
            self._label = text("", "sp-moment")
            self._rewind = ui.button("Play on from here", on_click=self._play_from_here)
            quiet_button("Back to now", self.toggle)
        self._bar.set_visibility(False)
        screen.on_change(lambda _: self._fit())

    def toggle(self) -> None:
        self._bar.set_visibility(not self._bar.visible)
        self._show(self._now)

    @property
    def _now(self) -> int:
        """The slider's last stop, after the start of every phase."""
        return len(self._screen.powers.moments())

    def _step(self, by: int) -> None:
        self._show((self._now if self._moment is None else self._moment) + by)

    def _show(self, position: float | None) -> None:
        powers, place = self._screen.powers, max(0, int(position or 0))
        moment = place if place < self._now else None
        if moment != self._moment:
            self._moment = moment
            if moment is None:
                self._screen.show_past(None)
            else:
                past = powers.view_at(self._screen.seat_id, moment)
                self._screen.show_past(past, powers.moments()[moment])
        self._fit()

    def _fit(self) -> None:
        if self._moment is not None and self._moment >= self._now:
            self._show(self._now)
        elif self._bar.visible:
            self._slider.props["max"] = self._now
            self._slider.set_value(self._now if self._moment is None else self._moment)
            moments = self._screen.powers.moments()
            self._label.set_text("Now" if self._moment is None else moments[self._moment])
            self._rewind.set_enabled(self._moment is not None)

    def _play_from_here(self) -> None:
        if self._moment is not None and self._screen.send(c.Rewind(self._moment)):
            self.toggle()
            ui.notify(
                "The battle has gone back, and is paused. Undo returns to where it was.", position="top"
            )
