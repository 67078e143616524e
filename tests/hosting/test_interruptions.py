"""What a seat and a pause are worth after the battle has gone back, or the server has gone down."""

import pytest
from msgspec.structs import replace

from starfray.battle.seats import REFEREE, Seat
from starfray.errors import IllegalError
from starfray.hosting import commands as c
from starfray.hosting.lobby import Lobby, NewBattle
from tests.battles import Evening


@pytest.mark.parametrize("holds", [{"posts": ("3",)}, {"sides": ("Green",)}])
def test_a_seat_whose_ship_is_not_there_yet_can_change_how_it_plays(holds):
    evening = Evening()
    evening.rule(c.AddShip({"design": "hulk", "side": "Green", "at": [9, 9]}))
    evening.rule(c.SetSeat(Seat(id="late", **holds)))
    evening.rule(c.Undo())
    evening.host.submit("late", c.PlayAs("ace", ()))
    assert evening.host.seat("late") == Seat(id="late", captain="ace", **holds)
    with pytest.raises(IllegalError, match="no such ship"):
        evening.rule(c.SetSeat(replace(evening.host.seat("late"), posts=("4",))))


@pytest.mark.parametrize("for_now", [False, True])
def test_only_the_referees_own_pause_outlasts_the_server(data_folder, for_now):
    host = Lobby(data_folder).start(NewBattle(scenario="osr-duel"))
    host.submit(REFEREE, c.Pause(True, for_now=for_now))
    assert (host.paused, Lobby(data_folder).open(host.id).paused) == (True, not for_now)
