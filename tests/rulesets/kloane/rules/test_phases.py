import pytest

from starfray.engine.state import Status
from starfray.rulesets.kloane.rules.attacks import Attack
from starfray.rulesets.kloane.rules.engineering import Engineer
from starfray.rulesets.kloane.rules.piloting import Fly
from tests.rulesets.kloane.fights import FIGHTER, FRIGATE, Fight, blue, red


@pytest.mark.pins("kloane", "distance")
def test_sides_start_1d6_plus_2_apart():
    fight = Fight(blue(at=None), red(at=None), dice=[4])
    assert (fight.blue.x, fight.red.x, fight.blue.heading, fight.red.heading) == (0, 6, 1, -1)


@pytest.mark.parametrize(("side", "place"), [("Blue", -2), ("Red", 6)])
def test_a_reinforcement_comes_in_from_its_own_end_of_the_track(side, place):
    fight = Fight(blue(), red(at=4), {"design": FRIGATE, "side": side, "arrives": 2})
    fight.table.dice = [4]
    fight.rules.arrive(fight.table, fight.ships[2])
    assert fight.ships[2].x == place


def test_the_phases_run_in_the_order_of_the_source():
    names = [phase.name for phase in Fight().rules.phases]
    assert names == ["Initiative", "Navigation", "Engineering", "Pilot", "Gunnery", "Deployment"]


@pytest.mark.pins("kloane", "initiative")
def test_the_higher_d6_acts_first_in_every_phase_and_a_tie_is_rolled_again():
    fight = Fight()
    fight.play("Initiative", dice=[3, 3, 2, 5])
    fight.play("Navigation", "Engineering", "Pilot", "Gunnery")
    assert [question.ship for question in fight.asked] == [1, 0] * 4


def test_initiative_dice_that_always_tie_give_the_sides_turns_to_lead():
    fight = Fight(settings={"initiative_dice": "1"})
    fight.play("Initiative")
    first = fight.state.initiative
    fight.end_round()
    fight.play("Initiative")
    assert fight.state.initiative == first[::-1]


@pytest.mark.pins("kloane", "navigation")
def test_a_firing_solution_is_plus_2_against_one_target_for_one_round():
    fight = Fight(blue(), red(), red(name="Other"))
    fight.navigate("solution:1", dice=[13])
    fight.fire(dice=[10, 3])  # 10 + 1 for level + 2 meets AC 13
    fight.act(Attack, "gunner", "fire:2", dice=[10])
    fight.end_round()
    fight.fire(dice=[10])
    assert (fight.red.hull, fight.named("Other").hull) == (27, 30)


def test_a_failed_roll_gives_no_firing_solution():
    fight = Fight()
    fight.navigate("solution:1", dice=[12])
    assert not fight.blue.effects


def test_a_jump_takes_three_successes_and_happens_at_the_end_of_the_round():
    fight = Fight()
    for die in (13, 12, 13):
        fight.navigate("jump", dice=[die])
        fight.play("Deployment")
        fight.end_round()
    fight.navigate("jump", dice=[13])
    assert fight.blue.active
    fight.play("Deployment")
    assert fight.blue.status is Status.ESCAPED


def test_a_lone_pilot_who_plots_a_jump_neither_flies_nor_fires():
    fight = Fight(blue("errant-fighter"), red())
    fight.fly("jump", dice=[14])
    fight.play("Gunnery")
    assert fight.blue.jump_progress == 1
    assert [question.ship for question in fight.asked] == [1]


@pytest.mark.pins("kloane", "scan")
def test_a_navigator_with_nothing_in_sight_scans_and_finds_the_hidden_ship():
    fight = Fight(blue(), red(hidden=True))
    fight.navigate(dice=[12])
    assert not fight.state.enemies(fight.blue)
    fight.navigate(dice=[13])
    assert fight.state.enemies(fight.blue) == [fight.red]


@pytest.mark.pins("kloane", "engineering", "patch")
@pytest.mark.parametrize(("hull", "dice", "after"), [(0, [13, 4], 4), (28, [13, 6], 30)])
def test_a_patch_restores_1d6_up_to_the_full_hull(hull, dice, after):
    fight = Fight()
    fight.blue.hull = hull
    fight.engineer("patch", dice=dice)
    assert fight.blue.hull == after


def test_a_failed_mechanics_roll_patches_nothing():
    fight = Fight()
    fight.blue.hull = 10
    fight.engineer("patch", dice=[12])
    assert fight.blue.hull == 10


def test_a_whole_hull_cannot_be_patched():
    assert Fight().options(Engineer, "engineer")["patch"].unavailable == "the hull is whole"


def test_screens_and_evasion_each_add_2_to_ac():
    fight = Fight()
    fight.engineer("screens", dice=[13], ship=fight.red)
    fight.fly("evade:0", dice=[13], ship=fight.red)
    fight.fire(dice=[15])
    fight.fire(dice=[16, 2])
    assert fight.red.hull == 28


def test_two_engineers_cannot_stack_the_screens():
    fight = Fight(blue(crew=[{"station": "engineer"}] * 2), red(at=30))
    fight.play("Engineering", answers=["screens", "screens", "stand-by"], dice=[20, 20])
    assert [effect.value for effect in fight.blue.effects] == [2]


@pytest.mark.pins("kloane", "pilot")
@pytest.mark.parametrize(
    ("design", "answer", "die", "place"),
    [
        (FRIGATE, "dash:1", 13, 2),
        (FRIGATE, "dash:1", 12, 1),
        (FRIGATE, "evade:-1", 1, -1),
        (FIGHTER, "dash:-1", 14, -3),
        (FIGHTER, "evade:2", 14, 2),
    ],
)
def test_a_ship_moves_its_speed_and_one_more_with_a_pilot_success(design, answer, die, place):
    fight = Fight(blue(design), red(at=8))
    fight.fly(answer, dice=[die])
    assert fight.blue.x == place


def test_boosted_engines_add_1_su():
    fight = Fight(blue(), red(at=8))
    fight.engineer("engines", dice=[13])
    fight.fly("dash:1", dice=[13])
    assert fight.blue.x == 3


@pytest.mark.parametrize(("start", "status"), [(8, Status.ACTIVE), (9, Status.ESCAPED)])
def test_a_fleeing_ship_escapes_beyond_10_su(start, status):
    fight = Fight(blue(), red(at=start))
    fight.fly("flee", dice=[13])
    fight.play("Deployment")
    assert fight.blue.status is status


def test_a_fleeing_ship_keeps_its_course_when_a_pursuer_draws_level():
    fight = Fight()
    fight.fly("flee", dice=[13])
    fight.red.x = fight.blue.x
    fight.fly("flee", dice=[13])
    assert fight.blue.x == -4


def test_a_ship_that_leaves_one_enemy_for_another_is_said_to_close():
    fight = Fight(blue(), red(at=-1), red(name="Far", at=6))
    fight.fly("dash:1", dice=[13])
    assert "Blue closes 2 SU" in fight.story


def test_a_pilot_can_call_off_an_escape():
    fight = Fight(blue(), red(at=20))
    fight.blue.fleeing = True
    fight.fly("stay", dice=[1])
    fight.play("Deployment")
    assert fight.blue.active


def test_with_no_map_the_pilot_rolls_but_nothing_moves():
    fight = Fight()
    fight.state.mapless = True
    assert list(fight.options(Fly, "pilot")) == ["evade:0", "dash:0", "flee", "stand-by"]
    fight.fly("dash:0", dice=[13])
    assert fight.blue.x == 0
    assert "Blue moves 2 SU" in fight.story


@pytest.mark.pins("kloane", "avoidance")
@pytest.mark.parametrize(("dice", "hull"), [([15], 30), ([14, 3, 4], 23)])
def test_passing_an_asteroid_takes_a_pilot_success_or_2d6(dice, hull):
    fight = Fight(blue(), red(at=8), obstacles=[{"at": [1, 0], "penalty": -2}])
    fight.fly("dash:1", dice=[13, *dice])
    assert (fight.blue.x, fight.blue.hull) == (2, hull)
