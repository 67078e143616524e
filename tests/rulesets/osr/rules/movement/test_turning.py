from itertools import product

import pytest

from starfray.errors import IllegalError
from starfray.geometry.grids import SQUARES
from starfray.geometry.paths import follow
from starfray.rulesets.osr.models.tables import Agility
from starfray.rulesets.osr.rules.movement.turning import cost_of, paths_from, turning_fault
from tests.rulesets.osr.fights import duel, hull

FAR = 60


def pose(ship):
    return ship.x, ship.y, SQUARES.points[ship.facing]


@pytest.mark.pins("osr", "turn-small")
def test_an_x_wing_reverses_its_course_for_two_movement():
    fight = duel("x-wing", "tie-fighter", FAR)
    fight.move("R4 F8")
    assert (pose(fight.attacker), fight.attacker.speed) == ((0, -8, "south"), 10)


@pytest.mark.pins("osr", "turn-medium")
def test_a_large_ship_reverses_for_four_and_ends_two_columns_over():
    fight = duel(hull("large"), "tie-fighter", FAR)
    fight.move("F R2 F2 R2 F")
    assert (pose(fight.attacker), fight.attacker.speed) == ((2, 0, "south"), 4)


@pytest.mark.pins("osr", "turn-huge")
def test_a_colossal_ship_takes_four_rounds_to_reverse_and_ends_nine_columns_over():
    fight = duel(hull("colossal", move=3), "tie-fighter", FAR)
    for _ in range(4):
        fight.move("F3 R")
    assert pose(fight.attacker) == (9, 3, "south")


@pytest.mark.pins("osr", "reverse")
def test_a_ship_backs_up_at_docking_speed():
    fight = duel("x-wing", "tie-fighter", FAR)
    fight.move("B")
    assert (pose(fight.attacker), fight.attacker.pace) == ((0, -1, "north"), "docking")


@pytest.mark.parametrize(
    ("size", "path", "why"),
    [
        ("tiny", "F7", "takes 7 movement"),
        ("tiny", "R3 F5", "takes 7 movement"),
        ("tiny", "R L F", "only once in a square"),
        ("tiny", "B2", "reverses at 1 at most"),
        ("tiny", "B R", "straight line"),
        ("medium", "R F", "its own square"),
        ("medium", "F R F R F", "its own square"),
        ("large", "F R3 F", "90 degrees at most"),
        ("huge", "F R F", "moves straight"),
        ("huge", "F R2", "45 degrees at most"),
    ],
)
def test_an_impossible_move_says_why(size, path, why):
    with pytest.raises(IllegalError, match=why):
        duel(hull(size), "tie-fighter", FAR).move(path)


@pytest.mark.pins("osr", "speed")
@pytest.mark.parametrize(
    ("speed", "pace"),
    [(0, "stationary"), (1, "docking"), (4, "cruising"), (5, "attack"), (8, "attack"), (9, "ramming")],
)
def test_speed_is_the_movement_spent(speed, pace):
    fight = duel("x-wing", "tie-fighter", FAR)
    fight.move("F" * speed)
    assert fight.attacker.pace == pace


def test_a_ship_with_no_new_order_repeats_its_course_and_speed():
    fight = duel("x-wing", "tie-fighter", 30)
    fight.move("R2 F7")
    fight.declare("jump")
    fight.move(None)
    assert pose(fight.attacker) == (14, 0, "east")


@pytest.mark.parametrize(
    ("agility", "move", "poses"),
    [(Agility.NIMBLE, 1, 30), (Agility.STEADY, 2, 7), (Agility.STEADY, 3, 16), (Agility.PONDEROUS, 3, 10)],
)
def test_the_number_of_places_and_facings_in_reach(agility, move, poses):
    assert len(paths_from(agility, move, False, 2)) == poses


@pytest.mark.parametrize("agility", Agility)
@pytest.mark.parametrize("diagonal", [False, True])
def test_the_path_tables_hold_exactly_what_the_turning_rules_allow(agility, diagonal):
    turns = ["", "R", "L", "RR", "LL", "RRR", "LLL", "RRRR"]
    paths = ("F".join(each) for squares in range(4) for each in product(turns, repeat=squares + 1))
    legal = [path for path in paths if cost_of(path, 2) <= 3 and not turning_fault(agility, path)]
    courses = [(follow(SQUARES, int(diagonal), path), cost_of(path, 2)) for path in legal]
    table = paths_from(agility, 3, diagonal, 2)
    assert {(*end, speed) for end in table for speed in table[end]} == {
        (course.dx, course.dy, course.facing, speed) for course, speed in courses
    }


@pytest.mark.parametrize(
    ("atmosphere", "design", "most"), [(False, {}, 1), (True, {}, 3), (True, {"reverse": 2}, 2)]
)
def test_a_ship_reverses_at_the_docking_speed_of_where_it_flies(atmosphere, design, most):
    fight = duel(hull("tiny", **design), "x-wing", 9, settings={"atmosphere": atmosphere})
    fight.move("B" * most)
    assert fight.asked[-1].fault(fight.state, "B" * (most + 1)) == f"this ship reverses at {most} at most"
