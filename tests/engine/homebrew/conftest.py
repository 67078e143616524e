"""The engine's homebrew is tested in the example game, whose rules are few."""

from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from starfray.engine import registry
from starfray.testing.staging import Stage, scenario_of

CUTTER = {"design": "cutter", "side": "Customs"}
SKIFF = {"design": "skiff", "side": "Smugglers", "at": 3}


@pytest.fixture(autouse=True)
def pursuit(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples" / "pursuit" / "src")
    known = {**registry._entry_points(), "pursuit": EntryPoint("pursuit", "pursuit.game:RULES", "")}
    monkeypatch.setattr(registry, "_entry_points", lambda: known)
    yield
    registry.rule_set.cache_clear()


@pytest.fixture
def staged():
    def stage(*others, cutter=None, **homebrew):
        fight = Stage(scenario_of("pursuit", CUTTER | (cutter or {}), SKIFF, *others, **homebrew))
        fight.shoot = lambda id=0, **script: fight.run(
            fight.rules.calls(fight.state, fight.ships[id])[0].step, **script
        )
        return fight

    return stage
