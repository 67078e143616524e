"""Replies that don't keep to the form."""

import pytest

from starfray.errors import InputError, StaleError
from starfray.formats.scenarios import load_scenario
from tests.by_post.forum import Forum, orders_of

AT_YANKEE = "Gun at Yankee Doodle"


@pytest.mark.parametrize(
    "reply",
    [
        "Orders from Ana\nshoot Yankee",
        "Orders from Ana\nGun: Yankee",
        "Ana: shoot at yankee",
        "Ana — Today at 3:14 PM\nHere goes.\nI'll fire at Yankee",
        "Orders from Ana\nAttack: Zulu\nactually, no wait\nAttack: Yankee",
        "Orders from Ana\nAttack: Zulu\nActually, shoot Yankee",
        "Orders from Ana\nAttack: Yankee! He has had this coming",
        "Orders from Ana\nAttack: Yankee because he is ugly",
    ],
)
def test_an_order_is_found_without_its_label_or_among_chatter(forum, reply):
    report = forum.game.paste(reply)
    assert (orders_of(report, "Ana"), report.problems) == ({"Attack": AT_YANKEE}, [])


@pytest.mark.parametrize(
    "reply",
    [
        "Orders from Ana\nAttack: Yankee. No, wait",
        "Orders from Ana\nAttack: Yankee - unless he surrenders",
        "Orders from Ana\ndon't shoot Yankee",
        "Ana — Today at 3:14 PM\nI think I'll have a go at Yankee this time",
    ],
)
def test_words_that_might_mean_otherwise_are_reported_and_not_guessed(forum, reply):
    report = forum.game.paste(reply)
    assert (len(report.problems), orders_of(report, "Ana").get("Attack") == AT_YANKEE) == (1, False)


def test_a_stranger_after_a_form_does_not_change_its_order(forum):
    report = forum.game.paste("Orders from Ana\nAttack: Yankee\nxXLurkerXx\nactually\nshoot Zulu\nGo on!")
    assert orders_of(report, "Ana") == {"Attack": AT_YANKEE}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Attack: shoot the closest one", "shoot the nearest"),
        ("Attack: whichever is nearest", "whichever is nearest"),
    ],
)
def test_everyday_words_name_the_choices(forum, line, meant):
    report = forum.game.paste(f"Orders from Ana\n{line}")
    assert (list(orders_of(report, "Ana").values()), report.problems) == ([meant], [])


def test_a_pursuit_and_a_numbered_ship_in_everyday_words(data_folder):
    forum = Forum(data_folder, load_scenario("osr-duel"), [("Ana", ["0"])])
    report = forum.game.paste("Orders from Ana\nMove: full speed toward TIE two")
    assert orders_of(report, "Ana") == {"Move": "Go after TIE Fighter 2"}


def test_a_standing_order_needs_no_label_and_is_never_dropped_unseen(forum):
    report = forum.game.paste("Orders from Ana\nStanding: always shoot the weakest\nStanding: be brave")
    assert orders_of(report, "Ana", "standing") == {"Attack": "shoot the weakest"}
    assert [problem.line for problem in report.problems] == [3]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("Attack: 1d20+7 ⇒ (12) + 7 = 19", "attack 1d20 12"),
        ("1d20 (12) + 7 = `19`, dmg 2d6x2 [3, 5] = 16", "1d20 12, damage 2d6 3 5"),
        ("1d20+7 = (19)", ""),
    ],
)
def test_a_dice_rollers_line_gives_its_faces_and_never_its_total(forum, typed, dice):
    report = forum.game.paste(f"Orders from Ana\nDice: {typed}")
    assert (report.players[0].dice, bool(report.problems)) == (dice, not dice)


def test_a_form_names_the_rolls_that_its_player_may_make(forum):
    assert "maneuver 1d20 | " in forum.form("Ana")
    assert "attack 1d20 | damage" in forum.form("Ana")


def test_the_post_says_what_could_have_been_chosen(forum):
    forum.game.paste("Orders from Ana\nAttack: sing loudly")
    forum.game.resolve()
    assert '"sing loudly" (the choices by then were Gun at ' in forum.post()


def test_a_thread_of_nonsense_is_refused_whole(forum):
    with pytest.raises(InputError, match="right thread"):
        forum.game.paste("Orders from Ana\nMove: f1\n" + "Attack: qq or ww or zz\n" * 34)
    assert forum.game.report().missing == ["Ana", "Bob"]


def test_replies_that_were_being_read_do_not_land_in_the_next_round(forum):
    reader = forum.game.reader()
    said = list(reader.read("Orders from Ana\nAttack: Yankee"))
    forum.game.resolve()
    with pytest.raises(StaleError):
        forum.game.take(reader, said)
