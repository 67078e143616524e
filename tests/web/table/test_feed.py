"""Patches hold only what changed, and add up to the view."""

import pytest
from msgspec import json

from starfray.engine.edits import Remark
from starfray.engine.seats import REFEREE, Seat
from starfray.formats.scenarios import load_scenario
from starfray.hosting.commands import Answer, Edit, Undo
from starfray.hosting.host import Host
from starfray.hosting.views import LOG_LINES
from starfray.web.table.feed import Feed, bars


@pytest.fixture
def host():
    return Host.start(
        load_scenario("osr-mirror"), [Seat(id=REFEREE, referee=True, sides=("Blue", "Red"))], seed=3
    )


def answer(host):
    form = host.view(REFEREE).questions[0]
    host.submit(REFEREE, Answer(form.ticket, form.suggested))


def test_an_unchanged_view_sends_nothing(host):
    feed = Feed()
    assert feed.patch(host.view(REFEREE), staged=False)
    assert feed.patch(host.view(REFEREE), staged=False) == {}
    assert feed.patch(host.view(REFEREE), staged=True) == {"values": {"staged": True}}


def test_a_move_sends_only_the_ship_that_moved_and_routes_go_once(host):
    while host.view(REFEREE).questions[0].kind != "plot":
        answer(host)
    feed, plot = Feed(), host.view(REFEREE).questions[0]
    longest = max((route.path for route in plot.routes), key=len).encode()
    assert longest in json.encode(feed.patch(host.view(REFEREE)))
    assert longest not in json.encode(feed.patch(host.view(REFEREE), staged=True))
    answer(host)
    assert [token.ship for token in feed.patch(host.view(REFEREE))["lists"]["tokens"]["put"]] == [plot.ship]


def test_log_patches_add_up_to_the_log_as_it_outgrows_a_view_and_is_undone(host):
    feed, shown, patches = Feed(), [], []
    for step in range(2 * LOG_LINES):
        # Lines that repeat make more than one overlap possible.
        host.submit(REFEREE, Undo() if step % 9 == 8 else Edit(Remark(f"Remark {step % 3}")))
        view = host.view(REFEREE)
        patch = feed.patch(view).get("log", {"cut": 0, "add": []})
        shown = [*shown[: len(shown) - patch.get("cut", len(shown))], *patch["add"]]
        assert shown[-LOG_LINES:] == view.log
        patches.append(patch)
    assert len(host.view(REFEREE, None).log) > LOG_LINES
    assert [len(patch["add"]) for patch in patches[-3:]] == [1, 1, 1]


def test_damage_odds_are_grouped_into_a_few_bars():
    assert bars(((0, 0.5), (1, 0.25), (3, 0.25))) == ((1, 0.25), (2, 0), (3, 0.25))
    assert bars(((0, 1.0),)) == ()
    wide = bars(tuple((amount, 0.01) for amount in range(100)))
    assert (wide[0], wide[-1], len(wide)) == ((7, 0.07), (99, 0.01), 15)
