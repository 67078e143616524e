"""Undo, redo, taking back, and tickets."""

import pytest

from starfray.battle.edits import AddEffect, Adjust, CallFor, Remark, calls
from starfray.battle.seats import REFEREE, Seat
from starfray.errors import IllegalError, StaleError
from starfray.hosting import commands as c
from starfray.testing.random_referee import fingerprint, reopened
from tests.battles import ALPHA, BRAVO, ZULU, Evening


def test_undo_removes_the_last_command_and_all_that_followed_reopening_an_earlier_phase():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    before = fingerprint(evening.battle)
    evening.shoot("bravo")
    assert evening.battle.state.round == 2
    evening.rule(c.Undo())
    assert fingerprint(evening.battle) == before


def test_undoing_and_repeating_an_action_gives_the_same_dice():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    first = fingerprint(evening.battle)
    evening.rule(c.Undo())
    evening.shoot("alpha")
    assert fingerprint(evening.battle) == first


def test_undo_pauses_the_computer_until_someone_answers_or_it_is_resumed():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    evening.host.submit("alpha", c.PlayAs("regular", ()))
    evening.rule(c.Undo())
    assert (evening.rolls("attack", ALPHA), evening.host.view(REFEREE).paused) == ([], True)
    evening.rule(c.Pause(False))
    assert len(evening.rolls("attack", ALPHA)) == 1


def test_redo_puts_back_several_commands_and_a_new_command_clears_it():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    latest = fingerprint(evening.battle)
    for command in (c.Undo(), c.Undo(), c.Undo(), c.Redo(), c.Redo(), c.Redo()):
        evening.rule(command)
    assert fingerprint(evening.battle) == latest
    evening.rule(c.Undo())
    evening.answer("alpha", "hold")
    with pytest.raises(IllegalError, match="nothing to redo"):
        evening.rule(c.Redo())


def test_the_end_of_the_battle_can_be_undone():
    evening = Evening()
    evening.edit(Adjust(ZULU, {"status": "destroyed"}))
    evening.declare()
    assert evening.battle.state.outcome
    evening.rule(c.Undo())
    evening.rule(c.Undo())
    evening.rule(c.Undo())
    assert (evening.battle.state.outcome, evening.ships[ZULU].active) == (None, True)


def test_going_back_to_an_earlier_phase_can_itself_be_undone():
    evening = Evening()
    evening.declare()
    evening.shoot("alpha")
    latest = fingerprint(evening.battle)
    evening.rule(c.Rewind(1))
    assert (evening.battle.state.phase, evening.rolls("maneuver", ALPHA)) == ("Declarations", [])
    evening.rule(c.Undo())
    assert fingerprint(evening.battle) == latest


def test_withdrawing_one_of_several_simultaneous_answers_leaves_the_others():
    evening = Evening()
    evening.rule(c.SetSeat(Seat(id="zulu", sides=("Red",))))
    evening.rule(c.Rewind(1))
    evening.rule(c.Pause(False))
    evening.answer("alpha", "defensive")
    evening.answer("bravo", "defensive")
    evening.host.submit("alpha", c.TakeBack())
    assert [each.seat for each in evening.host.view("tv").awaited] == ["alpha", "zulu"]
    evening.answer("zulu", "normal")
    evening.answer("alpha", "normal")
    assert [ship.defensive for ship in evening.ships] == [False, True, False]


def test_an_answer_that_has_been_revealed_is_the_referees_to_undo():
    evening = Evening()
    evening.declare()
    for seat in ("alpha", "bravo"):
        with pytest.raises(IllegalError, match="referee can undo"):
            evening.host.submit(seat, c.TakeBack())


def test_an_answer_can_be_taken_back_until_a_die_follows_it():
    typing, rolling = Evening(typed=["attack"]), Evening()
    for evening in (typing, rolling):
        evening.declare()
        evening.shoot("alpha")
    typing.host.submit("alpha", c.TakeBack())
    assert typing.question("alpha").kind == "pick"
    assert rolling.host.view("alpha").retractable is None


def test_a_mistyped_die_can_be_taken_back_but_one_rolled_for_you_cannot():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 2)
    assert evening.host.view("bravo").retractable is None
    evening.host.submit("alpha", c.TakeBack())
    evening.answer("alpha", 20)
    evening.answer("alpha", "roll")
    assert evening.host.view("alpha").retractable is None


def a_miss_that_the_computer_has_answered():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.answer("alpha", "hold")
    evening.shoot("bravo", 2)
    assert (evening.battle.state.round, len(evening.rolls("attack", ZULU))) == (2, 1)
    return evening


def test_a_mistyped_die_can_be_taken_back_after_the_computer_has_rolled_and_its_dice_stay_the_same():
    evening = a_miss_that_the_computer_has_answered()
    theirs = evening.rolls("attack", ZULU)
    evening.host.submit("bravo", c.TakeBack())
    assert fingerprint(reopened(evening.battle)) == fingerprint(evening.battle)
    evening.answer("bravo", 19)
    evening.answer("bravo", 7)
    assert (evening.ships[ZULU].hit_points, evening.rolls("attack", ZULU)) == (493, theirs)
    assert "A typed roll of 1d20 is taken back: it was 2." in evening.story


@pytest.mark.parametrize(
    "since",
    [
        lambda evening: evening.answer("alpha"),
        lambda evening: evening.edit(Remark("So be it.")),
        lambda evening: evening.host.submit("bravo", c.PlayAs("regular", ()), c.PlayAs(None, ())),
    ],
)
def test_a_die_stands_once_someone_else_has_acted_or_the_computer_has_had_its_seat(since):
    evening = a_miss_that_the_computer_has_answered()
    since(evening)
    assert evening.host.view("bravo").retractable is None


@pytest.mark.parametrize(
    "dodge",
    [
        lambda evening: evening.answer("bravo", "roll"),
        lambda evening: evening.host.submit("bravo", c.PlayAs(None, ())),
    ],
)
def test_taking_back_a_die_gives_neither_a_reroll_nor_a_new_choice(dodge):
    evening = a_miss_that_the_computer_has_answered()
    evening.host.submit("bravo", c.TakeBack())
    assert evening.host.view("bravo").retractable is None
    assert evening.question("bravo").options[0].label == "Keep 2"
    dodge(evening)
    assert evening.rolls("attack", BRAVO)[0].faces == (2,)


def test_taking_back_the_attack_die_too_gives_no_reroll_of_the_damage():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 19, [1, 1])
    evening.host.submit("alpha", c.TakeBack(), c.TakeBack())
    evening.answer("alpha", 18)
    assert evening.question("alpha").options[0].label == "Keep 1 1"


def test_taking_back_never_reopens_a_finished_battle():
    evening = Evening(typed=["attack", "damage"])
    evening.edit(Adjust(ZULU, {"hit_points": 3}))
    evening.declare()
    evening.answer("alpha", "hold")
    evening.shoot("bravo", 19, 5)
    assert evening.battle.state.outcome
    with pytest.raises(IllegalError, match="referee can undo"):
        evening.host.submit("bravo", c.TakeBack())


def test_a_ticket_is_stale_after_undo_though_the_same_question_is_open_again():
    evening = Evening()
    evening.declare()
    answered = evening.question("alpha").ticket
    evening.shoot("alpha")
    undone = evening.question("bravo").ticket
    evening.rule(c.Undo())
    for seat, ticket in (("alpha", answered), ("bravo", undone)):
        with pytest.raises(StaleError):
            evening.host.submit(seat, c.Answer(ticket, "hold"))
    evening.shoot("alpha")
    assert evening.question("bravo").ticket != undone


def test_a_ticket_lasts_as_long_as_its_question_looks_the_same():
    evening = Evening()
    declaring = evening.question("bravo").ticket
    evening.answer("alpha")
    assert evening.question("bravo").ticket == declaring
    evening.answer("bravo")
    aiming = evening.question("alpha").ticket
    evening.edit(Remark("Nothing that bears on the shot."))
    evening.edit(AddEffect(BRAVO, "luck", "attack", 1))
    assert evening.question("alpha").ticket == aiming
    evening.edit(AddEffect(ALPHA, "luck", "attack", 1))
    assert evening.question("alpha").ticket != aiming


def test_undoing_and_repeating_a_call_out_of_turn_gives_the_same_dice():
    evening = Evening()
    offered = calls(evening.battle.rules, evening.battle.state, evening.ships[ALPHA])
    check = CallFor(ALPHA, next(call.id for call in offered if call.step.kind == "check"))
    evening.edit(check)
    first = [event.roll for event in evening.battle.events() if event.roll]
    evening.rule(c.Undo())
    evening.rule(c.Pause(False))
    evening.edit(Remark("On second thoughts, do."))
    evening.edit(check)
    assert first
    assert [event.roll for event in evening.battle.events() if event.roll] == first
