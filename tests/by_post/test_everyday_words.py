"""Orders in players' own words, against the choices of real scenarios."""

import pytest

from starfray.formats.posts import DISCORD, Section, pieces
from starfray.formats.scenarios import load_scenario
from starfray.orders.words import nearest_labels, words_of
from tests.by_post.forum import Forum, orders_of

TICK_ELSE_KATE = "Fire at Tick, else Fire at Carrion Kate"
MEANINGS = {
    "kloane": {
        "Navigation: start plotting the jump": "Plot a jump",
        "Piloting: get us out of here": "Run for it",
        "Engineering: boost the shields": "Boost the screens",
        "Gunnery: cease fire": "Hold fire",
        "Gunnery: open fire on the Tick if it's in range, otherwise Kate": TICK_ELSE_KATE,
        "Gunnery: Tick, if he's dead then Kate": TICK_ELSE_KATE,
        "Gunnery: Tick, or Kate if out of range": TICK_ELSE_KATE,
        "Gunnery: Tick. If I can't, Kate": TICK_ELSE_KATE,
        "Gunnery: Tick if he fires first": None,
        "Gunnery: hold fire if Tick is dead": None,
        "Gunnery: Tick if out of range": None,
        "Navigation: solution on Tick if in range, else Kate": None,
        "Piloting: open the range": None,
    },
    "starborn": {
        "Sequence: move first then shoot": "Move, then fire",
        "Sequence: shoot, then move": "Fire, then move",
        "Move: get close to the Magpie": "Go after Magpie",
        "Attacks: aim for Magpie's sails": "Fire at Magpie's sails",
    },
}


@pytest.mark.parametrize("rules", MEANINGS)
def test_an_order_means_what_it_says_or_is_reported(data_folder, rules):
    forum = Forum(data_folder, load_scenario(f"{rules}-first-night"), [("Ana", ["0"])])
    read = {}
    for line in MEANINGS[rules]:
        forum.game.forget(forum.seat("Ana"))
        report = forum.game.paste(f"Orders from Ana\n{line}")
        read[line] = None if report.problems else report.players[0].orders[0].reading
    assert read == MEANINGS[rules]


@pytest.mark.parametrize(
    ("words", "orders"),
    [
        ("Sorry, busy week. I keep shooting at Yankee.", {"Attack": "Gun at Yankee Doodle"}),
        ("Hmm. Shoot Yankee? You decide.", {}),
        ("Can I shoot Yankee?", {}),
        ("Ouch. Zulu fires again!", {}),
        ("Wow. They fire again", {}),
        ("Shoot Yankee. No, wait.", {}),
    ],
)
def test_one_sentence_of_a_post_may_be_its_order(forum, words, orders):
    assert orders_of(forum.game.paste(f"Ana — Today at 3:14 PM\n{words}"), "Ana") == orders


def test_a_rollers_results_on_lines_of_their_own_are_dice_and_not_orders(forum):
    thread = (
        "Orders from Ana\nAttack: Yankee\nAttack: 1d20+6 ⇒ (12) + 6 = 18\n"
        "Bot\n@Ana :game_die:\nDamage: 2d8 (3, 7) + 1\nTotal: 11"
    )
    for _ in range(2):
        report = forum.game.paste(thread)
        assert (report.players[0].dice, report.problems) == ("attack 1d20 12, damage 2d8 3 7", [])
        assert orders_of(report, "Ana") == {"Attack": "Gun at Yankee Doodle"}


def test_words_that_fit_nothing_are_quoted_as_written_and_never_filled_in(forum):
    report = forum.game.paste("Orders from Ana\nStanding: Attack: Zulu's harpoon, else Yankee")
    assert "\"Zulu's harpoon\" isn't among" in report.problems[0].why
    assert "\nAttack: Gun at Zulu" in forum.form("Ana")


def test_discord_keeps_a_long_line_whole_if_it_fits():
    line = "; ".join(["bow ballista"] * 40)
    assert pieces(DISCORD, "T", [Section("", [line])]) == [f"# T\n\n- {line}"]


def test_the_nearest_choices_are_those_that_share_words():
    labels = ["Stop making shield rolls", "Hold fire", "Bow gun at Collector 3"]
    assert nearest_labels(words_of("shoot the one in front of us with the bow gun"), labels, 1) == labels[2:]
