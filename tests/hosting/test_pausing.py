from starfray.battle.seats import REFEREE
from starfray.hosting import commands as c
from tests.battles import ZULU, Evening


def paused(evening):
    return evening.host.view(REFEREE).paused


def test_players_can_answer_during_the_referee_s_pause_and_the_computer_still_waits():
    evening = Evening()
    evening.rule(c.Pause(True))
    evening.declare()
    assert paused(evening)
    assert not evening.host.view("alpha").questions
    evening.rule(c.Pause(False))
    assert evening.host.view("alpha").questions or evening.host.view("bravo").questions


def test_the_referee_s_own_answer_ends_their_pause():
    evening = Evening()
    evening.rule(c.Pause(True))
    question = evening.question("alpha")
    evening.rule(c.Answer(question.ticket, question.suggested))
    assert not paused(evening)


def test_a_player_s_answer_ends_the_pause_that_undo_made():
    evening = Evening()
    evening.declare()
    evening.rule(c.Undo())
    assert paused(evening)
    evening.answer("bravo")
    assert not paused(evening)


def test_undo_during_the_referee_s_pause_leaves_it_theirs():
    evening = Evening()
    evening.declare()
    evening.rule(c.Pause(True))
    evening.rule(c.Undo())
    evening.answer("bravo")
    assert (paused(evening), evening.rolls("attack", ZULU)) == (True, [])
