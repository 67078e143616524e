import pytest

from starfray.engine import Status
from starfray.errors import IllegalError
from starfray.rulesets.osr.models.designs import Size
from starfray.rulesets.osr.models.settings import OsrSettings
from starfray.rulesets.osr.models.tables import Control, Pace
from starfray.rulesets.osr.rules.movement.collisions import collision_dice
from starfray.rulesets.osr.rules.movement.engine_wash import EngineWash
from starfray.rulesets.osr.rules.movement.moves import Move
from tests.rulesets.osr.fights import Fight, blue, duel, hull, named, red

ROCK = {"at": [0, 2]}
CRASH = [1] * 10


def field(*obstacles):
    """A pilot with Piloting 13, far from any enemy."""
    return duel(hull("tiny"), "x-wing", 50, obstacles=list(obstacles))


def wild(face, *more):
    fight = field()
    fight.call(fight.attacker, "lose-control", [face, *more])
    return fight


@pytest.mark.pins("osr", "obstacles")
def test_each_obstacle_entered_takes_a_check_at_its_own_penalty():
    fight = field(ROCK, {"at": [0, 3], "penalty": -1}, {"at": [1, 1]})
    fight.move("F4", [9, 12])
    assert (fight.attacker.y, fight.attacker.hit_points) == (4, 1000)


@pytest.mark.pins("osr", "collision")
def test_a_failed_check_is_a_collision_by_the_obstacles_size():
    fight = field(ROCK)
    fight.move("F4", [10, *CRASH])
    assert (fight.roll("collision").dice, fight.attacker.hit_points, fight.attacker.y) == ("10d8", 990, 4)


def test_a_ship_stops_where_it_is_wrecked():
    fight = field(ROCK)
    fight.attacker.hit_points = 5
    fight.move("F4", [10, *CRASH])
    assert (fight.attacker.status, fight.attacker.y) == (Status.DISABLED, 2)


@pytest.mark.parametrize(("dice", "left"), [([14, 13], 1000), ([13, 14], 1000), ([14, 14, *[1] * 14], 988)])
def test_two_ships_collide_only_if_both_pilots_fail(dice, left):
    fight = duel(hull("tiny"), hull("small"), 2)
    fight.move("F4", dice)
    assert fight.target.hit_points == left


def test_ship_collisions_can_be_turned_off():
    fight = duel(hull("tiny"), hull("small"), 2, settings={"ship_collisions": False})
    fight.move("F2")
    assert fight.attacker.y == fight.target.y


def test_collision_dice_go_by_size_and_speed():
    assert [collision_dice(OsrSettings(), size, Pace.ATTACK) for size in Size] == [
        f"{count}d10" for count in (2, 4, 6, 8, 10, 12, 16, 20, 24)
    ]
    assert [collision_dice(OsrSettings(), Size.FINE, pace) for pace in Pace] == [
        "2d4",
        "2d4",
        "2d8",
        "2d10",
        "2d12",
    ]


@pytest.mark.pins("osr", "ram", "collision")
@pytest.mark.parametrize(
    ("facing", "speed", "vector"),
    [("south", 4, "x2"), ("south-east", 4, "x2"), ("east", 4, ""), ("south", 0, ""), ("north-west", 4, "/2")],
)
def test_an_x_wing_rams_a_yt_1300_at_speed_ten(facing, speed, vector):
    fight = Fight(blue("x-wing"), red("yt-1300", (0, 6), facing, speed=speed))
    fight.declare("ram:1", "normal", "normal", 10)
    fight.move(None, [10, *[1] * 14])
    dealt, taken = [event for event in fight.events if event.rule == "collision"]
    assert (dealt.target, dealt.roll.dice, taken.target, taken.roll.dice) == (
        1,
        f"6d12{vector}",
        0,
        f"8d12{vector}",
    )
    roll = fight.roll("ram")
    assert (named(roll.modifiers)["ram"], named(roll.against)["armor is no help"]) == (2, -10)


def test_a_ram_that_misses_flies_out_its_move_at_two_less_ac():
    fight = duel("x-wing", hull("small"), 3)
    fight.declare("ram:1", "normal", 4)
    fight.move(None, [1])
    fight.fire([1], "0:0", ship=1)
    assert (fight.attacker.y, named(fight.roll("attack").against)["ramming"]) == (10, -2)


def test_a_ram_with_no_target_in_reach_is_a_straight_move_at_the_declared_speed():
    fight = duel("x-wing", "tie-fighter", 15)
    fight.declare("ram:1")
    fight.move(None)
    assert (fight.attacker.x, fight.attacker.y) == (0, 10)


@pytest.mark.parametrize(("speed", "rams"), [(3, False), (5, True)])
def test_ramming_speed_is_declared_before_the_target_moves(speed, rams):
    fight = Fight(blue("x-wing"), red(hull("small"), (0, 3), "north"))
    with pytest.raises(IllegalError, match="from 3 to 10"):
        fight.declare("ram:1", "normal", 2)
    fight.declare("ram:1", "normal", speed)
    fight.move("F2", ship=1)
    fight.move(None, [1] * rams)
    assert (fight.asked, fight.attacker.speed, "hurtles past" in fight.story) == ([], speed, rams)


@pytest.mark.pins("osr", "engine-wash")
@pytest.mark.parametrize(
    ("size", "dice"),
    [
        ("tiny", 1),
        ("small", 2),
        ("medium", 3),
        ("large", 4),
        ("huge", 6),
        ("gargantuan", 8),
        ("colossal", 10),
    ],
)
def test_a_ship_close_behind_another_takes_its_wash(size, dice):
    fight = Fight(blue(hull("fine")), red(hull(size), (0, 1), "north"), blue(hull("fine"), (1, 1), speed=0))
    fight.run(EngineWash(), dice=[2] * dice)
    assert [ship.hit_points for ship in fight.ships] == [1000 - 2 * dice, 1000, 1000]


def test_wash_that_cannot_pass_dr_takes_no_step():
    fight = duel("x-wing", "tie-fighter")
    assert {step.kind for step in fight.rules.phases[2].plan(fight.state)} == {Move.kind}


@pytest.mark.pins("osr", "lose-control")
@pytest.mark.parametrize(("more", "control", "end"), [([9], "steady", (2, 2)), ([10, 8], "spin", (0, 4))])
def test_a_check_failed_by_ten_is_made_again_to_keep_control(more, control, end):
    fight = field(ROCK)
    fight.move("F2 R2 F2", [19, *CRASH, *more])
    assert (fight.attacker.control, (fight.attacker.x, fight.attacker.y)) == (control, end)


@pytest.mark.parametrize(
    ("lost", "each_round", "control", "penalties", "pose"),
    [
        ([3, 1], [], "skew", (-2, -1), (1, 4, 0)),
        ([4], [2], "pitch", (-4, -2), (0, 4, 0)),
        ([7, 2], [], "yaw", (-4, -2), (0, 4, 7)),
        ([7, 1], [], "yaw", (-4, -2), (0, 4, 1)),
        ([8], [3], "spin", (-6, -4), (0, 4, 6)),
        ([9], [8], "spin", (-6, -4), (0, 4, 1)),
        ([10], [5, 1], "tumble", (-8, -6), (0, 4, 4)),
    ],
)
def test_a_ship_out_of_control_keeps_its_vector(lost, each_round, control, penalties, pose):
    fight = wild(*lost)
    ship = fight.attacker
    fight.move(None, each_round)
    assert (ship.x, ship.y, ship.facing) == pose
    fight.call(ship, "repair:0", [10])
    ac = dict(fight.rules.sheet(fight.state, ship).facts)["AC"]
    assert (named(fight.roll("check").against)[control], int(ac) - 11) == penalties


def test_a_dive_in_an_obstacles_square_is_a_collision():
    fight = field(ROCK)
    fight.attacker.control = Control.PITCH
    fight.rules.settle(fight.table, fight.attacker)
    fight.move(None, [1, *CRASH])
    assert fight.attacker.hit_points == 990


@pytest.mark.pins("osr", "regain-control")
@pytest.mark.parametrize(("face", "control"), [(7, "steady"), (8, "spin")])
def test_a_captain_spends_the_round_regaining_control(face, control):
    fight = wild(8)
    fight.declare()
    fight.finish_round([face])
    assert fight.attacker.control == control


def test_a_captain_flies_round_asteroids_and_other_ships():
    fight = Fight(
        blue("x-wing"), red("x-wing", (0, 30)), blue("x-wing", (1, 10)), obstacles=[{"at": [0, 10]}]
    )
    fight.move(None)
    assert fight.attacker.y >= 6


def test_a_captain_whose_core_is_about_to_blow_rams():
    fight = duel("x-wing", "tie-fighter", 4)
    fight.attacker.core_blows_in = 2
    fight.declare()
    assert fight.attacker.intent == "ram"


def test_wash_that_does_no_harm_takes_one_line():
    fight = Fight(blue(hull("fine", dr=5)), red(hull("tiny"), (0, 1), "north"))
    fight.run(EngineWash(), dice=[5])
    assert fight.events[-1].text() == "fine shrugs off the engine wash of tiny."


def test_every_attack_aboard_a_tumbling_ship_takes_its_penalty():
    fight = Fight(blue(hull("tiny"), intruders=[{}]), red("x-wing"))
    fight.call(fight.attacker, "lose-control", [10])
    fight.fire([1])
    fight.call(fight.attacker, "melee:0", [1])
    assert [named(fight.roll(rule).modifiers)["tumble"] for rule in ("attack", "melee-phase")] == [-8, -8]
