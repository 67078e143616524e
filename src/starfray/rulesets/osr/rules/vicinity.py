"""Who is near a ship. A few ships are simply gone through, and a fleet is looked up by square."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import attrgetter

from starfray.geometry.grids import Cell
from starfray.rulesets.osr.models.state import OsrShip, OsrState

FLEET = 16
"""A battle of more ships than this is a fleet action."""
HERE = frozenset([(0, 0)])
_CLOSE = 3
_MOST_PRIZES = 8
_by_id = attrgetter("id")


def put(state: OsrState, ship: OsrShip, x: int, y: int) -> None:
    """Rules move a ship only through this, or else call `state.forget_places`."""
    if len(state.ships) > FLEET:
        state.occupancy.move(ship, x, y)
    else:
        ship.x, ship.y = x, y


def ships_at(state: OsrState, ship: OsrShip, offsets: frozenset[Cell]) -> list[OsrShip]:
    """The other ships at these offsets from one. Those that have left the map may be among them."""
    x, y = ship.x, ship.y
    if len(state.ships) > FLEET:
        found = [other for other in state.occupancy.around(x, y, offsets) if other is not ship]
        return sorted(found, key=_by_id) if found else found
    found = []
    for other in state.ships:
        if other is not ship and (other.x - x, other.y - y) in offsets:
            found.append(other)
    return found


def perhaps_within(state: OsrState, ship: OsrShip, reach: int) -> list[OsrShip]:
    """Every other ship within reach of one, and maybe more: the caller measures."""
    if len(state.ships) <= FLEET or reach > _CLOSE or state.mapless:
        return state.ships
    return ships_at(state, ship, square(reach))


def sees_an_enemy(state: OsrState, ship: OsrShip) -> bool:
    side = ship.side
    for other in state.ships:
        if other.side != side and other.active and (not other.hidden or side in other.seen_by):
            return True
    return False


def is_a_melee(state: OsrState) -> bool:
    """More than two ships are fighting, so that one could be in another's line of fire."""
    count = len(state.ships)
    return count > 2 and (count > FLEET or len(state.in_fight()) > 2)


def enemies_in_mind(state: OsrState, ship: OsrShip, most: int) -> list[OsrShip]:
    """Those that a captain weighs up: all in sight, but in a fleet action the prizes and the nearest."""
    if len(state.ships) <= FLEET or state.mapless:
        return state.enemies(ship)
    return list(islice(enemies_by_nearness(state, ship), most))


def enemies_by_nearness(state: OsrState, ship: OsrShip) -> Iterator[OsrShip]:
    """On a map: the few that an objective singles out, and then all in sight, roughly nearest first."""
    side, x, y = ship.side, ship.x, ship.y
    for objective in state.objectives:
        for id in objective.ships if len(objective.ships) <= _MOST_PRIZES else ():
            prize = state.ships[id]
            if prize.side != side and prize.active and prize.visible_to(side):
                yield prize
    for ring in state.occupancy.rivals_outward(ship):
        seen = [
            (east if east > north else north, other.id)
            for other in ring
            if other.active and (not other.hidden or side in other.seen_by)
            for east, north in [(abs(other.x - x), abs(other.y - y))]
        ]
        for _, id in sorted(seen):
            yield state.ships[id]


@lru_cache(maxsize=32)
def square(reach: int) -> frozenset[Cell]:
    return frozenset((x, y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1))
