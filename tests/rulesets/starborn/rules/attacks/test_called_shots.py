import pytest

from starfray.rulesets.starborn.rules.actions import CrewAction
from starfray.rulesets.starborn.rules.attacks.firing import Shoot
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, LOOKOUT, armed, duel, facts

SHOT = CrewAction(0, GUNNER)


@pytest.mark.pins("starborn", "called-shot")
def test_a_called_shot_is_at_minus_5_and_at_the_runework_minus_10():
    fight = duel(theirs={"open_helm": True})
    chances = {id.split(":")[-1]: option.chance for id, option in fight.options(SHOT).items()}
    difficult = dict.fromkeys(["sails", "rigging", "crew", "helm", "weapon-1"], 0.35)
    assert chances == {"hull": 0.6, "runework": 0.1, "hold": None, **difficult}
    fight.fire("sails", dice=[13])
    assert fight.theirs.hit_points == 150


@pytest.mark.pins("starborn", "sails")
@pytest.mark.parametrize(("last_die", "left", "speed"), [(5, 140, "4 of 9"), (6, 139, "4 of 4")])
def test_15_at_the_sails_of_a_wooden_ship_leaves_them_whole_and_16_halves_its_speed(last_die, left, speed):
    fight = duel(theirs={"speed": 9})
    fight.fire("sails", dice=[14, 5, 5, last_die])
    assert (fight.theirs.hit_points, facts(fight, 1)["Speed"]) == (left, speed)


@pytest.mark.parametrize("part", ["sails", "rigging"])
def test_sails_and_rigging_cannot_be_damaged_twice(part):
    fight = duel()
    fight.fire(part, dice=[14, 9, 9, 9])
    fight.ours.weapons[0].reloading = 0
    assert fight.options(SHOT)[f"fire:1:{part}"].unavailable == "already damaged"


@pytest.mark.pins("starborn", "rigging")
@pytest.mark.parametrize(("upgrades", "mb"), [(5, "+2"), (-3, "-3")])
def test_damaged_rigging_takes_mb_5_to_2_and_leaves_minus_3(upgrades, mb):
    fight = duel(theirs={"upgrades": upgrades})
    fight.fire("rigging", dice=[14, 5, 5, 6])
    assert (fight.theirs.hit_points, facts(fight, 1)["MB"][:2]) == (139, mb)


def test_ten_points_leave_the_rigging_whole():
    fight = duel()
    fight.fire("rigging", dice=[14, 5, 5, 5])
    assert (fight.theirs.hit_points, fight.theirs.rigging_damaged) == (140, False)


@pytest.mark.pins("starborn", "personnel")
def test_someone_on_deck_takes_all_of_a_shot_at_the_crew():
    fight = duel()
    fight.fire("crew", dice=[14, 2, 1, 1, 2])
    assert (fight.theirs.hit_points, fight.theirs.crew[LOOKOUT].hit_points) == (150, 6)


def test_the_helm_can_be_shot_at_only_on_an_open_deck():
    assert "open deck" in duel().options(SHOT)["fire:1:helm"].unavailable
    fight = duel(theirs={"open_helm": True})
    fight.fire("helm", dice=[14, 4, 4, 4])
    assert (fight.theirs.hit_points, fight.theirs.crew[HELMSMAN].able) == (150, False)


@pytest.mark.pins("starborn", "ship-weapons")
@pytest.mark.parametrize(("last_die", "left"), [(9, 1), (10, 0)])
def test_a_weapon_takes_all_of_a_shot_at_it_and_is_out_at_0(last_die, left):
    fight = duel(theirs=armed("light ballista"))
    fight.fire("weapon-1", dice=[14, 10, 10, last_die])
    weapon = fight.theirs.weapons[0]
    assert (fight.theirs.hit_points, weapon.hit_points, weapon.damaged) == (150, left, not left)


@pytest.mark.pins("starborn", "runework")
@pytest.mark.parametrize(("speed", "after"), [(8, "3 of 3"), (5, "1 of 1")])
def test_any_damage_to_the_runework_is_minus_5_to_rolls_and_speed(speed, after):
    fight = duel(theirs={"speed": speed})
    fight.fire("runework", dice=[19, 2, 2, 2])
    assert (fight.theirs.hit_points, facts(fight, 1)["Speed"]) == (149, after)
    fight.play("Initiative", dice=[1, 10])
    assert fight.theirs.rank[0] == 5
    fight.run(Shoot(fight.theirs, fight.theirs.crew[GUNNER], 0), answers=["fire:0:hull"], dice=[13])
    assert fight.ours.hit_points == 150


def test_a_hit_that_the_armor_stops_leaves_the_runework_whole():
    fight = duel()
    fight.fire("runework", dice=[19, 2, 2, 1])
    assert not fight.theirs.runework_damaged
