"""For the authors of rule sets: staged fights for rule tests, and the conformance checks. Needs pytest."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{module}" for module in ("conformance", "random_referee", "odds", "staging"))
)
