import pytest

from starfray.engine.pictures import Shape
from starfray.engine.state import Status
from starfray.rulesets.kloane.rules.piloting import Fly
from tests.rulesets.kloane.fights import KNIGHT, WING, Fight, blue, red, wounds

JUMP_DRIVE = 4


def crippled(**keys):
    fight = Fight(blue(), red(**keys))
    fight.red.hull = 3
    return fight


@pytest.mark.pins("kloane", "critical")
@pytest.mark.parametrize(
    ("die", "more", "rule"),
    [
        *((die, [], "explosion") for die in (1, 2)),
        *((die, [JUMP_DRIVE], "jump-drive-damaged") for die in (3, 4, 5, 6)),
        *((die, [1], "shaken") for die in (7, 8)),
    ],
)
def test_a_ship_reduced_to_0_hull_rolls_on_the_critical_chart(die, more, rule):
    fight = crippled()
    fight.fire(dice=[15, 6, die, *more])
    assert (fight.red.hull, fight.events[-1].rule) == (0, rule)


def test_a_ship_with_hull_left_rolls_nothing_even_for_a_natural_20():
    fight = crippled()
    fight.fire(dice=[20, 2])
    assert fight.red.hull == 1


@pytest.mark.parametrize(
    ("again", "dice", "status"), [(True, [1], Status.DESTROYED), (False, [], Status.ACTIVE)]
)
def test_every_damaging_hit_at_0_hull_rolls_again_unless_set_otherwise(again, dice, status):
    fight = Fight(settings={"criticals_at_zero": again})
    fight.red.hull = 0
    fight.fire(dice=[15, 1, *dice])
    assert fight.red.status is status


@pytest.mark.pins("kloane", "lucky-shot")
def test_with_the_optional_rule_a_natural_20_forces_a_critical_roll():
    fight = Fight(settings={"lucky_shot": True})
    fight.fire(dice=[19, 1])
    fight.fire(dice=[20, 1, 2])
    assert (fight.red.hull, fight.red.status) == (28, Status.DESTROYED)


def test_a_lucky_shot_that_also_breaks_the_hull_rolls_once():
    fight = Fight(settings={"lucky_shot": True})
    fight.red.hull = 1
    fight.fire(dice=[20, 1, 8, 1])
    assert fight.red.damage.shaken == 1


@pytest.mark.pins("kloane", "explosion")
def test_an_explosion_kills_all_crew_and_passengers():
    fight = crippled(crew=[{"name": "Envoy", "station": "passenger"}])
    fight.fire(dice=[15, 6, 1])
    assert all(person.dead for person in fight.red.crew)


@pytest.mark.pins("kloane", "star-knight-escape")
@pytest.mark.parametrize(("die", "survivors"), [(10, ["Yseult"]), (9, [])])
def test_a_star_knight_who_makes_a_pre_save_is_left_in_a_pod(die, survivors):
    fight = crippled(crew=[KNIGHT])
    fight.fire(dice=[15, 6, 1, die])
    assert [person.name for person in fight.red.crew if not person.dead] == survivors
    pods = [token.x for token in fight.rules.scene(fight.state).tokens if token.shape is Shape.PERSON]
    assert pods == [1] * len(survivors)


def test_the_referee_may_spare_a_players_ship():
    fight = crippled(player=True)
    fight.fire(dice=[15, 6, 1], then=["spare"])
    assert fight.red.status is Status.DISABLED
    assert not wounds(fight.red)


@pytest.mark.pins("kloane", "shaken")
def test_being_shaken_hurts_everyone_for_1d6():
    fight = crippled(crew=[KNIGHT])
    fight.fire(dice=[15, 6, 7, 5, 2])
    assert [damage for _, damage in wounds(fight.red)] == [5, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("shaken", "stacks", "explode"), [(0, True, 2), (1, True, 3), (2, True, 4), (2, False, 3)]
)
def test_a_critical_explodes_2_times_in_8_and_3_in_8_after_one_shaking(shaken, stacks, explode):
    statuses = []
    for die in range(1, 9):
        fight = Fight(settings={"shaken_stacks": stacks})
        fight.red.damage.shaken = shaken
        fight.call(fight.red, "critical", dice=[die] if die <= explode else [die, JUMP_DRIVE])
        statuses.append(fight.red.status)
    assert statuses.count(Status.DESTROYED) == explode


@pytest.mark.pins("kloane", "disable")
@pytest.mark.parametrize("die", range(1, 9))
def test_firing_to_disable_explodes_on_1_or_2_and_else_leaves_it_dead_in_the_water(die):
    fight = crippled()
    fight.fire(intent="disable", dice=[15, 6, die])
    assert fight.red.status is (Status.DESTROYED if die <= 2 else Status.DISABLED)


@pytest.mark.pins("kloane", "dead-in-the-water", "boarding")
def test_a_ship_dead_in_the_water_does_nothing_and_is_captured_with_no_roll():
    fight = Fight(blue(), red(at=2), red(name="Guard", at=30))
    fight.call(fight.red, "disable", dice=[3])
    fight.play("Navigation", "Engineering", "Gunnery", answers=["stand-by"] * 4)
    assert fight.red.id not in {question.ship for question in fight.asked}
    assert fight.options(Fly, "pilot")["board:1"].unavailable == "it is 2 SU away, and you move 1"
    fight.blue.x = 1
    fight.fly("board:1", dice=[])
    assert (fight.red.status, fight.blue.x) == (Status.CAPTURED, 2)


def test_a_wing_cannot_board():
    fight = Fight(blue(WING), red())
    fight.call(fight.red, "disable", dice=[3])
    assert "board:1" not in fight.options(Fly, "pilot")


def test_a_hulk_can_be_boarded_after_the_battle():
    fight = Fight()
    fight.call(fight.red, "disable", dice=[3])
    fight.end_round()
    fight.call(fight.blue, "board:1")
    assert (fight.state.outcome.winner, fight.red.status) == ("Blue", Status.CAPTURED)
