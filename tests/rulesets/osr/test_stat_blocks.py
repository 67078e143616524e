import textwrap

import pytest

from starfray.engine.registry import rule_set
from starfray.files.bundled import bundled_designs
from starfray.files.importing.ships import import_ships, with_implied
from starfray.files.writing import plain

OSR = rule_set("osr")
OWN_LAYOUT = """X-Wing\n(Tiny)\nAc- 22\nHp- 120/ Dr 10\nShields- 30/ Dr 10\nMove- 10 space/ 18 atmo.
Maneuver- +2 size\nInitiative- +2 size\nCrew- 1\nPassengers- none\nHyperdrive- x1\nBackup- none\nWeapons-
4 fire-linked Laser Cannons\n6d10x2, +8 hit (+ 2 size, +6 fire control), front arc
2 Torpedo Launchers (not linked)\n9d10x2, +10 (ordinary), front arc, 3 torpedoes each
YT-1300\n(Small)\nAc- 21\nHp- 120/ Dr 20\nShields- none\nMove- 8 space/ 13 atmo.\nManeuver- +1 size
Initiative- +1 size Crew- 1 to 2\nPassengers- 6\nHyperdrive- x2\nBackup- x12\nWeapons-
Laser Cannon\n4d10x2, +5 hit (+ 1 size, +4 fire control), turret arc
TIE Fighter\n(Diminutive)\nAc- 24\nHp- 60/ Dr 10\nShields- none\nMove- 10 space/ 20 atmo.\nManeuver- +4 size
Initiative- +4 size Crew- 1\nWeapons-
2 fire-linked Laser Cannons\n5d10x2, +8 hit (+ 4 size, +4 fire control), front arc
"""
PAIRS = [
    ("Craft", "Osprey Gunboat"),
    ("Size", "Medium-size (62 m long)"),
    ("Crew", "3 (Expert +8)"),
    ("Initiative", "+8 (+0 size, +8 crew)"),
    ("Hyperdrive", "x2 (backup x9)"),
    ("Maximum Speed in Space", "Attack (6 squares/action)"),
    ("Defense", "20 (+0 size, +10 armor)"),
    ("Shield Points", "70 (DR 15)"),
    ("Hull Points", "1,050 (DR 20)"),
    ("Weapon", "Ion cannons (3)"),
    ("Fire Arc", "2 turret, 1 rear"),
    ("Attack Bonus", "+3 (–1 size, +2 crew, +2 fire control)"),
    ("Damage", "3D10 × 2"),
    ("Range Modifiers", "PB –2, S +0, M/L n/a"),
]
LINES = [f"{label}: {value}" for label, value in PAIRS]
LAYOUTS = {
    "lines": "\n".join(LINES),
    "tight": "\n".join(f"{label}:{value}" for label, value in PAIRS),
    "tabs": "\n".join(f"{label}\t{value}" for label, value in PAIRS),
    "markdown": "\n\n".join(f"- **{label}:** {value}" for label, value in PAIRS),
    "bbcode": "\n".join(f"[b]{label.upper()}[/b]: {value}" for label, value in PAIRS),
    "table": "\n".join(f"| {label} | {value} |" for label, value in PAIRS),
    "one line": "; ".join(LINES),
    "two columns": "\n".join(f"{a} {b}" for a, b in zip(LINES[::2], LINES[1::2], strict=True)),
    "titled": "\n".join(["Osprey Gunboat", "", *LINES[1:]]),
    **{f"wrapped {n}": textwrap.fill("; ".join(LINES), n, break_on_hyphens=False) for n in range(50, 100, 7)},
}
BASE = "Name: Tern\nSize: tiny\nAC: 22\nHP: 80\nMove: 9\n"


def numbers(design):
    data = {key: value for key, value in plain(design).items() if key not in ("cargo", "cost", "description")}
    return data | {"weapons": [each | {"name": ""} for each in data["weapons"]]}


def test_the_games_own_layout_gives_the_bundled_ships():
    result = import_ships(OWN_LAYOUT, "", OSR)
    assert [numbers(each) for each in result.designs] == [
        numbers(bundled_designs(OSR)[name]) for name in ("xwing", "yt1300", "tiefighter")
    ]
    assert result.unread == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_d20_layout_gives_the_same_ship_without_its_crew(layout):
    result = import_ships(LAYOUTS[layout], "", OSR)
    assert (result.failed, result.unread) == ([], [])
    [ship] = result.designs
    assert (ship.name, ship.size, ship.ac, ship.hp, ship.dr) == ("Osprey Gunboat", "medium", 20, 1050, 20)
    assert (ship.shields, ship.shield_dr, ship.move, ship.initiative, ship.backup) == (70, 15, 6, 0, 9)
    assert [each.arc for each in ship.weapons] == ["turret", "turret", "rear"]
    assert {(w.kind, w.damage, w.attack, w.fire_control, w.reach) for w in ship.weapons} == {
        ("ion", "3d10x2", 1, 2, 5)
    }
    assert sum("for the crew" in note for note in result.found[0].notes) == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Lasers (2 fire-linked)", [("Lasers", 2, 1, None)]),
        ("Two lasers (fire-linked)", [("lasers", 2, 1, None)]),
        ("Lasers (2 sets of 3 fire-linked)", [("Lasers", 3, 1, None)] * 2),
        ("Missile tubes (2, 4 missiles each)", [("Missile tubes", 1, 1, 4)] * 2),
        ("Turbolasers (40)", [("Turbolasers", 1, 40, None)]),
    ],
)
def test_numbers_in_a_weapons_name_are_understood(name, expected):
    [ship] = import_ships(f"{BASE}Weapon: {name}\nDamage: 4d10\nAttack: +4", "", OSR).designs
    assert [(w.name, w.guns, w.count, w.ammunition) for w in ship.weapons] == expected


def test_a_missing_dr_goes_by_size_with_a_note():
    [found] = import_ships(BASE, "", OSR).found
    assert with_implied(OSR, found.design).dr == 10
    assert "No DR is given, so it goes by size: 10." in found.notes


def test_a_block_with_dice_codes_is_for_another_game():
    result = import_ships("Craft: Wren\nManeuverability: 1D+2\nSpace: 6\nHull: 4D\nShields: 2D", "", OSR)
    assert result.designs == []
    assert "dice codes" in result.failed[0].message
    assert "no Defense or hit points, so it is for another game" in result.failed[0].message


@pytest.mark.parametrize(
    ("name", "arcs", "expected"),
    [
        ("Guns (6)", "1 battery front, 1 battery rear", [("front", 1, 3, 1), ("rear", 1, 3, 1)]),
        ("Guns (5)", "1 battery left, 1 turret", [("left", 1, 4, 1), ("turret", 1, 1, 1)]),
        ("Guns (60)", "6 batteries left, 6 right", [("left", 1, 5, 6), ("right", 1, 5, 6)]),
        ("Guns (2)", "1 front/left, 1 aft/right", [("front/left", 1, 1, 1), ("rear/right", 1, 1, 1)]),
        ("Gun", "Partial turret (front, left, right)", [("front/left/right", 1, 1, 1)]),
        ("Guns (7 fire-linked pairs)", "Turret", [("turret", 2, 1, 7)]),
        ("Guns (10, 5 pairs)", "Rear", [("rear", 2, 1, 5)]),
        ("Guns (4 fire-linked)", "2 left, 2 right", [("left", 2, 1, 1), ("right", 2, 1, 1)]),
        ("Guns (5 tubes)", "Front", [("front", 1, 1, 5)]),
        ("Guns (20)", "5 each arc", [(arc, 1, 1, 5) for arc in ("front", "left", "right", "rear")]),
    ],
)
def test_batteries_pairs_and_split_arcs(name, arcs, expected):
    result = import_ships(f"{BASE}Weapon: {name}; Fire Arc: {arcs}; Attack: +4; Damage: 2x4d10", "", OSR)
    weapons = result.designs[0].weapons
    assert [("/".join(w.arcs), w.guns, w.battery, w.count) for w in weapons] == expected
    assert ({w.name[:3] + w.name[4:] for w in weapons}, result.unread) == ({"Gun"}, [])


def test_a_batterys_bonus_is_taken_out_as_the_rules_add_it():
    text = "Weapon: Guns (5); Fire Arc: 1 battery left; Damage: 4d10; "
    text += "Attack: +7 (+2 crew, +4 battery fire, +1 size)"
    assert import_ships(BASE + text, "", OSR).designs[0].weapons[0].attack == 1


@pytest.mark.parametrize(
    ("typed", "reach"), [("Short", 5), ("Point-blank", 1), ("Long", None), ("8 squares", 8)]
)
def test_a_maximum_range_is_a_reach(typed, reach):
    result = import_ships(f"{BASE}Weapon: Gun; Damage: 4d10; Attack: +4; Maximum Range: {typed}", "", OSR)
    assert (result.designs[0].weapons[0].reach, result.unread) == (reach, [])


def test_the_first_of_several_figures_counts_with_one_note_each():
    text = """Tern\nSize: Large\nDefense: 19*\nHull Points: 1,200/900† (DR 30)
    Maneuver: -2/-4* (-1 size, -1/3 wear)
    Speed: Docking/Cruising* (1/3 squares/action)\nPassengers: 10/20
    Weapon: Guns (3); Attack: +5 [+8]** (+2 crew, +3 [+6]** fire control); Damage: 4d10x5*"""
    result = import_ships(text, "", OSR)
    [ship] = result.designs
    assert (ship.ac, ship.hp, ship.dr, ship.maneuver, ship.move, ship.passengers) == (19, 1200, 30, -2, 1, 10)
    assert [(each.attack, each.damage) for each in ship.weapons] == [(3, "4d10x5")] * 3
    assert (sum("several figures" in note for note in result.found[0].notes), result.unread) == (5, [])


def test_a_saga_block_is_for_another_game():
    text = "Wren CL 4\nHuge starfighter\nDefense Ref 15 (flat-footed 11), Fort 22\nhp 60; DR 10; SR 5"
    [failed] = import_ships(text, "", OSR).failed
    assert ("Saga Edition" in failed.message, failed.wanted) == (True, [])


def test_weapons_named_on_lines_of_their_own_stay_with_their_ship():
    gun = "Fire Arc: Rear\nCrew: 1\nAttack: +2\nDamage: 2d10\n"
    ship = f"Size: Small transport\nCrew: 3\nAC: 20\nHP: 50\nMove: 4\n\nBlaster\n{gun}\n2 Ion Guns\n{gun}\n"
    result = import_ships(f"Auk\n{ship}Tern\n{ship}", "", OSR)
    assert [(s.name, s.size, len(s.stations), [w.name for w in s.weapons]) for s in result.designs] == [
        (name, "small", 3, ["Blaster", "Ion Guns", "Ion Guns"]) for name in ("Auk", "Tern")
    ]
    assert {each.text for each in result.unread} == {"Size: transport", "Crew: 1"}


def test_a_crew_below_the_weapons_is_the_ships_if_it_has_none_yet():
    text = f"{BASE}Weapon: Gun 2d6, +1\nCrew: 2\n"
    assert [
        len(each.stations) for each in import_ships(text + text.replace("Tern", "Auk"), "", OSR).designs
    ] == [2, 2]
