import pytest

from starfray.analysis.unrecorded import fight as fight_out
from starfray.battle.edits import Adjust
from starfray.battle.knowledge import known
from starfray.engine.snapshots import freeze
from starfray.rulesets.starborn.models.tables import Map
from starfray.rulesets.starborn.rules import ranges
from starfray.testing.staging import Stage, scenario_of


def fleets(map="hex"):
    ships = [
        {"design": design, "side": side, "count": 2, "hidden": design == "kestrel-cutter", "arrives": arrives}
        for side in ("Blue", "Red")
        for design, arrives in (("heron-brig", 1), ("kestrel-cutter", 1), ("shrike-corsair", 3))
    ]
    return scenario_of("starborn", *ships, settings={"map": map})


@pytest.mark.parametrize("map", list(Map))
def test_a_large_battle_goes_the_same_whether_or_not_bearings_are_kept(map, monkeypatch):
    kept = fight_out(fleets(map.value), 1).state.ships
    monkeypatch.setattr(ranges, "_FEW_SHIPS", 1_000)
    assert freeze(fight_out(fleets(map.value), 1).state.ships) == freeze(kept)


def test_kept_bearings_are_forgotten_when_the_referee_moves_a_ship_and_are_shown_to_nobody():
    stage = Stage(fleets())
    ship = stage.ships[0]
    ranges.take_bearings(stage.state, ship)
    assert stage.state.nearest
    assert not known(stage.rules, stage.state, "Blue").nearest
    farthest = ranges.nearest_enemies(stage.state, ship)[-1]
    Adjust(farthest.id, {"x": ship.x, "y": ship.y}).apply(stage.rules, stage.table, 1)
    assert ranges.nearest_enemies(stage.state, ship, 1) == [farthest]
