"""A pytest plugin for `@pytest.mark.pins("RULE SET", "RULE", ...)`.

A test that pins a rule fails unless the log of a fight that it staged cites that rule, for an event or a
modifier. The conformance suite fails for a rule that no test pins.
"""

from collections.abc import Generator

import pytest

from starfray.testing import staging


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "pins(rule_set, *rules): the test's log must cite these rules")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    staging.cited.clear()
    yield
    pinned = {(mark.args[0], rule) for mark in item.iter_markers("pins") for rule in mark.args[1:]}
    if missing := sorted(rule for _, rule in pinned - staging.cited):
        pytest.fail(f"the test pins {', '.join(missing)}, but no staged log cites that", pytrace=False)
