import pytest

from starfray.engine.events import Cue, Event
from starfray.hosting.pacing import Pace, lingering

MOVE = Event(1, "move", "", cue=Cue.MOVE)


def test_a_round_takes_no_longer_with_three_hundred_ships_than_with_ten():
    assert 300 * lingering([MOVE], 300, Pace.NORMAL) == pytest.approx(10 * lingering([MOVE], 10, Pace.NORMAL))


def test_no_wait_gives_a_hidden_ships_move_away():
    assert lingering([MOVE], 2, Pace.SLOW) > 0
    assert lingering([Event(1, "move", "", cue=Cue.MOVE, audience=("Red",))], 2, Pace.SLOW) == 0
