"""A move as a path: F is a cell forward, B a cell back, L and R a turn of one facing.

`FFRRF` and `f2 r2 f1` are the same path. The empty path stays put.
"""

import re
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from starfray.errors import IllegalError
from starfray.geometry.grids import Cell, Grid
from starfray.text import quoted

MAX_PATH = 400
_LEG = re.compile(r"([FBLR])([0-9]{0,3})")


class Course(Struct, frozen=True):
    """Where a path leads, relative to its start."""

    cells: tuple[Cell, ...]
    """Each cell entered, in order."""
    dx: int
    dy: int
    facing: int


def spell_out(path: str) -> str:
    """The path with one letter for each cell or turn."""
    text = re.sub(r"[\s,]", "", path[: MAX_PATH + 1].upper())
    legs = _LEG.findall(text)
    letters = "".join(letter * int(count or 1) for letter, count in legs)
    if "".join(map("".join, legs)) != text or max(len(path), len(letters)) > MAX_PATH:
        raise IllegalError(f"{quoted(path)} isn't a path. Write one like F3 R2 F1: forward, right, forward.")
    return letters


def legs(letters: str) -> list[tuple[str, int]]:
    """Each run of one letter, with its length."""
    return [(letter, len(list(run))) for letter, run in groupby(letters)]


def abbreviate(letters: str) -> str:
    return " ".join(f"{letter}{count}" for letter, count in legs(letters))


def turning(steps: int) -> str:
    """The letters for a turn: positive to the right, negative to the left."""
    return "R" * steps if steps > 0 else "L" * -steps


@lru_cache(maxsize=32_768)
def follow(grid: Grid, facing: int, letters: str) -> Course:
    x = y = 0
    cells = []
    for letter in letters:
        if letter in "LR":
            facing = (facing + (1 if letter == "R" else -1)) % len(grid.directions)
            continue
        east, north = grid.directions[facing]
        x, y = (x + east, y + north) if letter == "F" else (x - east, y - north)
        cells.append((x, y))
    return Course(tuple(cells), x, y, facing)


def trail(grid: Grid, end: Cell, facing: int, letters: str) -> tuple[Cell, ...]:
    """The cells of a path that has ended at this cell and facing, from where it started."""
    first_facing = (facing - letters.count("R") + letters.count("L")) % len(grid.directions)
    course = follow(grid, first_facing, letters)
    x, y = end[0] - course.dx, end[1] - course.dy
    return ((x, y), *((x + east, y + north) for east, north in course.cells)) if course.cells else ()
