"""Fields of fire, initiative and lining up."""

import pytest

from starfray.battle.edits import Adjust, SetSighting
from starfray.battle.knowledge import known
from starfray.engine.pictures import Space
from starfray.engine.state import Status
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.rules.bearings import MOST_WATCHED, bearing
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, GUN, WARSHIP, Fight, ace


@pytest.mark.pins("dogfight", "field-of-fire")
@pytest.mark.parametrize(("face", "field"), list(enumerate(["ahead", "right", "behind", "left"], start=1)))
def test_bearings_are_rolled_before_anyone_is_asked_anything(face, field):
    fight = Fight(blue={"player": True})
    assert fight.rules.phases[0].name == "Bearings"
    fight.play("Bearings", dice=[face, 1])
    assert not fight.asked
    scene = fight.rules.scene(fight.state)
    assert scene.space is Space.BEARINGS
    assert [(each.label, each.degrees) for each in scene.bearings] == [(field, (face - 1) * 90), ("ahead", 0)]


def test_a_forward_gun_cannot_fire_behind_but_a_turret_can():
    fight = Fight(FREIGHTER)
    fight.bearings(Field.BEHIND)
    assert fight.options(0)["fire:0:1"].unavailable == "the target is behind, out of its field of fire"
    assert not fight.options(1)["fire:1:1"].unavailable


def test_the_referee_sets_a_bearing():
    fight = Fight(FIGHTER | {"weapons": [GUN | {"fields": ["left"]}]})
    Adjust(0, {"bearings.1": "left"}).apply(fight.rules, fight.table, 1)
    assert not fight.options()["fire:0:1"].unavailable


def test_a_ship_in_a_fleet_keeps_a_dozen_bearings_and_still_has_one_for_every_enemy():
    fight = Fight(more=[{"design": "theirs", "side": "Red", "count": 40}])
    fight.play("Bearings")
    assert len(fight.blue.bearings) == MOST_WATCHED
    assert {bearing(fight.state, fight.blue, enemy) for enemy in fight.ships[20:]} == set(Field)


def test_a_hidden_ship_has_no_bearing_until_it_fires():
    fight = Fight(blue={"hidden": True})
    fight.play("Bearings", dice=[1])
    assert fight.rules.scene(known(fight.rules, fight.state, "Red")).bearings == []
    fight.fire(3, 10)
    assert (fight.blue.hidden, list(fight.red.bearings)) == (False, ["0"])


@pytest.mark.pins("dogfight", "initiative")
def test_the_higher_initiative_fires_first():
    fight = Fight(FIGHTER | {"hull": 5}, red=ace(4))
    fight.play("Initiative", "Attacks", dice=[12, 9, 10, 3, 5])
    assert "The order is Red and Blue (13, 12)." in fight.story
    assert (fight.blue.status, fight.red.hull) == (Status.DESTROYED, 100)


@pytest.mark.pins("dogfight", "line-up")
def test_lining_up_brings_the_target_ahead_for_a_shot_at_minus_5():
    fight = Fight()
    fight.bearings(Field.BEHIND)
    fight.act("line-up:1", "fire:0:1", dice=[11, 10, 15, 10])
    assert fight.blue.bearings == {"1": Field.AHEAD}
    assert fight.events[-2].roll.total == 10


def test_a_tied_line_up_fails_and_the_gunners_still_pay_for_it():
    fight = Fight(FREIGHTER)
    fight.bearings(Field.BEHIND)
    fight.act("line-up:1", dice=[10, 10])
    fight.act("fire:1:1", dice=[15, 10], crew=1)
    assert fight.blue.bearings == {"1": Field.BEHIND}
    assert fight.events[-2].roll.total == 10


@pytest.mark.parametrize(("penalty", "dodge"), [("all_checks", 10), ("attacks", 15)])
def test_lining_up_hampers_other_checks_for_one_round_unless_the_setting_says_attacks(penalty, dodge):
    fight = Fight(line_up_penalty=penalty)
    fight.blue.bearings["1"] = Field.LEFT
    fight.act("line-up:1", dice=[10, 10])
    fight.call(fight.red, "attack:0", dice=[3, 15], answers=["fire:0:0"])
    assert fight.events[-1].roll.total == dodge
    fight.end_round()
    assert not fight.blue.effects


def test_a_large_ship_cannot_line_up_but_its_pilot_opposes_those_who_do():
    assert "line-up:1" not in _turned_away(Fight(WARSHIP)).options()
    fight = _turned_away(Fight(theirs=WARSHIP))
    fight.act("line-up:1", dice=[10, 12])
    assert fight.blue.bearings == {"1": Field.BEHIND}


def test_without_a_map_range_and_arc_are_as_last_set_and_a_gunner_is_asked_even_if_nothing_bears():
    fight = Fight(FREIGHTER, WARSHIP)
    fight.state.mapless = True
    SetSighting(0, 1, 9, "left").apply(fight.rules, fight.table, 1)
    fight.play("Bearings", "Movement", dice=[])
    assert not fight.asked
    fight.act("hold", dice=[], crew=1)
    assert fight.options(1)["fire:1:1"].unavailable == "the range is 9, and it reaches 3"
    fight.act("line-up:1", "hold", dice=[11, 10])
    assert fight.state.sightings["0>1"].arc == "ahead"


def _turned_away(fight):
    fight.bearings(Field.BEHIND)
    return fight
