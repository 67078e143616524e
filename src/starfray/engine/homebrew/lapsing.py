"""Inflicting a game's condition, for good or for some rounds."""

from starfray.engine.homebrew.models import Homebrew
from starfray.engine.reference import Common
from starfray.engine.state import AnyShip, Status
from starfray.engine.table import AnyTable


def inflict(table: AnyTable, ship: AnyShip, name: str, lasts: int | None) -> None:
    """What the ship had for good doesn't come to lapse, and what it is given for good stays."""
    condition, last = table.rules.vocabulary.conditions[name], table.state.round + (lasts or 0)
    count = condition.count or condition.has
    before = count(table.state, ship)
    condition.inflict(table, ship)
    if count(table.state, ship) <= before:
        lapsing = sorted(ship.lapsing)
        if (renewed := next((each for each in lapsing if each[0] == name), None)) is None:
            return
        lapsing.remove(renewed)
        ship.lapsing, last = tuple(lapsing), max(last, renewed[1])
    if lasts is not None:
        # Only a battle with homebrew looks for them as a round starts.
        table.state.homebrew = table.state.homebrew or Homebrew(table.rules.id)
        ship.lapsing += ((name, last),)
        table.tell(
            Common.HOMEBREW, "For {ship}, that lasts to the end of round {last}.", ship=ship, last=last
        )


def let_conditions_lapse(table: AnyTable, ship: AnyShip) -> None:
    state, lapsing, ship.lapsing = table.state, ship.lapsing, ()
    for name, last in lapsing:
        condition = table.rules.vocabulary.conditions[name]
        if (ship.active or ship.status is Status.DOCKED) and condition.has(state, ship):
            if last >= state.round:
                ship.lapsing += ((name, last),)
            else:
                condition.clear(table, ship)
                table.rules.settle(table, ship)
