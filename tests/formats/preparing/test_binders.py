from pathlib import Path

import pytest

from starfray.engine.registry import rule_set
from starfray.errors import InputError
from starfray.formats.characters import read_character
from starfray.formats.documents import read_file
from starfray.formats.preparing.binders import Characters, HouseRules
from starfray.formats.preparing.game_forms import game_forms
from starfray.formats.reading import read
from starfray.formats.saving import NameTakenError
from starfray.formats.scenarios import check_file

SAMPLES = Path(__file__).parents[1] / "samples" / "1"
OSR = rule_set("osr")


def character(game, name, **more):
    return read({"name": name, **more}, game_forms(game).character_type)


def contents(binder):
    return [(each.name, each.value) for each in binder.all()]


@pytest.mark.parametrize("name", ["Ila", '../../"Ila" <b>', "C:\\nul"])
def test_a_character_is_kept_in_the_data_folder_under_any_name(game, shelf, tmp_path, name):
    ila = character(game, name, hit_points=9)
    Characters(shelf.folder, game).save(name, ila)
    assert contents(Characters(shelf.folder, game)) == [(name, ila)]
    (path,) = tmp_path.rglob("*.toml")
    assert path.parent == shelf.folder / "characters"
    assert path.read_text().startswith("format = 1\n")
    assert check_file(path, shelf) == f"a character for {game.id}"


def test_a_character_in_format_1():
    ila = read_character(read_file(SAMPLES / "character.toml"))
    assert (ila.name, ila.intelligence, ila.powers[0].damage) == ("Ila", 11, "1d6")


def test_a_character_keeps_their_powers(shelf):
    powers = [
        {"name": "Choke", "check": 12, "on": "enemy-pilot", "damage": "1d6"},
        {"name": "Calm", "check": 9},
    ]
    ila, binder = character(OSR, "Ila", int=14, powers=powers), Characters(shelf.folder, OSR)
    binder.save("Ila", ila)
    assert contents(binder) == [("Ila", ila)]
    assert contents(Characters(shelf.folder, rule_set("kloane"))) == []


@pytest.mark.parametrize("changes", [{}, {"round_limit": 7}])
def test_house_rules_are_an_ordinary_house_rules_file(game, shelf, changes):
    binder, settings = HouseRules(shelf.folder, game), read(changes, game.settings_type)
    binder.save("Ours", settings)
    assert contents(binder) == [("Ours", settings)]
    assert check_file(next(shelf.folder.rglob("*.toml")), shelf) == f"house rules for {game.id}"


def test_nothing_is_overwritten_unasked_and_what_is_replaced_or_deleted_comes_back(shelf):
    binder = Characters(shelf.folder, OSR)
    young, old = character(OSR, "Ila", dex=16), character(OSR, "Ila", dex=9)
    binder.save("Ila", young)
    with pytest.raises(NameTakenError):
        binder.save("ILA", old)
    binder.save("Ila", old, replacing="Ila")
    binder.delete(binder.all()[0].id)
    assert (contents(binder), [each.value for each in binder.trash()]) == ([], [old, young])
    binder.restore(binder.trash()[1].id)
    assert contents(binder) == [("Ila", young)]


def test_a_broken_file_is_named_and_hides_no_other(shelf):
    binder = Characters(shelf.folder, OSR)
    binder.save("Ila", character(OSR, "Ila"))
    (shelf.folder / "characters" / "torn.toml").write_text('rules = "osr"\n[character]\ndex = 99')
    assert [each.name for each in binder.all()] == ["Ila"]
    assert "torn.toml, line 3" in binder.faults[0]


def test_an_id_that_is_a_path_deletes_nothing(shelf, tmp_path):
    (outside := tmp_path / "other.toml").write_text("")
    with pytest.raises(InputError):
        Characters(shelf.folder, OSR).delete("../../other.toml")
    assert outside.exists()
