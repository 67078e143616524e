"""What is already doomed is settled before the outcome, in every game and however the battle ends."""

import pytest

from starfray.campaigns.summary import Homecoming, homecoming
from starfray.engine.losses import leave
from starfray.engine.perils import MOST_ROUNDS
from starfray.engine.state import Status
from starfray.files.scenarios import load_scenario
from starfray.rulesets.dogfight.models.designs import Offline
from starfray.rulesets.osr.models.state import Missile
from starfray.rulesets.osr.rules.round_end import Escape
from starfray.testing.staging import Stage
from tests.rulesets.dogfight import fights as dogfight
from tests.rulesets.kloane import fights as kloane
from tests.rulesets.osr.fights import Fight, blue, hull, red

SMALL = hull("small")


def overloading(*more, rounds=3, **keys):
    fight = Fight(blue(SMALL, name="Doomed"), red(SMALL, (0, 30)), *more, **keys)
    fight.attacker.core_blows_in = rounds
    return fight


def beat(fight, ship, status=Status.DESTROYED):
    leave(fight.state, ship, status)


@pytest.mark.parametrize(("answer", "dead"), [("stay", True), ("abandon", False)])
def test_the_last_ship_standing_doesnt_win_with_an_overloading_core(answer, dead):
    fight = overloading()
    beat(fight, fight.target)
    fight.play_out(answers=["stay", "stay", answer])
    assert "the outcome waits" in fight.story
    assert "The power core of Doomed is overloading." in fight.story
    assert (fight.state.round, fight.state.outcome.winner) == (4, None)
    assert homecoming(fight.state, fight.attacker) is Homecoming.LOST
    assert {person.dead for person in fight.attacker.crew} == {dead}


def test_the_core_can_be_vented_only_by_a_house_rule():
    fight = overloading(settings={"vent_core": True})
    beat(fight, fight.target)
    fight.play_out(answers=["vent", "vent"], dice=[20, 1])
    assert (fight.state.round, fight.state.outcome.winner, fight.attacker.core_blows_in) == (3, "Blue", 0)


@pytest.mark.parametrize("status", [Status.ESCAPED, Status.SURRENDERED, Status.DISABLED, Status.CAPTURED])
def test_a_core_blows_wherever_its_ship_has_gone(status):
    fight = overloading(objectives=[{"side": "Blue", "goal": "escape"}])
    beat(fight, fight.attacker, status)
    fight.play_out()
    assert (fight.attacker.status, fight.state.outcome.winner) == (Status.DESTROYED, "Red")
    assert fight.target.hit_points == 1000


@pytest.mark.parametrize(("answer", "status"), [("stay", Status.DESTROYED), ("abandon", Status.ESCAPED)])
def test_craft_aboard_an_escaped_carrier_go_with_it_unless_it_is_abandoned(answer, status):
    fight = overloading(blue(SMALL, (5, 5)), rounds=1)
    craft = fight.ships[2]
    craft.carrier, craft.status = 0, Status.DOCKED
    beat(fight, fight.attacker, Status.ESCAPED)
    fight.play_out(answers=[answer])
    assert (fight.attacker.status, craft.status) == (Status.DESTROYED, status)


def test_after_the_round_limit_nobody_fires_but_a_core_still_blows():
    fight = overloading(settings={"round_limit": 1})
    fight.attacker.y = 29
    fight.play_out()
    assert (fight.state.outcome.winner, fight.target.hit_points) == ("Red", 1000)


def test_the_fight_goes_on_when_a_peril_undoes_the_objective():
    objectives = [{"side": "Blue", "goal": "survive", "ships": "Doomed", "round": 1}]
    fight = overloading(blue(SMALL, (9, 9)), objectives=objectives, settings={"round_limit": 4})
    fight.play_out()
    assert "the fighting starts again" in fight.story
    assert "objective is met" not in fight.state.outcome.text


def test_a_deadline_that_was_met_doesnt_lapse_while_the_outcome_waits():
    objectives = [{"side": "Blue", "goal": "defeat", "count": 1, "round": 1}]
    fight = overloading(red(SMALL, (9, 9)), objectives=objectives)
    beat(fight, fight.target)
    fight.play_out()
    assert (fight.attacker.status, fight.state.outcome.winner) == (Status.DESTROYED, "Blue")


def chased():
    fight = Fight(blue(hull("small", name="frail", hp=10)), red(SMALL, (0, 30)))
    fight.state.missiles.append(Missile(1, 1, 0, 0, 0, 0, 12, 4, 4, 30))
    return fight


def test_a_dead_ships_missile_flies_on_and_its_target_may_move_and_shoot():
    fight = chased()
    beat(fight, fight.target)
    fight.play_out(answers=["", "hold", ""], dice=[15, 2])
    assert (fight.state.round, fight.state.outcome.winner, fight.attacker.active) == (3, None, False)
    fight = chased()
    beat(fight, fight.target)
    fight.play_out(answers=["", "0:m1"], dice=[20, 5])
    assert (fight.state.round, fight.state.outcome.winner) == (2, "Blue")


def test_distance_doesnt_shake_off_a_missile():
    fight = chased()
    fight.attacker.fleeing, fight.target.y = True, 500
    fight.run(Escape(fight.attacker))
    assert fight.attacker.active


@pytest.mark.parametrize(("hit_points", "winner"), [(7, "Blue"), (6, None)])
def test_a_starborn_fire_burns_until_it_is_beaten_out(hit_points, winner):
    duel = load_scenario("starborn-duel")
    fight = Stage(duel)
    ours, side = fight.ships[0], fight.ships[0].side
    ours.fires, ours.hit_points = 1, fight.state.settings.wrecked_at + hit_points
    for ship in fight.ships:
        if ship.side != side:
            beat(fight, ship)
    fight.play_out(dice=[6])
    assert fight.state.outcome.winner == (winner and side)
    assert not (winner and ours.fires)


def test_a_dogfight_crew_get_a_round_for_fire_and_life_support_even_after_a_jump():
    fight = dogfight.Fight()
    fight.blue.small_fires, fight.blue.offline = [2], Offline(reactor=1)
    beat(fight, fight.blue, Status.ESCAPED)
    fight.play_out(answers=[["fires", "repair:reactor"]], dice=[9, 9, 20, 15])
    assert "grows into a large one" in fight.story
    assert (fight.blue.large_fires, fight.blue.offline.reactor, fight.state.round) == (0, 0, 2)


@pytest.mark.parametrize(("settings", "answers"), [({}, [[]]), ({"large_fire_difficulty": 21}, [])])
def test_the_outcome_doesnt_wait_for_a_crew_that_cant_or_wont(settings, answers):
    fight = dogfight.Fight(**settings)
    fight.blue.large_fires = 1
    beat(fight, fight.red)
    fight.play_out(answers=answers, dice=[])
    assert (fight.state.outcome.winner, fight.state.round) == ("Blue", 1 + len(answers))


@pytest.mark.parametrize(
    ("kind", "place", "winner"),
    [
        ("asteroid", 3, None),
        ("gravity-field", 4, None),
        ("asteroid", -3, "Blue"),
        ("asteroid", MOST_ROUNDS + 1, "Blue"),
    ],
)
def test_a_frozen_helm_runs_on_into_what_lies_ahead(kind, place, winner):
    fight = kloane.Fight(obstacles=[{"kind": kind, "at": [place, 0]}])
    fight.blue.damage.helm, fight.blue.last_move = True, 1
    beat(fight, fight.red)
    fight.play_out()
    assert (fight.state.outcome.winner, fight.state.round) == (winner, 1 if winner else 4)
    assert not any(person.dead for person in fight.blue.crew)
