from pathlib import Path

import pytest

from starfray.engine.state import Step
from starfray.testing.conformance import Conformance
from starfray.testing.staging import Stage, scenario_of


def chase(distance):
    cutter = {"design": "cutter", "side": "Customs"}
    return Stage(scenario_of("pursuit", cutter, {"design": "skiff", "side": "Smugglers", "at": distance}))


@pytest.mark.pins("pursuit", "shot", "damage")
def test_a_shot_at_distance_3_hits_on_11():
    fight = chase(distance=3)
    fight.run(Step("shot", 0), dice=[11, 4])
    assert fight.ships[1].hull == 1


@pytest.mark.pins("pursuit", "helm")
def test_bracing_turns_that_hit_into_a_miss():
    fight = chase(distance=3)
    fight.play("Helm", answers=["brace", "brace"])
    fight.run(Step("shot", 0), dice=[11])
    assert fight.ships[1].hull == 5


class TestConformance(Conformance):
    rules_id = "pursuit"
    rule_tests = Path(__file__).parent
