from msgspec.structs import replace

from tests.rulesets.osr.fights import Fight, blue, hull, red

TURBO = {"name": "Turbolaser", "damage": "10", "attack": 0, "arc": "turret", "count": 4}
BEAM = {"name": "Beam", "kind": "tractor", "attack": 10, "arc": "turret"}


def warship_against(*sizes):
    enemies = [red(hull(size), (index, 3)) for index, size in enumerate(sizes)]
    return Fight(blue(hull("colossal", name="warship", weapons=[TURBO, BEAM])), *enemies)


def order(fight, dice, *answers):
    fight.run(fight.attack(0, 1), dice=dice, answers=answers)
    return [(event.rule, event.target) for event in fight.events if event.roll and event.roll.dice == "1d20"]


def test_a_tractor_beam_can_take_a_prize_while_the_guns_hold_their_fire():
    fight = warship_against("small")
    assert order(fight, [19], "group:4:1") == [("tractor", 1)]
    assert (fight.target.held_by, fight.target.hit_points) == (0, 1000)


def test_each_group_has_its_own_target():
    shots = order(warship_against("colossal", "small"), [1] * 5, "group:4:2", "group:0:1")
    assert shots == [("tractor", 2), *[("attack", 1)] * 4]


def test_weapons_that_cannot_track_a_target_can_be_given_another():
    shots = order(warship_against("tiny", "colossal"), [1] * 4, "group:0:1", "group:1:2")
    assert [target for _, target in shots] == [1, 2, 2, 2]


def test_a_weapon_whose_target_has_gone_holds_its_fire():
    fight = warship_against("colossal", "colossal")
    fight.target.hit_points = 10
    assert order(fight, [19], "group:0:1") == [("attack", 1)]


def test_a_group_can_be_set_on_a_missile():
    fight = Fight(blue(hull("huge", weapons=[TURBO | {"damage": "30"}])), red("x-wing", (0, 12)))
    fight.fire([], "1:0", ship=1)
    order(fight, [20], "group:0:m1")
    assert not fight.state.missiles


def test_out_of_turn_a_group_fires_once_and_within_the_limit():
    fight = warship_against("huge")
    fight.run(replace(fight.attack(0, 1), called=1), dice=[1, 1], answers=["group:0:1"])
    assert len(fight.asked) == 1
