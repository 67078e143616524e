"""Pointers and whispers reach those whom they are for, and nobody else."""

import pytest
from msgspec import json

from starfray.errors import ForbiddenError, IllegalError
from starfray.exports.exporting import Export, export
from starfray.hosting import commands as c
from starfray.hosting.lobby import Lobby
from starfray.hosting.pointing import BURST_SECONDS, MOST_IN_A_BURST, Pointing, Spot
from starfray.hosting.views import view_of
from tests.battles import Evening
from tests.hosting.test_seating import convoy, join

WORDS = "<b>It is [a] {trap}</b>"


def seated(folder, rivals=""):
    host = convoy(folder, rivals=rivals)
    seats = {"Ila": join(host, "Ila", "0.0").id, "Bo": join(host, "Bo", "0.1").id}
    seats |= {"Cy": join(host, "Cy", "3").id} if rivals else {}
    return host, seats | {"tv": "tv", "referee": "referee"}


def shown_to(host, seats, seat, spot):
    pointing, shown = Pointing(host), {}
    for name, id in seats.items():
        pointing.watch(id, lambda pointer, name=name: shown.update({name: pointer.spot.ship}))
    pointing.point(seats[seat], spot)
    return shown


def hearers(host, seats):
    views = {}
    for name, id in seats.items():
        views[name] = view_of(host.battle, host.seat(id), others=list(views.values()))
    return {name for name, view in views.items() if WORDS in json.encode(view).decode()}


@pytest.mark.parametrize(
    ("rivals", "seat", "spot", "seen_by"),
    [
        ("", "Ila", Spot(at=(1, 2)), {"Ila", "Bo", "tv", "referee"}),
        (", player = true", "Ila", Spot(at=(1, 2)), {"Ila", "Bo", "referee"}),
        (", player = true", "Cy", Spot(0), {"Cy", "referee"}),
        (", player = true", "referee", Spot(2), {"Ila", "Bo", "Cy", "tv", "referee"}),
        (", player = true", "referee", Spot(3), {"Cy", "referee"}),
        (", player = true", "referee", Spot(3, (1, 1)), {"Cy", "referee"}),
    ],
)
def test_a_pointer_stays_on_its_side_and_shows_no_hidden_ship(tmp_path, rivals, seat, spot, seen_by):
    host, seats = seated(tmp_path, rivals)
    assert set(shown_to(host, seats, seat, spot)) == seen_by


def test_a_pointer_numbers_ships_as_each_seat_does(tmp_path):
    host, seats = seated(tmp_path)
    host.submit("referee", c.AddShip({"design": "x-wing", "side": "Rebels"}))
    host.play_on()
    assert shown_to(host, seats, "Ila", Spot(3)) == {"Ila": 3, "Bo": 3, "tv": 3, "referee": 5}
    for spot in (Spot(4), Spot(99), Spot(-2, (0, 0)), Spot()):
        with pytest.raises(IllegalError, match="nothing there"):
            shown_to(host, seats, "Ila", spot)
    with pytest.raises(ForbiddenError):
        shown_to(host, seats, "tv", Spot(0))


def test_each_seat_can_point_only_so_often(tmp_path):
    (host, seats), now = seated(tmp_path), 0.0
    pointing = Pointing(host, lambda: now)
    for _ in range(MOST_IN_A_BURST):
        pointing.point(seats["Ila"], Spot(0))
    with pytest.raises(IllegalError, match="Wait a moment"):
        pointing.point(seats["Ila"], Spot(0))
    pointing.point(seats["Bo"], Spot(0))
    now += BURST_SECONDS
    pointing.point(seats["Ila"], Spot(0))


@pytest.mark.parametrize("to", ["Ila", "Bo"])
def test_a_whisper_reaches_one_seat_lasts_and_is_in_no_export(tmp_path, to):
    host, seats = seated(tmp_path, ", player = true")
    host.submit("referee", c.Whisper(seats[to], WORDS))
    host.play_on()
    host = Lobby(tmp_path).open(host.id)
    assert hearers(host, seats) == {to, "referee"}
    for what in (Export.JSON, Export.CSV, Export.REPLAY):
        assert b"Whispered" not in export(host.battle, what, secrets=True)
        assert b"Whispered" not in export(host.battle, what, side="Rebels")
    with pytest.raises(ForbiddenError):
        host.submit(seats["Ila"], c.Whisper(seats["Bo"], "Psst"))
    with pytest.raises(IllegalError, match="No player"):
        host.submit("referee", c.Whisper("tv", "Psst"))


@pytest.mark.parametrize(
    ("keys", "heard_by"),
    [
        ({"whisper": True}, {"Ila", "Bo"}),
        ({"whisper": True, "who": "user"}, {"Ila"}),
        ({"who": "gunner"}, {"Bo"}),
    ],
)
def test_homebrew_whispers_to_a_side_a_person_or_a_station(tmp_path, keys, heard_by):
    host, seats = seated(tmp_path, ", player = true")
    host.play_on()
    host.submit(
        "referee", c.MakeRuling({"name": "A voice", "who": "0.0", "results": [{"say": WORDS, **keys}]})
    )
    host.play_on()
    assert hearers(host, seats) == heard_by | {"referee"}


@pytest.mark.parametrize("dice", [(), ("20",)], ids=["a choice", "typed dice"])
def test_a_player_can_take_back_after_a_whisper_and_the_whisper_stays(dice):
    evening = Evening(typed=["attack"])
    evening.declare()
    evening.shoot("alpha", *dice)
    last = evening.host.view("alpha").retractable
    for text in ("Psst", WORDS):
        evening.rule(c.Whisper("bravo", text))
    assert last
    assert evening.host.view("alpha").retractable == last
    evening.host.submit("alpha", c.TakeBack(last))
    assert evening.question("alpha").kind == ("dice" if dice else "pick")
    assert [line.rpartition(": ")[2] for line in evening.story if "Whispered" in line] == ["Psst", WORDS]
    evening.rule(c.Undo())
    assert sum("Whispered" in line for line in evening.story) == 1
