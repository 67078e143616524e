"""The one conformance suite, run against every registered rule set."""

from pathlib import Path

from starfray.engine.registry import rule_set_ids
from starfray.testing.conformance import Conformance

for rules_id in rule_set_ids():
    suite = f"Test{rules_id.title()}"
    attributes = {"rules_id": rules_id, "rule_tests": Path(__file__).parent / rules_id}
    globals()[suite] = type(suite, (Conformance,), attributes)
