"""Which paths a ship can sail on a grid, and what they cost."""

import re
from functools import cache

from msgspec import Struct

from starfray.geometry.grids import Grid
from starfray.geometry.paths import turning
from starfray.geometry.reach import Pose, shortest_paths
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState
from starfray.rulesets.starborn.rules.ranges import grid_of
from starfray.rulesets.starborn.rules.ship_stats import speed_range
from starfray.text import counted

_SEARCH_STEP = 4
"""Searches go to a multiple of this speed, so that a few of them serve every move."""


class Handling(Struct, frozen=True, cache_hash=True):
    """What a ship can do in its next move."""

    grid: Grid
    turns: int
    turn_cost: int
    least: int
    most: int
    turned: int
    """How many of its `turns` it has used where it lies."""

    def cost(self, path: str) -> int:
        forward = path.count("F")
        return forward + (len(path) - forward) * self.turn_cost

    def fault(self, path: str) -> str:
        if "B" in path:
            return "a ship can't sail backward"
        if max(map(len, re.split("F", path))) > self.turns:
            return f"this ship makes at most {counted(self.turns, 'turn')} in one place"
        if len(path.partition("F")[0]) > self.turns - self.turned:
            turns = counted(self.turns, "turn")
            return f"it has made {self.turned} of its {turns} here, and must sail on first"
        if not self.least <= (cost := self.cost(path)) <= self.most:
            return f"it takes {cost} speed, and the ship must spend from {self.least} to {self.most}"
        return ""

    def paths(self, facing: int) -> dict[Pose, dict[int, str]]:
        """By pose and speed, from an `upright` facing. Some of the speeds are out of bounds."""
        endings = tuple((turn, len(turn) * self.turn_cost) for turn in _turns_up_to(self.turns))
        repeats = tuple((turn + "F", cost + 1) for turn, cost in endings)
        too_sharp = tuple(
            piece for piece, _ in endings + repeats if len(piece.rstrip("F")) > self.turns - self.turned
        )
        most = -(-self.most // _SEARCH_STEP) * _SEARCH_STEP
        return shortest_paths(self.grid, facing, repeats, endings, most, too_sharp)


def handling_of(state: StarbornState, ship: StarbornShip) -> Handling:
    kind = ship.design.ship_class
    turns, (least, most) = state.settings.turns_per_hex[kind], speed_range(state, ship)
    return Handling(grid_of(state), turns, state.settings.turn_cost[kind], least, most, turns_made(ship))


def turns_made(ship: StarbornShip) -> int:
    """In the cell where it lies. A ship that the referee has put elsewhere has made none."""
    x, y, turns = ship.turned
    return turns if x == ship.x and y == ship.y else 0


def openings(ship: StarbornShip) -> tuple[str, ...]:
    """How a path may begin at no cost."""
    return _turns_up_to(ship.free_turns)


def paid_part(ship: StarbornShip, handling: Handling, path: str) -> str:
    """A path without as many of the turns that open it as can be free."""
    for free in range(min(ship.free_turns, len(path) - len(path.lstrip("LR"))), 0, -1):
        if not handling.fault(path[free:]):
            return path[free:]
    return path


@cache
def _turns_up_to(most: int) -> tuple[str, ...]:
    return tuple(turning(size) for size in sorted(range(-most, most + 1), key=abs))
