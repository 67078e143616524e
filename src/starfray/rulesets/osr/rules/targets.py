"""A choice among enemies. A person is offered every one that the rules allow, however many there are."""

from typing import TypeVar

from msgspec import ValidationError

from starfray.engine import NOBODY, Option, Pick, as_value
from starfray.rulesets.osr.models.state import OsrShip, OsrState
from starfray.rulesets.osr.rules.range_and_arcs import distance_between

ChoiceT = TypeVar("ChoiceT")
MOST_EXPLAINED = 8
"""Only this many of the nearest enemies are listed when they can't be chosen, with the reason."""


def nearest_first(state: OsrState, ship: OsrShip) -> list[OsrShip]:
    return sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))


class PickTarget(Pick[OsrState, ChoiceT], frozen=True):
    """A choice that is about an enemy names it `target`."""

    def options_against(self, state: OsrState, enemies: list[OsrShip]) -> list[Option]:
        raise NotImplementedError

    def options(self, state: OsrState) -> list[Option]:
        return self.options_against(state, nearest_first(state, state.ships[self.ship]))

    def check(self, state: OsrState, answer: object) -> ChoiceT:
        # Opening a battle checks every captain's answer, so this avoids weighing up a whole fleet for each.
        id = as_value(answer)
        try:
            choice = self.read(id)
        except (ValueError, ValidationError):
            return super().check(state, answer)
        target = getattr(choice, "target", NOBODY)
        enemies = state.enemies(state.ships[self.ship]) if target != NOBODY else []
        options = self.options_against(state, [enemy for enemy in enemies if enemy.id == target])
        offered = any(option.id == id and not option.unavailable for option in options)
        return choice if offered else super().check(state, answer)
