import pytest

from tests.rulesets.osr.fights import LASER, Fight, blue, duel, hull, named, red, troubles

GLANCING, SEVERE = 10, 19


def target(size="small"):
    return hull(size, ac=18, hyperdrive=1)


@pytest.mark.pins("osr", "called-shot")
@pytest.mark.parametrize(
    ("part", "face", "dice", "trouble", "wounds"),
    [
        ("engines", GLANCING, [4, 2], ["engines damaged (Move -2)"], 0),
        ("engines", GLANCING, [5, 3], ["hyperdrive damaged (multiplier +3)"], 0),
        ("engines", SEVERE, [4], ["engines knocked out"], 0),
        ("engines", SEVERE, [5], ["hyperdrive knocked out"], 0),
        ("cockpit", GLANCING, [1], ["comms damaged"], 0),
        ("cockpit", GLANCING, [3], ["computer damaged"], 0),
        ("cockpit", GLANCING, [4], ["sensors damaged"], 0),
        ("cockpit", GLANCING, [6, 2, 3], [], 5),
        ("cockpit", SEVERE, [1, 2], ["comms destroyed"], 2),
        ("cockpit", SEVERE, [2, 2], ["computer destroyed"], 2),
        ("cockpit", SEVERE, [5, 2], ["sensors destroyed"], 2),
        ("cockpit", SEVERE, [6, 2, 2, 2, 2], [], 8),
        ("weapon", GLANCING, [], ["a gun out in the Laser"], 0),
        ("weapon", SEVERE, [], ["Laser destroyed"], 0),
    ],
)
def test_each_row_of_the_six_tables(part, face, dice, trouble, wounds):
    fight = duel(hull("tiny"), target())
    fight.fire([face, 1, *dice], f"0:1:{part}")
    assert (troubles(fight.target), 10 - fight.target.crew[0].hit_points) == (trouble, wounds)


@pytest.mark.parametrize(
    ("size", "part", "name", "penalty"),
    [
        ("small", "engines", "engines", -4),
        ("small", "cockpit", "cockpit", -6),
        ("small", "weapon", "weapons", -6),
        ("huge", "cockpit", "conning tower", -4),
    ],
)
def test_smaller_parts_are_harder_to_hit(size, part, name, penalty):
    fight = duel(hull("tiny"), target(size))
    fight.fire([1], f"0:1:{part}")
    assert named(fight.roll("attack").modifiers)[name] == penalty


def test_a_ship_at_half_takes_the_severe_result():
    fight = duel(hull("tiny"), target())
    fight.target.hit_points = 510
    fight.fire([GLANCING, 1, 1], "0:1:engines")
    assert troubles(fight.target) == ["engines knocked out"]


def test_shields_stop_a_called_shot():
    fight = duel(hull("tiny"), hull("small", shields=50))
    fight.fire([19, 5], "0:1:engines")
    assert not troubles(fight.target)


def test_no_shot_is_called_on_a_smaller_ship():
    fight = duel("x-wing", "tie-fighter")
    fight.fire([], "hold")
    assert list(fight.options()) == ["0:1", "1:1", "hold"]


def test_a_captain_shoots_for_the_engines_of_a_ship_to_be_captured():
    fight = Fight(blue(hull("tiny")), red(target()), objectives=[{"side": "Blue", "goal": "capture"}])
    fight.run(fight.attack(), dice=[1])
    assert "at the engines of" in fight.story


def test_the_attacker_chooses_which_weapon_a_called_shot_strikes():
    guns = [LASER, LASER | {"name": "Popgun", "damage": "1"}]
    fight = duel(hull("tiny"), hull("small", weapons=guns))
    fight.run(fight.attack(), dice=[SEVERE, 1], answers=["0:1:weapon", "1"])
    assert troubles(fight.target) == ["Popgun destroyed"]
