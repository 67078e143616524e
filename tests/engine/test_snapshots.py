import pytest

from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.engine.rounds import rounds_of
from starfray.engine.snapshots import copier, freeze
from starfray.engine.table import Table
from starfray.files.scenarios import load_scenario


@pytest.mark.parametrize("rules", rule_set_ids())
def test_a_battle_fought_on_one_copy_leaves_the_next_untouched(rules):
    scenario = load_scenario(f"{rules}-first-night")
    fresh = copier(opening_of(scenario))
    fought = Table(rule_set(rules), fresh(), 1)
    rounds_of(rule_set(rules)).play_out(fought)
    assert freeze(fought.state) != freeze(fresh()) == freeze(opening_of(scenario))
