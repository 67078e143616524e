from collections import Counter

import pytest

from starfray.analysis.fast_battle import fight as fight_out
from starfray.files.scenarios import load_scenario
from starfray.rulesets.kloane.rules.attacks import ChooseTarget
from starfray.rulesets.kloane.rules.engineering import Engineer
from starfray.rulesets.kloane.rules.navigation import Navigate, NavigatorActs
from starfray.rulesets.kloane.rules.piloting import Fly
from tests.rulesets.kloane.fights import CRUISER, Fight, blue, red


@pytest.mark.parametrize(
    ("distance", "course"), [(9, "dash:1"), (3, "evade:1"), (1, "evade:0"), (-3, "evade:-1")]
)
def test_a_pilot_races_in_from_afar_and_evades_up_close(distance, course):
    assert Fight(blue(), red(at=distance)).suggestion(Fly, "pilot") == course


@pytest.mark.parametrize(
    ("distance", "hull", "task"), [(9, 30, "engines"), (1, 30, "screens"), (1, 10, "patch")]
)
def test_an_engineer_does_what_the_moment_needs(distance, hull, task):
    fight = Fight(blue(), red(at=distance))
    fight.blue.hull = hull
    assert fight.suggestion(Engineer, "engineer") == task


def test_a_ship_without_guns_runs_and_plots_a_jump():
    fight = Fight()
    fight.blue.damage.weapons = True
    assert (fight.suggestion(Fly, "pilot"), fight.suggestion(Navigate, "navigator")) == ("flee", "jump")


def test_a_ship_to_be_captured_is_disabled_and_then_boarded():
    goal = {"side": "Blue", "goal": "capture", "ships": ["Red"]}
    fight = Fight(blue(), red(), red(name="Guard"), objectives=[goal])
    assert fight.suggestion(ChooseTarget, "gunner") == "disable:1"
    fight.call(fight.red, "disable", dice=[8])
    assert fight.suggestion(Fly, "pilot") == "board:1"


def test_wings_come_home_when_their_carrier_is_about_to_jump():
    fight = Fight(blue(CRUISER, launched=1), red())
    fight.blue.fleeing, fight.blue.jump_progress = True, 2
    assert fight.suggestion(Fly, "pilot", fight.ships[1]) == "land:0"


@pytest.mark.parametrize(("random", "regular"), [("Blue", "Red"), ("Red", "Blue")])
def test_regular_beats_random_nine_times_in_ten(random, regular):
    mirror = load_scenario("kloane-mirror", captains={random: "random"})
    assert Counter(fight_out(mirror, seed).state.outcome.winner for seed in range(40))[regular] >= 36


def test_a_delegated_navigator_acts_and_nobody_is_asked():
    fight = Fight(blue(crew=[{"station": "navigator", "delegated": True}]), red())
    fight.run(NavigatorActs(fight.blue, fight.blue.crew[0]), dice=[20])
    assert not fight.asked
    assert "has a firing solution on Red" in fight.story


def test_a_fleet_spreads_its_fire_but_a_person_may_pick_any_target():
    fight = Fight(blue(count=30), red(count=30))
    fight.play("Initiative")
    fleet = fight.ships[:30]
    assert len({fight.suggestion(ChooseTarget, "gunner", ship) for ship in fleet}) > 15
    assert {f"fire:{id}" for id in range(30, 60)} <= set(fight.options(ChooseTarget, "gunner", fleet[0]))
