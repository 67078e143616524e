import pytest

from starfray.engine.forms import form_of
from starfray.engine.state import Step
from starfray.errors import IllegalError
from tests.rulesets.osr.fights import Fight, blue, hull, red

TURBO = {"name": "Turbolaser", "damage": "10", "attack": 0, "arc": "turret", "count": 4}
BEAM = {"name": "Beam", "kind": "tractor", "attack": 10, "arc": "turret"}


def warship_against(*sizes):
    enemies = [red(hull(size), (index, 3)) for index, size in enumerate(sizes)]
    return Fight(blue(hull("colossal", name="warship", weapons=[TURBO, BEAM])), *enemies)


def order(fight, dice, *answers):
    fight.run(Step("attack", 0, 1), dice=dice, answers=answers)
    return [(event.rule, event.target) for event in fight.events if event.roll and event.roll.dice == "1d20"]


@pytest.mark.parametrize("answers", [["group:4:1"], ["choose", ["group:4:1"]]])
def test_a_tractor_beam_can_take_a_prize_while_the_guns_hold_their_fire(answers):
    fight = warship_against("small")
    assert order(fight, [19], *answers) == [("tractor", 1)]
    assert (fight.target.held_by, fight.target.hit_points) == (0, 1000)


def test_each_group_has_its_own_target_and_fires_in_the_order_given():
    fight = warship_against("colossal", "small")
    shots = order(fight, [1] * 5, "choose", ["group:4:2", "group:0:1"])
    assert shots == [("tractor", 2), *[("attack", 1)] * 4]


@pytest.mark.parametrize(("size", "targets"), [("colossal", [1, 1, 2, 2]), ("tiny", [1, 2, 2, 2])])
def test_like_weapons_share_out_their_targets_as_far_as_they_can_track_them(size, targets):
    fight = warship_against(size, "colossal")
    assert [target for _, target in order(fight, [1] * 4, "choose", ["group:0:1", "group:0:2"])] == targets


def test_a_weapon_whose_target_has_gone_holds_its_fire():
    fight = warship_against("colossal", "colossal")
    fight.target.hit_points = 10
    assert order(fight, [19], "choose", ["group:0:1"]) == [("attack", 1)]


def test_a_group_takes_no_more_targets_than_it_has_weapons():
    with pytest.raises(IllegalError, match="Beam: choose at most 1 target,"):
        order(warship_against("small", "small"), [], "choose", ["group:4:1", "group:4:2"])


def test_a_group_can_be_set_on_a_missile():
    fight = Fight(blue(hull("huge", weapons=[TURBO | {"damage": "30"}])), red("x-wing", (0, 12)))
    fight.fire([], "1:0", ship=1)
    order(fight, [20], "choose", ["group:0:m1"])
    assert not fight.state.missiles


def test_each_order_shows_its_odds_and_none_is_given_unasked():
    fight = warship_against("colossal")
    order(fight, [], "choose", [])
    form = form_of(fight.asked[1], fight.state)
    assert (form.suggested, len(form.options), fight.attacker.crew[1].busy) == ([], 5, False)
    assert [each.odds.hit for each in form.options] == pytest.approx([each.chance for each in form.options])
