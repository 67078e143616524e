import tomllib
from pathlib import Path

import pytest

from starfray.battle.narration import NarratingTable
from starfray.engine import NOBODY, Status
from starfray.errors import IllegalError
from starfray.rulesets.osr.models.designs import Size, WeaponKind
from starfray.rulesets.osr.rules.movement.hangars import GoAboard
from starfray.rulesets.osr.rules.movement.strafing import StrafingRun
from starfray.testing.staging import Stage, scenario_of
from tests.rulesets.osr.fights import Fight, blue, duel, hull, named, red

TURBO = {"name": "Turbolaser", "damage": "10", "attack": 0, "arc": "turret"}
FLAK = TURBO | {"name": "Flak", "kind": "point-defense", "damage": "30"}
OFFICER = 1


def warship(*weapons, size="colossal"):
    return hull(size, weapons=list(weapons))


def shots(fight):
    return [
        event.target for event in fight.events if event.roll and event.rule in ("attack", "point-defense")
    ]


def strafer(size="colossal"):
    fight = Fight(blue(hull("tiny")), red(warship(TURBO, FLAK, size=size), (0, 4)))
    fight.declare("strafe:1")
    fight.move("F4")
    return fight


def run_in(fight, *dice):
    fight.run(StrafingRun(fight.ships[0], fight.ships[1]), dice=dice)


@pytest.mark.parametrize(("size", "most"), [("gargantuan", 9), ("huge", 4), ("large", 2), ("tiny", 1)])
def test_one_order_fires_as_many_guns_as_can_track_the_target(size, most):
    fight = duel(warship(TURBO | {"count": 9}), hull(size), 3)
    fight.fire([1] * most, "1", crew=OFFICER)
    assert (shots(fight), len(fight.asked)) == ([1] * most, 1)


@pytest.mark.pins("osr", "capital-fire")
def test_guns_that_cannot_join_a_concentration_fire_at_will():
    fight = Fight(blue(warship(TURBO | {"count": 4})), red(hull("tiny")), red(hull("huge"), (3, 3)))
    fight.fire([1] * 3, "1", crew=OFFICER)
    assert shots(fight) == [1, 2, 2]


@pytest.mark.pins("osr", "point-defense")
def test_point_defense_is_free_of_the_limit_but_reaches_only_point_blank():
    fight = Fight(blue(warship(FLAK | {"count": 3})), red(hull("tiny")), red(hull("tiny"), (0, 2)))
    with pytest.raises(IllegalError, match="no gun bears"):
        fight.fire([], "2", crew=OFFICER)
    fight.fire([1] * 3, "at-will", crew=OFFICER)
    assert shots(fight) == [1, 1, 1]


@pytest.mark.pins("osr", "battery")
def test_a_battery_adds_one_for_each_extra_gun_that_works():
    fight = duel(warship(TURBO | {"battery": 5}), hull("huge"))
    fight.critical("minor", 7, ship=fight.attacker)
    fight.fire([15], "1", crew=OFFICER)
    assert (named(fight.roll("attack").modifiers)["battery"], fight.target.hit_points) == (3, 990)


@pytest.mark.pins("osr", "strafe")
@pytest.mark.parametrize(
    ("size", "penalty"), [("colossal", -4), ("gargantuan", -6), ("huge", -8), ("large", -12)]
)
def test_only_point_defense_can_fire_at_a_strafing_ship(size, penalty):
    fight = strafer(size)
    run_in(fight, 12, 1)
    assert named(fight.roll("strafe").against)[f"{size.title()} hull"] == penalty
    fight.fire([1], "0", ship=1, crew=OFFICER)
    assert "Flak" in fight.story
    assert "Turbolaser" not in fight.story


@pytest.mark.parametrize(
    ("dice", "control"), [([14], "steady"), ([5, 10, 18], "steady"), ([5, 10, 19, 8], "spin")]
)
def test_a_failed_run_loses_control_only_if_the_next_check_fails_by_ten(dice, control):
    fight = strafer()
    run_in(fight, *dice)
    assert (fight.attacker.strafing, fight.attacker.control) == (NOBODY, control)


def test_a_downward_pitch_while_strafing_hits_the_hull():
    fight = strafer()
    run_in(fight, 5, 10, 19, 4, 1, *[1] * 30)
    assert fight.attacker.hit_points == 1000 - 48


@pytest.mark.pins("osr", "landing-claw")
def test_a_strafing_ship_may_clamp_on_vanish_and_ride_along():
    fight = strafer()
    run_in(fight, 5, 5)
    fight.finish_round()
    fight.declare("landing-claw", dice=[1])
    assert named(fight.roll("landing-claw").against)["landing claw"] == -12
    fight.play("Movement", "Attacks", answers=["F3"])
    assert (fight.attacker.y, fight.state.enemies(fight.target)) == (1, [])
    fight.declare("let-go", "normal", "normal")
    assert fight.state.enemies(fight.target) == [fight.attacker]


def test_a_large_ship_is_too_small_for_the_claw():
    fight = strafer("large")
    run_in(fight, 5, 1)
    with pytest.raises(IllegalError):
        fight.declare("landing-claw")


@pytest.mark.parametrize(("pilot", "intent"), [(6, "strafe"), (0, None)])
def test_a_captain_strafes_only_with_a_fair_chance(pilot, intent):
    fight = Fight(blue("x-wing", crew=[{"pilot": pilot}]), red("rampart-frigate", (0, 5)))
    fight.declare(dice=None)
    assert fight.attacker.intent == intent


@pytest.mark.pins("osr", "hangar")
def test_a_carrier_launches_four_craft_a_round_and_takes_them_back():
    fight = duel("x-wing", "rookery-carrier", 20)
    fight.declare()
    craft = fight.ships[2:]
    assert [ship.status for ship in craft] == [Status.ACTIVE] * 4 + [Status.DOCKED] * 2
    assert (craft[0].x, craft[0].y) == (0, 20)
    fight.finish_round()
    fight.declare(*["normal"] * 4, "dock:1")
    fight.run(GoAboard(fight.ships[2], fight.ships[1]))
    assert craft[0].status is Status.DOCKED


def test_the_bundled_designs_cover_every_size_and_kind_of_weapon():
    names = "midge-drone shrike-raider mattock-bomber wayfarer-freighter bailiff-cutter harrier-corvette"
    names += " rampart-frigate rookery-carrier sovereign-dreadnought"
    designs = [ship.design for ship in Fight(blue("x-wing"), *map(red, names.split())).ships[1:]]
    assert {design.size for design in designs} == set(Size)
    assert {weapon.kind for design in designs for weapon in design.weapons} == set(WeaponKind)


def test_the_example_in_the_manual_is_a_scenario():
    page = (Path(__file__).parents[4] / "docs" / "rules" / "osr.md").read_text()
    example = tomllib.loads(page.partition("```toml")[2].partition("```")[0])
    stage = Stage(scenario_of(example.pop("rules"), *example.pop("ships"), **example))
    assert len(stage.ships[1].weapons) == 6


def test_a_gunnery_officer_with_real_dice_rolls_only_the_first_shot_of_a_volley(monkeypatch):
    routines = []
    throw = NarratingTable._throw

    def watched(table, rolling):
        routines.append(rolling.routine)
        return throw(table, rolling)

    fight = duel("harrier-corvette", hull("large", ac=100), 5, settings={"naturals": False})
    monkeypatch.setattr(NarratingTable, "_throw", watched)
    fight.fire(None, "at-will", crew=1)
    assert routines == [False, True, True, True]


def test_a_strafing_run_exempts_a_ship_from_collisions_only_at_the_hull():
    others = red(hull("small"), (0, 2)), red(hull("small"), (0, 4))
    fight = Fight(blue(hull("tiny")), red(warship(TURBO), (0, 4)), *others)
    fight.declare("strafe:1")
    fight.move("F4", [14, 14, *[1] * 14])
    assert [ship.hit_points for ship in fight.ships[1:]] == [1000, 988, 1000]


def test_a_ship_that_has_yet_to_start_its_run_is_in_the_way():
    fight = Fight(blue(hull("tiny")), red(warship(TURBO), (0, 4)), red(hull("small"), (2, 0), "west"))
    fight.declare("strafe:1")
    fight.move("F3", [14, 14, *[1] * 14], ship=2)
    assert fight.attacker.hit_points == 1000 - 8


@pytest.mark.parametrize(("emplacement", "left"), [(1, [10, 10, 5]), (2, [10, 10, 10])])
def test_a_capital_ships_gunners_are_hurt_with_their_emplacement(emplacement, left):
    design = hull("huge", weapons=[TURBO | {"count": 2}], stations=["pilot", "gunnery-officer", "gunner"])
    fight = duel(hull("tiny"), design)
    fight.fire([20, 1, 4, emplacement])
    assert [person.hit_points for person in fight.target.crew] == left
    assert ("The crew of that weapon are hurt for 5." in fight.story) is (emplacement == 2)
