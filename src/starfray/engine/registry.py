"""Finds rule sets by the entry point group `starfray.rulesets`, and loads each when it is first wanted."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyState
from starfray.errors import InputError
from starfray.names import find, unknown

_by_state_type: dict[type, AnyRuleSet] = {}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="starfray.rulesets")}


def rule_set_ids() -> list[str]:
    return sorted(_entry_points())


def rule_set(name: str) -> AnyRuleSet:
    found = find(name, _entry_points())
    if found is None:
        raise InputError(unknown("rule set", name, rule_set_ids()))
    rules: AnyRuleSet = _entry_points()[found].load()
    _by_state_type[rules.state_type] = rules
    return rules


def rules_for(state: AnyState) -> AnyRuleSet:
    """The rule set that a state belongs to. It was loaded, or there would be no such state."""
    return _by_state_type[type(state)]
