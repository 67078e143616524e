"""Finds rule sets by the entry point group `starfray.rulesets`, and loads each when it is first wanted."""

from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.scenario import Scenario
from starfray.engine.snapshots import thaw
from starfray.engine.state import AnyState
from starfray.text import require


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="starfray.rulesets")}


def rule_set_ids() -> list[str]:
    return sorted(_entry_points())


@lru_cache(maxsize=64)
def rule_set(name: str) -> AnyRuleSet:
    rules: AnyRuleSet = _entry_points()[require("rule set", name, rule_set_ids())].load()
    return rules


def opening_of(scenario: Scenario) -> AnyState:
    """A fresh copy of a scenario's state before any die is rolled."""
    state: AnyState = thaw(scenario.opening, rule_set(scenario.rules).state_type)
    return state
