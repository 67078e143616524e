"""Lucky shots at wings, a frozen helm's jump, and which wings go out again."""

import pytest

from starfray.engine.state import Status
from starfray.rulesets.kloane.rules.attacks import ChooseTarget
from starfray.rulesets.kloane.rules.carriers import DirectWings
from starfray.rulesets.kloane.rules.navigation import Navigate
from starfray.rulesets.kloane.rules.piloting import Fly
from starfray.rulesets.kloane.rules.systems import can_jump, match_fighters_to_hull
from tests.rulesets.kloane.fights import CRUISER, WING, Fight, blue, red


@pytest.mark.parametrize(
    ("chart", "status", "armed"),
    [([2], Status.DESTROYED, True), ([3, 7, 1], Status.ACTIVE, False), ([3, 2], Status.DISABLED, True)],
)
def test_a_lucky_shot_sends_a_wing_to_the_critical_chart(chart, status, armed):
    fight = Fight(blue(), red(WING), settings={"lucky_shot": True})
    fight.fire(dice=[20, 1, *chart])
    assert (fight.red.status, not fight.red.damage.weapons) == (status, armed)


def test_the_odds_count_a_lucky_shot_at_a_wing():
    fight = Fight(blue(), red(WING), red(name="Ship"), settings={"lucky_shot": True})
    wing, ship = (fight.rules.weapon_odds(fight.state, fight.blue, each)[0] for each in fight.ships[1:])
    assert wing.odds.knockout == pytest.approx(ship.odds.knockout)
    assert wing.odds.knockout > 0


def test_a_pilot_with_a_frozen_helm_neither_plots_a_jump_nor_makes_one():
    fight = Fight(blue("hopper"), red(), designs=[{"name": "hopper", "class": 1, "jump_drive": True}])
    assert "jump" in fight.options(Fly, "pilot")
    fight.blue.damage.helm = True
    assert "jump" not in fight.options(Fly, "pilot") | fight.options(ChooseTarget, "pilot")
    assert not can_jump(fight.blue)


def test_a_frozen_helm_stops_a_reflex_pilot_but_leaves_the_navigation_phase_alone():
    fight = Fight(blue(crew=[{"name": "Ilo", "station": "pilot", "reflex_pilot": True}]), red())
    fight.blue.damage.helm = True
    assert "jump" in fight.options(Navigate, "navigator")
    assert can_jump(fight.blue)
    fight.blue.damage.computer = True
    assert "jump" not in fight.options(Fly, "pilot")
    assert not can_jump(fight.blue)


def test_a_captain_keeps_spent_wings_aboard_and_a_person_may_launch_any():
    fight = Fight(blue(CRUISER, all_out=True, launched=1), red())
    flying, *aboard = (fight.ships[id] for id in fight.blue.hangar)
    for wing in (flying, *aboard):
        wing.hull = 1 if wing is flying else 2
        match_fighters_to_hull(fight.state, wing)
    assert not fight.suggestion(Fly, "pilot", flying).startswith("land")
    assert fight.suggestion(DirectWings, "flight-coordinator") == f"coordinate:{flying.id}"
    assert {f"scramble:{wing.id}" for wing in aboard} <= set(fight.options(DirectWings, "flight-coordinator"))
