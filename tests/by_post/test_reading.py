import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starfray.by_post.thread import MAX_CHARACTERS
from starfray.errors import InputError
from starfray.formats.posts import BBCODE, MARKUPS
from starfray.formats.scenarios import load_scenario
from tests.battles import platforms
from tests.by_post.forum import CAPTAIN, Forum, orders_of, quoted

AT_YANKEE, AT_ZULU = "Gun at Yankee Doodle", "Gun at Zulu"


def attack_of(report, name):
    return orders_of(report, name).get("Attack")


def test_a_form_that_is_sent_back_unchanged_is_valid(forum):
    report = forum.game.paste(forum.form("Ana"))
    assert (report.problems, report.remarks, report.missing) == ([], [], ["Bob"])
    assert orders_of(report, "Ana")["Attack"] == f"{AT_ZULU}, else {CAPTAIN}"


@pytest.mark.parametrize(
    "reply",
    [
        "Orders from Ana for round 1\nAttack: Gun at Yankee Doodle",
        "ORDERS FROM ANA FOR ROUND 1\r\n\r\nATTACK: GUN AT YANKEE DOODLE\r\n",
        "[b]Ana’s orders[/b]\n[code]Attack: “yankee”[/code]",
        "**Orders from Ana, round 1**\n- **Attack:** fire at Yankee!",
        "Odrers from Anna for round 1\nAtack: gun at Yankie Dodle",
        "Orders from Alpha\nShoot - the guns at yankee",
        "Ana — Today at 3:14 PM\nHere goes nothing.\nAttack: Yankee (he has it coming)",
        "Ana: Attack: Yankee",
        "Orders from Ana for round 1\nDeclarations: captain\n  (or Fly defensively |\nAttack the"
        " wrapped hint)\nAttack: Yankee\n\n-- \nAttack: is the best defence",
    ],
)
def test_a_reply_as_people_really_write_it_gives_the_same_order(forum, reply):

    report = forum.game.paste(reply)
    assert (attack_of(report, "Ana"), report.problems, report.missing) == (AT_YANKEE, [], ["Bob"])


@pytest.mark.parametrize(
    ("markup", "quote"),
    [("bbcode", "[quote=GM]{}[/quote]".format), ("markdown", quoted), ("discord", str), ("text", quoted)],
)
def test_the_referees_own_post_gives_no_orders_and_overrides_none(forum, markup, quote):
    forum.play("Orders from Ana\nAttack: Far Off\nDice: d4 1")
    post = quote(forum.post(MARKUPS[markup]))
    report = forum.game.paste(f"{post}\nOrders from Ana for round 2\nAttack: Yankee\n{post}")
    assert (attack_of(report, "Ana"), report.missing) == (AT_YANKEE, ["Bob"])
    assert (report.problems, report.remarks) == ([], [])


def test_a_form_that_is_filled_in_inside_a_quote_counts_and_is_pointed_out(forum):
    post = forum.post(BBCODE)
    before, _, after = post.rpartition(f"Attack: {AT_ZULU}")
    report = forum.game.paste(f"[quote]{before}Attack: Yankee{after}[/quote]\nMine are in the quote.")
    assert (attack_of(report, "Bob"), report.missing) == (f"{AT_YANKEE}, else {CAPTAIN}", ["Ana"])
    assert "Bob's form was filled in inside a quote" in report.remarks[0].why


def test_a_correction_wins_even_when_someone_quotes_the_first_version(forum):
    first = "Orders from Ana for round 1\nAttack: Yankee"
    thread = f"{first}\nchatter\nAna's orders\nEdit: Attack: hold fire\nBob\n{quoted(first)}\nGood plan!"
    for _ in range(2):
        report = forum.game.paste(thread)
        assert attack_of(report, "Ana") == "Hold fire"
        assert [problem.why[:24] for problem in report.problems] == ["Bob posted, but no order"]
        assert [remark.why for remark in report.remarks] == [f"This replaces: {AT_YANKEE}."]


def test_a_quoted_order_that_differs_from_a_real_reply_is_queried(forum):
    report = forum.game.paste("Orders from Ana\nAttack: Yankee\n\n> Orders from Ana\n> Attack: hold fire")
    assert attack_of(report, "Ana") == AT_YANKEE
    assert [(problem.line, "differs" in problem.why) for problem in report.problems] == [(5, True)]


def test_a_line_that_could_be_anyones_is_not_guessed(forum):
    report = forum.game.paste("Orders from Ana\nAttack: Yankee\nGood luck, all.\nAttack: hold fire")
    assert attack_of(report, "Ana") == AT_YANKEE
    assert [(problem.line, "whose" in problem.why) for problem in report.problems] == [(4, True)]


def test_what_is_not_understood_comes_with_the_nearest_words(forum):
    report = forum.game.paste(
        "Orders from Bob\nAttack: harpoon at Zulu\nTactics: sneaky\n"
        "Orders from Cyril for round 1\nAttack: Zulu"
    )
    unknown_words, unknown_line, stranger = (problem.why for problem in report.problems)
    assert f"The nearest: {AT_ZULU}" in unknown_words
    assert "Attack" in unknown_line
    assert "none of the players" in stranger
    assert report.missing == ["Ana"]


def test_fire_is_never_taken_for_hold_fire(forum):
    assert "Hold fire" not in attack_of(forum.game.paste("Orders from Ana\nAttack: fire"), "Ana")
    assert forum.game.paste("Orders from Bob\nAttack: don't fire").problems


def test_a_name_within_another_name_or_with_else_in_it_is_told_apart(data_folder):
    more = [{"name": n, "design": "hulk", "side": "Red", "at": [1, 6]} for n in ("Zulu 2", "Or Else, Then")]
    forum = Forum(data_folder, platforms(*more))
    report = forum.game.paste("Orders from Ana\nAttack: zulu, else or else, then, else zulu 2")
    assert attack_of(report, "Ana") == "Gun at Zulu, else Gun at Or Else, Then, else Gun at Zulu 2"


def test_a_reply_to_an_old_round_is_left_out_and_a_late_one_is_pointed_out(forum):
    old = "Orders from Ana for round 1\nAttack: Yankee\nOops.\nAttack: hold fire"
    post = forum.play("")
    report = forum.game.paste(f"{old}\n{post}\nOrders from Bob for round 1\nAttack: Yankee")
    assert (report.missing, report.earlier_forms) == (["Ana", "Bob"], 1)
    assert [problem.why for problem in report.problems] == [
        "This is for round 1, not round 2, so it was left out."
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("15", "what each roll is for"),
        ("d20+5 = 20", "without modifiers"),
        ("d20 21", "1 to 20"),
        ("luck 3", "No roll is called"),
    ],
)
def test_dice_that_could_mean_several_things_are_refused(forum, typed, cause):
    report = forum.game.paste(f"Orders from Ana\nDice: {typed}")
    assert cause in report.problems[0].why
    assert not report.players[0].dice


def test_a_paste_past_the_limit_is_refused_and_changes_nothing(forum):
    for thread in ("x" * (MAX_CHARACTERS + 1), "\n" * 20_000, "Orders from Ana\n" + "Attack: Zulu\n" * 1001):
        with pytest.raises(InputError, match=r"too long|order lines"):
            forum.game.paste(thread)
    assert forum.game.report().missing == ["Ana", "Bob"]


PARTS = st.sampled_from(
    [
        *(
            "Orders from Ana",
            "Orders from Bob for round ",
            "Order forms for round 1",
            "End of the forms.",
            "Ana",
        ),
        *("Attack:", "Declarations:", "Dice:", "Standing:", "Zulu", "nearest", " else ", " then ", "none"),
        *(
            "\n",
            "\n",
            "\n",
            "\n> ",
            "[quote]",
            "[/quote]",
            "(or ",
            ")",
            "--",
            ":",
            ",",
            " ",
            "d20",
            "2d6",
            "d0",
        ),
        *("1", "-1", "9" * 30, "&#", "²", "٣", "\x00", "\ud800"),
    ]
)


def test_any_text_gives_a_report_and_a_round_that_can_be_played(forum):
    @settings(max_examples=120)
    @given(st.lists(PARTS | st.text(max_size=8), max_size=25).map("".join))
    def paste(text):
        assert len(forum.game.paste(f"Orders from Ana\n{text}").players) == 2

    paste()
    forum.game.resolve()
    assert forum.battle.state.round == 2


@pytest.mark.parametrize(
    "unit", ["[", "[quote ", "[b ", "(", "a:", "9", "&#9", "> ", "else ", "1d", "orders "]
)
def test_the_longest_paste_of_one_awkward_thing_gives_a_report(forum, unit):
    """A pattern that backtracked on these would never finish."""
    run = unit * (1900 // len(unit))
    thread = "Orders from Ana\n" + f"{run}\nAttack: {run[:480]}\nDice: {run[:480]}\n" * 80
    assert forum.game.paste(thread).missing[-1] == "Bob"


def test_a_line_that_follows_chatter_is_taken_for_the_last_form_and_pointed_out(forum):
    report = forum.game.paste("Orders from Ana\nDeclarations: captain\nCheers,\nAna\nAttack: Yankee")
    assert attack_of(report, "Ana") == AT_YANKEE
    assert [(remark.line, "taken to be theirs" in remark.why) for remark in report.remarks] == [(5, True)]


def test_quoting_an_old_post_does_not_make_the_reply_old(forum):
    old = forum.post()
    forum.play("")
    assert attack_of(forum.game.paste(f"{quoted(old)}\nAna's orders\nAttack: Yankee"), "Ana") == AT_YANKEE


@pytest.mark.parametrize("quote", ["[quote=GM]{}[/quote]".format, quoted])
def test_what_follows_a_quote_is_by_whoever_was_quoting(forum, quote):
    for words in (forum.post(), forum.form("Bob")):
        forum.game.forget(forum.seat("Ana"))
        report = forum.game.paste(f"by Ana » Mon 9:14 pm\n{quote(words)}\nAttack: Yankee\nd20 (18) + 7")
        assert (attack_of(report, "Ana"), report.players[0].dice) == (AT_YANKEE, "1d20 18")
        assert (report.missing, report.problems) == (["Bob"], [])


def test_a_roll_is_reported_if_it_is_nobodys_or_comes_with_no_order(forum):
    report = forum.game.paste("Attack: 1d20 (3)\nAna\nI grin and let Yankee have it\nAttack: 1d20 (18)")
    assert [problem.line for problem in report.problems] == [1, 3]


def test_only_the_first_post_says_who_plays_what(forum):
    assert "Players\n  Ana (Alpha).\n  Bob (Bravo).\n" in forum.post()
    assert "Players" not in forum.play("")


def test_a_line_for_a_number_says_what_the_number_is(data_folder):
    forum = Forum(data_folder, load_scenario("osr-duel"), [("Ana", ["0"])], seed=1)
    forum.game.resolve(1)
    assert "At what speed do you ram?" in forum.form("Ana")
    assert forum.game.paste(forum.form("Ana")).problems == []
