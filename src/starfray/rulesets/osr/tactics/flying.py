"""Where to fly. A handful of likely places are scored, and each situation is worked out only once."""

from functools import lru_cache

from msgspec import Struct

from starfray.engine.objectives import is_prize
from starfray.engine.values import Band, look_up
from starfray.geometry.grids import SQUARES, Arc
from starfray.geometry.lines import toward
from starfray.rulesets.osr.designs import Mount
from starfray.rulesets.osr.gunnery import RANGE_PENALTIES, distance_between, range_band
from starfray.rulesets.osr.settings import ByPace, Pace, Ranges
from starfray.rulesets.osr.state import OsrShip, OsrState
from starfray.rulesets.osr.systems import top_speed, usable_weapons
from starfray.rulesets.osr.turning import AGILITY, Agility, Pose, paths_from, rotated

# Scores are in points on a d20.
_A_SHOT = 12
_UNDER_THEIR_GUNS = 5
_CAUTION = 0.45
"""What a point of AC is worth against a point to hit."""
_SAME_SQUARE = 8
_YET_TO_MOVE = 8
"""An enemy that has still to move counts as this many squares farther off."""
_PRIZE = 12


class Helm(Struct, frozen=True, cache_hash=True):
    """How a ship handles, and the rules that it flies under."""

    agility: Agility
    move: int
    top_speed: int
    mounts: frozenset[Mount]
    speeds: tuple[Band[Pace], ...]
    speed_ac: ByPace[int]
    speed_attack: ByPace[int]
    ranges: Ranges


def best_path(state: OsrState, ship: OsrShip) -> str:
    enemies = state.enemies(ship)
    if not enemies:
        return "F" * min(ship.speed, top_speed(ship))
    if ship.fleeing or not usable_weapons(ship):
        return path_away(state, ship)
    quarry = (
        enemies[0] if len(enemies) == 1 else min(enemies, key=lambda each: _remoteness(state, ship, each))
    )
    return path_toward(state, ship, quarry)


def path_toward(state: OsrState, ship: OsrShip, enemy: OsrShip) -> str:
    quarters, diagonal = divmod(ship.facing, 2)
    dx, dy = enemy.x - ship.x, enemy.y - ship.y
    settled = enemy.moved_in == state.round or not top_speed(enemy)
    if not settled and AGILITY[enemy.design.size] is not Agility.NIMBLE:
        east, north = SQUARES.directions[enemy.facing]
        dx, dy, settled = dx + east * enemy.speed, dy + north * enemy.speed, True
    their_facing, their_mounts = ((enemy.facing - 2 * quarters) % 8, _mounts(enemy)) if settled else (0, None)
    return _approach(
        _helm(state, ship), bool(diagonal), *rotated(dx, dy, -quarters), their_facing, their_mounts
    )


def path_away(state: OsrState, ship: OsrShip) -> str:
    quarters, diagonal = divmod(ship.facing, 2)
    nearest = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))[:4]
    threats = [rotated(enemy.x - ship.x, enemy.y - ship.y, -quarters) for enemy in nearest]

    def clearance(escape: tuple[Pose, str]) -> tuple[int, int]:
        # It looks a move further, so that a slow-turning ship starts its turn.
        (x, y, facing), _ = escape
        east, north = SQUARES.directions[facing]
        gaps = [(x + east * ship.design.move - tx, y + north * ship.design.move - ty) for tx, ty in threats]
        return min((SQUARES.distance(*gap) for gap in gaps), default=0), -len(escape[1])

    ways_out = _ways_out(AGILITY[ship.design.size], ship.design.move, top_speed(ship), bool(diagonal))
    return max(ways_out, key=clearance)[1]


def _remoteness(state: OsrState, ship: OsrShip, enemy: OsrShip) -> float:
    remoteness = distance_between(state, ship, enemy) + 2 * enemy.hit_points / enemy.design.hp
    if enemy.moved_in != state.round:
        remoteness += _YET_TO_MOVE
    return remoteness - _PRIZE if state.objectives and is_prize(state, ship.side, enemy) else remoteness


def _mounts(ship: OsrShip) -> frozenset[Mount]:
    return frozenset([ship.weapons[index].design.arc for index in usable_weapons(ship)])


def _helm(state: OsrState, ship: OsrShip) -> Helm:
    settings, design = state.settings, ship.design
    return Helm(
        AGILITY[design.size],
        design.move,
        top_speed(ship),
        _mounts(ship),
        settings.space_speeds,
        settings.speed_ac,
        settings.speed_attack,
        settings.ranges,
    )


@lru_cache(maxsize=256)
def _ways_out(agility: Agility, move: int, most: int, diagonal: bool) -> list[tuple[Pose, str]]:
    """For each facing, the full-speed path that ends farthest along it."""
    farthest: dict[int, tuple[int, Pose, str]] = {}
    for (x, y, facing), paths in paths_from(agility, move, diagonal).items():
        east, north = SQUARES.directions[facing]
        if most in paths and (facing not in farthest or x * east + y * north > farthest[facing][0]):
            farthest[facing] = x * east + y * north, (x, y, facing), paths[most]
    return [(pose, path) for _, pose, path in farthest.values()]


@lru_cache(maxsize=100_000)
def _approach(
    helm: Helm, diagonal: bool, dx: int, dy: int, their_facing: int, their_mounts: frozenset[Mount] | None
) -> str:
    """The best path at an enemy. `their_mounts` is None for one that has yet to move."""
    paths = paths_from(helm.agility, helm.move, diagonal)
    paces = [look_up(helm.speeds, speed) for speed in range(helm.top_speed + 1)]
    best, best_score = "", float("-inf")
    for pose in _likely_poses(helm, dx, dy) if helm.agility is Agility.NIMBLE else paths:
        if pose not in paths:
            continue
        x, y, facing = pose
        east, north = dx - x, dy - y
        distance = SQUARES.distance(east, north)
        in_reach = distance <= helm.ranges.long
        shooting = in_reach and _covers(helm.mounts, SQUARES.arcs(east, north, facing))
        score = -abs(SQUARES.turn(facing, SQUARES.facing_toward(east, north))) * (0.1 if shooting else 1.5)
        score -= distance * (0.1 if in_reach else 1) + _SAME_SQUARE * (not distance) - 2 * in_reach
        if shooting:
            score += _A_SHOT + RANGE_PENALTIES[range_band(helm.ranges, distance)]
        if their_mounts and in_reach and _covers(their_mounts, SQUARES.arcs(-east, -north, their_facing)):
            score -= _UNDER_THEIR_GUNS
        aim = 0.0 if not shooting else 1.0 if their_mounts is not None else _CAUTION
        for speed, path in paths[pose].items():
            if speed <= helm.top_speed:
                pace = paces[speed]
                worth = score + aim * helm.speed_attack.at(pace) + _CAUTION * helm.speed_ac.at(pace)
                if (worth := worth - len(path) / 1000) > best_score:
                    best, best_score = path, worth
    return best


def _likely_poses(helm: Helm, dx: int, dy: int) -> list[Pose]:
    """Beside the enemy, or as far toward it as the ship can get, with each weapon turned to bear."""
    cells = [(dx + east * out, dy + north * out) for out in (1, 3) for east, north in SQUARES.directions]
    for most in (helm.top_speed, helm.top_speed - 2, helm.top_speed - 4, 0):
        cells.append((toward(0, dx, max(0, most)), toward(0, dy, max(0, most))))
    turns = {_TURN_TO_BEAR[mount] for mount in helm.mounts} or {0}
    return [
        (x, y, (SQUARES.facing_toward(dx - x, dy - y) + turn) % 8)
        for x, y in cells
        if max(abs(x), abs(y)) <= helm.top_speed
        for turn in sorted(turns)
    ]


_TURN_TO_BEAR = {Mount.FRONT: 0, Mount.TURRET: 0, Mount.RIGHT: -2, Mount.LEFT: 2, Mount.REAR: 4}


def _covers(mounts: frozenset[Mount], arcs: tuple[Arc, ...]) -> bool:
    return Mount.TURRET in mounts or not mounts.isdisjoint(arcs)
