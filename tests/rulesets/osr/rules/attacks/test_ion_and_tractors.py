import pytest

from starfray.engine import NOBODY, Status
from starfray.rulesets.osr.rules.systems import shields_toward
from tests.rulesets.osr.fights import LASER, duel, hull, named

BEAM = {"name": "Beam", "kind": "tractor", "attack": 10, "arc": "turret", "station": "pilot"}


def ionized(damage, target="x-wing", **keys):
    fight = duel(hull("tiny", weapons=[LASER | {"kind": "ion", "damage": str(damage)}]), target, **keys)
    fight.fire([19])
    return fight


def held(size, pilot=1, **keys):
    fight = duel(hull(size, weapons=[BEAM]), hull("small", name="catch", hyperdrive=1), 8, **keys)
    fight.target.crew[0].pilot = pilot
    fight.fire([19])
    return fight


@pytest.mark.pins("osr", "ion")
@pytest.mark.parametrize(("damage", "penalty"), [(1, -2), (20, -2), (21, -4), (41, -6), (61, -8), (80, -8)])
def test_ion_passes_shields_and_hampers_every_check_and_attack(damage, penalty):
    fight = ionized(damage)
    fight.fire([1], "0:0", ship=1)
    fight.call(fight.target, "nav:0", [5])
    assert named(fight.roll("attack").modifiers)["ion damage"] == penalty
    assert named(fight.roll("check").against)["ion damage"] == penalty
    assert (fight.target.shields, fight.target.hit_points) == (30, 120)


def test_at_eighty_one_the_ship_is_locked_until_a_repair_at_minus_eight():
    fight = ionized(81)
    fight.declare("normal", "normal")
    fight.move(None, [1], ship=1)
    fight.play("Attacks")
    assert (fight.target.y, fight.asked, shields_toward(fight.target, "front")) == (-3, [], 0)
    fight.declare("normal", "clear-ion")
    fight.finish_round([4])
    assert fight.target.ion == 71


@pytest.mark.parametrize(
    ("scale", "size", "works"),
    [("tiers", "medium", True), ("tiers", "large", False), ("sizes", "small", False)],
)
def test_ion_does_nothing_to_a_larger_scale(scale, size, works):
    fight = duel(
        hull("tiny", weapons=[LASER | {"kind": "ion"}, LASER]), hull(size), settings={"ion_scale": scale}
    )
    fight.fire([], "hold")
    assert ("too large" not in fight.options()["0:1"].unavailable) is works


@pytest.mark.pins("osr", "tractor")
@pytest.mark.parametrize(("size", "pull"), [("medium", 1), ("huge", 2), ("gargantuan", 3), ("colossal", 4)])
def test_a_beam_pulls_by_the_size_of_its_ship(size, pull):
    fight = held(size)
    fight.move(None, [5], ship=1)
    assert (fight.target.y, fight.target.speed) == (8 - pull, 0)


@pytest.mark.pins("osr", "tractor-escape")
@pytest.mark.parametrize(("size", "score"), [("tiny", 21), ("small", 17), ("medium", 13)])
def test_making_the_check_by_five_resists_and_by_ten_breaks_free(size, score):
    fight = held(size, pilot=5)
    fight.move(None, [score - 9], ship=1)
    assert (fight.target.y, fight.target.held_by) == (8, 0)
    fight.move("F2", [score - 10], ship=1)
    assert (fight.target.y, fight.target.held_by, fight.attacker.weapons[0].holding) == (6, NOBODY, NOBODY)


def test_a_held_ship_cannot_jump_until_it_is_released():
    fight = held("medium")
    fight.target.jump_progress = 3
    for order, status in ("normal", Status.ACTIVE), ("release:1", Status.ESCAPED):
        fight.declare(order, "jump")
        fight.finish_round()
        assert fight.target.status is status


def test_the_hold_fails_with_the_beam():
    fight = held("medium")
    fight.critical("major", 4, ship=fight.attacker)
    fight.move("F", ship=1)
    assert (fight.target.held_by, fight.target.y) == (NOBODY, 7)


def test_a_captain_who_is_locked_and_held_surrenders():
    fight = held("medium")
    fight.target.ion = 90
    fight.declare()
    assert fight.target.status is Status.SURRENDERED


@pytest.mark.parametrize(("choice", "place"), [("0,0", (0, 8)), ("0,2", (0, 10)), ("-2,1", (-2, 9))])
def test_the_operator_chooses_whether_and_where_to_move_the_catch(choice, place):
    fight = held("huge")
    fight.move(choice, [15], ship=1)
    assert (fight.target.x, fight.target.y, fight.target.facing) == (*place, 4)
    assert (fight.asked[0].ship, len(fight.options())) == (0, 5 * 5)


def test_without_a_map_the_operator_changes_the_range():
    fight = held("huge")
    fight.state.mapless = True
    fight.move("2,0", [15], ship=1)
    assert fight.rules.sighting(fight.state, fight.attacker, fight.target).distance == 5 + 2


def test_a_catch_has_to_steer_round_what_it_is_dragged_into():
    fight = held("huge", obstacles=[{"at": [0, 7]}])
    fight.move(None, [15, 10, *[1] * 10], ship=1)
    assert (fight.target.y, fight.target.hit_points) == (6, 990)


def test_a_held_pilot_need_not_resist():
    fight = held("huge")
    fight.declare("normal", "submit")
    fight.move(None, [], ship=1)
    assert fight.target.y == 6
