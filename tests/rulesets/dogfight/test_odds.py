import pytest

from starfray.engine.exact import NO_CHANCE
from starfray.rulesets.dogfight.models.choices import Fire
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.rules.attacks import Attack, ChooseAction
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs
from starfray.testing.odds import assert_odds_agree
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, GUN, PARTY, SHIELDED, WARSHIP, Fight, ace


@pytest.mark.parametrize(
    "theirs",
    [SHIELDED | {"hull": 9}, WARSHIP | {"shields": 6}, PARTY | {"stations": ["passenger"]}],
    ids=["dodging and shielded", "large", "on foot"],
)
def test_exact_odds_agree_with_play(theirs):
    fight = Fight(theirs=theirs, blue=ace(4))
    assert_odds_agree(fight, Attack(fight.blue, fight.blue.crew[0]), "fire:0:1", shots=600)


def test_a_shot_worked_by_hand():
    """On a d2, only a 2 against a dodge of 1 hits. The shields then take 3 off it on a 2."""
    gun = {"name": "gun", "damage": "1d2+3"}
    fight = Fight(FIGHTER | {"weapons": [gun]}, FIGHTER | {"shields": 3, "hull": 5}, check_die=2)
    odds = fight.rules.odds(fight.state, ChooseAction(0, 0), fight.options()["fire:0:1"])
    assert (odds.hit, odds.hull_damage, odds.knockout) == (1 / 4, 3 / 4, 1 / 16)


def test_a_rifle_has_odds_at_half_damage_and_lining_up_has_none():
    fight = Fight(PARTY, WARSHIP)
    (option,) = ChooseJobs(0, 0).options(fight.state)
    assert fight.rules.odds(fight.state, ChooseJobs(0, 0), option).hull_damage == pytest.approx(0.8 * 2)
    fight = Fight()
    fight.bearings(Field.BEHIND)
    assert fight.rules.odds(fight.state, ChooseAction(0, 0), fight.options()["line-up:1"]) is None


def test_every_weapon_is_listed_with_why_it_cannot_fire():
    fight = Fight(FREIGHTER | {"weapons": [GUN, *FREIGHTER["weapons"]]})
    fight.bearings(Field.LEFT)
    gun, twin, turret = fight.rules.weapon_odds(fight.state, fight.blue, fight.red)
    assert gun == twin
    assert (gun.odds, gun.unavailable) == (NO_CHANCE, "the target is to the left, out of its field of fire")
    assert turret.odds.hit == pytest.approx(0.475)


def test_an_ace_shoots_the_more_dangerous_of_two_equal_hulls():
    fight = Fight(theirs=FIGHTER | {"weapons": []}, more=[{"design": "ours", "side": "Red"}])
    assert ChooseAction(0, 0).suggest(fight.state) == Fire(0, 1)
    assert fight.rules.ace_answer(fight.state, ChooseAction(0, 0)) == Fire(0, 2)
