from pathlib import Path

import pytest

from starfray.builder.game_forms import game_forms
from starfray.engine.registry import rule_set, rule_set_ids
from starfray.files.characters import read_character
from starfray.files.documents import read_file
from starfray.files.house_rules import house_rules_type
from starfray.files.reading import read
from starfray.files.scenarios import check_file
from starfray.storage.collection import NameTakenError
from starfray.storage.user_files import UserFiles

SAMPLES = Path(__file__).parents[1] / "files" / "samples" / "1"
OSR = rule_set("osr")


@pytest.fixture(params=rule_set_ids())
def game(request):
    return rule_set(request.param)


@pytest.fixture
def files(data_folder):
    return UserFiles(data_folder)


def character(game, name, **more):
    return read({"name": name, **more}, game_forms(game).character_type)


def contents(collection):
    return [(each.name, each.value) for each in collection.all()]


@pytest.mark.parametrize("name", ["Ila", '../../"Ila" <b>', "C:\\nul"])
def test_a_character_is_kept_in_the_data_folder_under_any_name(game, files, tmp_path, name):
    ila = character(game, name, hit_points=9)
    files.characters(game).save(name, ila)
    assert contents(files.characters(game)) == [(name, ila)]
    (path,) = tmp_path.rglob("*.toml")
    assert path.parent == files.folder / "characters"
    assert path.read_text().startswith("format = 1\n")
    assert check_file(path, files) == f"a character for {game.id}"


def test_a_character_in_format_1():
    ila = read_character(read_file(SAMPLES / "character.toml"))
    assert (ila.name, ila.intelligence, ila.powers[0].damage) == ("Ila", 11, "1d6")


def test_a_character_keeps_their_powers(files):
    powers = [
        {"name": "Choke", "check": 12, "on": "enemy-pilot", "damage": "1d6"},
        {"name": "Calm", "check": 9},
    ]
    ila, collection = character(OSR, "Ila", int=14, powers=powers), files.characters(OSR)
    collection.save("Ila", ila)
    assert contents(collection) == [("Ila", ila)]
    assert contents(files.characters(rule_set("kloane"))) == []


@pytest.mark.parametrize("changes", [{}, {"round_limit": 7}])
def test_house_rules_are_an_ordinary_house_rules_file(game, files, changes):
    collection, settings = files.house_rules(game), read({"settings": changes}, house_rules_type(game))
    collection.save("Ours", settings)
    assert contents(collection) == [("Ours", settings)]
    assert check_file(next(files.folder.rglob("*.toml")), files) == f"house rules for {game.id}"


def test_a_character_is_not_replaced_by_a_namesake_unasked(files):
    collection, young = files.characters(OSR), character(OSR, "Ila", dex=16)
    collection.save("Ila", young)
    collection.save("Ila", young)
    with pytest.raises(NameTakenError):
        collection.save("ILA", character(OSR, "ILA", dex=9))
    assert contents(collection) == [("Ila", young)]


def test_house_rules_written_by_hand_keep_their_comments_and_description(files):
    text = 'rules = "osr"\ntitle = "Club"\ndescription = "Ours"\n[settings]\nround_limit = 7  # short\n'
    collection = files.house_rules(OSR)
    collection.folder.mkdir(parents=True)
    (path := collection.folder / "club.toml").write_text(text)
    collection.save(
        "Pub",
        house_rules_type(OSR)(settings=OSR.settings_type(round_limit=8)),
        replacing=collection.get("club"),
    )
    assert path.read_text() == text.replace("7", "8").replace("Club", "Pub")


def test_a_broken_file_is_named_and_hides_no_other(files):
    collection = files.characters(OSR)
    collection.save("Ila", character(OSR, "Ila"))
    (files.folder / "characters" / "torn.toml").write_text('rules = "osr"\n[character]\ndex = 99')
    assert [each.name for each in collection.all()] == ["Ila"]
    assert "torn.toml, line 3" in collection.listing()[1][0].message
