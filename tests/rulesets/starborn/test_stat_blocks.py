import pytest

from starfray.engine.registry import rule_set
from starfray.files.importing.ships import import_ships

STARBORN = rule_set("starborn")
BASE = "Moorhen\nTons: 20\nHP: 30\nMC: C\nAC: 12\nSpeed: 4\n"
PAIRS = [
    ("Built By", "Otters"),
    ("Tonnage", "45 tons"),
    ("Hull Points", "6d10+20 (53 hp)"),
    ("Manuever Class", "D"),
    ("Armour Rating", "6"),
    ("Saves As", "Thick wood"),
    ("Ship's Rating", "3"),
    ("Keel Length", "140'"),
]


@pytest.mark.parametrize("between", [": ", " ", "\t", " - "])
def test_spelljammer_labels_are_read_misspelt_or_not(between):
    text = "Moorhen\n\nHuge Air Vessel\n" + "\n".join(between.join(pair) for pair in PAIRS)
    result = import_ships(text, "", STARBORN)
    [ship] = result.designs
    assert (ship.name, ship.tons, ship.hp, ship.ship_class) == ("Moorhen", 45, 53, "D")
    assert (ship.ac, ship.speed, ship.length) == (14, 3, 140)
    assert [each.text for each in result.unread] == ["Huge Air Vessel"]
    assert sum("Manuever" in note or "AC is 14" in note for note in result.found[0].notes) == 2


@pytest.mark.parametrize(
    "armament",
    [
        "Armament:\n\n2 Light Catapults (1 fore, 1 port), Crew: 3 each\n1 Medium Ballista (aft), Crew: 2",
        "Standard Armanent\n  Lt. Catapult\n    Crew: 3\n  1 Catapult (light, port)\n"
        "  Blunt Ram\n  Med Balista - aft",
        "Weapons: light catapult (F), light catapult, port, crew 3, 1 medium ballistae aft, 1 jettison",
    ],
)
def test_weapon_lists_are_read(armament):
    result = import_ships(f"{BASE}{armament}\n\nCatapult Queen\n{BASE.partition(chr(10))[2]}", "", STARBORN)
    assert (result.unread, [each.name for each in result.designs]) == ([], ["Moorhen", "Catapult Queen"])
    assert [(each.type, each.arc) for each in result.designs[0].weapons] == [
        ("light catapult", "fore"),
        ("light catapult", "port"),
        ("medium ballista", "aft"),
    ]


def test_a_weapons_size_is_never_guessed():
    [found] = import_ships(f"{BASE}Weapons: 2 catapults", "", STARBORN).found
    assert (found.design.weapons, [each.label for each in found.wanted]) == ((), ["catapults type"])
