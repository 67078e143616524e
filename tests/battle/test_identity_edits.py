"""Renaming a ship, changing its side and adding to its crew."""

import pytest
from msgspec import msgpack

from starfray.battle.edits import Adjust
from starfray.battle.identity_edits import AddCrew, ChangeSide, Rename
from starfray.battle.seats import REFEREE, Seat
from starfray.engine.snapshots import freeze
from starfray.errors import IllegalError
from starfray.hosting import commands as c
from starfray.hosting.lobby import Lobby, NewBattle
from starfray.hosting.seating import invitations
from starfray.testing.random_referee import reopened

AMBUSH = """rules = "osr"
ships = [
  {design = "x-wing", name = "Red", side = "Rebels", player = true, count = 2},
  {design = "tie-fighter", name = "Black", side = "Empire", count = 2},
  {design = "tie-fighter", name = "Lurker", side = "Empire", hidden = true},
]
objectives = [
  {side = "Rebels", goal = "defeat", ships = ["Black"]},
  {side = "Empire", goal = "escape", ships = ["Black 1"]},
]
"""


def started(folder, scenario):
    host = Lobby(folder).start(NewBattle(scenario=scenario, seed=1))
    host.play_on()
    return host


@pytest.fixture
def host(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "ambush.toml").write_text(AMBUSH)
    host = started(tmp_path, "ambush")
    seats = Seat(id=REFEREE, referee=True), Seat(id="ila", name="Ila", posts=("0", "1"))
    host.submit(REFEREE, *map(c.SetSeat, seats))
    return host


def edit(host, change):
    host.submit(REFEREE, c.MakeEdit(change))
    return host.battle.state


@pytest.mark.parametrize(
    ("game", "station"),
    [("osr", "pilot"), ("starborn", "lookout"), ("dogfight", "pilot"), ("kloane", "pilot")],
)
def test_each_survives_a_restart_and_undoes_exactly(game, station, tmp_path):
    host = started(tmp_path, f"{game}-first-night")
    state, rules = host.battle.state, host.battle.rules
    before, side = freeze(state), state.players_side()
    id = next(
        each.id
        for each in state.ships
        if each.side != side and each.entry and not any(p.named and p.station == station for p in each.crew)
    )
    hands = len(state.ships[id].crew)
    changes = Rename(id, " Turncoat "), AddCrew(id, {"name": "Oda", "station": station}), ChangeSide(id, side)
    for change in changes:
        state = edit(host, change)
    ship = state.ships[id]
    assert (ship.name, ship.side, len(ship.crew)) == ("Turncoat", side, hands)
    assert [(each.name, each.station) for each in ship.crew if each.name == "Oda"] == [("Oda", station)]
    assert all(each.named or each.name.startswith("Turncoat's") for each in ship.crew)
    assert msgpack.decode(ship.entry, type=rules.entry_type).crew[-1].name == "Oda"
    assert rules.faults(state) == []
    assert freeze(reopened(host.battle).state) == freeze(state)
    host.submit(REFEREE, *[c.Undo()] * len(changes))
    assert freeze(host.battle.state) == before


def test_objectives_follow_a_new_name_and_let_go_of_a_turncoat(host):
    edit(host, Rename(3, "Ace"))
    state = edit(host, ChangeSide(2, "rebels"))
    assert [(each.text, each.count) for each in state.objectives] == [("put Ace out of the fight", 1)]


def test_a_hidden_ship_stays_secret_until_it_comes_over(host):
    before = host.view("ila")
    for change in Rename(4, "Shade"), AddCrew(4, {"name": "Oda"}), ChangeSide(4, "Pirates"):
        edit(host, change)
    after = host.view("ila")
    assert (after.log, after.ships, after.sides) == (before.log, before.ships, before.sides)
    edit(host, ChangeSide(4, "Rebels"))
    assert host.view("ila").ships[-1].name == "Shade"


def test_a_players_ship_that_goes_over_opens_no_invitation_to_the_enemy(host):
    host.submit(REFEREE, c.SetSeat(Seat(id="ila", posts=("0",))))
    edit(host, ChangeSide(1, "Empire"))
    assert list(invitations(host).values()) == ["Rebels"]


def test_undo_leaves_no_player_answering_for_the_enemy(host):
    edit(host, ChangeSide(2, "Rebels"))
    host.submit(REFEREE, c.SetSeat(Seat(id="ila", posts=("0", "2"))), c.Undo())
    assert host.battle.record.seating.holder(host.battle.state, "2") is None


def test_a_passenger_is_one_more_aboard(host):
    hands = len(host.battle.state.ships[0].crew)
    edit(host, AddCrew(0, {"name": "Oda", "station": "passenger", "hit_points": 7}))
    person = edit(host, Adjust(0, {f"crew.{hands}.hit_points": 3})).ships[0].crew[-1]
    assert (person.post, person.name, person.hit_points, person.max_hit_points) == (f"0.{hands}", "Oda", 3, 7)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (Rename(0, "black 1"), "Another ship is called"),
        (Rename(0, "  "), "from 1 to 80"),
        (ChangeSide(0, "Empire"), "Ila would be on two sides"),
        (ChangeSide(2, "Empire"), "already"),
        (AddCrew(0, {}), "need a name"),
        (AddCrew(0, {"name": "Oda", "station": "cook"}), "cook"),
    ],
)
def test_what_cannot_be_is_refused_and_changes_nothing(host, change, why):
    before = freeze(host.battle.state)
    with pytest.raises(IllegalError, match=why):
        edit(host, change)
    assert freeze(host.battle.state) == before
