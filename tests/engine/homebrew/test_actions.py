import pytest

from starfray.battle.trial_steps import first_question

EVADE = {"name": "Evasive action", "everyone": True, "free": True}
EVADE["results"] = [{"modify": "Defense", "by": 2}, {"modify": "attack", "by": -2}]
MINE = {"name": "Mine", "target": "enemy", "range": 5, "uses": 2, "recharge": 1}
MINE |= {"check": {"skill": "luck", "difficulty": "hard"}, "success": [{"damage": "1d6", "to": "target"}]}


def option(fight, id):
    view = first_question(fight.rules, fight.state, fight.rules.calls(fight.state, fight.ships[0])[0].step)
    return next(each for each in view.options if each.id == id)


def test_a_free_action_counts_at_once_and_lasts_until_the_next_turn(staged):
    fight = staged(actions=[EVADE])
    fight.shoot(answers=["action:evasive-action", "1"], dice=[12])
    assert ("Evasive action", -2, "homebrew") in fight.events[-1].roll.modifiers
    assert not fight.events[-1].roll.succeeded
    fight.end_round()
    fight.shoot(1, answers=["0"], dice=[12])
    assert not fight.events[-1].roll.succeeded
    fight.shoot(answers=["hold"])
    assert not fight.ships[0].effects


def test_an_action_takes_the_turn_and_has_the_odds_that_it_shows(staged):
    fight = staged(cutter={"actions": ["mine"]}, actions=[MINE])
    shown = option(fight, "action:mine:1")
    assert shown.chance == pytest.approx(0.3)
    assert (shown.odds.hull_damage, shown.odds.knockout) == pytest.approx((0.3 * 3.5, 0.3 / 3))
    told = len(fight.events)
    fight.shoot(answers=["action:mine:1"], dice=[15, 4])
    assert fight.ships[1].hull == 1
    assert all("Mine" in event.text() for event in fight.events[told:])


def test_uses_recharge_and_range_say_why_not(staged):
    fight, why = staged(cutter={"actions": ["Mine"]}, actions=[MINE]), []
    for answer in ("action:mine:1", "hold", "action:mine:1", "hold"):
        fight.shoot(answers=[answer], dice=[1] * (answer != "hold"))
        fight.end_round()
        why.append(option(fight, "action:mine:1").unavailable)
    assert why == ["ready again in 1 round", "", "no uses are left", "no uses are left"]
    fight.ships[0].used, fight.ships[1].x = {}, 6
    assert option(fight, "action:mine:1").unavailable == "out of range (5)"


def test_an_opposed_check_is_lost_on_a_tie(staged):
    contest = MINE | {"check": {"skill": "luck", "opposed": "luck"}, "recharge": 0}
    fight = staged(cutter={"actions": ["Mine"]}, actions=[contest])
    fight.shoot(answers=["action:mine:1"], dice=[9, 9])
    fight.end_round()
    assert option(fight, "action:mine:1").chance == pytest.approx(190 / 400)
    fight.shoot(answers=["action:mine:1"], dice=[9, 10, 2])
    assert fight.ships[1].hull == 3


@pytest.mark.parametrize(
    ("to", "dice", "used"), [("target", "4", True), ("target", "1", False), ("self", "4", False)]
)
def test_a_captain_uses_only_what_beats_its_shot(staged, to, dice, used):
    blast = {"name": "Blast", "everyone": True, "target": "enemy", "results": [{"damage": dice, "to": to}]}
    fight = staged(actions=[blast])
    fight.shoot()
    assert ("Blast" in fight.story) == used
