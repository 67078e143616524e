import pytest

from starfray.analysis.fast_battle import fight as fight_out
from starfray.engine import nearby
from starfray.engine.snapshots import freeze
from starfray.rulesets.starborn.models.tables import Map
from starfray.testing.staging import scenario_of


def fleets(map="hex"):
    ships = [
        {"design": design, "side": side, "count": 2, "hidden": design == "kestrel-cutter", "arrives": arrives}
        for side in ("Blue", "Red")
        for design, arrives in (("heron-brig", 1), ("kestrel-cutter", 1), ("shrike-corsair", 3))
    ]
    return scenario_of("starborn", *ships, settings={"map": map})


@pytest.mark.parametrize("map", list(Map))
def test_a_large_battle_goes_the_same_with_or_without_the_index(map, monkeypatch):
    monkeypatch.setattr(nearby, "FLEET", 1)
    kept = fight_out(fleets(map.value), 1).state.ships
    monkeypatch.setattr(nearby, "FLEET", 1_000)
    assert freeze(fight_out(fleets(map.value), 1).state.ships) == freeze(kept)
