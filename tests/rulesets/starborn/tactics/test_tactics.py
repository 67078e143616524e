import pytest

from starfray.analysis.fast_battle import fight as fight_out
from starfray.engine.scenario import Goal
from starfray.engine.state import Objective
from starfray.files.scenarios import load_scenario
from starfray.rulesets.starborn.models.choices import Grappling, Part, Ramming, Shot
from starfray.rulesets.starborn.models.tables import Map
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.movement.narrative import Jockey
from starfray.rulesets.starborn.rules.movement.sailing import Move
from starfray.testing.random_referee import RandomReferee
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, armed, duel

SHOT, HELM = CrewAction(0, GUNNER), HelmAction(0, HELMSMAN)


@pytest.mark.parametrize("map", ["hex", "square"])
@pytest.mark.parametrize("arc", ["fore", "port", "starboard", "aft"])
def test_a_captain_sails_to_where_its_weapon_bears(map, arc):
    fight = duel(armed("medium ballista", arc), {"at": [2, 4]}, map=map)
    fight.run(Move(fight.ours, fight.ours.crew[HELMSMAN]))
    assert not fight.options(SHOT)["fire:1:hull"].unavailable


def test_a_gunner_aims_at_the_hull_but_at_the_sails_of_a_ship_that_runs():
    fight = duel()
    assert SHOT.suggest(fight.state) == Shot(1)
    fight.theirs.fleeing = True
    assert SHOT.suggest(fight.state) == Shot(1, Part.SAILS)


def test_a_weapon_that_cannot_pierce_the_armor_aims_at_the_crew():
    assert SHOT.suggest(duel(armed("light ballista"), {"material": "tritium"}).state) == Shot(1, Part.CREW)


def test_a_heavy_ship_rams_a_light_one_and_not_the_other_way_round():
    assert HELM.suggest(duel({"tons": 20}, distance=0).state) == Ramming(1)
    assert HELM.suggest(duel(theirs={"tons": 20}, distance=0).state) == "hold"


def test_a_captain_boards_a_prize_and_takes_care_not_to_wreck_it():
    fight = duel(theirs={"hp": 10}, distance=0)
    fight.state.objectives.append(Objective("Blue", Goal.CAPTURE, (1,), 1, None, ""))
    assert (HELM.suggest(fight.state), SHOT.suggest(fight.state)) == (Grappling(1), Shot(1, Part.CREW))


@pytest.mark.parametrize("map", list(Map))
def test_a_regular_captain_beats_a_random_one_however_the_battle_is_mapped(map):
    scenario = load_scenario("starborn-mirror", assignments=[f"map={map}"], captains={"Blue": "random"})
    assert sum(fight_out(scenario, seed).state.outcome.winner == "Red" for seed in range(10)) >= 8


@pytest.mark.parametrize("map", list(Map))
@pytest.mark.parametrize("name", ["ambush", "boarding"])
def test_random_play_and_meddling_come_to_an_end_however_the_battle_is_mapped(map, name):
    referee = RandomReferee(
        load_scenario(f"starborn-{name}", assignments=[f"map={map}", "round_limit=8"]), seed=3
    )
    referee.play(commands=40)
    assert referee.battle.state.outcome


def test_in_narrative_play_a_captain_who_has_lost_the_roll_comes_alongside_to_fire():
    fight = duel(armed("medium ballista", "port"), distance=4, map="narrative")
    fight.run(Jockey(fight.theirs, fight.ours), answers=["fore:aft"], dice=[1, 20])
    fight.run(Move(fight.ours, fight.ours.crew[HELMSMAN]), dice=[])
    assert not fight.options(SHOT)["fire:1:hull"].unavailable


@pytest.mark.parametrize("left", [1, 2, 5])
def test_a_gunner_finishes_off_a_ship_that_is_all_but_wrecked(left):
    fight = duel(theirs={"open_helm": True})
    fight.theirs.hit_points = left
    assert SHOT.suggest(fight.state) == Shot(1)
