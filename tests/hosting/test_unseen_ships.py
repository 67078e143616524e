"""A battle with an unseen ship in it looks, to the last byte, like the same battle without."""

from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from starfray.engine.registry import rule_set_ids
from starfray.engine.seats import Seat
from starfray.engine.table import Table
from starfray.errors import IllegalError
from starfray.formats.library import Library
from starfray.formats.scenarios import read_scenario
from starfray.hosting import commands as c
from starfray.hosting.exports.catalog import export
from starfray.hosting.exports.kinds import Export
from starfray.hosting.host import Host
from starfray.hosting.renumbering import as_meant, renumbered
from tests.battles import platforms

SCENARIOS = [f"{rules}-first-night" for rules in rule_set_ids()]


def table_of(name, *, unseen):
    document = Library().scenario(name)
    ships = document.data["ships"]
    ours = next((each for each in ships if each.get("player")), ships[0])["side"]
    if unseen:
        ships.insert(0, {"design": ships[-1]["design"], "name": "Zzyzx", "side": "Cartel", "arrives": 99})
    scenario = read_scenario(document, Library(), assignments=["round_limit=30"])
    return Host.start(scenario, [Seat(id="ours", sides=(ours,))], seed=1)


def shown(host, seat="ours"):
    view = renumbered(host.battle, host.view(seat, 30))
    return replace(view, questions=[replace(form, ticket="") for form in view.questions])


@pytest.fixture
def same_dice(monkeypatch):
    """Real dice depend on the ids of the ships that roll them."""

    def faces(table, key, dice):
        return dice.throw(f"{table.state.round} {table.state.phase} {key.split('|')[4:]}")

    monkeypatch.setattr(Table, "_faces", faces)


@pytest.mark.parametrize("name", SCENARIOS)
def test_nothing_that_a_player_is_sent_tells_that_a_ship_is_missing(name, same_dice):
    plain, haunted, luck = table_of(name, unseen=False), table_of(name, unseen=True), Random(1)
    for _ in range(25):
        view = shown(plain)
        if view.outcome or plain.battle.state.round > 4:
            break
        assert json.decode(json.encode(shown(haunted))) == json.decode(json.encode(view))
        ticket = plain.view("ours", 0).questions[0].ticket
        value = plain.battle.questions[ticket].any_answer(plain.battle.state, luck)
        value = value if luck.random() < 0.4 else view.questions[0].suggested
        for host in (plain, haunted):
            true = host.view("ours", 0)
            host.submit("ours", as_meant(host.battle, true, c.Answer(true.questions[0].ticket, value)))
    assert plain.battle.state.round > 1
    for kind in set(Export) - {Export.BATTLE, Export.PNG, Export.CARDS} if not view.outcome else ():
        assert export(haunted.battle, kind) == export(plain.battle, kind), kind


def test_a_ship_keeps_its_number_and_the_next_to_be_seen_takes_the_next():
    late = (
        {"design": "hulk", "side": "Red", "name": f"Late {n}", "arrives": n, "at": [n, 7]} for n in (9, 3, 2)
    )
    host = Host.start(platforms(*late), [Seat(id="ours", sides=("Blue",))], seed=1)
    while host.battle.state.round < 3 or host.battle.state.phase != "Attacks":
        form = host.view("ours").questions[0]
        host.submit("ours", c.Answer(form.ticket, form.suggested))
    view, true = shown(host), host.view("ours")
    assert [(ship.id, ship.name) for ship in view.ships][2:] == [(2, "Zulu"), (3, "Late 2"), (4, "Late 3")]
    ticket = true.questions[0].ticket
    assert as_meant(host.battle, true, c.Answer(ticket, "0:3")).value == "0:5"
    with pytest.raises(IllegalError, match='unknown option "0:5"'):
        as_meant(host.battle, true, c.Answer(ticket, "0:5"))
