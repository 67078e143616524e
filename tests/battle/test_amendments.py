"""Rerolls and late modifiers."""

import pytest

from starfray.battle.edits import Adjust, Remark
from starfray.battle.seats import REFEREE, Seat
from starfray.engine.state import Status
from starfray.errors import StaleError
from starfray.hosting import commands as c
from starfray.testing.random_referee import fingerprint, reopened
from tests.battles import ALPHA, BRAVO, ZULU, Evening


def a_round_of_two_hits():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 15, [6, 6])
    evening.shoot("bravo", 15, [1, 2])
    return evening


def test_a_reroll_after_the_phase_has_ended_changes_that_roll_and_nobody_elses():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    evening.shoot("bravo")
    evening.answer("alpha", "defensive")
    (first,), others = (
        evening.rolls("attack", ALPHA),
        [evening.rolls("attack", ship) for ship in (BRAVO, ZULU)],
    )
    faces = set()
    for _ in range(4):
        evening.rule(c.Amend(first.key, reroll=True))
        faces.add(evening.rolls("attack", ALPHA)[0].faces)
    assert (len(faces) > 1, evening.rolls("attack", ALPHA)[0].rerolls) == (True, 4)
    assert [evening.rolls("attack", ship) for ship in (BRAVO, ZULU)] == others
    assert (evening.battle.state.round, evening.host.view("alpha").questions) == (2, [])
    assert fingerprint(reopened(evening.battle)) == fingerprint(evening.battle)


def test_the_referee_first_sees_what_a_late_modifier_would_drop():
    evening = a_round_of_two_hits()
    before = fingerprint(evening.battle)
    amendment = c.Amend(evening.rolls("attack", ALPHA)[0].key, modifier=-12)
    preview = evening.host.preview(REFEREE, amendment)
    assert preview.consequences.dropped == ["Alpha's pilot: 6 6 on 2d6"]
    assert preview.log[0].roll.succeeded is False
    assert fingerprint(evening.battle) == before
    evening.rule(amendment)
    assert evening.ships[ZULU].hit_points == 497


def test_later_inputs_wait_while_a_new_question_is_asked_and_are_then_used():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 2)
    evening.shoot("bravo", 15, [1, 2])
    evening.answer("bravo", "defensive")
    amendment = c.Amend(evening.rolls("attack", ALPHA)[0].key, faces=19)
    consequences = evening.host.preview(REFEREE, amendment).consequences
    assert (consequences.dropped, len(consequences.waiting)) == ([], 4)
    evening.rule(amendment)
    evening.answer("alpha", [5, 5])
    assert (evening.ships[ZULU].hit_points, evening.battle.state.round) == (487, 2)
    assert evening.host.view("bravo").questions == []


def test_a_reroll_of_real_dice_asks_for_them_again():
    evening = a_round_of_two_hits()
    evening.rule(c.Amend(evening.rolls("damage", ALPHA)[0].key, reroll=True))
    evening.answer("alpha", [1, 1])
    assert evening.ships[ZULU].hit_points == 495


def test_an_edit_whose_place_has_vanished_applies_at_the_end_of_that_step():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 15)
    evening.edit(Adjust(ZULU, {"hit_points": 300}))
    evening.answer("alpha", 7)
    evening.shoot("bravo", 15, 3)
    evening.rule(c.Amend(evening.rolls("attack", ALPHA)[0].key, faces=2))
    assert evening.ships[ZULU].hit_points == 297


def test_edits_outlive_even_the_rounds_that_they_were_made_in():
    evening = Evening(typed=["attack", "damage"])
    evening.edit(Adjust(ZULU, {"hit_points": 3}))
    evening.declare()
    evening.shoot("alpha", 2)
    evening.answer("bravo", "hold")
    evening.edit(Adjust(BRAVO, {"hit_points": 111}))
    evening.edit(Remark("The stars go out."))
    evening.rule(c.Amend(evening.rolls("attack", ALPHA)[0].key, faces=19))
    evening.answer("alpha", 5)
    assert (evening.battle.state.round, evening.ships[ZULU].status) == (1, Status.DISABLED)
    assert (evening.ships[BRAVO].hit_points, evening.story[-1]) == (111, "The stars go out.")


def test_a_late_modifier_on_a_check_helps_it_though_checks_roll_under():
    evening = Evening()
    evening.declare()
    (failed,) = evening.rolls("maneuver", ALPHA)
    evening.rule(c.Amend(failed.key, faces=5))
    assert not evening.rolls("maneuver", ALPHA)[0].succeeded
    evening.rule(c.Amend(failed.key, modifier=100))
    assert evening.rolls("maneuver", ALPHA)[0].succeeded


def test_undoing_an_amendment_brings_back_what_it_dropped():
    evening = a_round_of_two_hits()
    before = fingerprint(evening.battle)
    evening.rule(c.Amend(evening.rolls("attack", ALPHA)[0].key, faces=2))
    evening.rule(c.Undo())
    assert fingerprint(evening.battle) == before


def test_a_roll_that_is_gone_cannot_be_amended():
    evening = a_round_of_two_hits()
    key = evening.rolls("damage", BRAVO)[0].key
    evening.rule(c.Undo())
    with pytest.raises(StaleError):
        evening.rule(c.Amend(key, reroll=True))


@pytest.mark.parametrize("a_phase_later", [False, True])
def test_a_ship_added_while_an_earlier_addition_is_held_back_takes_nothing_of_that_ones(a_phase_later):
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 2)
    if a_phase_later:
        evening.answer("bravo", "hold")
    evening.rule(c.AddShip({"design": "hulk", "side": "Red", "name": "First"}))
    evening.edit(Adjust(3, {"hit_points": 77}))
    evening.rule(c.SetSeat(Seat(id="guest", posts=("3",), captain="regular")))
    evening.rule(c.Amend(evening.rolls("attack", ALPHA)[0].key, faces=19))
    assert len(evening.ships) == 3
    before = fingerprint(evening.battle)
    second = c.AddShip({"design": "hulk", "side": "Red", "name": "Second"})
    evening.rule(second)
    evening.rule(c.Undo())
    assert fingerprint(evening.battle) == before
    evening.rule(second)
    evening.answer("alpha", 2)
    assert [(ship.name, ship.hit_points) for ship in evening.ships[3:]] == [("First", 77), ("Second", 500)]
    assert evening.host.seat("guest").posts == ("3",)
