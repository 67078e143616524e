from itertools import product

import pytest

from starfray.geometry.grids import HEXES, SQUARES
from starfray.geometry.paths import follow
from starfray.geometry.reach import shortest_paths, upright

REPEATS, ENDINGS = (("F", 1), ("LF", 2), ("RF", 2)), (("", 0), ("L", 1), ("R", 1))


@pytest.mark.parametrize("grid", [HEXES, SQUARES])
def test_the_search_finds_the_same_poses_and_costs_as_trying_every_path(grid):
    expected = set()
    for length in range(6):
        for path in map("".join, product("FLR", repeat=length)):
            if all(len(turns) <= 1 for turns in path.split("F")):
                course = follow(grid, 1, path)
                expected.add(((course.dx, course.dy, course.facing), length))
    found = shortest_paths(grid, 1, REPEATS, ENDINGS, 5)
    assert {(pose, len(path)) for pose, paths in found.items() for path in paths.values()} == expected


@pytest.mark.parametrize("grid", [HEXES, SQUARES])
def test_a_path_ends_at_the_same_place_once_the_grid_is_turned_upright(grid):
    for facing in range(len(grid.directions)):
        course = follow(grid, facing, "FFRFRRF")
        dx, dy, start = upright(grid, course.dx, course.dy, facing)
        turned = follow(grid, start, "FFRFRRF")
        assert (turned.dx, turned.dy) == (dx, dy)
        assert start <= 1
