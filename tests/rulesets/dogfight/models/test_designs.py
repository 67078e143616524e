"""Impossible designs and entries, and the referee's edits."""

import pytest

from starfray.battle.edits import Adjust
from starfray.engine.state import Status
from starfray.errors import InputError
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, GUN, PARTY, Fight


@pytest.mark.parametrize(
    ("design", "entry", "cause"),
    [
        ({"hull": 20}, {}, "needs a length and a hull"),
        (FIGHTER | {"stations": ["gunner"]}, {}, "exactly one pilot"),
        (FIGHTER | {"weapons": [GUN | {"station": "gunner"}]}, {}, "no gunner to fire the gun"),
        (FIGHTER | {"weapons": [GUN | {"station": "passenger"}]}, {}, "the pilot or a gunner"),
        ({"on_foot": True}, {}, "have no pilot"),
        (PARTY | {"shields": 3}, {}, "have no length, hull, shields"),
        (FIGHTER, {"offline": {"shields": 2}}, "no shields to be offline"),
        (FIGHTER, {"crew": [{"station": "pilot"}] * 2}, "only one pilot"),
    ],
)
def test_an_impossible_ship_is_refused_with_the_cause(design, entry, cause):
    with pytest.raises(InputError, match=cause):
        Fight(design, blue=entry)


def edit(fight, **values):
    Adjust(0, {path.replace("__", "."): value for path, value in values.items()}).apply(
        fight.rules, fight.table, 1
    )


def test_the_referee_puts_out_a_small_fire_and_knocks_out_a_system():
    fight = Fight()
    fight.blue.small_fires = [3, 5]
    edit(fight, small_fires__0=0, offline__reactor=2)
    assert (fight.blue.small_fires, fight.blue.offline.reactor) == ([5], 2)


def test_a_hull_set_to_0_leaves_a_wreck():
    fight = Fight()
    edit(fight, hull=0)
    assert fight.blue.status is Status.DISABLED


def test_edits_never_leave_two_pilots():
    fight = Fight(FREIGHTER)
    edit(fight, crew__0__station="gunner", crew__1__station="pilot", crew__2__station="pilot")
    assert [person.station for person in fight.blue.crew] == ["gunner", "pilot", "passenger", "passenger"]
