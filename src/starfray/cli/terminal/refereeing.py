"""The referee's powers in the terminal, as short menus."""

import re
from collections.abc import Sequence
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from starfray.cli.printing import read_line
from starfray.cli.terminal.asking import pick_from
from starfray.engine import edits
from starfray.engine.adjustments import adjustables, show_value, value_at
from starfray.engine.seats import REFEREE
from starfray.engine.state import AnyShip
from starfray.errors import IllegalError
from starfray.formats.logs import log_of
from starfray.hosting import commands
from starfray.hosting.host import Host
from starfray.hosting.views import View

T = TypeVar("T")
_RECENT_ROLLS = 8


class Cancelled(Exception):
    """A menu was left with Enter."""


class RefereeMenus:
    """Each method gives the command that its menus lead to. Only ships and rolls in `view` are offered."""

    def __init__(self, out: Console, host: Host, view: View) -> None:
        self._out, self._host, self._view = out, host, view

    def edit(self) -> commands.Edit:
        battle = self._host.battle
        ship = self._choose("Which ship?", [(each.name, each) for each in self._ships()])
        values = [
            (f"{each.label}: {show_value(each, value_at(ship, each.path))}", each)
            for each in adjustables(battle.rules, battle.state, ship)
        ]
        chosen = self._choose("Which value?", values)
        hint = f" ({', '.join(chosen.choices)})" if chosen.choices else ""
        return commands.Edit(edits.Adjust(ship.id, {chosen.path: self._read(f"{chosen.label}{hint}")}))

    def call(self) -> commands.Edit:
        battle = self._host.battle
        offered = [(ship, edits.calls(battle.rules, battle.state, ship)) for ship in self._ships()]
        ship, calls = self._choose("Which ship?", [(each[0].name, each) for each in offered if each[1]])
        return commands.Edit(edits.CallFor(ship.id, self._choose("What?", [(c.label, c.id) for c in calls])))

    def reroll(self) -> commands.Amend:
        seen = {(line.round, line.text) for line in self._view.log if line.roll}
        rolls = [
            (f"{line.text} {line.roll.arithmetic}", line.roll.key)
            for line in log_of(self._host.battle.record.chapters)
            if line.roll and (line.round, line.text) in seen
        ]
        key = self._choose("Which roll?", rolls[-_RECENT_ROLLS:][::-1])
        typed = self._read("Type roll to roll it again, a modifier such as +2, or the faces that it shows")
        if re.fullmatch(r"[-+][0-9]{1,9}", typed):
            amend = commands.Amend(key, modifier=int(typed))
        else:
            amend = (
                commands.Amend(key, reroll=True)
                if typed.lower() == "roll"
                else commands.Amend(key, faces=typed)
            )
        if dropped := self._host.preview(REFEREE, amend).consequences.dropped:
            self._out.print(
                Text("\n  ".join(["These would no longer fit, and be dropped:", *dropped]), "yellow")
            )
            if self._read("Go ahead? (yes or no)").lower() not in ("y", "yes"):
                raise Cancelled
        return amend

    def _ships(self) -> list[AnyShip]:
        return [self._host.battle.state.ships[ship.id] for ship in self._view.ships]

    def _choose(self, prompt: str, entries: Sequence[tuple[str, T]]) -> T:
        if not entries:
            raise IllegalError("There is nothing to choose from just now.")
        for number, (label, _) in enumerate(entries, start=1):
            self._out.print(Text(f"{number:>3}  {label}"))
        while True:
            try:
                return entries[pick_from([label for label, _ in entries], self._read(prompt))][1]
            except IllegalError as error:
                self._out.print(Text(str(error), "red"))

    def _read(self, prompt: str) -> str:
        typed = read_line(self._out, f"{prompt} [Enter cancels] ")
        if not typed:
            raise Cancelled
        return typed
