"""What is true of every ship between steps."""

from starfray.engine import look_up
from starfray.rulesets.osr.models.designs import MAX_MOVE
from starfray.rulesets.osr.models.state import OsrState
from starfray.rulesets.osr.rules.systems import shield_capacity


def faults(state: OsrState) -> list[str]:
    return [
        f"{ship.name}: {fault}"
        for ship in state.ships
        for fault, holds in {
            "in the fight with no hit points": ship.hit_points > 0 or not ship.active,
            "more hit points than its design": ship.hit_points <= ship.design.hp,
            "shields out of bounds": 0 <= ship.shields <= shield_capacity(ship),
            "an impossible speed": 0 <= ship.speed <= MAX_MOVE,
            "in the wrong speed band": ship.pace is look_up(state.settings.speeds, ship.speed),
            "negative ammunition": all((weapon.ammunition or 0) >= 0 for weapon in ship.weapons),
        }.items()
        if not holds
    ]
