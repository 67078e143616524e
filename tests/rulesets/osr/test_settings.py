"""The source's own numbers and tables, changed."""

import pytest
from msgspec import inspect

from starfray.engine.registry import opening_of, rule_set
from starfray.engine.rounds import rounds_of
from starfray.engine.table import Table
from starfray.rulesets.osr.models.book import BookSettings
from starfray.rulesets.osr.odds import of_weapons
from starfray.rulesets.osr.rules.systems import fewer_dice, is_locked
from starfray.testing.staging import scenario_of
from tests.rulesets.osr.fights import LASER, blue, duel, hull, named, red, troubles


def test_the_defensive_bonus_is_quoted_and_counted():
    fight = duel(hull("tiny"), hull("small"), settings={"defensive_bonus": 7})
    fight.declare("normal", "defensive")
    assert fight.options()["defensive"].detail.startswith("+7 AC")
    fight.fire([1])
    assert named(fight.roll("attack").against)["defensive"] == 7


def test_a_critical_table_changes_the_roll_and_the_odds():
    chart = [{"up_to": 1, "result": "sensors-destroyed"}, {"up_to": 2, "result": "obliterated"}]
    gun = hull("tiny", weapons=[LASER | {"damage": "10"}])
    fight = duel(gun, hull("small"), settings={"major_criticals": chart, "critical_from": 19})
    assert of_weapons(fight.state, fight.attacker, fight.target)[0].odds.knockout == pytest.approx(0.05)
    fight.fire([19, 1])
    assert troubles(fight.target) == ["sensors destroyed"]


def test_turning_and_the_ion_lock_follow_their_settings():
    fight = duel(hull("tiny"), hull("small"), settings={"sharp_turn_cost": 5, "ion_lock": 10})
    fight.move("RRRRF")
    fight.target.ion = 10
    assert (fight.attacker.speed, is_locked(fight.target)) == (6, True)


@pytest.mark.parametrize("end", ["ge", "le"])
def test_a_battle_is_fought_with_every_number_at_its_limit(end):
    fields = [
        (each.name, getattr(each.type, "type", None)) for each in inspect.type_info(BookSettings).fields
    ]
    limits = {name: getattr(kind, end) for name, kind in fields if isinstance(kind, inspect.IntType)}
    assert len(limits) > 40
    ships = blue("x-wing", count=2), red("tie-fighter", (0, 9), count=2), red("yt-1300", (4, 9))
    scenario = scenario_of("osr", *ships, settings=limits | {"round_limit": 8})
    table = Table(rule_set("osr"), opening_of(scenario), 1)
    rounds_of(table.rules).play_out(table)
    assert table.state.outcome


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ("6d10x2", "5d10x2"),
        ("4d6kh3", "3d6kh2"),
        ("4d6dl1", "3d6kh2"),
        ("2d20kh1", "2d20kh1"),
        ("d6+3d8", "d6+3d8"),
        ("3D8", "2d8"),
        ("(4d10+2)x5", "(3d10+2)x5"),
        ("20-1d4+3d6x2+1", "-1d4+(2d6x2)+21"),
        ("4d8/2", "3d8/2"),
        ("30", "30"),
    ],
)
def test_a_lost_pair_takes_one_die_from_any_notation(dice, left):
    assert fewer_dice(dice, 1) == left
