import math
from collections import Counter
from itertools import product

import pytest

from starfray.errors import IllegalError
from starfray.geometry.grids import HEXES, SQUARES, Arc
from starfray.geometry.lines import abreast, away, toward
from starfray.geometry.paths import abbreviate, follow, spell_out, trail

CELLS = [cell for cell in product(range(-6, 7), repeat=2) if cell != (0, 0)]


@pytest.mark.parametrize(("grid", "ring"), [(SQUARES, 8), (HEXES, 6)])
def test_rings_grow_by_one_cell_a_side(grid, ring):
    counts = Counter(grid.distance(*cell) for cell in CELLS)
    assert [counts[radius] for radius in (1, 2, 3)] == [ring, 2 * ring, 3 * ring]


@pytest.mark.parametrize(("grid", "half_width"), [(SQUARES, 45), (HEXES, 30)])
def test_arcs_agree_with_a_protractor(grid, half_width):
    for facing, cell in product(range(len(grid.directions)), CELLS):
        bearing = math.degrees(math.atan2(*grid.plane(*cell)))
        off = round((bearing - grid.degrees(facing) + 180) % 360 - 180, 6)
        expected = {
            Arc.FRONT: abs(off) <= half_width,
            Arc.REAR: abs(off) >= 180 - half_width,
            Arc.RIGHT: half_width <= off <= 180 - half_width,
            Arc.LEFT: half_width <= -off <= 180 - half_width,
        }
        assert list(grid.arcs(*cell, facing)) == [arc for arc, holds in expected.items() if holds]


@pytest.mark.parametrize("grid", [SQUARES, HEXES])
def test_a_ships_own_cell_is_in_every_arc_and_each_direction_is_its_own_facing(grid):
    assert set(grid.arcs(0, 0, 1)) == set(Arc)
    facings = [grid.facing_toward(5 * x, 5 * y) for x, y in grid.directions]
    assert facings == list(range(len(grid.directions)))


def test_a_path_is_read_as_people_type_it():
    assert spell_out("f3, R2 f") == "FFFRRF"
    assert abbreviate("FFFRRF") == "F3 R2 F1"


@pytest.mark.parametrize("path", ["north", "F999", "3", "F" * 10_000])
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(IllegalError, match="isn't a path"):
        spell_out(path)


def test_following_a_path_and_tracing_it_back():
    course = follow(SQUARES, 0, "FRRFB")
    assert (course.cells, course.facing) == (((0, 1), (1, 1), (0, 1)), 2)
    assert trail(SQUARES, (11, 11), 2, "FRRF") == ((10, 10), (10, 11), (11, 11))


def test_moves_along_a_line():
    assert (toward(0, 5, 2), toward(0, -1, 2), away(0, [1, -9], 2)) == (2, -1, -2)
    assert [abreast(index) for index in range(5)] == [0, 1, -1, 2, -2]
