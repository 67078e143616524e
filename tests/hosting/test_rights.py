"""Every command is checked for the seat's right to it, its ticket and its legality."""

import re

import pytest
from msgspec import json

from starfray.battle.edits import Adjust, SetMode
from starfray.battle.seats import REFEREE, Seat
from starfray.errors import ForbiddenError, IllegalError, StaleError
from starfray.hosting import commands as c
from starfray.testing.random_referee import fingerprint
from tests.battles import ZULU, Evening


@pytest.mark.parametrize("seat", ["bravo", "tv", "stranger"])
def test_nobody_else_can_answer_a_players_question(seat):
    evening = Evening()
    with pytest.raises(ForbiddenError):
        evening.host.submit(seat, c.Answer(evening.question("alpha").ticket, "normal"))


def test_the_referee_can_answer_for_anyone():
    evening = Evening()
    evening.rule(c.Answer(evening.question("alpha").ticket, "normal"))
    assert evening.host.view("alpha").questions == []


@pytest.mark.parametrize(
    "command",
    [
        c.Undo(),
        c.Redo(),
        c.Rewind(0),
        c.Pause(),
        c.SkipStep(),
        c.MakeEdit(Adjust(ZULU, {"hit_points": 1})),
        c.AddShip({"design": "x-wing", "side": "Blue"}),
        c.Amend("key", reroll=True),
        c.SetSeat(Seat(id="alpha", sides=("Red",))),
        c.RemoveSeat("bravo"),
        c.SetCaptain("Red", "random"),
    ],
)
def test_a_player_has_none_of_the_referees_powers(command):
    with pytest.raises(ForbiddenError):
        Evening().host.submit("alpha", command)


@pytest.mark.parametrize("value", ["dance", 3, None, ["normal"], {"a": 1}, "x" * 10_000])
def test_an_illegal_answer_changes_nothing(value):
    evening = Evening()
    before, question = fingerprint(evening.battle), evening.question("alpha")
    with pytest.raises(IllegalError):
        evening.host.submit("alpha", c.Answer(question.ticket, value))
    assert (fingerprint(evening.battle), evening.question("alpha")) == (before, question)


def test_a_doubled_answer_or_undo_counts_once():
    evening = Evening()
    answer = c.Answer(evening.question("alpha").ticket, "Normal")
    evening.host.submit("alpha", answer)
    with pytest.raises(StaleError):
        evening.host.submit("alpha", answer)
    evening.answer("bravo")
    undo = c.Undo(evening.host.view(REFEREE).undo_depth)
    evening.rule(undo)
    with pytest.raises(StaleError):
        evening.rule(undo)


def test_a_seat_cannot_span_two_sides():
    with pytest.raises(IllegalError, match="one side"):
        Evening().rule(c.SetSeat(Seat(id="alpha", posts=("0", "2"))))


def test_a_view_holds_neither_the_seed_nor_anyone_elses_unrevealed_answer():
    quiet, wary = Evening(seed=987654321), Evening(seed=987654321)
    quiet.answer("alpha", "normal")
    wary.answer("alpha", "defensive")
    assert quiet.host.view("tv") == wary.host.view("tv")
    quiet.answer("bravo")
    assert b"987654321" not in json.encode(quiet.host.view("bravo"))


def test_with_enemy_numbers_hidden_neither_sheet_nor_odds_nor_log_gives_them_away():
    evening = Evening(typed=["attack", "damage"])
    evening.edit(SetMode(hide_numbers=True))
    evening.edit(Adjust(ZULU, {"hit_points": 443, "design.ac": -77}))
    evening.declare()
    shown = json.encode(evening.host.view("alpha"))
    evening.shoot("alpha", 15)
    shown += json.encode(evening.host.view("alpha"))
    evening.answer("alpha", 10)
    shown += json.encode([evening.host.view("alpha").log, evening.host.view("alpha").ships])
    assert not re.search(rb"\b(443|433|77|80)\b", shown)
    assert b"433" in json.encode(evening.host.view(REFEREE))
