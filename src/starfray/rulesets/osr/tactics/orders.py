"""What to declare."""

from starfray.engine.objectives import must_escape, must_hold
from starfray.rulesets.osr.designs import Station
from starfray.rulesets.osr.gunnery import distance_between
from starfray.rulesets.osr.state import Crew, Order, OsrShip, OsrState, Trouble
from starfray.rulesets.osr.systems import (
    PILOT,
    hyperdrive,
    in_force,
    is_adrift,
    pilot_of,
    riggable,
    shield_capacity,
    top_speed,
    usable_weapons,
)

_NORMAL = Order.NORMAL.value
_WORTH_RIGGING = (
    Trouble.GUN_DAMAGED,
    Trouble.ENGINES_DAMAGED,
    Trouble.STABILIZER_DAMAGED,
    Trouble.COMPUTER_DAMAGED,
    Trouble.SHIELD_ARC_DOWN,
    Trouble.SENSORS_DAMAGED,
)
"""Most pressing first."""


def best_order(state: OsrState, ship: OsrShip, person: Crew) -> str:
    running = wants_to_flee(state, ship)
    if person.station == PILOT:
        return _helm_order(state, ship, running)
    if not pilot_of(ship) and person is _stand_in(ship):
        return f"{Order.STATION}:{PILOT}"
    if running and hyperdrive(ship) and person is _plotter(ship):
        return Order.JUMP
    if _is_armed(ship, person) and _nearest(state, ship) <= state.settings.ranges.long + 2 * ship.design.move:
        return _NORMAL
    return _spare_hand_order(state, ship, person)


def wants_to_flee(state: OsrState, ship: OsrShip) -> bool:
    if state.objectives and must_escape(state, ship):
        return True
    if 4 * ship.hit_points > ship.design.hp and (not ship.breakdowns or can_fight(ship)) and ship.weapons:
        return False
    # A ship whose core is about to blow has nothing to save.
    return not ship.core_blows_in and not must_hold(state, ship) and can_get_away(state, ship)


def can_fight(ship: OsrShip) -> bool:
    """It has a weapon that works, or one that could be rigged."""
    return bool(usable_weapons(ship)) or any(
        each.trouble is Trouble.GUN_DAMAGED for each in riggable(ship).values()
    )


def can_get_away(state: OsrState, ship: OsrShip) -> bool:
    speed = top_speed(ship)
    return bool(hyperdrive(ship)) or all(speed > top_speed(enemy) for enemy in state.enemies(ship))


def _helm_order(state: OsrState, ship: OsrShip, running: bool) -> str:
    if running:
        up_to_speed = state.mapless or (ship.fleeing and ship.speed >= top_speed(ship)) or is_adrift(ship)
        if hyperdrive(ship) and up_to_speed and _plotter(ship) is None:
            return Order.JUMP
        if not is_adrift(ship):
            gunners = any(_is_armed(ship, other) for other in ship.crew if other.station != PILOT)
            return Order.FLEE if gunners else Order.EVADE
    if ship.breakdowns and all(other.station == PILOT or not other.able for other in ship.crew):
        crippled = not usable_weapons(ship) or 2 * top_speed(ship) < ship.design.move
        lull = _nearest(state, ship) > state.settings.ranges.long
        if (crippled or lull) and (jobs := _jobs(ship)):
            return f"{Order.JURY_RIG}:{jobs[0]}"
    return _NORMAL


def _spare_hand_order(state: OsrState, ship: OsrShip, person: Crew) -> str:
    hands = [other for other in ship.crew if other.able and other.station != PILOT]
    mechanics = sorted(hands, key=lambda other: (_is_armed(ship, other), -other.intelligence - other.repair))
    jobs = _jobs(ship)
    turn = next(index for index, other in enumerate(mechanics) if other is person)
    if turn < len(jobs):
        return f"{Order.JURY_RIG}:{jobs[turn]}"
    actions = state.settings.crew_actions
    if actions and person.station == Station.CO_PILOT and pilot_of(ship):
        return Order.ASSIST
    if person.station == Station.ENGINEER and ship.shields < shield_capacity(ship):
        return Order.REPAIR_SHIELDS
    enemies = state.enemies(ship)
    if actions and enemies and not in_force(ship, Trouble.SENSORS_DESTROYED) and not _is_armed(ship, person):
        return (
            f"{Order.SENSOR_LOCK}:{min(enemies, key=lambda enemy: distance_between(state, ship, enemy)).id}"
        )
    return Order.REPAIR_SHIELDS if ship.shields < shield_capacity(ship) else _NORMAL


def _jobs(ship: OsrShip) -> list[int]:
    broken = riggable(ship)
    return [index for trouble in _WORTH_RIGGING for index, each in broken.items() if each.trouble is trouble]


def _is_armed(ship: OsrShip, person: Crew) -> bool:
    return person.able and any(
        ship.weapons[index].station == person.station for index in usable_weapons(ship)
    )


def _stand_in(ship: OsrShip) -> Crew:
    return max((other for other in ship.crew if other.able), key=lambda other: other.dex + 2 * other.pilot)


def _plotter(ship: OsrShip) -> Crew | None:
    hands = [other for other in ship.crew if other.able and other.station != PILOT]
    return max(
        hands, key=lambda other: (not _is_armed(ship, other), other.intelligence + other.nav), default=None
    )


def _nearest(state: OsrState, ship: OsrShip) -> int:
    return min((distance_between(state, ship, enemy) for enemy in state.enemies(ship)), default=10**6)
