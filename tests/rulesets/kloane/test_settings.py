"""The source's numbers and charts, as a referee changes them."""

import pytest

from starfray.engine import Status
from starfray.rulesets.kloane.odds import shot_odds
from starfray.rulesets.kloane.rules.attacks import ChooseTarget
from starfray.rulesets.kloane.rules.gunnery import armor_class
from starfray.rulesets.kloane.rules.systems import fighters_in, only_reserve_is_left
from starfray.rulesets.kloane.tactics.ace import ace_answer
from tests.rulesets.kloane.fights import CRUISER, KNIGHT, WING, Fight, at, blue, red, wounds


def chart(*results):
    return [{"up_to": face, "result": result} for face, result in enumerate(results, 1)]


def knockout(fight, disable=False):
    found = shot_odds(fight.state, fight.blue, at(fight.blue, "gunner"), fight.red, disable=disable)
    return found.knockout / found.hit


def test_a_referees_critical_chart_is_rolled_and_counted():
    fight = Fight(settings={"critical_chart": chart("shaken", "shaken", "dead-in-the-water")})
    fight.red.hull = 0
    assert knockout(fight) == pytest.approx(1 / 3)
    fight.fire(dice=[20, 1, 3])
    assert fight.red.status is Status.DISABLED


def test_an_ace_fires_to_disable_only_if_that_chart_ends_a_fight():
    fight = Fight(settings={"disabling_chart": chart("shaken", "explosion")})
    fight.red.hull = 0
    assert knockout(fight, disable=True) == pytest.approx(0.5)
    assert not ace_answer(fight.state, ChooseTarget(0, at(fight.blue, "gunner").id)).disables


@pytest.mark.parametrize("only", ["several", "launch-tubes-wrecked"])
def test_a_system_chart_of_nothing_but_rerolls_stops(only):
    fight = Fight(settings={"system_chart": chart(only), "critical_chart": chart("system-damage")})
    fight.red.hull = 0
    assert knockout(fight) == 0
    fight.call(fight.red, "system", dice=None)
    assert "no system for Red to lose" in fight.story


def test_a_shaking_follows_its_settings():
    fight = Fight(settings={"shaken_dice": "2", "shaken_penalty": -5})
    fight.call(fight.red, "critical", dice=[8])
    assert {damage for _, damage in wounds(fight.red)} == {2}
    fight.call(fight.red, "critical", dice=[7])
    assert fight.red.status is Status.DESTROYED


def test_injuries_follow_their_settings():
    settings = {"injury_dice": "8", "injury_when_saved": 25, "injury_grades": 2, "blast_dice": "3"}
    fight = Fight(blue(quality="elite", crew=[KNIGHT]), red(), settings=settings)
    fight.call(fight.blue, "crew-injury", dice=[20])
    fight.call(fight.blue, "computer-destroyed", dice=[])
    assert (fight.blue.quality, wounds(fight.blue)) == ("average", [("pilot", 2), ("navigator", 3)])


def test_lucky_shots_may_come_on_less_than_20():
    fight = Fight(settings={"lucky_shot": True, "lucky_shot_from": 18, "critical_chart": chart("explosion")})
    assert knockout(fight) == pytest.approx(3 / 9)
    fight.fire(dice=[18, 1, 1])
    assert fight.red.status is Status.DESTROYED


def test_complements_launches_and_the_reserve_follow_their_settings():
    settings = {"squadrons": {"frigate": 2}, "wings_per_squadron": 2, "wings_per_scramble": 4, "reserve": 25}
    fight = Fight(blue(), red(WING), settings=settings)
    fight.direct(dice=[20])
    fight.play("Deployment")
    assert [fight.ships[id].active for id in fight.blue.hangar] == [True, True, True, False]
    assert only_reserve_is_left(fight.state, fight.blue)


def test_a_wing_may_be_larger_and_better_coordinated():
    settings = {"wing_fighters": [{"up_to": 9, "result": 2}, {"up_to": 15, "result": 5}], "coordinated_ac": 3}
    fight = Fight(blue(CRUISER, launched=1), red(), settings=settings)
    wing = fight.ships[fight.blue.hangar[0]]
    fight.direct(f"coordinate:{wing.id}", dice=[20])
    assert fighters_in(wing) == 5
    assert armor_class(fight.state, wing)[-1][:2] == ("coordinated", 3)
