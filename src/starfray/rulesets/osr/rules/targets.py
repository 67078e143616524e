"""A choice among enemies. A person is offered every one that the rules allow, however many there are."""

import re

from starfray.engine.questions import Option, Pick
from starfray.rulesets.osr.models.state import OsrShip, OsrState
from starfray.rulesets.osr.rules.attacks.gunnery import distance_between

MOST_EXPLAINED = 8
"""Only this many of the nearest enemies are listed when they can't be chosen, with the reason."""


def nearest_first(state: OsrState, ship: OsrShip) -> list[OsrShip]:
    return sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))


class PickTarget(Pick[OsrState], frozen=True):
    """The id of an option that is about an enemy has that ship's id in it."""

    def options_against(self, state: OsrState, enemies: list[OsrShip]) -> list[Option]:
        raise NotImplementedError

    def options(self, state: OsrState) -> list[Option]:
        return self.options_against(state, nearest_first(state, state.ships[self.ship]))

    def check(self, state: OsrState, answer: object) -> str:
        # Opening a battle checks every captain's answer, so this avoids weighing up a whole fleet for each.
        numbers = re.findall(r"[0-9]{1,9}", answer[:100]) if isinstance(answer, str) else []
        ids = set(map(int, numbers))
        named = [enemy for enemy in state.enemies(state.ships[self.ship]) if enemy.id in ids] if ids else []
        for option in self.options_against(state, named):
            if option.id == answer and not option.unavailable:
                return option.id
        return super().check(state, answer)
