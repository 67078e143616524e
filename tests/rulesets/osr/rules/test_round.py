import pytest

from starfray.engine import Status
from starfray.rulesets.osr.rules.attacks.gunnery import has_edge
from starfray.rulesets.osr.rules.movement.maneuver import Maneuver, move_order
from tests.rulesets.osr.fights import Fight, blue, duel, named, red

CREWED = [{"station": "pilot"}, {"station": "co-pilot"}, {"station": "gunner"}]


@pytest.mark.pins("osr", "distance")
@pytest.mark.parametrize(("face", "squares"), [(1, 21), (20, 40)])
def test_unplaced_sides_start_at_extreme_sensor_range(face, squares):
    fight = Fight({"design": "x-wing", "side": "Blue"}, {"design": "x-wing", "side": "Red"}, dice=[face])
    assert (fight.target.x, fight.target.y, fight.target.facing) == (0, squares, 4)


@pytest.mark.pins("osr", "check")
@pytest.mark.parametrize(
    ("face", "said"), [(15, "makes the Piloting check by 0"), (16, "fails the Piloting")]
)
def test_piloting_is_dex_plus_pilot_bonus_and_maneuver_at_any_speed(face, said):
    fight = Fight(blue("x-wing", speed=10), red("tie-fighter"))
    fight.call(fight.attacker, "piloting:0", [face])  # 12 + 1 + 2
    assert said in fight.story


def test_a_house_rule_can_make_speed_count_against_piloting():
    factors = {"stationary": 0, "docking": 0, "cruising": -1, "attack": -2, "ramming": -4}
    fight = duel("x-wing", "tie-fighter", settings={"speed_piloting": factors})
    fight.call(fight.attacker, "piloting:0", [5])
    assert named(fight.roll("check").against)["speed"] == -1


def test_a_non_pilot_flies_at_minus_four():
    fight = Fight(blue("x-wing", crew=[{"pilot": 0}]), red("x-wing"))
    fight.call(fight.attacker, "piloting:0", [5])
    assert named(fight.roll("check").against)["not a pilot"] == -4


@pytest.mark.parametrize(("nav", "face", "passes"), [(30, 20, False), (-30, 1, True)])
def test_a_one_always_passes_a_check_and_a_twenty_always_fails(nav, face, passes):
    fight = Fight(blue("x-wing", crew=[{"nav": nav}]), red("x-wing"))
    fight.call(fight.attacker, "nav:0", [face])
    assert fight.roll("check").succeeded is passes


@pytest.mark.pins("osr", "maneuver", "move-order")
@pytest.mark.parametrize(
    ("rolls", "edges", "last"),
    [((10, 4), (True, False), 0), ((19, 2), (False, True), 1), ((19, 18), (False, False), 0)],
)
def test_the_highest_success_has_the_edge_and_moves_last(rolls, edges, last):
    fight = duel("x-wing", "x-wing")
    fight.play("Maneuver", dice=[*rolls, 6, 1])
    assert (has_edge(fight.attacker, fight.target), has_edge(fight.target, fight.attacker)) == edges
    assert move_order(fight.state)[-1].id == last


def test_equal_maneuver_rolls_give_no_edge_and_the_initiative_loser_moves_first():
    fight = duel("x-wing", "x-wing")
    fight.play("Maneuver", dice=[9, 9, 1, 2])
    assert not has_edge(fight.attacker, fight.target)
    assert move_order(fight.state) == [fight.attacker, fight.target]


def test_movement_may_go_by_initiative_instead():
    fight = duel("x-wing", "x-wing", settings={"move_order": "initiative"})
    fight.play("Maneuver", dice=[10, 4, 1, 6])
    assert move_order(fight.state) == [fight.attacker, fight.target]


@pytest.mark.pins("osr", "initiative")
def test_the_maneuver_winner_adds_two_to_initiative_and_ties_are_rolled_again():
    fight = duel("x-wing", "tie-fighter")
    fight.play("Maneuver", dice=[10, 4, 3, 3, 4, 3])  # 1 + 2 + 2 against 1 + 4
    assert fight.state.initiative == ["Blue", "Red"]


def test_the_maneuver_winners_bonus_may_wait_for_the_next_round():
    fight = duel("x-wing", "x-wing", settings={"maneuver_initiative": "next_round"})
    fight.play("Maneuver", dice=[10, 4, 3, 4])
    assert fight.state.initiative == ["Red", "Blue"]
    fight.play("Maneuver", dice=[4, 10, 3, 4])
    assert fight.state.initiative == ["Blue", "Red"]


@pytest.mark.pins("osr", "attack-order")
def test_a_ship_put_out_before_its_turn_does_not_fire():
    fight = duel("tie-fighter", "x-wing")
    fight.play("Maneuver", dice=[4, 10, 1, 6])
    fight.play("Attacks", dice=[19, *[10] * 6], answers=["0:0"])
    assert fight.attacker.status is Status.DESTROYED
    assert [question.ship for question in fight.asked] == [1]


@pytest.mark.pins("osr", "assist")
def test_a_co_pilots_check_gives_the_pilot_two_for_the_round():
    fight = Fight(blue("yt-1300", crew=CREWED), red("tie-fighter"))
    fight.declare("normal", "assist", "normal", dice=[5])
    fight.run(Maneuver(fight.attacker), dice=[5])
    assert named(fight.roll("maneuver").against)["co-pilot"] == 2
    fight.finish_round()
    assert not fight.attacker.effects


@pytest.mark.pins("osr", "sensor-lock")
def test_a_sensor_lock_gives_two_to_hit_its_target():
    fight = Fight(blue("yt-1300", crew=CREWED), red("tie-fighter"))
    fight.declare("normal", "lock:1", "normal", dice=[12])
    fight.fire([2], crew=2)
    assert named(fight.roll("attack").modifiers)["sensor lock"] == 2


def test_crew_actions_can_be_turned_off():
    fight = Fight(blue("yt-1300", crew=CREWED), red("tie-fighter"), settings={"crew_actions": False})
    fight.declare()
    offered = {option.id for question in fight.asked for option in question.options(fight.state)}
    assert offered.isdisjoint({"assist", "lock:1"})


@pytest.mark.pins("osr", "escape")
@pytest.mark.parametrize(("distance", "status"), [(40, Status.ACTIVE), (41, Status.ESCAPED)])
def test_a_fleeing_ship_escapes_beyond_forty_squares(distance, status):
    fight = duel("x-wing", "tie-fighter", distance)
    fight.declare("jump")
    fight.finish_round([20])
    assert fight.attacker.status is status


@pytest.mark.pins("osr", "declare", "escape")
def test_three_nav_checks_make_a_jump():
    fight = duel("x-wing", "tie-fighter")
    for face in (12, 13, 1, 5):
        assert fight.attacker.active
        fight.declare("jump")
        fight.finish_round([face])
    assert fight.attacker.status is Status.ESCAPED


def test_a_ship_with_no_hyperdrive_cannot_plot_a_jump():
    fight = duel("tie-fighter", "x-wing")
    fight.declare()
    assert ("jump" in fight.options(0), "jump" in fight.options(1)) == (False, True)


def test_a_ship_without_engines_has_no_maneuver_roll_and_so_no_edge():
    fight = duel("x-wing", "tie-fighter")
    fight.critical("major", 5)
    fight.play("Maneuver", dice=[5, 1, 6])
    assert (fight.attacker.rank > 0, fight.target.rank) == (True, 0)
