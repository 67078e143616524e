"""Where to fly. A handful of likely places are scored, and each situation is worked out only once."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct

from starfray.engine.objectives import is_prize
from starfray.engine.state import NOBODY
from starfray.engine.values import Band, look_up
from starfray.geometry.grids import SQUARES, Arc, Cell
from starfray.geometry.lines import toward
from starfray.geometry.paths import follow
from starfray.rulesets.osr.designs import Mount
from starfray.rulesets.osr.gunnery import RANGE_PENALTIES, distance_between, range_band
from starfray.rulesets.osr.hazards import hazards_near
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
_HAZARD = 9
_WASH = 3
_SIDESTEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (3, 0), (-3, 0), (0, 3), (0, -3))
_WAYS_OUT = 10
"""For each facing."""


Place = tuple[float, float, dict[int, str]]
"""What a pose is worth, what a point to hit is worth there, and the path to it at each speed."""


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


class Situation(NamedTuple):
    """Where an enemy lies, with the map turned so that the ship faces north or north-east."""

    diagonal: bool
    dx: int
    dy: int
    their_facing: int
    their_mounts: frozenset[Mount] | None
    """None for an enemy that has yet to move."""
    hot: bool
    """Its engine wash is worth avoiding."""


def best_path(state: OsrState, ship: OsrShip) -> str:
    enemies = state.enemies(ship)
    if ship.mark != NOBODY and (mark := state.ships[ship.mark]).active and mark.visible_to(ship.side):
        return path_onto(state, ship, mark)
    if not enemies and not ship.fleeing:
        return ""
    if ship.fleeing or not usable_weapons(ship):
        return path_away(state, ship)
    quarry = (
        enemies[0] if len(enemies) == 1 else min(enemies, key=lambda each: _remoteness(state, ship, each))
    )
    return path_toward(state, ship, quarry)


def path_toward(state: OsrState, ship: OsrShip, enemy: OsrShip) -> str:
    quarters, diagonal = divmod(ship.facing, 2)
    dx, dy, settled = expected_at(state, ship, enemy)
    their_facing, their_mounts = ((enemy.facing - 2 * quarters) % 8, _mounts(enemy)) if settled else (0, None)
    situation = Situation(
        bool(diagonal), *rotated(dx, dy, -quarters), their_facing, their_mounts, settled and enemy.capital
    )
    helm = _helm(state, ship)
    path = _approach(helm, situation)
    hazards = hazards_near(state, ship, helm.top_speed)
    if hazards and not hazards.keys().isdisjoint(follow(SQUARES, ship.facing, path).cells):
        return _best_way(helm, _detours(helm, situation), ship.facing, hazards)
    return path


def path_onto(state: OsrState, ship: OsrShip, other: OsrShip) -> str:
    """Into another ship's square, slowly enough to fly well there; or toward it, if it is too far."""
    quarters, diagonal = divmod(ship.facing, 2)
    dx, dy, _ = expected_at(state, ship, other)
    x, y = rotated(dx, dy, -quarters)
    paths, most, settings = (
        paths_from(AGILITY[ship.design.size], ship.move, bool(diagonal)),
        top_speed(ship),
        state.settings,
    )
    scored = [
        (
            2.0 * settings.speed_attack.at(pace) + _CAUTION * settings.speed_ac.at(pace) - len(path) / 1000,
            path,
        )
        for facing in range(8)
        for speed, path in paths.get((x, y, facing), {}).items()
        if speed <= most and (pace := look_up(settings.speeds, speed))
    ]
    if not scored:
        return path_toward(state, ship, other)
    return _safest(scored, ship.facing, hazards_near(state, ship, most))


def path_away(state: OsrState, ship: OsrShip) -> str:
    quarters, diagonal = divmod(ship.facing, 2)
    nearest = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))[:4]
    threats = [rotated(enemy.x - ship.x, enemy.y - ship.y, -quarters) for enemy in nearest]
    hazards, most = hazards_near(state, ship, top_speed(ship)), top_speed(ship)
    scored = []
    for (x, y, facing), path in _ways_out(
        AGILITY[ship.design.size], ship.move, most, bool(diagonal), bool(hazards)
    ):
        # It looks a move further, so that a slow-turning ship starts its turn.
        east, north = SQUARES.directions[facing]
        gaps = [max(abs(x + east * most - tx), abs(y + north * most - ty)) for tx, ty in threats]
        scored.append((min(gaps, default=0) - len(path) / 1000, path))
    return _safest(scored, ship.facing, hazards)


def expected_at(state: OsrState, ship: OsrShip, other: OsrShip) -> tuple[int, int, bool]:
    """Where another ship will end the round, as an offset, and whether that is more than a guess."""
    dx, dy = other.x - ship.x, other.y - ship.y
    if other.moved_in == state.round or not top_speed(other) or other.held_by != NOBODY:
        return dx, dy, True
    if AGILITY[other.design.size] is Agility.NIMBLE:
        return dx, dy, False
    east, north = SQUARES.directions[other.facing]
    return dx + east * other.speed, dy + north * other.speed, True


def _safest(scored: Iterable[tuple[float, str]], facing: int, hazards: Collection[Cell]) -> str:
    """The best path once each hazard on it has been paid for."""
    best, best_worth = "", float("-inf")
    for worth, path in sorted(scored, reverse=True):
        if worth <= best_worth:
            break
        worth -= _risk(facing, path, hazards)
        if worth > best_worth:
            best, best_worth = path, worth
    return best


def _remoteness(state: OsrState, ship: OsrShip, enemy: OsrShip) -> float:
    remoteness = distance_between(state, ship, enemy) + 2 * enemy.hit_points / enemy.design.hp
    if enemy.moved_in != state.round:
        remoteness += _YET_TO_MOVE
    return remoteness - _PRIZE if state.objectives and is_prize(state, ship.side, enemy) else remoteness


def _mounts(ship: OsrShip) -> frozenset[Mount]:
    if not ship.breakdowns:
        return frozenset([weapon.design.arc for weapon in ship.weapons if weapon.ammunition != 0])
    return frozenset([ship.weapons[index].design.arc for index in usable_weapons(ship)])


def _helm(state: OsrState, ship: OsrShip) -> Helm:
    settings, design = state.settings, ship.design
    return Helm(
        AGILITY[design.size],
        ship.move,
        top_speed(ship),
        _mounts(ship),
        settings.speeds,
        settings.speed_ac,
        settings.speed_attack,
        settings.ranges,
    )


@lru_cache(maxsize=256)
def _ways_out(agility: Agility, move: int, most: int, diagonal: bool, wide: bool) -> list[tuple[Pose, str]]:
    """For each facing, the full-speed path that ends farthest along it; if `wide`, the next best too."""
    ways: dict[int, list[tuple[int, Pose, str]]] = {}
    for (x, y, facing), paths in paths_from(agility, move, diagonal).items():
        east, north = SQUARES.directions[facing]
        if most in paths:
            rank = len(paths[most]) - 100 * (x * east + y * north)
            ways.setdefault(facing, []).append((rank, (x, y, facing), paths[most]))
    return [
        (pose, path) for each in ways.values() for _, pose, path in sorted(each)[: _WAYS_OUT if wide else 1]
    ]


@lru_cache(maxsize=100_000)
def _approach(helm: Helm, situation: Situation) -> str:
    """The best path at an enemy, with nothing else in the way."""
    places = _places(helm, situation, _likely_cells(helm, situation.dx, situation.dy))
    return _best_way(helm, places, int(situation.diagonal), [(situation.dx, situation.dy)])


@lru_cache(maxsize=2_000)
def _detours(helm: Helm, situation: Situation) -> list[Place]:
    """More ways in, for when the best is blocked: also to either side of each square in mid-run."""
    cells = _likely_cells(helm, situation.dx, situation.dy)
    aside = [(x + east, y + north) for x, y in cells[-4:-2] for east, north in _SIDESTEPS]
    return _places(helm, situation, cells + aside)


def _places(helm: Helm, situation: Situation, cells: list[Cell]) -> list[Place]:
    """Best first."""
    diagonal, dx, dy, their_facing, their_mounts, hot = situation
    paths = paths_from(helm.agility, helm.move, diagonal)
    places = []
    for pose in _poses(helm, dx, dy, cells) if helm.agility is Agility.NIMBLE else paths:
        if pose not in paths:
            continue
        x, y, facing = pose
        east, north = dx - x, dy - y
        distance = max(abs(east), abs(north))
        in_reach = distance <= helm.ranges.long
        shooting = in_reach and _covers(helm.mounts, SQUARES.arcs(east, north, facing))
        score = -abs(SQUARES.turn(facing, SQUARES.facing_toward(east, north))) * (0.1 if shooting else 1.5)
        score -= distance * (0.1 if in_reach else 1) + _SAME_SQUARE * (not distance) - 2 * in_reach
        if shooting:
            score += _A_SHOT + RANGE_PENALTIES[range_band(helm.ranges, distance)]
        if their_mounts and in_reach and _covers(their_mounts, SQUARES.arcs(-east, -north, their_facing)):
            score -= _UNDER_THEIR_GUNS
        if hot and distance == 1 and Arc.REAR in SQUARES.arcs(-east, -north, their_facing):
            score -= _WASH
        aim = 0.0 if not shooting else 1.0 if their_mounts is not None else _CAUTION
        places.append((score, aim, paths[pose]))
    return sorted(places, key=itemgetter(0), reverse=True)


def _best_way(helm: Helm, places: list[Place], facing: int, hazards: Collection[Cell]) -> str:
    """Places are tried until no choice of speed could make up for a worse one."""
    factors, most = _speed_factors(helm)
    best, best_worth = "", float("-inf")
    for score, aim, paths in places:
        if score + most <= best_worth:
            break
        for speed, path in paths.items():
            if speed <= helm.top_speed:
                attack, caution = factors[speed]
                worth = score + aim * attack + caution - len(path) / 1000
                if worth > best_worth and (worth := worth - _risk(facing, path, hazards)) > best_worth:
                    best, best_worth = path, worth
    return best


def _risk(facing: int, path: str, hazards: Collection[Cell]) -> int:
    return _HAZARD * sum(map(hazards.__contains__, follow(SQUARES, facing, path).cells))


@lru_cache(maxsize=256)
def _speed_factors(helm: Helm) -> tuple[list[tuple[int, float]], float]:
    """For each speed, its modifier to hit and what its AC is worth; and the most that a speed can add."""
    paces = [look_up(helm.speeds, speed) for speed in range(helm.top_speed + 1)]
    factors = [(helm.speed_attack.at(pace), _CAUTION * helm.speed_ac.at(pace)) for pace in paces]
    return factors, max(max(0, attack) + caution for attack, caution in factors)


def _likely_cells(helm: Helm, dx: int, dy: int) -> list[Cell]:
    """Beside the enemy, and last of all on the way toward it, farthest first."""
    cells = [(dx + east * out, dy + north * out) for out in (1, 3) for east, north in SQUARES.directions]
    for most in (helm.top_speed, helm.top_speed - 2, helm.top_speed - 4, 0):
        cells.append((toward(0, dx, max(0, most)), toward(0, dy, max(0, most))))
    return cells


def _poses(helm: Helm, dx: int, dy: int, cells: list[Cell]) -> list[Pose]:
    """In each cell, with each weapon turned to bear."""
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
