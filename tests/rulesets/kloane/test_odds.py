import pytest

from starfray.engine.exact import NO_CHANCE
from starfray.rulesets.kloane.rules.attacks import Attack, ChooseTarget
from starfray.testing.odds import assert_odds_agree
from tests.rulesets.kloane.fights import CRUISER, FRIGATE, WING, Fight, at, blue, red


@pytest.mark.parametrize(
    ("design", "quality", "hull", "intent"),
    [
        (FRIGATE, "average", 0, "fire"),
        (CRUISER, "good", 3, "fire"),
        (FRIGATE, "elite", 4, "disable"),
        (WING, "good", 4, "fire"),
    ],
)
def test_exact_odds_agree_with_play(design, quality, hull, intent):
    fight = Fight(blue(quality="elite"), red(design, quality=quality), settings={"lucky_shot": True})
    fight.adjust(fight.red, hull=hull, ac=6)
    step = Attack(fight.blue, at(fight.blue, "gunner"))
    assert_odds_agree(fight, step, f"{intent}:{fight.red.id}", shots=500)


def test_a_shot_worked_by_hand():
    """+1 against AC 13 hits on 12 or more. The chart explodes 2 in 8, and strikes a system 4 in 8.

    Of a frigate's six systems, the engine and an average crew put it out; the seventh result is 1d4 of them.
    """
    fight = Fight()
    fight.adjust(fight.red, hull=4)
    guns = fight.rules.weapon_odds(fight.state, fight.blue, fight.red)
    system = 2 / 7 + sum(1 - (4 / 6) ** rolls for rolls in (1, 2, 3, 4)) / 4 / 7
    odds = guns[0].odds
    assert [gun.weapon for gun in guns] == ["gun 1", "gun 2", "gun 3"]
    assert (odds.hit, odds.hull_damage) == pytest.approx((0.45, 0.45 * 3.5))
    assert odds.knockout == pytest.approx(0.45 * 0.5 * (2 / 8 + 4 / 8 * system))


def test_a_gun_out_of_reach_has_no_chance():
    fight = Fight(blue(), red(at=6))
    gun = fight.rules.weapon_odds(fight.state, fight.blue, fight.red)[0]
    assert (gun.odds, gun.unavailable) == (NO_CHANCE, "it is 6 SU away, and guns reach 5")


@pytest.mark.parametrize(("design", "answer"), [(FRIGATE, "disable:1"), (WING, "fire:1")])
def test_an_ace_fires_to_disable_whatever_can_be(design, answer):
    fight = Fight(blue(), red(design))
    assert fight.rules.ace_answer(fight.state, ChooseTarget(0, at(fight.blue, "gunner").id)).id == answer
