from starfray.battle.seats import REFEREE, Seat
from starfray.engine.registry import opening_of, rule_set_ids
from starfray.files.scenarios import load_scenario
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.storage.battles import BattleStore
from tests.battles import platforms

GHOST = {"name": "Ghost", "design": "hulk", "side": "Red", "at": [0, 900], "hidden": True}


def test_a_player_whose_first_ship_is_turned_stays_with_the_rest(tmp_path):
    seats, store = [Seat(id=REFEREE, referee=True), Seat(id="ila", posts=("0", "1"))], BattleStore(tmp_path)
    host = Host.start(platforms(GHOST), seats, store, seed=7)
    host.submit(REFEREE, c.MakeRuling({"who": "0", "name": "Mutiny", "results": [{"change_side": "Red"}]}))
    host.submit("ila", c.PlayAs(None, (), taps=True))
    for each in (host, Host.open(store, 1)):
        view = each.view("ila")
        assert (view.side, each.battle.state.players_side()) == ("Blue", "Blue")
        assert {ship.name: ship.side for ship in view.ships} == {
            "Alpha": "Red",
            "Bravo": "Blue",
            "Zulu": "Red",
        }
        assert {question.ship for question in view.questions} == {1}
    host.submit(REFEREE, c.Undo())
    assert {question.ship for question in host.view("ila").questions} == {0, 1}


def test_no_game_gives_the_mark_of_a_defector_another_meaning():
    for id in rule_set_ids():
        assert {ship.defected for ship in opening_of(load_scenario(f"{id}-duel")).ships} == {False}
