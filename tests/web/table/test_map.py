"""What the map draws, and what it leaves out."""

import pytest
from playwright.sync_api import expect

from tests.web.table.hands import Hand, seated, shooting


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_shots_are_animated_unless_motion_is_reduced(standoff, phone, motion, animated):
    question = standoff.play_until(shooting)["questions"][0]
    laser = next(each for each in question["options"] if "Laser" in each["label"] and not each["unavailable"])
    hand = Hand(phone(standoff.referee, reduced_motion=motion))
    hand.chart("(chart.effects.draw = () => {}), null")  # So that the effects stay queued.
    hand.press(laser["label"].partition(" at ")[0], role="radio")
    hand.confirm()
    shots = hand.map.evaluate(
        "({ chart }) => chart.effects.queue.map((effect) => effect.subjects[0].ship.id)"
    )
    assert (0 in shots) == animated


def test_ships_in_one_cell_can_each_be_tapped_and_with_no_map_no_positions_are_shown(standoff, laptop):
    standoff.edit("adjust", ship=2, values={"x": 0, "y": 8})
    hand = seated(laptop, standoff.tv)
    for ship, name in ((1, "Bandit"), (2, "Outlaw")):
        hand.tap_ship(ship)
        expect(hand.page.locator(".sf-sheet h2")).to_have_text(name)
    standoff.edit("mode", mapless=True)
    expect(hand.page.locator(".sf-scale")).to_have_count(0)
    places = "[...chart.scene.picture.places.values()].map((place) => place.point)"
    before = hand.chart(places)
    standoff.edit("adjust", ship=2, values={"x": 9})
    standoff.edit("remark", text="Moved.")
    expect(hand.page.locator(".sf-ticker")).to_have_text("Moved.")
    assert hand.chart(places) == before
