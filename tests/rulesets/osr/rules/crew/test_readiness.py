import pytest

from starfray.rulesets.osr.rules.systems import shields_toward, top_speed
from tests.rulesets.osr.fights import Fight, blue, duel, hull, red


def cold(size):
    return Fight(blue(hull(size, shields=20), cold=True), red(hull("fine"), (0, 5)))


@pytest.mark.pins("osr", "start-engines")
@pytest.mark.parametrize(
    ("size", "dice", "rounds"),
    [
        ("tiny", [], 0),
        ("small", [20], 1),
        ("small", [1], 0),
        ("huge", [20], 2),
        ("colossal", [20], 6),
        ("colossal", [1], 3),
    ],
)
def test_engines_start_by_size_and_a_piloting_check_saves_a_step(size, dice, rounds):
    fight = cold(size)
    fight.declare("power-up:0", dice=dice)
    for _ in range(rounds):
        assert not top_speed(fight.state, fight.attacker)
        fight.finish_round()
    assert top_speed(fight.state, fight.attacker) == 6


@pytest.mark.pins("osr", "raise-shields")
def test_shields_stop_nothing_until_they_are_up():
    fight = cold("medium")
    fight.declare("power-up:1")
    assert not shields_toward(fight.attacker, "front")
    fight.finish_round()
    assert shields_toward(fight.attacker, "front") == 20


@pytest.mark.pins("osr", "power-weapons")
def test_weapons_do_not_fire_until_they_are_powered():
    fight = cold("tiny")
    fight.run(fight.attack(), dice=[])
    fight.declare("power-up:2")
    fight.fire([1])
    assert "misses" in fight.story


def test_a_crew_shares_out_a_cold_start():
    fight = Fight(blue("rampart-frigate", cold=True), red("x-wing", (0, 30)))
    fight.declare(dice=[20])
    ship = fight.attacker
    assert (ship.engines_cold, ship.shields_cold, ship.weapons_cold) == (2, 2, 2)


def test_in_atmosphere_a_ship_has_its_other_move_and_speed_bands():
    fight = duel("yt-1300", "tie-fighter", 50, settings={"atmosphere": True})
    fight.move("F13")
    assert (fight.attacker.pace, fight.rules.scene(fight.state).unit) == ("attack", "50 m")


@pytest.mark.pins("osr", "cloak")
def test_a_cloaked_ship_is_unseen_until_it_fires():
    fight = Fight(blue("x-wing", hidden=True), red("tie-fighter"))
    assert not fight.state.enemies(fight.target)
    fight.fire([1])
    assert fight.state.enemies(fight.target) == [fight.attacker]


@pytest.mark.parametrize(("distance", "face", "found"), [(40, 8, True), (40, 9, False), (41, 8, False)])
def test_a_captain_with_nobody_in_sight_sweeps_for_cloaked_ships(distance, face, found):
    fight = Fight(blue("x-wing"), red("tie-fighter", (0, distance), hidden=True))
    fight.declare(dice=[face])
    assert fight.target.visible_to("Blue") is found
