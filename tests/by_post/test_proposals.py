"""Orders in players' own words, against the choices of real scenarios."""

import pytest

LASERS = "Attack: Laser Cannons at TIE Fighter {}".format
PROPOSALS = {
    ("osr", "Sam"): {
        "Attack: TIE 2 (guns only, keep the torpedoes for later)": LASERS(2),
        "Attack: lasers at TIE 2 (edit: no, TIE 1)": LASERS(1),
        "Atack: lazers on tie two": LASERS(2),
        "Attack: lasers at TIE 1\nActually no, the other one.": LASERS(2),
        "Attack: TIE 1\nOh, and don't waste any torpedoes.": LASERS(1),
        "Sam tails the second TIE and opens up with lasers.": f"{LASERS(2)}; Move: Go after TIE Fighter 2",
        "Don't fire this round.": "Attack: Hold fire",
        "Sam swings the deflectors aft.": "Declarations: Angle the shields rear",
        "From now on, shoot the most damaged one.": "Standing: Attack: shoot weakest",
        "I got a 17 to hit, 34 damage": "Dice: attack 17, damage 34",
        "Attack: TIE 1\nLasers, obviously.": LASERS(1),
        "Last round I shot at TIE 1. Lasers on T2 now.": LASERS(2),
        "Thanks for running this!": "",
        "Attack: torpedo at TIE 1\nOn reflection lasers will do.": LASERS(1),
        "Attack: hold fire\nFire!": "",
        "Move: go after TIE 2\nAttack: lasers at TIE 1\nRather, lasers on TIE 2": LASERS(2),
        "Move: over to 3,7 I guess": "Move: to 3,7",
        "How far away is TIE 2?": "",
        "TIE 1 fires at me again, ugh.": "",
        "Sam keeps firing the lasers at 2.": LASERS(2),
        "Sam stays his hand.": "",
        "Sam hums something that nobody else knows.": "",
        "Attack: TIE 1\nEdit: forgot we only carry two": "",
        "Attack: TIE 1\nSam | GM of Ashes | Always shoot the nearest lawyer": "",
        "Break away, flying defensivly": "Move: Break away; Declarations: Fly defensively",
        '"Get the shields aft!" Sam breaks away.': "Move: Break away",
        "> Who has TIE 2?\nLasers away.": LASERS(2),
        "Attack: TIE 1\nAttack 17, damage 2d8 (3, 5) = 8": "Dice: attack 17, damage 2d8 3 5",
        "Can I foam TIE 2? If so, I do.": 'Declarations: Something else: "Can I foam TIE 2? If so, I do."',
        "Sam wrote:\nAtack: TIE 2": "Attack: the captain's pick of Laser Cannons at TIE Fighter 2"
        " | Proton Torpedo Launcher at TIE Fighter 2",
        "Something else - a bluff": 'Declarations: Something else: "a bluff"',
        "I try to bluff them.": 'Declarations: Something else: "I try to bluff them."',
    },
    ("kloane", "Ana"): {
        "Piloting: get us out of here": "Piloting: Run for it",
        "Bruna diverts what power she has to the shields.": "Engineering: Boost the screens",
        "Jump with Tam, screens with Bruna.": "Navigation: Plot a jump; Engineering: Boost the screens",
        "Advance 2 and evade... wait, just 1 SU.": "Piloting: Advance 1 SU and evade",
        "Nav 12, Eng 7": "Dice: navigation 12, engineering 7",
        "Navigation: plot a jump\n1d20 (14)": "Dice: 1d20 14",
        "Gunnery: open fire on the Tick, or Kate": "Gunnery: Fire at Tick, else Fire at Carrion Kate",
    },
    ("starborn", "Isaude"): {"Sequence: shoot first then move": "Sequence: Fire, then move"},
    ("starborn", "Pell"): {
        "Pell turns the ballista on the Magpie and looses a bolt.": "Attacks: Fire at Magpie",
        "Take out the cutter's ballista.": "Attacks: Fire at Magpie's turret medium ballista",
    },
    ("dogfight", "Lee"): {
        "Tobb sighs and gets to mending the hyperdrive.": "Work between volleys: Repair the hyperdrive"
    },
    ("dogfight", "Kit"): {
        "Oyelle holds her fire while Dex blasts the third Collector.": "Attacks (Oyelle Sarn): Hold fire; "
        "Attacks (Dex Harrow): Top turret at Collector 3"
    },
}


@pytest.mark.parametrize(("rules", "player"), PROPOSALS)
def test_loose_words_are_unsettled_with_their_likeliest_reading(forums, rules, player):
    proposed = {}
    for words in PROPOSALS[rules, player]:
        (line,) = forums[rules].game.preview(f"{player} — Today at 3:14 PM\n{words}").unsettled
        proposed[words] = line.reading
    assert proposed == PROPOSALS[rules, player]


@pytest.mark.parametrize(
    "words",
    ["Sorry, it has been a long week!", "Sam thinks of home.", "Sam grins as the lasers stitch TIE 1."],
)
def test_talk_that_cannot_bear_on_an_order_is_story(forums, words):
    assert (
        forums["osr"].game.preview(f"Orders from Sam\nAttack: lasers at TIE 1\n{words}").lines[-1].kind
        == "story"
    )


@pytest.mark.parametrize(
    ("rules", "reply"),
    [
        ("osr", "Sam — 3:14 PM\nshoot TIE 1\nSkedaddling afterwards."),
        ("osr", "Sam — 3:14 PM\nAttack: TIE 1\nSam skedaddles."),
        ("osr", "Sam — 3:14 PM\nOrders from Sam\nAttack: TIE 1\nSam — 4:00 PM\nSkedaddling afterwards."),
        ("osr", "Sam — 3:14 PM\nshoot TIE 1\nSam skedaddles. Maneuver 1d20 (14)"),
        ("dogfight", "Lee — 3:14 PM\nTobb carries on with repairs. 1d20: 12"),
        ("dogfight", "Lee — 3:14 PM\nRepairing: 1d20 (12)"),
        ("osr", "Orders from Sam\nAttack: TIE 1\n^ scrub this"),
        ("osr", "Sam flees at 12:30"),
        ("dogfight", "Kit — 3:14 PM\nhold fire"),
        ("dogfight", "Kit — 3:14 PM\nOrders from Kit\nDex: Collector 1\nOyelle obliterates somebody."),
    ],
)
def test_an_order_in_unknown_words_beside_another_order_is_unsettled(forums, rules, reply):
    report = forums[rules].game.preview(reply)
    assert report.unsettled == report.lines[-1:]


def test_the_same_again_proposes_last_round_s_orders(forum):
    forum.play("Orders from Ana\nAttack: Yankee")
    (line,) = forum.game.paste("Ana: same as last round").unsettled
    assert line.proposed == "for Ana, Attack: Gun at Yankee Doodle"
