import pytest

from starfray.by_post.players import player_named
from tests.battles import ALPHA, BRAVO
from tests.by_post.forum import Forum, marks

ORDER = "Orders from Sam\nAttack: lasers at TIE 1\n"


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("Attack 2: 1d20 + 8 ⇒ (11) + 8 = 19", "attack 1d20 11"),
        ("Sam bites his lip.\nLasers: 1d20 + 8 ⇒ (11) + 8 = 19 vs AC 25", "attack 1d20 11"),
        ("Luck: 1d20 - 2 ⇒ (1) - 2 = -1", "1d20 1"),
        ("Initiative: 1d6 ⇒ 2", "initiative 1d6 2"),
        ("Attack: 1d20 + 8 ⇒ (3) + 8 = 112d6 ⇒ (4, 5) = 9", "attack 1d20 3, 2d6 4 5"),
        ("**Damage**: 2d10 (3, 8) [ion] * 2 = `22`", "damage 2d10 3 8"),
        ("Avrae APP — Today at 8:02 PM\n@Sam 🎲\n**Result**: 1d20 (7) + 8\n**Total**: 15", "1d20 7"),
        (
            "Dice Maiden BOT — 8:02 PM\nSam Request: `[2d6+1]` Roll: `[5, 2]` Result: `8` Reason: `dmg`",
            "damage 2d6 5 2",
        ),
        ("Dice Roll: 1d20+8\nd20 Results: 4 (Total = 12)", "1d20 4"),
        ("Dice Attack:\n1d20+8 (4)+8 Total = 12", "attack 1d20 4"),
        ("Attack: (1d20+8)[12] Damage: (6d10)[30]", "attack 1d20 4, damage 6d10 30"),
        ("18:44, Today: Sam rolled 12 using 1d20+8 with rolls of 4. Attack.", "attack 1d20 4"),
        ("Attack: 1d20+8 12 [1d20=4]", "attack 1d20 4"),
        ("12 ⟵ [4] 1d20 + 8", "1d20 4"),
        (
            "Attack: 1d20+8: [4]+8 = 12 | Damage: 1d8+2d4: [6, 1, 2] = 9",
            "attack 1d20 4, damage 1d8+2d4 6 1 2",
        ),
        ("Dice: attack 15, damage 3 5, d20 12 13", "attack 15, damage 3 5, 1d20 12, 1d20 13"),
        ("Dice: attack 4\nAttack: 1d20+8 ⇒ (4) + 8 = 12", "attack 1d20 4"),
        ("Dice: attack 4, damage 9\nSam's orders\nDice: attack 5", "damage 9, attack 5"),
        ("| The Referee |\nAttack: 1d20 + 8 ⇒ (4) + 8 = 12", ""),
        ("!roll 1d20+8", ""),
    ],
)
def test_each_roller_s_layout_gives_its_faces(forums, written, dice):
    report = forums["osr"].game.preview(ORDER + written)
    assert (report.players[0].dice, report.unsettled) == (dice, [])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("Attack: 1d20 + 8 ⇒ (4) + 8 = 13", "add up"),
        ("Attack: 1d20 (4) + 8\nTotal: 4", "add up"),
        ("Damage: 3d6 (4, 5) = 9", "add up"),
        ("Attack: 1d20 ⇒ 21", "add up"),
        ("Attack: 1d20+8 = (19)", "with the modifier"),
        ("Attack: 2d20kh1 (4, 17) = 17", "only some"),
        ("[dice=Attack]1d20+8[/dice]", "no result"),
        ("\nDave\nAttack: 1d20 (4)", "whose"),
        ("The pirate shrugs and comes about.\nAttack: 1d20 (4)", "whose"),
        ("TIE 2 attack: 1d20 (4)", "enemy"),
        ("Torpedo at TIE 2: 1d20 (4)", "order"),
        ("I rolled a 17.", "roll"),
        ("Dice: 15", "what each roll is for"),
        ("Dice: d20 21", "add up"),
        ("Dice: luck 3", "No roll is called"),
    ],
)
def test_a_roll_that_is_not_certain_is_unsettled(forums, written, cause):
    report = forums["osr"].game.preview(ORDER + written)
    assert (report.players[0].dice, [cause in line.why for line in report.unsettled]) == ("", [True])


@pytest.mark.parametrize(
    "reply",
    [
        "Kit — 3:14 PM\nAttacks: Collector 2\nKit rolled 1d20: 18",
        "Kit — 3:14 PM\nAttacks: Collector 2\nAttack: 1d20 (18)",
        "Sam — 3:14 PM\nAttacks: hold fire\nKit rolled just as I did, so this may be hers.\n1d20 (7) = 7",
    ],
)
def test_a_roll_that_may_be_another_character_s_or_player_s_is_unsettled(forums, reply):
    report = forums["dogfight"].game.preview(reply)
    assert (report.lines[-1].kind, any(each.dice for each in report.players)) == ("unsettled", False)


def test_a_bot_s_roll_is_for_whoever_it_names_and_its_words_are_no_order(forums):
    players = (
        "Pell — Today at 8:01 PM\nAttacks: Tollkeeper\nBrannock — Today at 8:01 PM\nAttacks: hold fire\n"
    )
    bot = "Avrae APP — Today at 8:02 PM\n"
    report = forums["starborn"].game.preview(
        f"{players}{bot}Pell fires at Magpie!\nTo Hit: 1d20 (6)\n{bot}1d20 (9)"
    )
    assert marks(report)[5:] == [
        ("heading", ""),
        ("dice", "Pell, Dice: attack 1d20 6"),
        ("heading", ""),
        ("unsettled", ""),
    ]


@pytest.mark.parametrize(
    "written", ["Bravo attack: 1d20 (17)\nAlpha attack: 1d20 (4)", "Dice: Bravo attack 17, Alpha attack 4"]
)
def test_a_roll_that_names_one_of_a_player_s_people_is_theirs_alone(data_folder, written):
    forum = Forum(data_folder, casting=[("Ana", ["0", "1"])])
    forum.play(f"Orders from Ana\nAttack: Zulu\n{written}")
    assert [forum.rolls("attack", ship)[0].roll.faces for ship in (ALPHA, BRAVO)] == [(4,), (17,)]


def test_a_roll_to_hit_is_an_attack_even_when_a_critical_hit_may_be_rolled(forums, monkeypatch):
    game = forums["osr"].game
    reader = game.reader(player_named(game.host, "Sam"))
    monkeypatch.setitem(reader._rolls, "Major critical hit", {(20,)})
    assert reader.purpose(("to", "hit"), (20,)).purpose == "attack"
    assert reader.purpose(("major", "crit"), (20,)).purpose == "critical-major"
