import pytest

from starfray.battle.question_views import question_view
from starfray.testing.odds import assert_odds_agree
from tests.rulesets.osr.fights import LASER, Fight, blue, duel, hull, red


@pytest.mark.parametrize(
    ("attacker", "target", "hit_points", "choice"),
    [
        ("x-wing", "tie-fighter", 60, "0:1"),
        ("tie-fighter", "x-wing", 70, "0:1"),
        ("x-wing", "yt-1300", 100, "1:1"),
        ("x-wing", "yt-1300", 70, "0:1:engines"),
    ],
)
def test_exact_odds_agree_with_the_shot_rolled_many_times(attacker, target, hit_points, choice):
    fight = duel(attacker, target, distance=3)
    fight.target.hit_points = hit_points
    assert_odds_agree(fight, fight.attack(), choice, shots=1_000)


def test_odds_worked_by_hand():
    fight = duel(hull("small"), hull("medium", ac=30, hp=100, dr=20))
    (laser,) = fight.rules.weapon_odds(fight.state, fight.attacker, fight.target)
    # +16 against 31 hits on 15. A d10 of 7 or more cripples it, and a 20 beats AC by 5: both are major.
    assert (laser.odds.hit, laser.odds.hull_damage) == pytest.approx((0.3, 0.3 * 36))
    assert laser.odds.knockout == pytest.approx((0.3 * 0.4 + 0.05 * 0.4) / 8)


def test_each_weapon_is_listed_with_the_reason_that_it_cannot_fire():
    fight = Fight(blue("x-wing", facing="south"), red("tie-fighter"))
    weapons = fight.rules.weapon_odds(fight.state, fight.attacker, fight.target)
    assert [(each.odds.hit, "rear arc" in each.unavailable) for each in weapons] == [(0, True)] * 3


@pytest.mark.parametrize("station", ["pilot", "gunnery-officer"])
def test_every_shot_at_a_ship_shows_its_odds(station):
    design = hull("huge", weapons=[LASER | {"station": station}], stations=["pilot", "gunnery-officer"])
    fight = duel(design, hull("colossal"), distance=3)
    fight.run(fight.attack(0, int(station != "pilot")), answers=["hold"])
    aimed = [
        each for each in question_view(fight.rules, fight.asked[0], fight.state).options if each.target == 1
    ]
    assert len(aimed) > 1
    assert [each.odds.hit for each in aimed] == pytest.approx([each.chance for each in aimed])
