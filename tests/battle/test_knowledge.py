"""What the log and the views must not give away about ships that a side hasn't seen."""

import pytest
from msgspec import json

from starfray.battle.edits import AddEffect, Adjust, RemoveShip, SetMode
from starfray.battle.seats import REFEREE, Seat
from starfray.exports.exporting import export
from starfray.exports.kinds import Export
from starfray.files.scenarios import load_scenario
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.testing.staging import scenario_of
from tests.battles import ZULU, Evening

BLUE = {"design": "x-wing", "side": "Blue"}
CARRIER = {"design": "rookery-carrier", "side": "Green", "hangar": [{"design": "x-wing", "name": "Zzyzx"}]}
CARRIER_ID, CRAFT_ID = 2, 3
DESIGNS = {"dogfight": "bastion", "kloane": "gnat-fighter", "osr": "x-wing", "starborn": "gnat-skiff"}


def table_for(rules, *ships):
    seats = [Seat(id=REFEREE, referee=True), Seat(id="blue", sides=("Blue",)), Seat(id="red", sides=("Red",))]
    return Host.start(scenario_of(rules, *ships), seats, seed=1)


def story(host, seat):
    return " ".join(line.text for line in host.view(seat).log)


@pytest.mark.parametrize(
    ("secrecy", "change"),
    [
        ({"hidden": True}, Adjust(CRAFT_ID, {"hit_points": 1})),
        ({"hidden": True}, Adjust(CARRIER_ID, {"status": "escaped"})),
        ({"hidden": True}, RemoveShip(CRAFT_ID)),
        ({"arrives": 5}, AddEffect(CRAFT_ID, "omen", "attack", 1)),
        ({"arrives": 5}, RemoveShip(CARRIER_ID)),
    ],
)
def test_docked_craft_are_as_secret_as_their_carrier(secrecy, change):
    host = table_for("osr", BLUE, BLUE | {"side": "Red"}, CARRIER | secrecy)
    assert host.battle.state.ships[CRAFT_ID].name == "Zzyzx"
    host.submit(REFEREE, c.MakeEdit(change))
    view = host.view("blue")
    assert "Zzyzx" not in json.encode(view).decode()
    assert view.sides == ["Blue", "Red"]


@pytest.mark.parametrize(("rules", "design"), DESIGNS.items())
def test_the_starting_distance_is_not_told_to_a_side_that_sees_no_enemy(rules, design):
    host = table_for(
        rules, {"design": design, "side": "Blue"}, {"design": design, "side": "Red", "hidden": True}
    )
    assert ["Contact" in story(host, seat) for seat in ("blue", "red", REFEREE)] == [False, True, True]


@pytest.mark.parametrize("rules", ["kloane", "osr"])
@pytest.mark.parametrize("another_in_sight", [False, True])
def test_an_arrivals_distance_is_told_only_if_it_is_from_an_enemy_in_sight(rules, another_in_sight):
    blue, red = ({"design": DESIGNS[rules], "side": side} for side in ("Blue", "Red"))
    host = table_for(rules, blue, red | {"hidden": True}, *[red] * another_in_sight)
    host.submit(REFEREE, c.AddShip(blue | {"name": "Latecomer"}))
    assert "Latecomer is" in story(host, REFEREE)
    assert ("Latecomer is" in story(host, "blue")) == another_in_sight


def test_the_seat_of_a_ship_whose_arrival_was_undone_does_not_get_the_next_ship():
    host = table_for("osr", BLUE, BLUE | {"side": "Red"})
    host.submit(REFEREE, c.AddShip(BLUE), c.SetSeat(Seat(id="latecomer", posts=("2",))), c.Undo())
    host.submit(REFEREE, c.AddShip(BLUE | {"side": "Red", "name": "Zzyzx", "hidden": True}))
    assert "Zzyzx" not in json.encode(host.view("latecomer")).decode()


@pytest.mark.parametrize("rules", ["dogfight", "starborn"])
def test_hiding_enemy_numbers_hides_the_totals_in_the_order_of_initiative(rules):
    host = table_for(rules, *({"design": DESIGNS[rules], "side": side} for side in ("Blue", "Red")))
    host.submit(REFEREE, c.MakeEdit(SetMode(hide_numbers=True)))
    for seat, has_totals in ((REFEREE, True), ("blue", False)):
        (order,) = (line.text for line in host.view(seat).log if line.text.startswith("The order is"))
        assert order.endswith(").") == has_totals


def test_a_wholly_hidden_side_keeps_its_objective_to_itself():
    seats = [Seat(id="convoy", sides=("Convoy",)), Seat(id="wreckers", sides=("Wreckers",))]
    host = Host.start(load_scenario("starborn-ambush"), seats, seed=7, paced=True)
    host.battle.advance(1)
    for seat, knows in (("convoy", False), ("tv", False), ("wreckers", True)):
        assert ("out of the fight" in json.encode(host.view(seat)).decode()) == knows
        assert ("Wreckers" in story(host, seat)) == knows


def test_a_phase_in_which_only_a_hidden_ship_acts_is_not_named():
    late = BLUE | {"side": "Red", "arrives": 2, "hidden": True}
    seats = [
        Seat(id=REFEREE, referee=True, captain="regular"),
        Seat(id="blue", sides=("Blue",), captain="regular"),
    ]
    host = Host.start(scenario_of("osr", BLUE, BLUE | {"side": "Red"}, late), seats, seed=1, paced=True)
    phases = {REFEREE: set(), "blue": set(), "tv": set()}
    while host.battle.state.round < 3:
        host.battle.advance(1)
        for seat, named in phases.items():
            named.add(host.view(seat, 0).phase)
    assert ["Arrivals" in named for named in phases.values()] == [True, False, False]
    assert all("Movement" in named for named in phases.values())


@pytest.mark.parametrize("rules", DESIGNS)
def test_hiding_enemy_numbers_shows_the_damage_that_a_side_takes_and_not_what_it_deals(rules):
    host = Host.start(
        load_scenario(f"{rules}-mirror"), [Seat(id=REFEREE, referee=True, captain="regular")], seed=1
    )
    host.submit(REFEREE, c.MakeEdit(SetMode(hide_numbers=True)), c.SetSeat(Seat(id="blue", sides=("Blue",))))
    ships, told = host.battle.state.ships, {line.text for line in host.view("blue", None).log}
    blows = [e for e in host.battle.events() if "damage" in e.rule and e.target >= 0 and "[" in e.line]
    taken = {event.text() for event in blows if ships[event.target].side == "Blue"}
    dealt = {event.text() for event in blows} - taken
    assert (bool(taken), bool(dealt), taken - told, dealt & told) == (True, True, set(), set())
    assert not any(
        line.roll
        for line in host.view("blue", None).log
        if line.ship >= 0 and ships[line.ship].side == "Red" and line.rule == "damage"
    )


def test_the_players_replay_hides_from_the_start_the_numbers_that_are_hidden_now():
    evening = Evening()
    evening.edit(Adjust(ZULU, {"hit_points": 437}))
    evening.declare()
    evening.edit(SetMode(hide_numbers=True))
    assert b'value="437"' in export(evening.battle, Export.REPLAY, secrets=True)
    assert b'value="437"' not in export(evening.battle, Export.REPLAY)


def test_the_tv_shows_the_players_numbers_only_while_they_are_on_one_side():
    evening = Evening()
    evening.edit(SetMode(hide_numbers=True))
    assert [ship.veiled for ship in evening.host.view("tv").ships] == [False, False, True]
    evening.rule(c.SetSeat(Seat(id="rival", posts=(str(ZULU),))))
    assert [ship.veiled for ship in evening.host.view("tv").ships] == [True, True, True]
