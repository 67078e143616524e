import pytest

from starfray.engine.state import Status
from starfray.rulesets.starborn.rules.actions import CrewAction
from starfray.rulesets.starborn.rules.attacks.firing import Shoot
from starfray.rulesets.starborn.rules.turns import CrewActs
from tests.rulesets.starborn.fights import GUNNER, armed, duel

SHOT = CrewAction(0, GUNNER)


@pytest.mark.pins("starborn", "attack")
@pytest.mark.parametrize(("dice", "left"), [([9, 6, 6, 6], 137), ([8], 150), ([9, 1, 1, 1], 150)])
def test_a_gunner_must_meet_the_ships_ac_and_av_comes_off_the_damage(dice, left):
    fight = duel()
    assert fight.options(SHOT)["fire:1:hull"].chance == 0.6
    fight.fire(dice=dice)
    assert fight.theirs.hit_points == left


@pytest.mark.parametrize(("ac", "dice", "left"), [(40, [20, 6, 6, 6], 137), (0, [1], 150)])
def test_a_natural_20_hits_and_a_1_misses(ac, dice, left):
    fight = duel(theirs={"ac": ac})
    fight.fire(dice=dice)
    assert fight.theirs.hit_points == left


@pytest.mark.pins("starborn", "damage", "wrecked")
def test_a_ship_at_0_hit_points_is_a_wreck():
    fight = duel(theirs={"hp": 13})
    fight.fire(dice=[9, 6, 6, 6])
    assert fight.theirs.status is Status.DESTROYED


@pytest.mark.pins("starborn", "facing")
def test_a_weapon_fires_only_into_its_arc_and_range_but_a_turret_has_every_arc():
    fight = duel(armed("medium ballista", "port"))
    fight.run(CrewActs(fight.ours), dice=[])
    assert "Ours has nothing loaded that bears on Theirs." in fight.story
    assert "out of range" in duel(distance=5).options(SHOT)["fire:1:hull"].unavailable
    astern = duel(armed("medium ballista", "turret"), {"at": [0, -4]})
    assert not astern.options(SHOT)["fire:1:hull"].unavailable


@pytest.mark.pins("starborn", "minimum-range")
def test_a_catapult_cannot_fire_into_its_own_hex_though_a_ballista_can():
    fight = duel(armed("light catapult"), distance=0)
    fight.run(CrewActs(fight.ours), dice=[])
    assert "own hex" in fight.options(SHOT)["fire:1:hull"].unavailable
    assert not duel(distance=0).options(SHOT)["fire:1:hull"].unavailable


def rounds_to_reload(fight):
    fight.fire(dice=[2])
    while "fire:1:hull" not in fight.options(SHOT):
        fight.next_round()
    return fight.state.round - 1


@pytest.mark.pins("starborn", "reload")
@pytest.mark.parametrize(("kind", "rate"), [("medium ballista", 2), ("heavy ballista", 3)])
def test_a_weapon_fires_once_per_its_rate(kind, rate):
    assert rounds_to_reload(duel(armed(kind))) == rate


@pytest.mark.parametrize(("settings", "rounds"), [({}, 1), ({"short_handed": 1}, 2)])
def test_a_missing_hand_slows_a_weapon_only_by_a_house_rule(settings, rounds):
    fight = duel(armed("light ballista"), **settings)
    fight.ours.crew[-1].hit_points = 0
    assert rounds_to_reload(fight) == rounds


def test_a_quick_load_takes_half_of_those_who_are_left_to_roll():
    fight = duel({"player": True})
    fight.ours.crew[-1].hit_points = fight.ours.crew[-2].hit_points = 0
    fight.run(CrewActs(fight.ours), answers=["fire:1:hull", "hold"], dice=[2, 15])
    assert fight.ours.weapons[0].reloading == 0


@pytest.mark.pins("starborn", "quick-load")
def test_a_players_crew_fires_once_more_when_two_of_its_three_pass():
    fight = duel({"player": True})
    fight.run(CrewActs(fight.ours), answers=["fire:1:hull"] * 2, dice=[2, 15, 14, 15, 9, 6, 6, 6])
    assert (fight.theirs.hit_points, fight.ours.weapons[0].reloading) == (137, 2)


def test_a_failed_quick_load_leaves_the_usual_rate():
    fight = duel({"player": True})
    fight.fire(dice=[2, 14, 14])
    assert (len(fight.asked), fight.ours.weapons[0].reloading) == (1, 2)


def test_each_weapon_has_its_own_quick_load_difficulty():
    fight = duel(armed("light ballista", player=True))
    fight.run(CrewActs(fight.ours), answers=["fire:1:hull", "hold"], dice=[2, 10])
    assert fight.ours.weapons[0].reloading == 0


def test_a_shot_names_its_weapon():
    assert duel().options(SHOT)["fire:1:hull"].detail == "fore medium ballista, 3d10, range 2"


def test_other_ships_never_quick_load():
    fight = duel()
    fight.fire(dice=[2])
    assert not any(id.startswith("quick-load") for id in fight.calls())


def test_a_gunner_whose_target_has_just_been_wrecked_chooses_again():
    fight = duel({"weapons": [{"type": "light ballista"}] * 2}, {"hp": 5}, {"at": [0, 3]})
    fight.run(
        CrewActs(fight.ours), answers=["fire:1:hull", "fire:1:hull", "fire:2:hull"], dice=[9, 10, 9, 10]
    )
    assert fight.ships[2].hit_points == 145


def test_the_log_shows_who_saved_a_quick_load_and_what_the_hands_rolled():
    fight = duel({"player": True, "crew": [{"name": "Pell", "weapon": 1}]})
    fight.run(Shoot(fight.ours, fight.ours.crew[0], 0), answers=["fire:1:hull", "hold"], dice=[2, 3, 15, 18])
    assert "make up for it" in fight.story
    assert "its hands roll 15, 18 against 15" in fight.story


@pytest.mark.parametrize(("drill", "chance"), [("green", 0.5), ("average", 0.6), ("crack", 0.8)])
def test_drill_changes_the_generic_gunners_but_not_one_with_a_score(drill, chance):
    for crew, gunner, expected in ([], GUNNER, chance), ([{"weapon": 1, "attack": 3}], 0, 0.6):
        fight = duel({"drill": drill, "crew": crew})
        assert fight.options(CrewAction(0, gunner))["fire:1:hull"].chance == expected
