import pytest

from starfray.engine.state import Outcome
from starfray.rulesets.dogfight.models.designs import ALL_WORKING, Offline
from tests.rulesets.dogfight.fights import FIGHTER, GUN, PARTY, SHIELDED, Fight

TORPEDOES = {"name": "torpedoes", "damage": "8d8", "ammunition": 3}


def battered():
    fight = Fight(SHIELDED | {"weapons": [GUN, TORPEDOES]})
    ship = fight.blue
    ship.hull, ship.offline, ship.medpacs = 40, Offline(shields=2, guidance=1), 0
    ship.weapons[1].ammunition = 1
    fight.state.outcome = Outcome("Blue", "")
    return fight


@pytest.mark.pins("dogfight", "hull-repair")
def test_a_hull_is_patched_on_a_15_and_a_port_mends_everything():
    fight = battered()
    fight.call(fight.blue, "patch-hull", dice=[14])
    assert fight.blue.hull == 40
    fight.call(fight.blue, "patch-hull", dice=[15, 1, 2, 3])
    assert fight.blue.hull == 46
    fight.call(fight.blue, "overhaul", dice=[])
    assert (fight.blue.hull, fight.blue.offline) == (100, ALL_WORKING)
    assert fight.rules.repairs(fight.state, fight.blue) == []


def test_damage_and_spent_stores_last_through_a_refit_but_fires_do_not():
    veteran, fight = battered().blue, Fight(FIGHTER | {"hull": 50, "weapons": [TORPEDOES, TORPEDOES]})
    veteran.large_fires, ship = 1, fight.blue
    fight.rules.carry_over(fight.state, ship, veteran)
    assert (ship.hull, ship.offline, ship.large_fires, ship.medpacs) == (1, Offline(guidance=1), 0, 0)
    assert [weapon.ammunition for weapon in ship.weapons] == [1, 3]
    fight.rules.rearm(ship)
    assert ([weapon.ammunition for weapon in ship.weapons], ship.medpacs, ship.hull) == ([3, 3], 2, 1)


def test_a_wreck_stays_a_wreck():
    veteran, fight = battered().blue, Fight(FIGHTER | {"hull": 500})
    veteran.hull = 0
    fight.rules.carry_over(fight.state, fight.blue, veteran)
    assert fight.rules.faults(fight.state) == ["Blue: in the fight with no hull"]


def test_quality_sets_only_the_skills_that_are_left_out():
    (pilot,) = Fight(blue={"quality": "elite", "crew": [{"pilot": 1}]}).blue.crew
    assert (pilot.pilot, pilot.mechanical) == (1, 4)


def test_the_referee_can_make_the_loss_of_life_support_hinder_repairs():
    fight = Fight(blue={"offline": {"reactor": 1}}, without_life_support=-4, standard_rounds=2)
    fight.work(["repair:reactor"], dice=[18, 19])
    assert "-4 no air or gravity vs 15: 18, 19" in fight.story
    assert fight.blue.offline == ALL_WORKING


def test_a_personal_weapon_can_be_set_to_fire_in_all_16_standard_rounds():
    fight = Fight(PARTY | {"stations": ["passenger"]}, personal_shots=16)
    fight.work(["shoot:1"], dice=[1, 20] * 16)
    assert fight.story.count("fires the rifle") == 16
