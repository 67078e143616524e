"""Craft that are aboard share their carrier's fate, whatever the referee makes of it."""

import pytest

from starfray.battle.edits import Adjust
from starfray.engine.state import NOBODY, Status
from starfray.files.scenarios import load_scenario
from starfray.testing.staging import Stage

SCENARIOS = ["osr-carrier-ambush", "kloane-carrier-battle"]


def carrier_and_craft(stage):
    craft = [ship for ship in stage.ships if ship.carrier != NOBODY and ship.status is Status.DOCKED]
    return stage.ships[craft[0].carrier], [each for each in craft if each.carrier == craft[0].carrier]


def set_status(stage, ship, *statuses):
    for status in statuses:
        Adjust(ship.id, {"status": status}).apply(stage.rules, stage.table, 1)


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize(
    ("statuses", "fate"),
    [
        (["destroyed", "active"], Status.DOCKED),
        (["destroyed", "disabled"], Status.DOCKED),
        (["escaped", "active"], Status.DOCKED),
        (["destroyed", "escaped"], Status.ESCAPED),
        (["escaped", "destroyed"], Status.DESTROYED),
    ],
)
def test_craft_follow_their_carrier_to_a_new_fate(name, statuses, fate):
    stage = Stage(load_scenario(name))
    carrier, craft = carrier_and_craft(stage)
    set_status(stage, carrier, *statuses)
    assert {each.status for each in craft} == {fate}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_craft_that_was_lost_in_flight_stays_lost(name):
    stage = Stage(load_scenario(name))
    carrier, (flown, *others) = carrier_and_craft(stage)
    set_status(stage, carrier, "destroyed")
    set_status(stage, flown, "active")
    assert flown.x == carrier.x
    set_status(stage, flown, "destroyed")
    set_status(stage, carrier, "active")
    assert (flown.status, {each.status for each in others}) == (Status.DESTROYED, {Status.DOCKED})
