import pytest

from starfray.rulesets.osr.rules.systems import is_adrift
from tests.rulesets.osr.fights import LASER, Fight, blue, duel, hull, red, troubles

TORPEDO = {"name": "Torpedo", "kind": "missile", "damage": "1d6", "attack": 10, "ammunition": 4}


def next_battle(veteran, design):
    fight = duel("x-wing", design)
    fight.rules.carry_over(fight.state, fight.target, veteran)
    return fight


@pytest.mark.parametrize(
    ("left", "new_hull", "after"), [(70, 120, 70), (70, 200, 150), (70, 30, 1), (0, 200, 0), (-4, 30, -4)]
)
def test_a_refit_keeps_the_damage_taken_and_a_hulk_stays_one(left, new_hull, after):
    veteran = duel("x-wing", "yt-1300").target
    veteran.hit_points = left
    assert next_battle(veteran, hull("small", hp=new_hull)).target.hit_points == after


def test_broken_systems_last_but_rigs_shield_loss_and_ion_damage_do_not():
    fight = duel("tie-fighter", "x-wing")
    fight.critical("minor", 4)
    fight.critical("minor", 3)
    fight.critical("major", 5)
    computer, sensors, _ = fight.target.breakdowns
    computer.rigged_for, sensors.repaired = 9, True
    fight.target.shields, fight.target.ion = 3, 40
    ship = next_battle(fight.target, "x-wing").target
    assert troubles(ship) == ["computer damaged", "engines knocked out"]
    assert (ship.breakdowns[0].rigged_for, ship.shields, ship.ion) == (0, 30, 0)
    assert (is_adrift(ship), ship.speed) == (True, 0)


def test_a_weapon_keeps_its_damage_and_ammunition_wherever_a_refit_puts_it():
    fight = duel("x-wing", hull("small", shields=20, weapons=[LASER, TORPEDO]))
    fight.critical("major", 4, 2)
    fight.critical("major", 4)
    fight.critical("major", 2)
    fight.target.weapons[1].ammunition = 1
    fight = next_battle(fight.target, hull("small", weapons=[TORPEDO | {"ammunition": 6}]))
    assert (troubles(fight.target), fight.target.weapons[0].ammunition) == (["Torpedo destroyed"], 3)
    fight.rules.rearm(fight.target)
    assert fight.target.weapons[0].ammunition == 6


@pytest.mark.parametrize(("quality", "scores"), [("green", (1, 3, -2)), ("elite", (5, 9, 4))])
def test_quality_shifts_generic_scores_in_a_ship_and_its_craft_but_not_given_ones(quality, scores):
    carrier = red("rookery-carrier", quality=quality, crew=[{"name": "Ana", "ranged": 7}])
    fight = Fight(blue("x-wing"), carrier)
    pilot = fight.ships[2].crew[0]
    assert ((pilot.pilot, pilot.ranged, pilot.repair), fight.target.crew[0].ranged) == (scores, 7)
