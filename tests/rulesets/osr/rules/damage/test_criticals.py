import pytest

from starfray.engine import Status
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.rules import checks
from starfray.rulesets.osr.rules.attacks.gunnery import aim, armor_class, to_hit
from starfray.rulesets.osr.rules.crew.tasks import RigAFix
from starfray.rulesets.osr.rules.systems import (
    hyperdrive,
    is_adrift,
    shields_toward,
    top_speed,
    usable_weapons,
)
from tests.rulesets.osr.fights import LASER, Fight, blue, duel, hull, named, red, troubles


def numbers(fight):
    """The target's Piloting, attack bonus, sensor check and astrogation."""
    state, ship = fight.state, fight.target
    pilot = ship.crew[0]
    scores = (
        checks.piloting(state, ship, pilot),
        to_hit(state, aim(state, ship, pilot, 0, fight.attacker)),
        checks.sensor_check(state, ship, pilot),
        checks.astrogation(state, ship, pilot),
    )
    return tuple(sum(value for _, value, _ in score) for score in scores)


@pytest.fixture
def fight():
    return duel("tie-fighter", "x-wing")


@pytest.mark.parametrize(("damage", "critical"), [("40", [3]), ("39", [])])
def test_a_hit_that_leaves_a_tie_at_half_is_a_major_critical(damage, critical):
    fight = duel(hull("tiny", weapons=[LASER | {"damage": damage}]), "tie-fighter")
    fight.fire([10, *critical])
    assert troubles(fight.target) == ["computer destroyed"] * len(critical)


@pytest.mark.parametrize(("ac", "trouble"), [(31, "sensors damaged"), (30, "computer destroyed")])
def test_a_natural_twenty_is_major_if_it_beats_ac_by_five(ac, trouble):
    fight = duel(hull("tiny"), hull("small", ac=ac))
    fight.fire([20, 1, 3])  # 36 in all, against AC + 1
    assert troubles(fight.target) == [trouble]


def test_shields_take_no_critical_hits(fight):
    fight.fire([20, *[4] * 5])
    assert (fight.target.shields, troubles(fight.target)) == (0, [])


@pytest.mark.parametrize(
    ("kind", "result", "once", "twice"),
    [
        ("minor", 1, (-2, -2, 0, 0), (-4, -2, 0, 0)),
        ("minor", 4, (0, -2, 0, -2), (0, -4, 0, -4)),
        ("major", 3, (0, -8, 0, -8), (0, -8, 0, -8)),
    ],
)
def test_stabilizer_and_computer_hits_change_the_rolls(fight, kind, result, once, twice):
    sound = numbers(fight)
    for expected in once, twice:
        fight.critical(kind, result)
        assert tuple(now - was for now, was in zip(numbers(fight), sound, strict=True)) == expected


def test_minor_2_drops_the_shields_on_the_arc_attacked(fight):
    fight.critical("minor", 2, arc=Arc.LEFT)
    fight.critical("minor", 2, arc=Arc.LEFT)
    assert troubles(fight.target) == ["left shields down"]
    assert [shields_toward(fight.target, arc) for arc in Arc] == [30, 30, 30, 0]
    fight.declare()
    assert fight.options()["angle:left"].unavailable


@pytest.mark.parametrize(("result", "system"), [(3, "sensors"), (6, "comms")])
def test_sensors_and_comms_are_damaged_and_then_destroyed(fight, result, system):
    for trouble in "damaged", "destroyed", "destroyed":
        fight.critical("minor", result)
        assert troubles(fight.target) == [f"{system} {trouble}"]


def test_damaged_sensors_cost_four(fight):
    fight.critical("minor", 3)
    assert numbers(fight)[2] == 8


@pytest.mark.pins("osr", "critical-minor")
def test_minor_5_costs_a_die_of_speed_each_time(fight):
    fight.critical("minor", 5, 4)
    fight.critical("minor", 5, 3)
    assert top_speed(fight.state, fight.target) == 3


def test_minor_7_puts_out_one_gun_at_a_time(fight):
    fight.critical("minor", 7, 6)
    fight.critical("minor", 7, 5)
    assert usable_weapons(fight.target) == [0]


def test_minor_8_adds_to_the_hyperdrive_multiplier_each_time(fight):
    fight.critical("minor", 8, 3)
    fight.critical("minor", 8, 2)
    assert hyperdrive(fight.target) == 6


@pytest.mark.parametrize(("kind", "result"), [("minor", 2), ("minor", 8), ("major", 2), ("major", 6)])
def test_a_system_that_the_ship_lacks_takes_no_harm(fight, kind, result):
    fight.critical(kind, result, ship=fight.attacker)
    assert not troubles(fight.attacker)


def test_major_1_strips_armor_from_the_arc_attacked_each_time(fight):
    fight.critical("major", 1, 7)
    fight.critical("major", 1, 2)
    totals = [sum(part[1] for part in armor_class(fight.state, fight.target, arc)) for arc in Arc]
    assert totals == [14, 23, 23, 23]


def test_major_2_ends_the_shields_for_good(fight):
    fight.critical("major", 2)
    fight.critical("major", 2)
    for _ in range(6):
        fight.finish_round()
    assert (fight.target.shields, troubles(fight.target)) == (0, ["shield generators destroyed"])


def test_major_4_destroys_an_emplacement_and_its_gunner_takes_half_the_damage():
    turret = LASER | {"station": "gunner"}
    fight = duel(hull("tiny"), hull("small", weapons=[turret], stations=["pilot", "gunner"]))
    fight.fire([20, 1, 4])
    assert (usable_weapons(fight.target), fight.target.crew[1].hit_points) == ([], 5)
    fight.critical("major", 4)
    assert troubles(fight.target) == ["Laser destroyed"]


def test_major_5_sets_the_ship_adrift_and_then_destroys_the_engines(fight):
    for trouble in "engines knocked out", "engines destroyed":
        fight.critical("major", 5)
        assert (is_adrift(fight.target), troubles(fight.target)) == (True, [trouble])


def test_major_6_leaves_the_backup_until_it_comes_up_again():
    fight = duel("tie-fighter", "yt-1300")
    for multiplier in 12, 0:
        fight.critical("major", 6)
        assert hyperdrive(fight.target) == multiplier


def test_major_7_blows_the_core_and_hurts_what_shares_its_square():
    fight = Fight(blue(hull("small"), (0, 1)), red("x-wing"), red(hull("medium"), (0, 2)))
    fight.critical("major", 7, 1, 1)
    fight.critical("major", 7, 6, 6)
    fight.finish_round()
    fight.finish_round()
    assert fight.target.active
    fight.finish_round([6] * 5)
    assert fight.target.status is Status.DESTROYED
    assert (fight.attacker.hit_points, fight.ships[2].hit_points) == (970, 1000)


@pytest.mark.pins("osr", "critical-major")
def test_major_8_obliterates_the_ship_with_all_aboard(fight):
    fight.critical("major", 8)
    assert (fight.target.status, fight.target.crew[0].dead) == (Status.DESTROYED, True)


@pytest.mark.pins("osr", "jury-rig")
def test_a_jury_rig_lifts_one_penalty_for_as_many_minutes_as_it_was_made_by(fight):
    sound = numbers(fight)[1]
    fight.critical("minor", 4)
    fight.critical("minor", 4)
    fight.declare("normal", "jury-rig:0")
    fight.finish_round([10])
    for _ in range(12):
        assert numbers(fight)[1] == sound - 2
        fight.finish_round()
    assert numbers(fight)[1] == sound - 4


@pytest.mark.parametrize(("dice", "penalty"), [([1], 0), ([2], -4), ([3], 0), ([6], -4), ([7, 1], -4)])
def test_some_systems_are_harder_to_rig(fight, dice, penalty):
    fight.critical("minor", *dice)
    fight.run(RigAFix(fight.target, fight.target.crew[0], 0), dice=[20])
    assert named(fight.roll("jury-rig").against).get("hard to reach", 0) == penalty
