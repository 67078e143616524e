"""The referee's powers in the terminal, as short menus."""

import re

from rich.console import Console
from rich.text import Text

from starfray.battle import edits
from starfray.battle.seats import REFEREE
from starfray.cli.terminal.menus import Cancelled, Menus
from starfray.hosting import commands
from starfray.hosting.host import Host
from starfray.hosting.referee_powers import Powers
from starfray.hosting.views import View

_RECENT_ROLLS = 8


class RefereeMenus(Menus):
    """Each method gives the command that its menus lead to. Only ships and rolls in `view` are offered."""

    def __init__(self, out: Console, host: Host, view: View) -> None:
        super().__init__(out)
        self._host, self._view = host, view
        self._powers = Powers(host)

    def edit(self) -> commands.MakeEdit:
        ship = self._choose("Which ship?", [(each.name, each) for each in self._view.ships])
        values = [
            (f"{each.adjustable.label}: {each.shown}", each.adjustable)
            for each in self._powers.editable(ship.id).values()
        ]
        chosen = self._choose("Which value?", values)
        hint = f" ({', '.join(chosen.choices)})" if chosen.choices else ""
        return commands.MakeEdit(edits.Adjust(ship.id, {chosen.path: self._read(f"{chosen.label}{hint}")}))

    def call(self) -> commands.MakeEdit:
        offered = [(ship, self._powers.calls(ship.id)) for ship in self._view.ships]
        ship, calls = self._choose("Which ship?", [(each[0].name, each) for each in offered if each[1]])
        return commands.MakeEdit(
            edits.CallFor(ship.id, self._choose("What?", [(c.label, c.id) for c in calls]))
        )

    def reroll(self) -> commands.Amend:
        seen = {(line.round, line.text) for line in self._view.log if line.roll}
        rolls = [
            (f"{line.text} {line.roll.arithmetic}", line.roll.key)
            for line in self._powers.rolls()
            if line.roll and (line.round, line.text) in seen
        ]
        key = self._choose("Which roll?", rolls[-_RECENT_ROLLS:][::-1])
        typed = self._read("Type roll to roll it again, a modifier such as +2, or the faces that it shows")
        if re.fullmatch(r"[-+][0-9]{1,9}", typed):
            amend = commands.Amend(key, modifier=int(typed))
        elif typed.lower() == "roll":
            amend = commands.Amend(key, reroll=True)
        else:
            amend = commands.Amend(key, faces=typed)
        if dropped := self._host.preview(REFEREE, amend).consequences.dropped:
            self._out.print(
                Text("\n  ".join(["These would no longer fit, and be dropped:", *dropped]), "yellow")
            )
            if self._read("Go ahead? (yes or no)").lower() not in ("y", "yes"):
                raise Cancelled
        return amend
