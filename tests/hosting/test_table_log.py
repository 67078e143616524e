"""What the table adds to the log: tones, whose dice land where, free rolls, and tapping to roll."""

import pytest

from starfray.battle.edits import SetMode
from starfray.battle.seats import REFEREE, Seat
from starfray.errors import ForbiddenError, InputError
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.hosting.views import view_of
from starfray.storage.battles import BattleStore
from tests.battles import ALPHA, ZULU, Evening


def seen(host, seat, lines=200):
    return view_of(host.battle, host.seat(seat), lines, at_table=True)


def hit_by_alpha():
    evening = Evening(typed=["attack"])
    evening.declare()
    evening.shoot("alpha", "19")
    return evening


def test_a_hit_is_good_for_one_side_bad_for_the_other_and_neither_on_a_tv_that_both_watch():
    host = hit_by_alpha().host
    assert [seen(host, seat).log[-1].tone for seat in ("alpha", "tv", REFEREE)] == ["good"] * 3
    host.submit(REFEREE, c.SetSeat(Seat(id="zulu", posts=(str(ZULU),))))
    tones = [seen(host, seat).log[-1].tone for seat in ("alpha", "zulu", "tv", REFEREE)]
    assert tones == ["good", "bad", "neutral", "neutral"]
    assert seen(host, "alpha", 2).log == seen(host, "alpha").log[-2:]


def test_a_roll_stays_unread_until_its_player_answers_again_and_lands_only_on_their_screen_and_the_tv():
    evening = hit_by_alpha()
    view = seen(evening.host, "alpha")
    shot = view.log[-view.unread]
    assert (shot.roll.faces, shot.roll.target, shot.follows) == ((19,), 14, 0)
    assert [shot.roll.post in seen(evening.host, s).spotlit for s in ("alpha", "bravo", "tv")] == [1, 0, 1]
    evening.shoot("bravo", "2")
    view = seen(evening.host, "alpha")
    assert view.log[-view.unread] == shot
    evening.answer("alpha")
    assert seen(evening.host, "alpha").unread == 0


def test_hidden_numbers_stay_hidden():
    evening = hit_by_alpha()
    evening.edit(SetMode(hide_numbers=True))
    for seat in ("alpha", "tv"):
        (shot,) = (line for line in seen(evening.host, seat).log if line.cue == "hit")
        assert (shot.roll.faces, shot.roll.target, shot.roll.key, shot.tone) == ((19,), None, "", "good")
    evening.rule(c.SetSeat(Seat(id="zulu", posts=(str(ZULU),))))
    shared = seen(evening.host, "tv")
    assert not shared.spotlit
    assert not any(line.roll for line in shared.log)


def test_a_free_roll_reaches_everyone_survives_undo_and_a_restart_and_disturbs_nothing(tmp_path):
    store = BattleStore(tmp_path / "battles.sqlite")
    evening, plain = Evening(typed=["attack"], store=store), Evening(typed=["attack"])
    for each in (evening, plain):
        each.edit(SetMode(hide_numbers=True))
        each.declare()
        each.shoot("alpha", "19")
    before = evening.host.view(REFEREE)
    evening.host.submit("bravo", c.RollDice("3d1+2 # to {bluff} [loudly]"))
    assert evening.host.view(REFEREE) == before
    assert evening.battle.retractable("alpha")
    evening.rule(c.Undo())
    evening.answer("alpha", "19")
    for each in (evening, plain):
        each.shoot("bravo", "19")
    assert evening.story == plain.story
    reopened = Host.open(store, evening.host.id)
    for seat in ("alpha", "tv", REFEREE):
        (line,) = (line for line in seen(reopened, seat).log if line.rule == "free-roll")
        assert (line.text, line.roll.total) == ("A player rolls 3d1+2: to {bluff} [loudly]", 5)


def test_a_free_roll_is_refused_from_the_tv_and_for_what_isnt_dice():
    host = Evening().host
    with pytest.raises(ForbiddenError):
        host.submit("tv", c.RollDice("d20"))
    with pytest.raises(InputError):
        host.submit("alpha", c.RollDice("3q6"))
    assert not host.battle.record.free_rolls


def test_tapping_waits_for_the_players_own_dice_and_they_come_up_the_same():
    tapping, plain = Evening(), Evening()
    for each in (tapping, plain):
        each.declare()
    tapping.host.submit("alpha", c.PlayAs(None, (), taps=True))
    tapping.host.submit("alpha", c.PlayAs(None, ()))
    for each in (tapping, plain):
        each.shoot("alpha")
    assert not tapping.rolls("attack", ALPHA)
    while tapping.host.view("alpha").questions:
        assert tapping.question("alpha").kind == "dice"
        tapping.answer("alpha")
    assert list(tapping.battle.events()) == list(plain.battle.events())
