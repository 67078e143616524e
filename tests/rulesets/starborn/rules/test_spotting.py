import pytest

from starfray.battle.knowledge import known, known_event
from starfray.rulesets.starborn.rules.actions import CrewAction
from starfray.rulesets.starborn.rules.attacks.firing import Shoot
from starfray.rulesets.starborn.rules.initiative import Initiative
from starfray.rulesets.starborn.rules.spotting import Search
from tests.rulesets.starborn.fights import GUNNER, LOOKOUT, duel


def blue_log(fight):
    seen = known(fight.rules, fight.state, "Blue")
    return [event.text() for event in fight.events if known_event(seen, event, "Blue")]


@pytest.mark.pins("starborn", "spot")
@pytest.mark.parametrize(("face", "spotted"), [(25, True), (26, False)])
def test_spot_60_finds_a_fast_matching_ship_behind_an_asteroid_a_quarter_of_the_time(face, spotted):
    lookout = {"crew": [{"station": "lookout", "spot": 60}]}
    fight = duel(lookout, {"hidden": True, "camouflaged": True}, distance=9, obstacles=[{"at": [0, 8]}])
    fight.theirs.speed = 8
    fight.play("Initiative", dice=[face, 1, 2])
    assert fight.theirs.visible_to("Blue") == spotted


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ({}, 50),
        ({"camouflaged": True}, 40),
        ({"behind_mass": True}, 30),
        ({"length": 19}, 40),
        ({"length": 20}, 50),
        ({"in_shadow": True}, 45),
    ],
)
def test_each_kind_of_concealment_lowers_the_chance(keys, chance):
    fight = duel(theirs={"hidden": True, **keys})
    fight.run(Search(fight.ours), dice=[chance + 1])
    assert fight.theirs.hidden
    fight.run(Search(fight.ours), dice=[chance])
    assert not fight.theirs.hidden


def test_a_failed_roll_and_a_tie_with_the_hider_leave_no_trace_for_the_searchers():
    fight = duel({"player": True}, {"hidden": True})
    before = blue_log(fight)
    assert fight.rules.phases[0].plan(fight.state) == [Initiative()]
    fight.play("Initiative", dice=[99, 10, 10, 3, 4])
    assert blue_log(fight) == [*before, "Ours rolls 10 for initiative."]


def test_a_side_that_spots_a_ship_does_not_find_it_for_a_third_side():
    fight = duel(None, {"hidden": True}, {"side": "Green"})
    fight.play("Initiative", dice=[1, 99, 1, 2, 3])
    assert (fight.theirs.hidden, fight.theirs.seen_by) == (True, ["Blue"])
    assert "Sail ho! Ours spots Theirs, 2 hexes off." in blue_log(fight)


def test_a_ship_whose_lookout_is_down_makes_no_roll():
    fight = duel(theirs={"hidden": True})
    fight.ours.crew[LOOKOUT].hit_points = 0
    fight.play("Initiative", dice=[1, 2])
    assert fight.theirs.hidden


def test_an_unspotted_ship_cannot_be_targeted_until_it_attacks():
    fight = duel(theirs={"hidden": True})
    assert list(fight.options(CrewAction(0, GUNNER))) == ["hold"]
    fight.run(Shoot(fight.theirs, fight.theirs.crew[GUNNER], 0), answers=["fire:0:hull"], dice=[2])
    assert "fire:1:hull" in fight.options(CrewAction(0, GUNNER))


def test_each_of_a_ships_lookouts_has_a_try():
    fight = duel({"lookouts": 2}, {"hidden": True})
    fight.run(Search(fight.ours), dice=[51, 50])
    assert not fight.theirs.hidden


@pytest.mark.parametrize(("cover", "needed"), [("camouflaged", 40), ("behind_mass", 30), ("in_shadow", 45)])
def test_camouflage_a_mass_or_shadow_is_enough_to_need_spotting(cover, needed):
    fight = duel(theirs={cover: True})
    fight.play("Initiative", dice=[needed + 1, 1, 2])
    assert not fight.state.enemies(fight.ours)
    fight.play("Initiative", dice=[needed, 1, 2])
    assert fight.state.enemies(fight.ours) == [fight.theirs]
