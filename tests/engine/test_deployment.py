"""Starting distances."""

import pytest
from msgspec.structs import replace

from starfray.engine.arrivals import Arrive
from starfray.engine.registry import opening_of
from starfray.engine.snapshots import freeze
from starfray.testing.staging import Stage, scenario_of
from tests.battle.test_knowledge import DESIGNS


@pytest.mark.parametrize(("rules", "design"), DESIGNS.items())
@pytest.mark.parametrize(("mapless", "rolls_told"), [(False, 2), (True, 0)])
def test_no_distance_is_told_without_a_map(rules, design, mapless, rolls_told):
    blue, red = ({"design": design, "side": side} for side in ("Blue", "Red"))
    scenario = scenario_of(rules, blue, red, red | {"arrives": 2})
    stage = Stage(replace(scenario, opening=freeze(replace(opening_of(scenario), mapless=mapless))))
    stage.run(Arrive(stage.ships[2]))
    assert sum("range" in event.facts for event in stage.events) == rolls_told
