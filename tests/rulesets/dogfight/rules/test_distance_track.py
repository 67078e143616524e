"""The distance track, the length of a round, and getting away."""

import pytest

from starfray.engine.arrivals import Arrive
from starfray.engine.pictures import Space
from starfray.engine.state import Status
from starfray.errors import IllegalError
from starfray.rulesets.dogfight.rules.distance_track import Move
from tests.rulesets.dogfight.fights import FIGHTER, WARSHIP, Fight


def test_range_does_not_count_among_small_ships():
    fight = Fight(red={"at": 50})
    fight.play("Movement", dice=[])
    assert not fight.asked
    assert not fight.options()["fire:0:1"].unavailable


@pytest.mark.pins("dogfight", "range", "round-length")
def test_with_a_large_ship_a_fighter_moves_its_speed_to_come_within_reach():
    fight = Fight(theirs=WARSHIP, red={"at": 7})
    assert fight.rules.scene(fight.state).space is Space.TRACK
    assert fight.options()["fire:0:1"].unavailable == "the range is 7, and it reaches 3"
    fight.run(Move(fight.blue), answers=["up:4"])
    assert not fight.options()["fire:0:1"].unavailable
    with pytest.raises(IllegalError):
        fight.run(Move(fight.blue), answers=["down:5"])


def test_the_best_initiative_moves_last():
    fight = Fight(theirs=WARSHIP)
    fight.play("Initiative", "Movement", dice=[15, 4])
    assert [question.ship for question in fight.asked] == [1, 0]


def test_sides_that_are_not_placed_start_7_to_10_apart():
    fight = Fight(theirs=WARSHIP, blue={"at": None}, red={"at": None})
    assert 7 <= fight.red.x - fight.blue.x <= 10


def test_the_track_comes_with_a_large_ship_and_goes_with_it():
    fight = Fight(WARSHIP, blue={"arrives": 2, "at": None}, more=[{"design": "theirs", "side": "Blue"}])
    assert not fight.state.on_track
    fight.run(Arrive(fight.ships[0]), dice=[2])
    assert (fight.state.on_track, abs(fight.blue.x - fight.red.x)) == (True, 8)
    fight.blue.status = Status.ESCAPED
    fight.play("Bearings")
    assert not fight.state.on_track


def test_a_hidden_large_ship_does_not_shorten_the_round():
    assert not Fight(theirs=WARSHIP, red={"hidden": True}).state.on_track


@pytest.mark.pins("dogfight", "escape")
def test_a_jump_takes_three_pilot_checks_of_15():
    fight = Fight()
    for face in (15, 14, 20, 15):
        assert fight.blue.active
        fight.act("jump", dice=[face])
        fight.play("Escape")
    assert fight.blue.status is Status.ESCAPED


def test_a_plotted_jump_waits_for_the_hyperdrive():
    fight = Fight(blue={"offline": {"hyperdrive": 1}})
    fight.blue.fleeing, fight.blue.jump_progress = True, 3
    fight.play("Escape")
    assert fight.blue.active


@pytest.mark.parametrize(("gap", "rounds"), [(20, 1), (4, 3)])
def test_a_fleeing_ship_escapes_at_range_20_or_after_three_rounds_out_of_reach(gap, rounds):
    fight = Fight(theirs=WARSHIP, red={"at": gap})
    fight.act("flee", "hold", dice=[])
    for _ in range(rounds):
        assert fight.blue.active
        fight.play("Escape")
    assert fight.blue.status is Status.ESCAPED


def test_a_ship_with_neither_weapons_nor_a_way_out_surrenders():
    fight = Fight(FIGHTER | {"weapons": [], "hyperdrive": False})
    fight.end_round()
    assert fight.blue.status is Status.SURRENDERED
