import tomllib

import pytest
from msgspec import Raw, json

from starfray.analysis.variations import Variations
from starfray.builder.scenario_draft import ScenarioDraft
from starfray.engine.registry import rule_set
from starfray.engine.snapshots import thaw
from starfray.files.campaigns import Campaign, Veteran, campaign_bytes
from starfray.files.documents import Document
from starfray.files.scenarios import load_scenario

BY_HAND = """rules = "osr"
ships = [
  { side = "Us", veteran = { campaign = "run", ship = "red five" } },
  { design = "x-wing", side = "Them" },
]
"""


def enlist(files, game):
    """A campaign whose one ship is the first of the game's duel."""
    state = thaw(load_scenario(f"{game.id}-duel").opening, game.state_type)
    ship = state.ships[0]
    veteran = Veteran(name=ship.name, keys={}, ship=Raw(json.encode(ship)), battles=("first",))
    campaign = Campaign(name="Run", rules=game.id, settings=Raw(b'{"round_limit": 12}'), roster=(veteran,))
    (files.folder / "campaigns").mkdir(parents=True)
    (files.folder / "campaigns" / "run.json").write_bytes(campaign_bytes(campaign))
    return ship


def test_a_campaign_s_next_scenario_has_its_ships_and_house_rules(game, files):
    ship = enlist(files, game)
    scenario = ScenarioDraft.of_campaign(files, "run")
    scenario.add_ship("Enemies", {"design": ship.design.name})
    checked = scenario.check(files)
    assert (checked.faults, checked.layout.ships[0].name) == ({}, ship.name)
    reopened = ScenarioDraft.opened(files, scenario.save(files))
    assert reopened.ships[0]["veteran"] == {"campaign": "Run", "ship": ship.name}
    assert (reopened.data["title"], reopened.data["settings"]) == ("Run, battle 2", {"round_limit": 12})


@pytest.mark.parametrize("copy", [False, True])
def test_a_veteran_written_by_hand_needs_no_design(files, copy):
    enlist(files, rule_set("osr"))
    (files.folder / "scenarios").mkdir()
    (files.folder / "scenarios" / "mine.toml").write_text(BY_HAND)
    before = load_scenario("mine", files).opening
    assert load_scenario(ScenarioDraft.opened(files, "mine", copy=copy).save(files), files).opening == before


def test_what_if_offers_to_vary_the_enemy_and_not_a_veteran(files):
    enlist(files, rule_set("osr"))
    levers = Variations(Document("mine", tomllib.loads(BY_HAND)), files).levers()
    assert "#2.count" in levers
    assert not [key for key in levers if key.startswith("#1")]
