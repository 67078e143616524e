"""Everywhere that a ship can get to, given the pieces that its paths are made of."""

from functools import lru_cache

from starfray.geometry.grids import HEXES, Grid
from starfray.geometry.paths import follow

Pose = tuple[int, int, int]
"""A cell's offset, and a facing."""

Pieces = tuple[tuple[str, int], ...]
"""Bits of path, each with what it costs. Of two paths as short, the one with the earlier pieces is kept."""


@lru_cache(maxsize=64)
def shortest_paths(
    grid: Grid, facing: int, repeats: Pieces, endings: Pieces, most: int
) -> dict[Pose, dict[int, str]]:
    """The shortest path to each pose at each cost: any number of `repeats`, none free, then one ending."""
    onward, last = (
        [
            [(piece, cost, follow(grid, heading, piece)) for piece, cost in pieces]
            for heading in range(len(grid.directions))
        ]
        for pieces in (repeats, endings)
    )
    reached: list[dict[Pose, str]] = [{(0, 0, facing): ""}, *({} for _ in range(most))]
    found: dict[Pose, dict[int, str]] = {}
    for spent, poses in enumerate(reached):
        for (x, y, heading), path in poses.items():
            for piece, cost, course in onward[heading]:
                if spent + cost <= most:
                    known, pose = reached[spent + cost], (x + course.dx, y + course.dy, course.facing)
                    if pose not in known or len(path) + len(piece) < len(known[pose]):
                        known[pose] = path + piece
            for piece, cost, course in last[heading]:
                if (total := spent + cost) <= most:
                    costs = found.setdefault((x + course.dx, y + course.dy, course.facing), {})
                    if total not in costs or len(path) + len(piece) < len(costs[total]):
                        costs[total] = path + piece
    return found


def upright(grid: Grid, dx: int, dy: int, facing: int) -> Pose:
    """An offset and a facing, with the grid turned until that facing is as near north as it can be.

    Paths are the same however the grid is turned, so one search serves every facing.
    """
    if grid is HEXES:
        for _ in range(facing):
            dx, dy = -dy, dx + dy
        return dx, dy, 0
    for _ in range(facing // 2):
        dx, dy = -dy, dx
    return dx, dy, facing % 2
