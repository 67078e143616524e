"""One battle fought by the computer at full speed, with no journal, snapshots or text."""

from starfray.captains.levels import captains_by_side
from starfray.engine.registry import opening_of, rule_set
from starfray.engine.rounds import rounds_of
from starfray.engine.scenario import Scenario
from starfray.engine.table import AnyTable, Table


def fight(scenario: Scenario, seed: int) -> AnyTable:
    """The Table as the battle left it. The result is that of a recorded battle with the same seed."""
    rules = rule_set(scenario.rules)
    table = Table(opening_of(scenario), seed, captains_by_side(scenario.captains))
    rounds_of(rules).play_out(table)
    return table
