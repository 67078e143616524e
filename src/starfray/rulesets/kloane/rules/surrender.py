"""When a ship can do no more."""

from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.gunnery import in_reach
from starfray.rulesets.kloane.rules.systems import can_jump, is_armed, is_crewed, is_mobile, wings_aboard


def can_bring_guns_to_bear(state: KloaneState, ship: KloaneShip) -> bool:
    if not is_armed(ship):
        return False
    if is_mobile(ship):
        return True
    enemies = state.enemies(ship)
    return not enemies or any(is_mobile(enemy) or in_reach(state, ship, enemy) for enemy in enemies)


def has_wings_to_launch(state: KloaneState, ship: KloaneShip) -> bool:
    return not ship.damage.launch_tubes and bool(wings_aboard(state, ship))


def helpless(state: KloaneState, ship: KloaneShip) -> bool:
    """A patch mends no system, so it doesn't count as a way back into the fight."""
    return not is_crewed(ship) or not (
        is_mobile(ship)
        or can_jump(ship)
        or has_wings_to_launch(state, ship)
        or can_bring_guns_to_bear(state, ship)
    )
