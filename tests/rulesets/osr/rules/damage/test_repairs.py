import pytest

from starfray.engine import Status
from starfray.engine.state import Outcome
from starfray.rulesets.osr.rules.damage.repairs import DAY, HOUR
from starfray.rulesets.osr.rules.systems import is_adrift
from tests.rulesets.osr.fights import duel, hull, troubles


def afterwards(*critical, hands=1, hit_points=1000):
    fight = duel("x-wing", hull("small", stations=["pilot"] + ["engineer"] * (hands - 1)))
    if critical:
        fight.critical(*critical)
    fight.target.hit_points, fight.target.status = hit_points, Status.DISABLED
    fight.state.outcome = Outcome("Blue", "Over.")
    return fight


@pytest.mark.pins("osr", "repair-hull")
@pytest.mark.parametrize(
    ("hands", "before", "after"), [(1, 50, 57), (3, 50, 61), (7, 50, 65), (1, -4, -1), (1, 999, 1000)]
)
def test_an_hour_restores_what_the_check_was_made_by(hands, before, after):
    fight = afterwards(hands=hands, hit_points=before)
    fight.call(fight.target, "hull", [5])
    assert (fight.target.hit_points, fight.target.minutes_worked) == (after, HOUR)


def test_a_ship_at_minus_ten_is_past_repair():
    fight = afterwards(hit_points=-10)
    assert not fight.rules.repairs(fight.state, fight.target)


@pytest.mark.pins("osr", "repair-system")
@pytest.mark.parametrize(("critical", "minutes"), [(("minor", 4), HOUR + 7), (("major", 3), DAY + 7 * HOUR)])
def test_a_failed_repair_is_tried_again_after_two_d12(critical, minutes):
    fight = afterwards(*critical)
    fight.call(fight.target, "system:0", [13])
    assert troubles(fight.target)
    fight.call(fight.target, "system:0", [3, 4, 12])
    assert (troubles(fight.target), fight.target.minutes_worked) == ([], minutes)


@pytest.mark.parametrize(("face", "adrift"), [(4, False), (5, True)])
def test_knocked_out_engines_are_jury_rigged_in_a_day_at_minus_twelve(face, adrift):
    fight = afterwards("major", 5, hands=3)
    fight.call(fight.target, "rig-engines:0", [face])
    assert (is_adrift(fight.target), fight.target.minutes_worked) == (adrift, DAY)


@pytest.mark.parametrize(("winner", "status"), [("Red", Status.ACTIVE), ("Blue", Status.DISABLED)])
def test_a_patched_hulk_gets_under_way_unless_it_is_a_prize(winner, status):
    fight = afterwards(hit_points=0)
    fight.state.outcome = Outcome(winner, "Over.")
    fight.call(fight.target, "hull", [5])
    assert fight.target.status is status


@pytest.mark.parametrize(("face", "overloaded"), [(12, False), (13, True)])
def test_a_core_that_has_yet_to_blow_can_be_vented(face, overloaded):
    fight = afterwards("major", 7, 3, 3)
    fight.call(fight.target, "core", [face])
    assert bool(fight.target.core_blows_in) is overloaded
