"""Where to fly."""

from enum import StrEnum

from starfray.engine.objectives import must_capture
from starfray.engine.state import NOBODY, Status
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.systems import fighters_in, is_armed, is_mobile, speed_of
from starfray.rulesets.kloane.rules.track import distance_between, nearest_enemy, way_to
from starfray.rulesets.kloane.tactics.orders import fit_wings, wants_to_flee
from starfray.rulesets.kloane.tactics.targeting import quarry_of

_WORTH_EVADING = 2
"""Within this many SU of close range, evasion is worth more than the ground that a dash would gain."""


class Course(StrEnum):
    EVADE = "evade"
    DASH = "dash"
    FLEE = "flee"
    STAY = "stay"
    LAND = "land"
    BOARD = "board"


def hulks_for(state: KloaneState, ship: KloaneShip) -> list[KloaneShip]:
    """The enemies that this ship could board, nearest first. A wing neither boards nor is boarded."""
    if ship.design.wing:
        return []
    hulks = [
        other
        for other in state.ships
        if other.status is Status.DISABLED
        and other.side != ship.side
        and other.visible_to(ship.side)
        and not other.design.wing
    ]
    return sorted(hulks, key=lambda hulk: distance_between(state, ship, hulk))


def _errand(state: KloaneState, ship: KloaneShip) -> tuple[Course, KloaneShip] | None:
    """A prize to board, or a carrier to return to."""
    if ship.carrier != NOBODY:
        carrier = state.ships[ship.carrier]
        if not carrier.active or carrier.damage.launch_tubes:
            return None
        leaving = carrier.fleeing and carrier.jump_progress >= state.settings.jump_checks - 1
        # A wing's last fighter is worth less than the fresh wing that can leave the reserve in its place.
        relieved = (
            fighters_in(ship) == 1
            and distance_between(state, ship, carrier) <= speed_of(ship)
            and bool(fit_wings(state, carrier))
        )
        return (Course.LAND, carrier) if leaving or relieved or not is_armed(ship) else None
    for hulk in hulks_for(state, ship) if state.objectives or ship.disable else ():
        alongside = distance_between(state, ship, hulk) <= speed_of(ship)
        if must_capture(state, ship.side, hulk) or (ship.disable and alongside):
            return Course.BOARD, hulk
    return None


def needs_speed(state: KloaneState, ship: KloaneShip) -> bool:
    if state.mapless or not is_mobile(ship):
        return False
    if errand := _errand(state, ship):
        return distance_between(state, ship, errand[1]) > ship.speed
    enemy = nearest_enemy(state, ship)
    if enemy is None or not ship.hull:
        return False
    distance = distance_between(state, ship, enemy)
    if wants_to_flee(state, ship):
        return distance + ship.speed > enemy.speed + state.settings.close_range
    return distance - ship.speed > (state.settings.close_range if enemy.fleeing else state.settings.reach - 1)


def best_course(state: KloaneState, ship: KloaneShip) -> str:
    """An answer to the pilot's question, or the empty string if there is nothing to do."""
    speed = speed_of(ship)
    errand = _errand(state, ship)
    if errand and distance_between(state, ship, errand[1]) <= speed:
        return f"{errand[0]}:{errand[1].id}"
    if not ship.speed:
        return ""
    if not errand and wants_to_flee(state, ship):
        return str(Course.FLEE)
    goal = errand[1] if errand else quarry_of(state, ship)
    if goal is None or state.mapless:
        return f"{Course.EVADE}:0"
    gap = max(
        0, distance_between(state, ship, goal) - (0 if errand or goal.fleeing else state.settings.close_range)
    )
    if gap > speed + (0 if errand or goal.fleeing else _WORTH_EVADING):
        return f"{Course.DASH}:{way_to(ship, goal)}"
    return f"{Course.EVADE}:{way_to(ship, goal) * min(gap, speed)}"
