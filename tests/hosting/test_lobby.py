import pytest

from starfray.engine.registry import rule_set_ids
from starfray.hosting.commands import Pause
from starfray.hosting.lobby import Lobby, NewBattle
from starfray.storage.correspondence import Correspondence, CorrespondenceStore


def test_each_rule_set_offers_one_scenario_to_start_with(tmp_path):
    offers, _ = Lobby(tmp_path).offers()
    assert sorted(offer.rules for offer in offers if offer.introductory) == sorted(rule_set_ids())


def test_a_copy_has_the_orders_by_post_of_its_original(tmp_path):
    lobby, store = Lobby(tmp_path), CorrespondenceStore(tmp_path)
    id = lobby.start(NewBattle(scenario="osr-duel", seed=1)).id
    assert store.load(lobby.copy(id)) is None
    orders = Correspondence()
    orders.at_table.append("ila")
    store.save(id, orders)
    assert store.load(lobby.copy(id)) == orders


@pytest.mark.parametrize(("scenario", "waits"), [("dogfight-first-night", True), ("osr-duel", False)])
def test_a_table_waits_for_its_players_only_if_the_computer_would_act_first(tmp_path, scenario, waits):
    lobby = Lobby(tmp_path)
    host = lobby.open(lobby.start(NewBattle(scenario=scenario, seed=1, wait_for_players=True)).id)
    host.play_on()
    assert host.battle.record.paused is waits
    assert not any(event.cue for event in host.battle.events())

    host.submit("referee", Pause(False))
    host.play_on()
    unpaused = lobby.start(NewBattle(scenario=scenario, seed=1))
    unpaused.play_on()
    assert host.view("referee").log == unpaused.view("referee").log
