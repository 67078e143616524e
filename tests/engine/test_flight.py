"""Getting away without a jump, in every game."""

import pytest

from starfray.analysis.fast_battle import fight
from starfray.engine.flight import Pursuer, harry, judge_flight, look_back, set_fleeing, shakes_off
from starfray.engine.state import Status
from starfray.testing.staging import Stage, scenario_of
from tests.battles import ALPHA, ZULU, platforms


def escapes_in(distances, *, faster=False, reach=5, during=lambda stage: None):
    """The round in which Alpha gets away from Zulu, who ends each round so far off."""
    stage = Stage(platforms())
    ship, enemy = stage.ships[ALPHA], stage.ships[ZULU]
    set_fleeing(stage.table, ship, True)
    for stage.state.round, distance in enumerate(distances, 1):
        during(stage)
        clear = shakes_off(stage.state, ship, [Pursuer(enemy, distance, distance <= reach, faster)])
        judge_flight(stage.table, ship, "flight", far_enough=False, out_of_reach=clear, can_jump=False)
        if ship.status is Status.ESCAPED:
            return stage.state.round
    return None


@pytest.mark.parametrize(
    ("distances", "faster", "round"),
    [
        ([10, 11, 12], False, 3),
        ([10, 10, 10], False, 3),
        ([10, 11, 10, 11, 12, 13], False, 6),
        ([5, 6, 7, 8], False, 4),
        ([20, 18, 16, 14, 12], True, None),
        ([10, 10, 10, 10, 10], True, None),
        ([10, 15, 20, 25], True, 4),
    ],
)
def test_it_takes_three_rounds_running_in_which_nobody_gains_or_comes_within_reach(distances, faster, round):
    assert escapes_in(distances, faster=faster) == round


@pytest.mark.parametrize(
    "harass",
    [harry, lambda state, ship: look_back(state, ship, [Pursuer(state.ships[ZULU], 1, True, False)])],
    ids=["attacked", "overhauled before it moved"],
)
def test_a_round_in_which_it_was_harried_starts_the_count_again(harass):
    def during(stage):
        if stage.state.round == 2:
            harass(stage.state, stage.ships[ALPHA])

    assert escapes_in(range(10, 20), during=during) == 5


def chase(rules, runner, hunter, seed, start, **settings):
    scenario = scenario_of(
        rules,
        {"design": runner, "side": "Runner"},
        {"design": hunter, "side": "Hunter"},
        objectives=[{"side": "Runner", "goal": "escape"}],
        settings={"jump_from_round": 99, "start_distance": str(start), **settings},
    )
    return fight(scenario, seed).state


@pytest.mark.parametrize(
    ("rules", "slow", "fast", "start"),
    [
        ("osr", "yt-1300", "x-wing", 36),
        ("starborn", "heron-brig", "shrike-corsair", 20),
        ("kloane", "tithe-hauler", "whippet-scout", 9),
        ("dogfight", "bastion", "picket", 17),
    ],
)
def test_the_slower_ship_is_run_down_and_the_faster_gets_away(rules, slow, fast, start):
    for seed in range(3):
        runner = chase(rules, slow, fast, seed, start, round_limit=12).ships[0]
        assert runner.status is not Status.ESCAPED
        assert chase(rules, fast, slow, seed, start).ships[0].status is Status.ESCAPED


def test_a_faster_ship_that_starts_from_a_standstill_is_not_outrun():
    scenario = scenario_of(
        "starborn",
        {"design": "tallow-hauler", "side": "Runner", "at": [0, 8], "facing": "north", "speed": 6},
        {"design": "anvil-ram", "side": "Hunter", "at": [0, 0], "facing": "north", "speed": 0},
        objectives=[{"side": "Runner", "goal": "escape"}],
        settings={"round_limit": 8, "chase_bonus": 0},
    )
    assert fight(scenario, 1).state.ships[0].active
