import pytest

from starfray.engine import Status
from starfray.errors import IllegalError
from starfray.rulesets.osr.models.state import SUCCESS
from starfray.rulesets.osr.odds import of_weapons
from tests.rulesets.osr.fights import LASER, Fight, blue, duel, hull, named, red


@pytest.mark.pins("osr", "attack", "armor-class", "range", "speed")
def test_an_x_wing_needs_eighteen_to_hit_a_tie_at_full_speed():
    pilot = {"ranged": 1, "dex": 16}
    fight = Fight(blue("x-wing", speed=6, crew=[pilot]), red("tie-fighter", (0, 4), speed=10))
    fight.attacker.rank = SUCCESS + 10
    fight.fire([17])
    roll = fight.roll("attack")
    assert (roll.total, sum(named(roll.against).values()), roll.succeeded) == (17 + 11, 29, False)
    fight.state.round += 1
    assert fight.options()["0:1"].chance == 0.15


@pytest.mark.parametrize(("ac", "dice", "hits"), [(100, [20, 1, 4], True), (-100, [1], False)])
def test_a_natural_twenty_hits_and_a_one_misses(ac, dice, hits):
    fight = duel(hull("tiny"), hull("small", ac=ac))
    fight.fire(dice)
    assert fight.roll("attack").succeeded is hits


@pytest.mark.parametrize(
    ("distance", "penalty"), [(1, 0), (2, -2), (5, -2), (6, -4), (10, -4), (11, -6), (20, -6)]
)
def test_range_costs_two_a_band(distance, penalty):
    fight = duel("x-wing", "tie-fighter", distance)
    fight.fire([1])
    assert sum(value for _, value, rule in fight.roll("attack").modifiers if rule == "range") == penalty


def test_nothing_fires_beyond_long_range_or_its_own_reach():
    for fight in (
        duel("tie-fighter", "tie-fighter", 21),
        duel(hull("tiny", weapons=[LASER | {"reach": 3}]), "x-wing", 4),
    ):
        fight.play("Attacks", answers=["hold"] * (fight.target.y < 20))
        assert 0 not in [question.ship for question in fight.asked]


def test_a_square_on_a_boundary_is_in_both_arcs_and_is_hit_in_the_front_or_rear():
    fight = Fight(blue("tie-fighter"), red("x-wing", (3, 3), "north"), red("x-wing", (4, 3)))
    with pytest.raises(IllegalError, match="in your right arc, and it fires front"):
        fight.fire([], "0:2")
    fight.fire([19, *[6] * 5])
    assert "hit in the stern" in fight.story


@pytest.mark.pins("osr", "defensive")
def test_flying_defensively_adds_four_to_ac_and_forbids_attacks():
    fight = duel("x-wing", "tie-fighter")
    fight.declare("normal", "defensive")
    fight.play("Attacks", dice=[2], answers=["0:1"])
    assert named(fight.roll("attack").against)["defensive"] == 4
    assert len(fight.asked) == 1


@pytest.mark.pins("osr", "dogfight-fire")
def test_an_ally_beside_the_target_costs_four():
    fight = Fight(blue("x-wing"), red("tie-fighter", (0, 5)), blue("x-wing", (1, 6)))
    fight.fire([2])
    assert named(fight.roll("attack").modifiers)["ally in the way"] == -4


@pytest.mark.pins("osr", "fire-link")
def test_an_x_wing_with_one_gun_out_deals_a_die_less():
    fight = duel("x-wing", hull("large"))
    fight.critical("minor", 7, 1, ship=fight.attacker)
    fight.fire([15, *[3] * 5])
    assert fight.roll("damage").dice == "5d10x2"


@pytest.mark.pins("osr", "damage", "shields", "damage-reduction")
def test_damage_that_overloads_the_shields_loses_both_reductions():
    fight = duel("tie-fighter", "x-wing")
    fight.fire([19, 10, 10, 5, 4, 4])  # hits for 33 x 2
    assert (fight.target.shields, fight.target.hit_points, fight.target.breakdowns) == (0, 104, [])


def test_shields_at_nothing_give_no_reduction():
    fight = duel("tie-fighter", "x-wing")
    fight.target.shields = 0
    fight.fire([19, *[2] * 5])
    assert fight.target.hit_points == 110


@pytest.mark.pins("osr", "disabled")
@pytest.mark.parametrize(("left", "status"), [(10, "disabled"), (1, "disabled"), (0, "destroyed")])
def test_a_ship_drifts_at_no_hit_points_and_breaks_up_at_minus_ten(left, status):
    fight = duel(hull("tiny"), hull("small"))
    fight.target.hit_points = 10 + left
    fight.fire([15, 2])
    assert fight.target.status is Status(status)


@pytest.mark.pins("osr", "angle-shields")
def test_angled_shields_are_doubled_there_and_halved_when_levelled():
    fight = duel(hull("tiny"), "x-wing")
    fight.declare("normal", "angle:front")
    assert fight.target.shields == 60
    fight.fire([15, 5])
    assert fight.target.shields == 20
    fight.declare("normal", "level")
    assert (fight.target.shields, fight.target.angled) == (10, None)


@pytest.mark.pins("osr", "arcs")
def test_angled_shields_leave_the_other_arcs_bare():
    fight = duel(hull("tiny"), "x-wing")
    fight.declare("normal", "angle:rear")
    fight.fire([15, 3])
    assert (fight.target.shields, fight.target.hit_points) == (60, 100)


@pytest.mark.pins("osr", "shield-regeneration")
@pytest.mark.parametrize(
    ("size", "points"), [("fine", 1), ("tiny", 2), ("medium", 5), ("huge", 8), ("gargantuan", 10)]
)
def test_shields_regenerate_by_size_every_sixth_round(size, points):
    fight = duel("x-wing", hull(size, shields=50), 5)
    fight.target.shields = 0
    for _ in range(6):
        assert not fight.target.shields
        fight.finish_round()
    assert fight.target.shields == points


@pytest.mark.pins("osr", "shield-repair")
@pytest.mark.parametrize(("face", "shields"), [(4, 5), (5, 0)])
def test_a_repair_check_at_minus_eight_restores_five_shield_points(face, shields):
    fight = duel("x-wing", "tie-fighter")
    fight.attacker.shields = 0
    fight.declare("repair-shields")
    fight.finish_round([face])
    assert fight.attacker.shields == shields


def test_the_story_never_leaves_a_ship_fewer_than_no_hit_points():
    fight = duel(hull("tiny"), hull("small", hp=30))
    fight.fire([15, 9])
    assert ": 0 of 30 left" in fight.story


@pytest.mark.parametrize(("distance", "penalty"), [(10, 0), (11, -2), (50, -2), (100, -4), (200, -6)])
def test_range_bands_are_ten_times_as_many_squares_in_atmosphere(distance, penalty):
    fight = duel("x-wing", "tie-fighter", distance, settings={"atmosphere": True})
    fight.fire([1])
    assert sum(value for _, value, rule in fight.roll("attack").modifiers if rule == "range") == penalty


@pytest.mark.parametrize(("keys", "reach"), [({}, 200), ({"reach": 3}, 30), ({"kind": "point-defense"}, 10)])
def test_so_is_the_reach_of_a_weapon(keys, reach):
    fight = duel(hull("tiny", weapons=[LASER | keys]), "x-wing", 201, settings={"atmosphere": True})
    (weapon,) = fight.rules.weapon_odds(fight.state, fight.attacker, fight.target)
    assert weapon.unavailable == f"201 squares off, and it reaches {reach}"


def test_a_weapon_bears_in_its_other_arcs_too():
    gunboat = hull("tiny", weapons=[LASER | {"arc": "left", "other_arcs": ["rear"]}])
    fight = Fight(
        blue(gunboat),
        red("x-wing", (-4, 0)),
        red("x-wing", (4, 0)),
        red("x-wing", (0, -4)),
        red("x-wing", (0, 4)),
    )
    faults = [
        each.unavailable
        for enemy in fight.state.ships[1:]
        for each in of_weapons(fight.state, fight.state.ships[0], enemy)
    ]
    assert sorted(filter(None, faults)) == [
        f"in your {arc} arc, and it fires left and rear" for arc in ("front", "right")
    ]
