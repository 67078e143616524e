import pytest

from starfray.engine.registry import rule_set
from starfray.files.importing.ships import import_ships

OSR, DOGFIGHT = rule_set("osr"), rule_set("dogfight")
BASE = "Name: Tern\nSize: small\nAC: 22\nHP: 80\nMove: 9\n"


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        ("Maneuver: As the pilot's", "Maneuver"),
        ("Reverse: 900", "Reverse"),
        ("Shields: 10\nShields: 20", "Shields"),
        ("Stations: gunner", "Stations"),
        ("Passengers: " + "many " * 200, "Passengers"),
        ("Weapon: Guns (3)\nAttack: +2\nDamage: 2d6\nAmmo: plenty", "Ammo"),
    ],
)
def test_an_optional_value_that_cannot_be_used_gives_way_to_the_usual_with_one_note(lines, label):
    result = import_ships(BASE + lines, "", OSR)
    [found] = result.found
    [note] = [note for note in found.notes if label in note]
    assert (note.startswith("line "), "So the usual applies" in note, result.unread) == (True, True, [])
    assert (found.design.hp, found.design.shields, found.design.stations) == (80, 0, ("pilot",))


def test_a_ship_is_refused_for_all_that_it_cannot_do_without_and_imports_once_that_is_filled_in():
    text = f"Name: Auk\nAC: high\nHP: 80\nMove: 9\nCrew: 2\nWeapon: Gun 2d6, +1\n\n{BASE}"
    [failed] = import_ships(text, "", OSR).failed
    assert [each.label for each in failed.wanted] == ["Size", "AC"]
    assert ("line 2, AC" in failed.message, "Size is missing" in failed.message) == (True, True)

    result = import_ships(
        text, "", OSR, [(failed.number, "Size", "Huge"), ("", "defense", "18"), ("Tern", "HP", "1")]
    )
    assert [(each.name, each.size, each.ac, each.hp) for each in result.designs] == [
        ("Auk", "huge", 18, 80),
        ("Tern", "small", 22, 80),
    ]
    assert result.designs[0].stations == ("pilot", "gunnery-officer")
    assert [each.text for each in result.unread] == ["Tern: HP=1, which no ship lacks"]


def test_a_weapon_that_lacks_a_value_is_left_out_until_it_is_filled_in():
    text = f"{BASE}Weapon: Net (2)\nAttack: +1\nDamage: Special\nWeapon: Gun 2d6, +1"
    [found] = import_ships(text, "", OSR).found
    assert [each.name for each in found.design.weapons] == ["Gun"]
    assert sum('"Net" is left out' in note for note in found.notes) == 1
    [wanted] = found.wanted
    [ship] = import_ships(text, "", OSR, [("tern", wanted.label, "1d4")]).designs
    assert [each.damage for each in ship.weapons] == ["1d4", "1d4", "2d6"]


def test_a_crew_too_large_to_seat_and_a_misspelt_heading_each_get_a_note():
    result = import_ships(
        "Name,Length,Hull,Sheilds,Crew\nA,900,70,5,4200\nB,90,60,5,20-60\n", "f.csv", DOGFIGHT
    )
    assert [(each.shields, each.stations) for each in result.designs] == [(5, ("pilot",))] * 2
    for each in result.found:
        assert [sum(word in note for note in each.notes) for word in ("Stations", "Sheilds")] == [1, 1]
