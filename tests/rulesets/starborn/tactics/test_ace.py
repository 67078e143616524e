import pytest
from msgspec.structs import replace

from starfray.analysis.fast_battle import fight as fight_out
from starfray.engine.snapshots import freeze
from starfray.files.scenarios import load_scenario
from starfray.rulesets.starborn.models.choices import Grappling, Ramming
from starfray.rulesets.starborn.models.state import NEVER
from starfray.rulesets.starborn.models.tables import Map
from starfray.rulesets.starborn.rules.actions import HelmAction
from starfray.rulesets.starborn.rules.movement.sailing import PlotMove
from starfray.rulesets.starborn.rules.ranges import arcs_holding, distance_between
from starfray.rulesets.starborn.rules.turns import Turn
from tests.rulesets.starborn.fights import HELMSMAN, duel

HELM, MOVE = HelmAction(0, HELMSMAN), PlotMove(0, HELMSMAN)


def ace_answer(fight, question):
    before = freeze(fight.state)
    answer = question.check(fight.state, fight.rules.ace_answer(fight.state, question))
    assert freeze(fight.state) == before
    return answer


def test_an_ace_boards_when_it_is_losing_the_gunfight_and_not_when_it_is_winning():
    fight = duel(distance=0)
    fight.ours.hit_points = 40
    assert ace_answer(fight, HELM) == Grappling(1)
    fight.ours.hit_points, fight.theirs.hit_points = 150, 40
    assert ace_answer(fight, HELM) != Grappling(1)


def test_an_ace_rams_to_finish_a_ship_but_not_when_the_recoil_would_wreck_its_own():
    fight = duel({"tons": 15}, {"tons": 15, "deckhands": 20}, distance=0)
    fight.ours.hit_points = fight.theirs.hit_points = 35
    assert ace_answer(fight, HELM) == Ramming(1)
    fight.theirs.hit_points = 150
    fight.ours.design = replace(fight.ours.design, tons=2)
    assert ace_answer(fight, HELM) == "hold"


def test_an_ace_finds_a_hex_from_which_two_arcs_bear():
    fight = duel(
        {"weapons": [{"type": "medium catapult", "arc": arc} for arc in ("fore", "port")]}, distance=7
    )
    fight.move(ace_answer(fight, MOVE))
    assert arcs_holding(fight.state, fight.ours, fight.theirs) == ("fore", "port")


def test_an_ace_that_cannot_reach_the_enemy_stays_out_of_its_reach():
    fight = duel(distance=13)
    fight.move(ace_answer(fight, MOVE))
    assert distance_between(fight.state, fight.ours, fight.theirs) > 4
    fight.run(Turn(fight.theirs))
    assert fight.theirs.fired_in == NEVER


@pytest.mark.parametrize("map", list(Map))
def test_two_aces_fight_it_out_however_the_battle_is_mapped(map):
    scenario = load_scenario(
        "starborn-mirror", assignments=[f"map={map}"], captains={"Blue": "ace", "Red": "ace"}
    )
    assert all(fight_out(scenario, seed).state.outcome.winner for seed in range(3))
