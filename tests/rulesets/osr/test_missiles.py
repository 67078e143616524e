import pytest

from tests.rulesets.osr.fights import duel, hull, named

TORPEDO = "1:1"


def fly_missiles(fight, dice=(), answers=()):
    steps = [step for step in fight.rules.phases[2].plan(fight.state) if step.kind == "missile"]
    fight.run(*steps, dice=dice, answers=answers)


@pytest.mark.pins("osr", "missile")
def test_a_torpedo_flies_nine_squares_and_attacks_with_its_guidance_alone():
    fight = duel("x-wing", hull("small"), 12)
    fight.fire([], TORPEDO)
    assert (fight.state.missiles[0].y, fight.attacker.weapons[1].ammunition) == (9, 2)
    fly_missiles(fight, [2, *[5] * 9])
    assert named(fight.roll("missile").modifiers) == {"guidance": 10}
    assert (fight.target.hit_points, fight.state.missiles) == (910, [])


def test_a_torpedo_that_misses_flies_on_and_turns_back_until_its_fuel_is_gone():
    fight = duel("x-wing", "tie-fighter", 4)
    fight.fire([2], TORPEDO)
    assert fight.state.missiles[0].y == 9
    for _ in range(5):
        fly_missiles(fight, [2])
    assert not fight.state.missiles
    assert "runs out of fuel" in fight.story


def test_an_empty_launcher_is_not_offered():
    fight = duel("x-wing", "tie-fighter")
    fight.attacker.weapons[1].ammunition = 0
    fight.fire([], "hold")
    assert fight.options()["1"].unavailable == "out of ammunition"
