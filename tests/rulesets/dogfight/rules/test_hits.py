"""Attack, dodge and shield rolls, with the worked examples."""

from itertools import product

import pytest

from starfray.engine.state import Status
from starfray.rulesets.dogfight.models.designs import Offline
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, GUN, SHIELDED, WARSHIP, Fight, ace


@pytest.mark.pins("dogfight", "attack", "check", "dodge", "shields", "damage-margin", "large-fire")
def test_attack_22_against_dodge_14_and_shields_9_does_full_damage_and_starts_a_large_fire():
    fight = Fight(theirs=SHIELDED, blue=ace(5))
    fight.fire(17, 14, 9, 12)
    assert (fight.red.hull, fight.red.large_fires) == (88, 1)
    assert "The margin is 13." in fight.story


@pytest.mark.pins("dogfight", "guidance-hit")
def test_the_same_totals_with_a_large_fire_burning_make_23_and_hit_the_guidance():
    fight = Fight(theirs=SHIELDED, blue=ace(5), red=ace(5))
    fight.red.large_fires = 1
    fight.fire(17, 14, 9, 12, 3)  # Red's skill and the smoke cancel out
    assert "the margin is 23" in fight.story
    assert fight.red.offline == Offline(guidance=3)


def test_attack_18_against_dodge_18_is_a_miss():
    fight = Fight()
    fight.fire(18, 18)
    assert fight.red.hull == 100


def test_a_large_fire_does_not_help_the_attacker_to_hit():
    fight = Fight(red={"crew": [{"rebreather": True}]})
    fight.red.large_fires = 1
    fight.fire(18, 18)
    assert fight.red.hull == 100


@pytest.mark.pins("dogfight", "damage")
def test_damage_8_against_shields_of_10_does_nothing_and_has_no_look_up():
    fight = Fight(theirs=SHIELDED, red=ace(2))
    fight.fire(19, 10, 19, 8)  # dodge 12, shields 21
    assert fight.red.hull == 100
    assert fight.cited()[-1] == "damage"


@pytest.mark.pins("dogfight", "sparks")
def test_damage_14_against_shields_of_10_deals_4_with_margin_0_and_sparks():
    fight = Fight(theirs=SHIELDED, red=ace(2))
    fight.fire(19, 10, 19, 14)
    assert fight.red.hull == 96
    assert "The margin is 0.\nSparks fly" in fight.story


def test_a_tied_shield_roll_works():
    fight = Fight(theirs=SHIELDED)
    fight.fire(15, 3, 15, 14)
    assert fight.red.hull == 96


def test_a_shield_roll_that_beats_the_attack_eats_into_the_bonus_for_a_fire():
    fight = Fight(theirs=SHIELDED, red={"crew": [{"rebreather": True}]})
    fight.red.large_fires = 1
    fight.fire(12, 3, 19, 14)
    assert "the margin is 3" in fight.story


@pytest.mark.pins("dogfight", "large-target")
def test_attack_5_hits_a_100_metre_ship_and_4_misses():
    fight = Fight(theirs=WARSHIP)
    fight.fire(4)
    assert fight.red.hull == 100
    fight.end_round()
    fight.fire(5, 7)
    assert fight.red.hull == 93
    assert "The margin is 0." in fight.story


def test_a_99_metre_ship_dodges():
    fight = Fight(theirs=FIGHTER | {"length": 99})
    fight.fire(10, 10)
    assert fight.red.hull == 100


def test_a_large_ship_still_makes_its_shield_roll():
    fight = Fight(theirs=WARSHIP | {"shields": 10})
    fight.fire(12, 12, 15)
    assert fight.red.hull == 95


def test_handling_helps_the_dodge_but_not_the_shields():
    fight = Fight(theirs=SHIELDED | {"handling": 2})
    fight.fire(10, 8)
    fight.end_round()
    fight.fire(10, 7, 9, 6)
    assert fight.red.hull == 94


def test_a_ship_whose_pilot_is_down_neither_dodges_nor_shields():
    fight = Fight(theirs=FREIGHTER)
    fight.red.crew[0].hit_points = 0
    fight.fire(5, 9)
    assert fight.red.hull == 91


def test_a_pilot_may_decline_the_shield_roll_and_still_take_their_turn():
    fight = Fight(SHIELDED)
    fight.act("shields", "fire:0:1", dice=[3, 10])
    fight.call(fight.red, "attack:0", dice=[10, 9, 6], answers=["fire:0:0"])
    assert fight.blue.hull == 94


@pytest.mark.pins("dogfight", "destroyed")
def test_a_ship_with_no_hull_left_is_destroyed():
    fight = Fight(theirs=FIGHTER | {"hull": 12})
    fight.fire(15, 3, 12)
    assert fight.red.status is Status.DESTROYED


def test_the_pilot_and_each_gunner_make_one_attack():
    fight = Fight(FREIGHTER, FIGHTER | {"weapons": []})
    fight.play("Attacks", dice=[3, 10, 4, 10], answers=["fire:0:1", "fire:1:1", "hold"])
    assert fight.cited().count("attack") == 2


def test_two_gunners_cannot_fire_one_turret_in_the_same_round():
    fight = Fight(FREIGHTER | {"stations": ["pilot", "gunner", "gunner"]})
    fight.act("fire:1:1", dice=[3, 10], crew=1)
    assert fight.options(crew=2)["fire:1"].unavailable == "it has fired this round"


def test_a_weapon_runs_out_of_ammunition():
    fight = Fight(FIGHTER | {"weapons": [GUN | {"ammunition": 1}]})
    fight.fire(3, 10)
    fight.end_round()
    assert fight.options()["fire:0"].unavailable == "it is out of ammunition"


@pytest.mark.parametrize("die", [20, 7, 100])
@pytest.mark.parametrize(("skill", "theirs"), [(0, 0), (8, 3), (-5, 9), (25, 0)])
def test_the_chance_shown_for_a_shot_is_that_of_beating_the_dodge(skill, theirs, die):
    fight = Fight(blue=ace(skill), red=ace(theirs), check_die=die)
    faces = range(1, die + 1)
    wins = sum(attack + skill > dodge + theirs for attack, dodge in product(faces, faces))
    assert fight.options()["fire:0:1"].chance == pytest.approx(wins / die**2)
    large = Fight(theirs=WARSHIP, blue=ace(skill), check_die=die)
    assert large.options()["fire:0:1"].chance == sum(face + skill >= 5 for face in faces) / die
