"""The standard rounds between volleys."""

import pytest

from starfray.engine.state import Outcome
from starfray.rulesets.dogfight.models.designs import Offline
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs, TakeOrders
from tests.rulesets.dogfight.fights import FREIGHTER, WARSHIP, Fight

CREWED = FREIGHTER | {"stations": ["pilot", "passenger"], "weapons": FREIGHTER["weapons"][:1]}
TOBB = {"name": "Tobb", "station": "passenger", "mechanical": 5}


def damaged(design=CREWED, theirs=CREWED, **offline):
    return Fight(design, theirs, blue={"offline": offline, "crew": [TOBB]})


@pytest.mark.pins("dogfight", "repair", "extinguish", "small-fire")
def test_one_order_fixes_the_shields_and_then_the_fire_in_three_lines_that_show_the_dice():
    fight = damaged(shields=2)
    fight.blue.small_fires = [2]
    told = len(fight.events)
    fight.work(["repair:shields", "fires"], dice=[10, 9, 15, 14, 15])
    assert len(fight.asked) == 1
    assert (fight.blue.offline, fight.blue.small_fires, fight.blue.large_fires) == (Offline(), [], 0)
    assert [event.text() for event in fight.events[told:]] == [
        "A small fire aboard Blue grows into a large one in standard round 2.",
        "Tobb gets the shields back online in standard round 3"
        " (1d20 +5 Mechanical Tech vs 15: 10, 9; 1d20 +5 Mechanical Tech -5 smoke vs 15: 15).",
        "Tobb puts out a large fire in standard round 5 (1d20 +5 Mechanical Tech -5 smoke vs 15: 14, 15).",
    ]


def test_a_mechanic_makes_16_checks_in_a_dogfight_round():
    fight = damaged(hyperdrive=20)
    fight.work(["repair:hyperdrive"], dice=[10] * 16)
    assert fight.blue.offline.hyperdrive == 4
    assert "with 4 good checks to go" in fight.story


def test_a_mechanic_makes_one_check_with_a_large_ship_in_the_fight():
    fight = damaged(theirs=WARSHIP, hyperdrive=20)
    fight.work(["repair:hyperdrive"], dice=[10])
    assert fight.blue.offline.hyperdrive == 19
    assert fight.events[-1].roll.total == 15


@pytest.mark.pins("dogfight", "passengers")
def test_a_gunner_who_holds_fire_works_beside_the_passengers_and_their_successes_add_up():
    fight = Fight(FREIGHTER, blue={"offline": {"shields": 4}})
    fight.work(*[["repair:shields"]] * 3, dice=[15, 15, 14, 15, 15])
    assert fight.blue.offline == Offline()
    assert [question.crew for question in fight.asked] == [1, 2, 3]


def test_a_gunner_who_has_fired_does_no_work():
    fight = Fight(FREIGHTER, blue={"offline": {"shields": 4}})
    fight.act("fire:1:1", dice=[3, 10], crew=1)
    fight.work([], [], dice=[])
    assert [question.crew for question in fight.asked] == [2, 3]


def test_a_lone_pilot_works_only_instead_of_attacking():
    fight = Fight(blue={"offline": {"hyperdrive": 1}})
    fight.fire(3, 10)
    fight.work(dice=[])
    fight.end_round()
    fight.work(["repair:hyperdrive"], dice=[15])
    assert fight.blue.offline == Offline()


def test_the_pilot_of_a_drifting_ship_helps_with_the_reactor():
    fight = damaged(reactor=2)
    fight.work(["repair:reactor"], ["repair:reactor"], dice=[10, 15])
    assert fight.blue.offline == Offline()


def test_nobody_is_asked_when_there_is_nothing_to_do():
    fight = Fight(FREIGHTER)
    fight.work(dice=[])
    assert not fight.asked


def test_guidance_takes_electronic_tech_and_not_mechanical():
    fight = damaged(guidance=1)
    fight.work(["repair:guidance"], dice=[14, 15])
    assert fight.blue.offline == Offline()


def test_a_small_fire_is_put_out_on_10_in_its_last_standard_round():
    fight = damaged()
    fight.blue.small_fires = [2]
    fight.work(["fires"], dice=[4, 5])
    assert (fight.blue.small_fires, fight.blue.large_fires) == ([], 0)


def test_a_small_fire_takes_several_short_rounds_to_spread():
    fight = Fight(theirs=WARSHIP)
    fight.blue.small_fires = [2]
    fight.work([], dice=[])
    assert (fight.blue.small_fires, fight.blue.large_fires) == ([1], 0)
    fight.work([], dice=[])
    assert (fight.blue.small_fires, fight.blue.large_fires) == ([], 1)


@pytest.mark.pins("dogfight", "medpac")
def test_a_medpac_heals_1d8_on_first_aid_15_until_there_are_none_left():
    fight = damaged()
    pilot = fight.blue.crew[1]
    pilot.hit_points = 1
    fight.work(["medpac:1"], dice=[14, 15, 3, 20, 4])
    assert (pilot.hit_points, fight.blue.medpacs) == (8, 0)


def test_a_passenger_takes_the_controls_from_a_fallen_pilot():
    fight = damaged()
    tobb, pilot = fight.blue.crew
    pilot.hit_points = 0
    fight.work(["station:pilot"], dice=[])
    assert (tobb.station, pilot.station) == ("pilot", "passenger")


def test_a_check_that_the_referee_calls_for_lets_no_time_pass():
    fight = damaged(weapons=2)
    fight.blue.small_fires = [1]
    fight.call(fight.blue, "repair:weapons:by:0", dice=[10])
    assert (fight.blue.offline.weapons, fight.blue.small_fires) == (1, [1])


def test_after_the_battle_the_best_mechanic_keeps_at_a_repair():
    fight = damaged(reactor=2)
    fight.state.outcome = Outcome("Blue", "")
    fight.call(fight.blue, "repair:reactor:by:0", dice=[10, 2, 10])
    assert fight.rules.repairs(fight.state, fight.blue) == []


def test_an_order_that_the_referee_skipped_gives_no_free_work_to_a_gunner_who_fires_next_round():
    fight = Fight(FREIGHTER, blue={"offline": {"shields": 1}})
    fight.run(TakeOrders(), answers=[["repair:shields"], [], []])
    fight.end_round()
    fight.act("fire:1:1", dice=[3, 10], crew=1)
    fight.work([], [], dice=[])
    assert fight.blue.offline.shields == 1


def test_with_one_standard_round_other_jobs_are_mentioned_only_if_there_are_any():
    one, two = damaged(theirs=WARSHIP, shields=1), damaged(theirs=WARSHIP, shields=1, weapons=1)
    assert ChooseJobs(0, 0).prompt(one.state) == "Choose your job"
    assert ChooseJobs(0, 0).prompt(two.state) == "Choose your job, and any to fall back on"
