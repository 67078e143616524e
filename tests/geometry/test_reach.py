from itertools import product

import pytest

from starfray.geometry.grids import HEXES, SQUARES
from starfray.geometry.paths import follow
from starfray.geometry.reach import shortest_paths, turned_back, upright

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
        assert turned_back(grid, (dx, dy, turned.facing), facing) == (course.dx, course.dy, course.facing)


@pytest.mark.parametrize("grid", [HEXES, SQUARES])
def test_with_free_turns_and_long_pieces_each_path_is_a_shortest_one_to_its_pose(grid):
    repeats, endings = (("F", 1), ("LLF", 1), ("RFFF", 2), ("B", 3)), (("", 0), ("R", 0), ("LF", 1))
    expected = {}
    for pieces in (each for count in range(6) for each in product(*[repeats] * count, endings)):
        path, cost = "".join(piece for piece, _ in pieces), sum(cost for _, cost in pieces)
        if cost <= 5:
            course = follow(grid, 0, path)
            key = (course.dx, course.dy, course.facing, cost)
            expected[key] = min(len(path), expected.get(key, len(path)))
    found = {
        (course.dx, course.dy, course.facing, cost): len(path)
        for pose, paths in shortest_paths(grid, 0, repeats, endings, 5).items()
        for cost, path in paths.items()
        if (course := follow(grid, 0, path)) and (course.dx, course.dy, course.facing) == pose
    }
    assert found == expected
