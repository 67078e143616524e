"""What every edit has in common."""

from msgspec import Struct

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyShip, AnyState, Status
from starfray.engine.table import AnyTable
from starfray.errors import IllegalError


class BaseEdit(Struct, frozen=True, tag_field="change", forbid_unknown_fields=True):
    @property
    def summary(self) -> str:
        """What undoing it is said to undo."""
        return "the referee's change"

    def apply(self, rules: AnyRuleSet, table: AnyTable, number: int) -> None:
        """Raises IllegalError, with the state untouched, if it can't be done. `number` names this edit."""
        raise NotImplementedError


def ship_in(state: AnyState, id: int) -> AnyShip:
    if not 0 <= id < len(state.ships) or state.ships[id].status is Status.REMOVED:
        raise IllegalError("That ship isn't in the battle.")
    ship: AnyShip = state.ships[id]
    return ship


def while_fighting(state: AnyState) -> None:
    if state.outcome:
        raise IllegalError("The battle is over. Undo its ending first.")
