"""An ace's search of every place in reach, against the best reply that the nearest enemies have."""

from functools import lru_cache

from starfray.geometry.reach import turned_back, upright
from starfray.rulesets.starborn.models.designs import Mount
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState
from starfray.rulesets.starborn.rules.attacks.gunnery import longest_reach, spell_reach
from starfray.rulesets.starborn.rules.movement.handling import Handling, handling_of
from starfray.rulesets.starborn.rules.ranges import arcs_at, nearest_enemies
from starfray.rulesets.starborn.rules.ship_stats import top_speed
from starfray.rulesets.starborn.tactics.plans import Intent, intent_toward
from starfray.rulesets.starborn.tactics.prospects import castings, shots
from starfray.rulesets.starborn.tactics.steering import Guns, firepower

# Scores are in tenths of a hit point. Putting a shot off by a round costs its damage divided by its rate.
_WARINESS = 0.8
_A_RAM = 80
_PATIENCE = 3
"""After this many rounds without attacking it closes in regardless, so that two aces do meet."""
_STAND_OFF = 14
"""Other things being equal, it keeps this far off, where the enemy must come to it."""
_A_HEX = 1.0
_A_TURN = 3.0
_SPEED = 1.0
_MOST_FEARED = 2
_MOST_SPEED, _MOST_RANGE = 12, 8
"""A search beyond these would take too long."""

Ways = dict[tuple[int, int], list[tuple[int, int, str]]]
"""By cell: each facing, with a speed and the path."""


def can_search(state: StarbornState, ship: StarbornShip) -> bool:
    return state.round - max(0, ship.fired_in, ship.rammed_in) <= _PATIENCE and all(
        top_speed(state, each) <= _MOST_SPEED and longest_reach(state, each) <= _MOST_RANGE
        for each in (ship, *nearest_enemies(state, ship, _MOST_FEARED))
    )


def ready_guns(state: StarbornState, ship: StarbornShip, enemy: StarbornShip, within: int = 0) -> Guns:
    least = state.settings.catapult_least_range
    guns = [
        (weapon.arc, weapon.type.catapult * least, weapon.type.reach, round(10 * damage / weapon.type.rate))
        for weapon, damage in shots(state, ship, enemy)
        if weapon.reloading <= within
    ]
    spells = [
        (Mount.TURRET, 0, spell_reach(state, spell), round(10 * damage))
        for spell, damage in castings(state, ship, enemy)
        if spell.cost <= ship.charge
    ]
    return (*guns, *sorted(spells)[-1:])


def best_position(
    state: StarbornState, ship: StarbornShip, quarry: StarbornShip, guns: Guns
) -> tuple[float, str]:
    """The best path after its score, for a ship that has `guns` to fire when it has moved."""
    handling, end_arcs = handling_of(state, ship), state.settings.end_arcs
    grid = handling.grid
    feared = nearest_enemies(state, ship, _MOST_FEARED)
    dangers = [(enemy, _danger(state, enemy, ship)) for enemy in feared]
    reach = max((most for _, _, most, _ in guns), default=-1)
    all_guns = sum(gun[3] for gun in guns)
    best = (float("-inf"), "")
    for (dx, dy), ends in _ways(handling, ship.facing).items():
        x, y = ship.x + dx, ship.y + dy
        east, north = quarry.x - x, quarry.y - y
        distance = grid.distance(east, north)
        place = -_A_HEX * abs(distance - _STAND_OFF)
        for enemy, danger in dangers:
            place -= _WARINESS * danger.get((x - enemy.x, y - enemy.y), 0)
        if place + all_guns * (distance <= reach) + _SPEED * handling.most <= best[0]:
            continue
        toward = grid.facing_toward(east, north)
        for facing, speed, path in ends:
            score = place + _SPEED * speed - _A_TURN * abs(grid.turn(facing, toward))
            if distance <= reach:
                score += firepower(guns, distance, arcs_at(grid, east, north, facing, end_arcs))
            if score > best[0]:
                best = (score, path)
    return best


def _danger(state: StarbornState, enemy: StarbornShip, ship: StarbornShip) -> dict[tuple[int, int], int]:
    """An enemy that has had its turn in this round will have reloaded by its next."""
    guns = ready_guns(state, enemy, ship, int(enemy.rank > ship.rank))
    if intent_toward(state, enemy, ship) is Intent.RAM:
        guns += ((Mount.TURRET, 0, 0, _A_RAM),)
    return _coverage(handling_of(state, enemy), enemy.facing, state.settings.end_arcs, guns)


@lru_cache(maxsize=256)
def _ways(handling: Handling, facing: int) -> Ways:
    """Each at the greatest speed."""
    ways: Ways = {}
    for pose, paths in handling.paths(upright(handling.grid, 0, 0, facing)[2]).items():
        if speeds := [speed for speed in paths if handling.least <= speed <= handling.most]:
            dx, dy, end = turned_back(handling.grid, pose, facing)
            ways.setdefault((dx, dy), []).append((end, max(speeds), paths[max(speeds)]))
    return ways


@lru_cache(maxsize=2048)
def _coverage(handling: Handling, facing: int, end_arcs: int, guns: Guns) -> dict[tuple[int, int], int]:
    """The most that a ship can bring to bear on each cell, before or after its move."""
    grid = handling.grid
    if (start := upright(grid, 0, 0, facing)[2]) != facing:
        return {
            turned_back(grid, (*cell, 0), facing)[:2]: power
            for cell, power in _coverage(handling, start, end_arcs, guns).items()
        }
    reach = max((most for _, _, most, _ in guns), default=0)
    span = range(-reach, reach + 1)
    footprints = [
        [
            (east, north, power)
            for east in span
            for north in span
            if (
                power := firepower(
                    guns, grid.distance(east, north), arcs_at(grid, east, north, heading, end_arcs)
                )
            )
        ]
        for heading in range(len(grid.directions))
    ]
    covered = {(east, north): power for east, north, power in footprints[facing]}
    for (x, y), ends in _ways(handling, facing).items():
        for heading, _, _ in ends:
            for east, north, power in footprints[heading]:
                if power > covered.get(cell := (x + east, y + north), 0):
                    covered[cell] = power
    return covered
