import pytest

from starfray.engine.state import Status
from starfray.rulesets.kloane.models.state import Damage, Drive
from starfray.rulesets.kloane.rules.navigation import Navigate
from starfray.rulesets.kloane.rules.piloting import Fly
from tests.rulesets.kloane.fights import CRUISER, FIGHTER, Fight, blue, red, wounds


def struck(*dice, ship=None, **keys):
    """Blue rolls on the system chart."""
    fight = Fight(ship or blue(), red(at=5), **keys)
    fight.call(fight.blue, "system", dice=dice)
    return fight


def asked_of_blue(fight, *phases):
    fight.play(*phases)
    return [question.rule for question in fight.asked if question.ship == 0]


@pytest.mark.pins("kloane", "system-damage", "computer-destroyed")
def test_a_destroyed_computer_hurts_the_navigator_and_ends_navigation():
    fight = struck(1, 4)
    assert wounds(fight.blue) == [("navigator", 4)]
    assert asked_of_blue(fight, "Navigation") == []


def test_a_jump_already_plotted_fails_without_the_computer():
    fight = struck(1, 4)
    fight.blue.fleeing, fight.blue.jump_progress = True, 3
    fight.play("Deployment")
    assert fight.blue.active


@pytest.mark.pins("kloane", "reflex-pilot")
def test_a_reflex_pilot_can_still_jump_without_the_computer():
    fight = struck(1, 4, ship=blue(crew=[{"name": "Ilse", "pilot": 5, "reflex_pilot": True}]))
    assert "jump" not in fight.options(Navigate, "navigator")
    for _ in range(3):
        fight.fly("jump", dice=[5])
        fight.play("Deployment")
        fight.end_round()
    assert fight.blue.status is Status.ESCAPED


@pytest.mark.pins("kloane", "engine-shutdown")
def test_an_engine_shutdown_hurts_the_engineer_and_leaves_the_ship_dead_in_the_water():
    fight = struck(2, 3)
    assert (fight.blue.status, wounds(fight.blue)) == (Status.DISABLED, [("engineer", 3)])


def test_the_referee_can_put_a_dead_ship_back_in_the_fight():
    fight = struck(2, 3)
    fight.adjust(fight.blue, status="active")
    assert fight.blue.damage == Damage()


@pytest.mark.pins("kloane", "helm-frozen")
def test_a_frozen_helm_hurts_the_pilot_and_ends_piloting():
    fight = struck(3, 6)
    assert wounds(fight.blue) == [("pilot", 6)]
    assert fight.options(Fly, "pilot")["evade"].unavailable == "the helm is frozen"
    assert (asked_of_blue(fight, "Pilot"), fight.blue.x) == ([], 0)


@pytest.mark.pins("kloane", "gravity-field")
def test_a_frozen_helm_runs_on_into_a_gravity_field_and_crashes():
    fight = Fight(blue(), red(at=9), obstacles=[{"kind": "gravity-field", "at": [5, 0]}])
    fight.fly("dash:1", dice=[20])
    fight.call(fight.blue, "helm-frozen", dice=[1])
    fight.play("Pilot", answers=["stand-by"])
    assert (fight.blue.x, fight.blue.status) == (3, Status.ACTIVE)
    fight.play("Pilot", answers=["stand-by"])
    assert (fight.blue.x, fight.blue.status) == (4, Status.DESTROYED)


def test_a_gravity_field_is_harmless_to_a_working_helm():
    fight = Fight(blue(), red(at=9), obstacles=[{"kind": "gravity-field", "at": [2, 0]}])
    fight.fly("dash:1", dice=[20])
    assert (fight.events[-1].rule, fight.blue.hull) == ("gravity-field", 30)


@pytest.mark.parametrize("call", ["avoid", "gravity"])
def test_a_frozen_helm_crashes_when_the_referee_calls_for_a_hazard(call):
    fight = struck(3, 1)
    fight.call(fight.blue, call)
    assert fight.blue.status is Status.DESTROYED


def ready_to_jump_on_a_damaged_drive():
    fight = struck(4)
    fight.blue.fleeing, fight.blue.jump_progress = True, 3
    return fight


@pytest.mark.pins("kloane", "jump-drive-damaged")
def test_a_damaged_jump_drive_works_on_a_mechanics_success():
    fight = ready_to_jump_on_a_damaged_drive()
    fight.play("Deployment", dice=[13])
    assert (fight.blue.status, fight.blue.drive) == (Status.ESCAPED, Drive.DAMAGED)


def test_after_one_failure_the_drive_is_down_and_is_not_tried_again():
    fight = ready_to_jump_on_a_damaged_drive()
    fight.play("Deployment", dice=[12])
    fight.play("Deployment", dice=[])
    assert (fight.blue.status, fight.blue.drive) == (Status.ACTIVE, Drive.DOWN)
    assert "jump" not in fight.options(Navigate, "navigator")


@pytest.mark.pins("kloane", "short-jump")
def test_the_referee_may_allow_a_short_jump_when_the_drive_fails():
    fight = ready_to_jump_on_a_damaged_drive()
    fight.play("Deployment", dice=[12], answers=["allow"])
    assert (fight.blue.status, fight.blue.drive) == (Status.ESCAPED, Drive.DOWN)


def test_a_ship_with_no_complement_never_has_its_launch_tubes_wrecked():
    fight = struck(5, 5, 4)
    assert (fight.blue.damage, fight.blue.drive) == (Damage(), Drive.DAMAGED)
    assert struck(5, ship=blue(CRUISER)).blue.damage == Damage(launch_tubes=True)


@pytest.mark.pins("kloane", "crew-injury")
def test_crew_injury_takes_elite_to_good_to_average_to_out_of_the_fight():
    fight = struck(6, ship=blue(quality="elite"))
    assert fight.blue.quality == "good"
    fight.call(fight.blue, "system", dice=[6])
    assert (fight.blue.quality, fight.blue.status) == ("average", Status.ACTIVE)
    fight.call(fight.blue, "system", dice=[6])
    assert fight.blue.status is Status.DISABLED


@pytest.mark.parametrize(("save", "damage"), [(12, 3), (11, 7)])
def test_a_character_takes_2d6_or_half_rounded_down_with_a_phy_save(save, damage):
    fight = struck(6, save, 3, 4, ship=blue(quality="good", crew=[{"name": "Ilse", "phy": 1}]))
    assert wounds(fight.blue) == [("pilot", damage)]


def test_a_character_waiting_in_a_docked_wing_is_injured_too():
    wings = [{"name": "Lance", "crew": [{"name": "Ilse", "hit_points": 20}]}]
    fight = struck(6, 1, 3, 4, ship=blue(CRUISER, quality="good", wings=wings))
    assert wounds(fight.named("Lance")) == [("pilot", 7)]


@pytest.mark.pins("kloane", "weapons-offline")
def test_weapons_off_line_hurt_all_gunners_and_end_gunnery():
    fight = struck(7, 2)
    assert wounds(fight.blue) == [("gunner", 2)] * 3
    assert asked_of_blue(fight, "Gunnery") == []


def test_a_lone_fighters_pilot_is_its_gunner_too():
    assert wounds(struck(7, 2, ship=blue(FIGHTER)).blue) == [("pilot", 2)]


def test_an_8_is_d4_more_rolls_with_further_8s_rolled_again():
    fight = struck(8, 3, 1, 8, 8, 3, 5, 7, 1, 1, 1)
    assert fight.blue.damage == Damage(computer=True, helm=True, weapons=True)


def test_a_side_that_can_neither_fire_nor_flee_surrenders():
    fight = struck(8, 3, 1, 3, 7, 1, 1, 1)
    fight.end_round()
    assert fight.blue.status is Status.SURRENDERED
