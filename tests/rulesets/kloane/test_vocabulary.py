"""Homebrew in this game: each kind of word, each moment, and each station's action."""

import pytest

from starfray.engine import Harm, Status
from starfray.engine.homebrew.checks import chance_of
from starfray.engine.homebrew.models import Check, Difficulty
from starfray.engine.homebrew.results import Cause
from starfray.rulesets.kloane.odds import shot_odds
from starfray.rulesets.kloane.rules.attacks import Battery
from starfray.rulesets.kloane.rules.piloting import Fly
from starfray.rulesets.kloane.vocabulary import VOCABULARY
from tests.rulesets.kloane.fights import CRUISER, FIGHTER, WING, Fight, at, blue, red

PHASES = ("Navigation", "Engineering", "Pilot", "Gunnery")


def with_action(*results, ships=(), **keys):
    return Fight(*ships, actions=[{"name": "It", "everyone": True, "results": list(results), **keys}])


def aimed(result, ships=()):
    return with_action({**result, "to": "target"}, ships=ships, target="enemy")


def with_trait(ours=None, theirs=None, settings=None, **keys):
    ships = blue(traits=["It"], **ours or {}), red(**theirs or {})
    return Fight(*ships, traits=[{"name": "It", **keys}], settings=settings or {})


def odds(fight):
    return shot_odds(fight.state, fight.blue, at(fight.blue, "gunner"), fight.red, disable=False)


@pytest.mark.parametrize(
    ("ignores", "dice", "status"), [([], [6, 1], Status.DESTROYED), (["criticals"], [6], Status.ACTIVE)]
)
def test_damage_that_empties_a_hull_rolls_on_the_critical_chart(ignores, dice, status):
    fight = aimed({"damage": "1d6", "ignores": ignores})
    fight.red.hull = 3
    fight.navigate("action:it:1", dice=dice)
    assert (fight.red.hull, fight.red.status) == (0, status)


def test_damage_has_exact_odds():
    fight = Fight(blue(), red(WING))
    ways = VOCABULARY.damage_odds(fight.state, fight.red, Harm("1d20", "It", fight.blue))
    assert sum(chance * out for chance, _, out in ways) == pytest.approx(6 / 20)


@pytest.mark.parametrize("name", VOCABULARY.conditions)
def test_each_condition_can_be_inflicted_and_cleared(name):
    fight = aimed({"inflict": name}, ships=(blue(), red(CRUISER, quality="elite")))
    condition = VOCABULARY.conditions[name]
    assert not condition.has(fight.state, fight.red)
    fight.navigate("action:it:1", dice=None)
    assert condition.has(fight.state, fight.red)
    condition.clear(fight.table, fight.red)
    assert not condition.has(fight.state, fight.red)
    assert fight.red.active


@pytest.mark.parametrize(
    ("chart", "dice", "status"),
    [("critical", [1], "destroyed"), ("system-damage", [6], "disabled"), ("disabling", [3], "disabled")],
)
def test_each_chart_can_be_rolled_on(chart, dice, status):
    fight = aimed({"roll_on": chart})
    fight.navigate("action:it:1", dice=dice)
    assert fight.red.status == status


def test_restored_hull_brings_back_no_lost_fighter():
    fight = with_action({"restore": "hull", "amount": "10"}, ships=(blue(WING), red()))
    fight.adjust(fight.blue, hull=6)
    fight.fly("action:it")
    assert fight.blue.hull == 9
    assert sum(pilot.fighter_lost for pilot in fight.blue.crew) == 1
    assert "3, to 9" in fight.story


def test_a_push_goes_along_the_track():
    fight = aimed({"push": 3})
    fight.navigate("action:it:1")
    assert fight.red.x == 4


@pytest.mark.parametrize(
    ("skill", "difficulty", "faces"),
    [
        ("pilot", Difficulty.AVERAGE, 8),
        ("computer", Difficulty.EASY, 12),
        ("mechanics", 10, 13),
        ("phy", Difficulty.HARD, 4),
        ("gunnery", Difficulty.VERY_HARD, 3),
    ],
)
def test_a_level_2_hands_chance_in_a_check(skill, difficulty, faces):
    fight = Fight()
    cause, check = Cause("It", fight.blue, fight.blue.crew[0]), Check(skill=skill, difficulty=difficulty)
    assert chance_of(fight.rules, fight.state, check, cause) == pytest.approx(faces / 20)


def test_damage_modifiers_count_in_the_roll_and_the_odds():
    fight = with_trait(modifiers={"attack": 2, "damage": 3})
    assert (odds(fight).hit, odds(fight).hull_damage) == pytest.approx((0.55, 0.55 * 6.5))
    fight.fire(dice=[10, 1])
    assert fight.red.hull == 26


def test_armor_class_is_spelt_as_in_other_games_and_may_depend_on_the_attacker():
    trait = {"name": "It", "modifiers": {"armor-class": 4}, "when": {"size": ["frigate"]}}
    assert odds(Fight(blue(), red(traits=["It"]), traits=[trait])).hit == pytest.approx(0.25)


def test_speed_and_initiative_count_and_a_side_has_each_modifier_once():
    trait = {"name": "It", "modifiers": {"speed": 2, "initiative": 3}}
    fight = Fight(blue(traits=["It"]), red(), blue(name="Other", traits=["It"]), traits=[trait])
    assert "evade:3" in fight.options(Fly, "pilot")
    fight.play("Initiative", dice=[1, 3])
    assert fight.state.initiative == ["Blue", "Red"]
    assert "Blue: 4" in fight.story


@pytest.mark.parametrize(
    ("moment", "hull", "dice", "fired"),
    [
        ("hit", 30, [20, 1], True),
        ("miss", 30, [1], True),
        ("critical", 30, [20, 1], False),
        ("critical", 1, [20, 1, 3, 4], True),
    ],
)
def test_a_shot_sets_off_traits(moment, hull, dice, fired):
    fight = with_trait(on=moment, results=[{"say": "Now!"}])
    fight.red.hull = hull
    fight.fire(dice=dice)
    assert ("Now!" in fight.story) == fired


def test_odds_count_what_a_trait_adds_to_a_hit():
    fight = with_trait(
        theirs={"design": WING}, on="hit", chance=50, results=[{"damage": "10", "to": "target"}]
    )
    found = odds(fight)
    assert (found.hull_damage, found.knockout) == pytest.approx((0.35 * 8.5, 0.35 / 2 / 3))


def test_every_station_is_offered_homebrew_once_a_round():
    crew = [{"name": "Guest", "station": "passenger"}, *({"name": name, "station": "pilot"} for name in "AB")]
    fight = with_action({"say": "Now!"}, ships=(blue(CRUISER, crew=crew), red(FIGHTER, at=50)), free=True)
    fight.play(*PHASES)
    offered = [each for each in fight.asked if any(o.id == "action:it" for o in each.options(fight.state))]
    asked = sorted((each.ship != 0, fight.ships[each.ship].crew[each.crew].station) for each in offered)
    stations = ["engineer", "flight-coordinator", "gunner", "navigator", "passenger", "pilot", "pilot"]
    assert asked == [*((False, each) for each in stations), (True, "pilot")]


def test_a_wingman_has_his_own_actions_and_a_lone_pilot_gives_up_his_shot():
    crew = [{"name": "Lead", "actions": ["It"]}, {"name": "Two", "actions": ["It"]}]
    fight = Fight(blue(WING, crew=crew), red(), actions=[{"name": "It", "results": [{"say": "Now!"}]}])
    fight.play("Pilot", "Gunnery", answers=["action:it", "action:it"])
    assert "Two uses It" in fight.story
    assert fight.red.hull == 30
    assert all(each.rule != "gunnery" for each in fight.asked if each.ship == 0)


def test_the_rest_of_a_battery_fires_when_its_first_gunner_does_something_else():
    fight = with_action({"say": "Now!"})
    fight.run(Battery(fight.blue), answers=["action:it", "fire:1"], dice=[20, 1, 20, 1])
    assert fight.red.hull == 28


def test_a_battery_stops_firing_at_a_ship_that_has_come_over():
    fight = with_trait(on="hit", results=[{"change_side": "Blue", "to": "target"}])
    fight.run(Battery(fight.blue), answers=["fire:1"], dice=[20, 1])
    assert (fight.red.side, fight.red.hull) == ("Blue", 29)


def test_a_fleeing_ship_runs_on_while_its_pilot_is_busy():
    fight = with_action({"say": "Now!"})
    fight.blue.fleeing = True
    fight.fly("action:it")
    assert (fight.blue.x, fight.blue.fleeing) == (-1, True)


def test_a_delegated_hand_uses_homebrew_unasked():
    ours = blue(crew=[{"station": "navigator", "delegated": True}])
    fight = aimed({"damage": "20"}, ships=(ours, red()))
    fight.play("Navigation")
    assert fight.red.hull == 10
    assert all(each.ship != 0 for each in fight.asked)
