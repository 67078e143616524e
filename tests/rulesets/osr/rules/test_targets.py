import pytest

from starfray.rulesets.osr.rules.crew.force import UseForce
from tests.rulesets.osr.fights import Fight, blue, hull, red

TURBO = {"name": "Turbolaser", "damage": "10", "attack": 0, "arc": "turret"}
DREAD = {"name": "Dread", "check": 10, "on": "enemy-pilot", "modifier": -2}


def screened(design, **keys):
    """Ship 1 is a capital ship, with ten nearer enemies before it."""
    return Fight(blue(design, **keys), red(hull("colossal"), (0, 9)), red(hull("large"), (0, 2), count=10))


@pytest.mark.parametrize("order", ["strafe", "ram"])
def test_a_screened_ship_can_be_strafed_or_rammed(order):
    fight = screened(hull("tiny"))
    fight.declare(f"{order}:1", dice=None)
    assert (fight.attacker.intent, fight.attacker.mark) == (order, 1)


def test_sensors_can_be_locked_on_a_screened_ship():
    fight = screened(hull("tiny", stations=["pilot", "navigator"]))
    fight.declare("normal", "lock:1", dice=[1])
    assert [effect.target for effect in fight.attacker.effects] == [1]


@pytest.mark.parametrize(
    ("design", "crew", "answer"),
    [(hull("tiny"), 0, "0:1:engines"), (hull("large", name="warship", weapons=[TURBO]), 1, "1:engines")],
)
def test_a_shot_can_be_called_on_a_screened_ship(design, crew, answer):
    fight = screened(design)
    fight.fire([1], answer, crew=crew)
    assert "at the engines of colossal" in fight.story


def test_the_force_reaches_a_screened_ship():
    fight = screened(hull("tiny"), crew=[{"powers": [DREAD]}])
    fight.run(UseForce(fight.attacker, fight.attacker.crew[0]), dice=[1], answers=["0:1"])
    assert [effect.name for effect in fight.target.effects] == ["Dread"]


def test_any_missile_in_sight_can_be_shot_at():
    fight = Fight(blue(hull("tiny")), red("x-wing", (0, 15), count=6))
    for ship in fight.ships[1:]:
        fight.fire([], "1:0", ship=ship.id)
    fight.fire([], "hold")
    assert sum(":m" in id for id in fight.options()) == 6
