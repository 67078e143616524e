import pytest

from starfray.engine import Status
from starfray.errors import IllegalError
from starfray.rulesets.osr.rules.attacks.missiles import FlyMissile
from starfray.rulesets.osr.rules.movement.strafing import StrafingRun
from tests.rulesets.osr.fights import Fight, blue, duel, hull, named, red

TORPEDO = "1:1"


def fly_missiles(fight, dice=(), answers=()):
    steps = [step for step in fight.rules.phases[2].plan(fight.state) if step.kind == FlyMissile.kind]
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


@pytest.mark.pins("osr", "missile-distraction")
@pytest.mark.parametrize(
    ("rolls", "left"), [((10, 4), [1000, 982]), ((4, 10), [982, 1000]), ((19, 2), [982, 1000])]
)
def test_the_worst_pilot_in_the_square_draws_the_missile(rolls, left):
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 5)), red(hull("medium"), (0, 5)))
    fight.fire([*rolls, 10, *[1] * 9], TORPEDO)
    assert [ship.hit_points for ship in fight.ships[1:]] == left


def test_a_pilot_who_beats_the_asteroid_feeds_it_the_missile():
    fight = duel("x-wing", hull("small"), 5, obstacles=[{"at": [0, 5]}])
    fight.fire([11, 10], TORPEDO)
    assert (fight.state.obstacles, fight.state.missiles, fight.target.hit_points) == ([], [], 1000)


@pytest.mark.parametrize(("face", "missiles"), [(16, 1), (17, 0)])
def test_a_missile_steers_round_an_obstacle_by_its_guidance(face, missiles):
    fight = duel("x-wing", hull("small"), 15, obstacles=[{"at": [0, 5]}])
    fight.fire([face], TORPEDO)
    assert len(fight.state.missiles) == missiles


@pytest.mark.pins("osr", "missile-interception")
@pytest.mark.parametrize(("dice", "missiles"), [([7], 1), ([8, 2], 1), ([8, 3], 0)])
def test_a_missile_has_ac_twenty_two_and_thirty_hit_points(dice, missiles):
    fight = duel("x-wing", hull("small"), 12)
    fight.fire([], TORPEDO)
    fight.fire(dice, "0:m1", ship=1)
    assert len(fight.state.missiles) == missiles


@pytest.mark.pins("osr", "point-defense")
def test_point_defense_spends_its_shot_on_an_arriving_missile():
    flak = {"name": "Flak", "kind": "point-defense", "damage": "30", "attack": 4, "arc": "turret", "count": 2}
    fight = duel("x-wing", hull("huge", weapons=[flak]))
    fight.fire([13, 14], TORPEDO)
    fight.run(fight.attack(1, 1), dice=[])
    assert (fight.state.missiles, fight.target.hit_points) == ([], 1000)


def test_a_torpedo_can_be_launched_as_far_as_its_fuel_lasts():
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 54)), red(hull("small"), (0, 55)))
    with pytest.raises(IllegalError, match="it reaches 54"):
        fight.fire([], "1:2")
    fight.fire([], TORPEDO)
    for _ in range(4):
        fly_missiles(fight)
    fly_missiles(fight, [10, *[1] * 9])
    assert fight.target.hit_points == 982


@pytest.mark.parametrize(("rolls", "chased"), [((10, 4), 2), ((4, 10), 1)])
@pytest.mark.parametrize("collisions", [True, False])
def test_a_missile_is_distracted_by_a_ship_that_its_target_flies_past(rolls, chased, collisions):
    ships = blue("x-wing"), red(hull("small"), (0, 15), "north"), red(hull("medium"), (0, 17))
    fight = Fight(*ships, settings={"ship_collisions": collisions})
    fight.fire([], TORPEDO)
    fight.move("F4", [*[1, 1] * collisions, *rolls], ship=1)
    assert (fight.target.y, fight.state.missiles[0].target) == (19, chased)


def test_an_asteroid_on_the_way_can_draw_a_missile():
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 15), "north"), obstacles=[{"at": [0, 17]}])
    fight.fire([], TORPEDO)
    fight.move("F4", [1, 11, 10], ship=1)
    assert (fight.state.obstacles, fight.state.missiles) == ([], [])


def test_so_can_a_hulk():
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 15), "north"), red(hull("medium"), (0, 17)))
    fight.ships[2].status = Status.DISABLED
    fight.fire([], TORPEDO)
    fight.move("F4", [1, 11, 10], ship=1)
    assert not fight.state.missiles


def test_pilots_roll_for_a_missile_only_once_in_a_square():
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 15), "north"), red(hull("medium"), (0, 17)))
    fight.fire([], TORPEDO)
    fight.move("F2", [1, 1, 4, 10], ship=1)
    fly_missiles(fight, [10, *[1] * 9])
    assert fight.target.hit_points == 982


def test_a_missile_cannot_hit_a_ship_on_a_strafing_run():
    fight = Fight(blue("x-wing"), red(hull("tiny"), (0, 12), "north"), blue(hull("colossal"), (0, 14)))
    fight.fire([], TORPEDO)
    fight.declare("normal", "strafe:2")
    fight.move("F2", [4, 10], ship=1)
    fight.run(StrafingRun(fight.ships[1], fight.ships[2]), dice=[1, 1])
    fly_missiles(fight, [])
    assert (fight.target.hit_points, fight.state.missiles[0].y) == (1000, 18)


def test_a_missile_at_a_hidden_ship_leaves_no_gap_in_the_numbers_of_the_rest():
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 30)), red(hull("small"), (0, 40)))
    fight.target.hidden, fight.target.seen_by = True, [fight.attacker.side]
    fight.fire([], TORPEDO)
    fight.fire([], "2:2")
    assert [(each.id, each.target, each.y) for each in fight.state.missiles] == [(1, 2, 9), (1_000_001, 1, 9)]
