from starfray.engine.registry import rule_set_ids
from starfray.hosting.lobby import Lobby, Setup
from starfray.storage.correspondence import Correspondence, CorrespondenceStore


def test_each_rule_set_offers_one_scenario_to_start_with(tmp_path):
    offers, _ = Lobby(tmp_path).offers()
    assert sorted(offer.rules for offer in offers if offer.introductory) == sorted(rule_set_ids())


def test_a_copy_has_the_orders_by_post_of_its_original(tmp_path):
    lobby, store = Lobby(tmp_path), CorrespondenceStore(tmp_path)
    id = lobby.start(Setup(scenario="osr-duel", seed=1)).id
    assert store.load(lobby.copy(id)) is None
    orders = Correspondence()
    orders.reply(1, "ila").sent = True
    store.save(id, orders)
    assert store.load(lobby.copy(id)) == orders
