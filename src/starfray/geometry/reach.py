"""Everywhere that a ship can get to, given the pieces that its paths are made of.

A fast ship has some hundred thousand ways to end a move. So the search numbers the cells row by row and
keeps a set of them as the bits of one integer: a piece of path then moves them all with one shift.
"""

from functools import lru_cache

from msgspec import Struct

from starfray.geometry.grids import HEXES, Grid
from starfray.geometry.paths import follow

Pose = tuple[int, int, int]
"""A cell's offset, and a facing."""

Pieces = tuple[tuple[str, int], ...]
"""Bits of path, each with what it costs. Of two paths as short, the one that ends in the later is kept."""

_Arrival = tuple[str, int, int, int]
"""A piece, its cost, the facing that it starts from, and what it adds to a cell's number."""


class _Front(Struct):
    """The cells that are reached at one cost and with one facing."""

    paths: dict[int, str] = {}
    cells_by_length: dict[int, int] = {}


@lru_cache(maxsize=64)
def shortest_paths(
    grid: Grid, facing: int, repeats: Pieces, endings: Pieces, most: int, not_first: tuple[str, ...] = ()
) -> dict[Pose, dict[int, str]]:
    """The shortest path to each pose at each cost: any number of `repeats`, none free, then one ending.

    No path opens with one of the pieces `not_first`.
    """
    radius = max((_cells_in(piece) * most // cost for piece, cost in repeats), default=0)
    radius += max((_cells_in(piece) for piece, _ in endings), default=0)
    width = 2 * radius + 1
    start = radius * width + radius
    onward, last = _arrivals(grid, repeats, width), _arrivals(grid, endings, width)
    fronts = [[_Front() for _ in grid.directions]]
    fronts[0][facing] = _Front({start: ""}, {0: 1 << start})
    for cost in range(1, most + 1):
        fronts.append([_advance(fronts, cost, arrivals, not_first) for arrivals in onward])
    found: dict[Pose, dict[int, str]] = {}
    for heading, arrivals in enumerate(last):
        by_cell: dict[int, dict[int, str]] = {}
        for cost in range(most + 1):
            for cell, path in _advance(fronts, cost, arrivals, not_first).paths.items():
                by_cell.setdefault(cell, {})[cost] = path
        for cell, paths in by_cell.items():
            found[cell % width - radius, cell // width - radius, heading] = paths
    return found


def _cells_in(piece: str) -> int:
    return piece.count("F") + piece.count("B")


def _arrivals(grid: Grid, pieces: Pieces, width: int) -> list[list[_Arrival]]:
    """By the facing that they end with."""
    arrivals: list[list[_Arrival]] = [[] for _ in grid.directions]
    for piece, cost in reversed(pieces):
        for heading in range(len(grid.directions)):
            course = follow(grid, heading, piece)
            arrivals[course.facing].append((piece, cost, heading, course.dy * width + course.dx))
    return arrivals


def _advance(
    fronts: list[list[_Front]], cost: int, arrivals: list[_Arrival], not_first: tuple[str, ...]
) -> _Front:
    """The front that one more piece leads to. Shorter paths claim their cells first."""
    ways = [
        (length + len(piece), piece, shift, cells, before.paths)
        for piece, price, heading, shift in arrivals
        if price < cost or (price == cost and piece not in not_first)
        for before in [fronts[cost - price][heading]]
        for length, cells in before.cells_by_length.items()
    ]
    ways.sort(key=lambda way: way[0])
    front, claimed = _Front(), 0
    paths = front.paths
    for length, piece, shift, cells, earlier in ways:
        if new := (cells << shift if shift >= 0 else cells >> -shift) & ~claimed:
            claimed |= new
            front.cells_by_length[length] = front.cells_by_length.get(length, 0) | new
            while new:
                cell = new.bit_length() - 1
                new ^= 1 << cell
                paths[cell] = earlier[cell - shift] + piece
    return front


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


def turned_back(grid: Grid, pose: Pose, facing: int) -> Pose:
    """Where a pose on the grid that was turned `upright` for `facing` really is."""
    count = len(grid.directions)
    turned = facing - upright(grid, 0, 0, facing)[2]
    dx, dy, _ = upright(grid, pose[0], pose[1], -turned % count)
    return dx, dy, (pose[2] + turned) % count
