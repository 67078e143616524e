"""Both look-ups, every row, and what each result does to a ship."""

import pytest

from starfray.engine.snapshots import copy_of
from starfray.rulesets.dogfight.models.designs import Offline
from starfray.rulesets.dogfight.rules.attacks import Attack
from starfray.rulesets.dogfight.rules.distance_track import Move
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, SHIELDED, WARSHIP, Fight, ace


@pytest.mark.parametrize(
    ("margins", "rule", "dice", "small", "large", "offline"),
    [
        ((1, 5), "sparks", [], [], 0, Offline()),
        ((6, 10), "small-fire", [6], [6], 0, Offline()),
        ((11, 15), "large-fire", [], [], 1, Offline()),
        ((16, 20), "weapons-offline", [4], [], 0, Offline(weapons=4)),
        ((21, 25), "guidance-hit", [4], [], 0, Offline(guidance=4)),
        ((26, 30), "shields-offline", [4], [], 0, Offline(shields=4)),
        ((31, 35), "hyperdrive-offline", [6, 6], [], 0, Offline(hyperdrive=12)),
        ((36, 90), "reactor-offline", [6], [], 0, Offline(reactor=6)),
    ],
)
def test_each_row_of_the_damage_table_from_edge_to_edge(margins, rule, dice, small, large, offline):
    for margin in margins:
        fight = Fight(theirs=SHIELDED, blue=ace(margin), damage_effects="margin")
        fight.fire(10, 10, 10, 1, *dice)
        assert fight.cited()[-1] == rule
        assert (fight.red.small_fires, fight.red.large_fires, fight.red.offline) == (small, large, offline)


@pytest.mark.pins("dogfight", "extreme-hit", "small-fire", "weapons-offline")
def test_attack_26_against_dodge_16_starts_a_small_fire_and_looks_up_again_on_1d12():
    fight = Fight(blue=ace(6))
    fight.fire(20, 16, 7, 4, 12)
    assert (fight.red.small_fires, fight.red.large_fires) == ([4], 1)
    assert fight.events[-2].roll.dice == "1d12"
    fight.call(fight.red, "weapons-offline", dice=[1])
    assert fight.red.offline.weapons == 1


@pytest.mark.parametrize(
    ("dodge", "skill", "dice"),
    [
        (20, 4, "1d8"),
        (20, 0, "1d8"),
        (19, 0, "1d12"),
        (15, 0, "1d12"),
        (14, 0, "1d20"),
        (3, 0, "1d20"),
        (2, 20, "1d20+5"),
        (1, 24, "1d20+10"),
    ],
)
def test_the_level_of_the_defenders_roll_sets_the_dice_of_an_extreme_hit(dodge, skill, dice):
    sparks_only = [{"up_to": 5, "result": "sparks"}]
    fight = Fight(blue=ace(10), red=ace(skill), damage_effects="extreme", damage_table=sparks_only)
    fight.fire(20, dodge, 7, 1)
    assert fight.cited()[-3:] == ["damage", "extreme-hit", "sparks"]
    assert fight.events[-2].roll.dice == dice


@pytest.mark.pins("dogfight", "success-level")
def test_an_extreme_success_that_is_beaten_still_spares_the_ship_a_second_look_up():
    fight = Fight(blue=ace(6), red=ace(5))
    fight.fire(20, 20, 7)
    assert fight.cited()[-2:] == ["sparks", "success-level"]


def test_an_extreme_hit_goes_by_the_shield_roll_and_not_the_dodge():
    fight = Fight(theirs=SHIELDED, blue=ace(5))
    fight.fire(20, 1, 20, 7, 1)
    assert fight.events[-2].roll.dice == "1d8"


def test_an_extreme_hit_that_the_shields_soak_up_has_no_look_up():
    fight = Fight(theirs=SHIELDED, blue=ace(5), red=ace(5))
    fight.fire(20, 1, 20, 10)
    assert fight.cited()[-1] == "damage"


def test_a_defender_who_made_no_roll_counts_as_a_regular_fail():
    fight = Fight(theirs=WARSHIP, blue=ace(5))
    fight.fire(20, 7, 2, 3)  # margin 20 against the difficulty of 5
    assert fight.red.offline.weapons == 2
    assert fight.events[-2].roll.dice == "1d20"


def test_several_large_fires_add_10_once_to_each_look_up():
    fight = Fight(blue=ace(5), red=ace(5))
    fight.red.large_fires = 3
    fight.fire(20, 20, 7, 8, 2)  # margin 5 + 10, then 8 + 10
    assert (fight.red.large_fires, fight.red.offline) == (4, Offline(weapons=2))


def test_smoke_spares_only_those_with_rebreathers():
    fight = Fight(FREIGHTER, blue={"crew": [{"rebreather": True}]})
    fight.blue.large_fires = 2
    fight.call(fight.blue, "pilot:0", dice=[15])
    fight.call(fight.blue, "first-aid:1", dice=[15])
    assert [event.roll.total for event in fight.events[-2:]] == [15, 10]
    assert fight.events[-1].text().endswith("checks First Aid: a Regular Fail.")


def test_a_second_hit_on_a_system_adds_to_the_repairs_that_it_needs():
    fight = Fight(red={"offline": {"hyperdrive": 3}})
    fight.call(fight.red, "hyperdrive-offline", dice=[2, 4])
    assert fight.red.offline.hyperdrive == 9


def test_a_ship_cannot_lose_a_system_that_it_lacks():
    fight = Fight()
    fight.call(fight.red, "shields-offline", dice=[])
    assert fight.red.offline == Offline()


def test_weapons_offline_silences_pilot_and_gunners():
    fight = Fight(FREIGHTER, blue={"offline": {"weapons": 1}})
    assert fight.options(0)["fire:0"].unavailable == "the weapons are offline"
    assert fight.options(1)["fire:1"].unavailable == "the weapons are offline"


def test_a_guidance_hit_takes_10_off_pilot_checks_only():
    fight = Fight(FREIGHTER, blue={"offline": {"guidance": 1}})
    fight.act("fire:1:1", dice=[20, 10], crew=1)
    assert fight.red.hull == 100
    fight.call(fight.blue, "electronic:2", dice=[15])
    assert fight.events[-1].roll.total == 15


@pytest.mark.pins("dogfight", "shields-offline")
def test_with_the_shields_offline_there_is_no_shield_roll():
    fight = Fight(theirs=SHIELDED)
    fight.call(fight.red, "shields-offline", dice=[2])
    fight.fire(10, 9, 6)
    assert fight.red.hull == 94


@pytest.mark.pins("dogfight", "hyperdrive-offline")
def test_with_the_hyperdrive_offline_there_is_no_jump():
    fight = Fight()
    fight.call(fight.blue, "hyperdrive-offline", dice=[1, 1])
    assert fight.options()["jump"].unavailable == "the hyperdrive is offline"


@pytest.mark.pins("dogfight", "reactor-offline")
def test_with_the_reactor_offline_a_ship_cannot_move_attack_dodge_or_shield():
    fight = Fight(WARSHIP, FIGHTER | {"shields": 10}, red={"offline": {"reactor": 2}})
    fight.fire(5, 6)
    assert fight.red.hull == 94
    fight.run(Move(fight.red), Attack(fight.red, fight.red.crew[0]), dice=[])
    assert not fight.asked


def test_absurd_repair_dice_leave_a_battle_that_can_still_be_saved():
    fight = Fight(repair_dice={"reactor": "1000000"})
    fight.call(fight.red, "reactor-offline", dice=[])
    assert copy_of(fight.state).ships[1].offline.reactor == 1_000
