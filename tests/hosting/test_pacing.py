import pytest

from starfray.engine.events import Cue, Event
from starfray.engine.registry import opening_of
from starfray.hosting.pacing import Pace, lingering
from tests.battles import platforms

MOVE = Event(1, "move", "", cue=Cue.MOVE)


def wait(event, more, **keys):
    state = opening_of(platforms({"design": "hulk", "side": "Red", "count": more, **keys}))
    return lingering([event], state, Pace.NORMAL)


def test_a_round_takes_no_longer_with_three_hundred_ships_than_with_ten():
    assert 300 * wait(MOVE, 297) == pytest.approx(10 * wait(MOVE, 7))


def test_no_wait_gives_a_hidden_ships_move_away():
    assert wait(MOVE, 1) > 0
    assert wait(Event(1, "move", "", cue=Cue.MOVE, audience=("Red",)), 1) == 0


def test_the_pace_tells_nothing_of_how_many_ships_are_hidden():
    assert wait(MOVE, 20, hidden=True) == wait(MOVE, 1)
