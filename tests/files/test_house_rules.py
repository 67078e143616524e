"""House rules by name, and homebrew that ships bring along."""

import pytest

from starfray.battle.seats import REFEREE
from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.errors import InputError
from starfray.exports.battle_file import battle_bytes, take_in
from starfray.files.bundled import bundled_house_rules, bundled_packs
from starfray.files.documents import Document
from starfray.files.house_rules import house_rules_type
from starfray.files.reading import read
from starfray.files.scenarios import read_scenario
from starfray.files.writing import plain
from starfray.hosting.commands import AddShip
from starfray.hosting.lobby import Lobby, NewBattle
from starfray.storage.user_files import UserFiles

OSR = rule_set("osr")
CLUB = """# The club's
rules = "osr"
title = "Club v1.2"

[settings]
round_limit = 7

# Sam's favourite
[[actions]]
name = "Rally"
everyone = true
results = [{ give = "Inspired" }]

[[traits]]
name = "Inspired"  # not for droids
on = "round"
results = [{ roll_on = "Speeches" }]

[[traits]]
name = "Other"

[[tables]]
name = "Speeches"
rows = [{ text = "Onward." }]
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "house-rules").mkdir()
    (tmp_path / "house-rules" / "club.toml").write_text(CLUB)
    return UserFiles(tmp_path)


def opening(files, ship=(), options=None, **keys):
    design = next(iter(files.designs(OSR)))
    ships = [{"design": design, "side": "Red", **dict(ship)}, {"design": design, "side": "Blue"}]
    document = Document("fight", {"rules": "osr", "ships": ships, **keys})
    return opening_of(read_scenario(document, files, **options or {}))


def test_a_saved_set_is_applied_by_its_name(files):
    for state in (
        opening(files, house_rules=["club V1.2"]),
        opening(files, options={"house_rules": ["Club v1.2"]}),
        Lobby(files.folder).start(NewBattle(scenario="osr-duel", house_rules=("Club v1.2",))).battle.state,
    ):
        assert (state.settings.round_limit, list(state.homebrew.actions)) == (7, ["Rally"])
    with pytest.raises(InputError, match=r'Did you mean "Club v1\.2"'):
        opening(files, house_rules=["Clubs v1.2"])


def test_the_lobby_takes_names_and_never_files(files):
    path = str(files.folder / "house-rules" / "club.toml")
    with pytest.raises(InputError, match="unknown set of house rules"):
        Lobby(files.folder).start(NewBattle(scenario="osr-duel", house_rules=(path,)))


def test_a_ship_brings_along_what_it_names_and_nothing_else(files):
    assert opening(files).homebrew is None
    state = opening(files, {"actions": ["rally"]})
    homebrew = state.homebrew
    assert [*homebrew.actions, *homebrew.traits, *homebrew.tables] == ["Rally", "Inspired", "Speeches"]
    assert (state.ships[0].actions, homebrew.actions["Rally"].everyone) == (("Rally",), False)
    assert state.settings == OSR.settings_type()
    with pytest.raises(
        InputError, match=r'ships #1 > traits #1: unknown trait "Inspird"\. Did you mean "Insp'
    ):
        opening(files, {"traits": ["Inspird"]})


def test_a_ship_added_in_battle_brings_its_own_which_the_battle_file_keeps(files, tmp_path):
    host = Lobby(files.folder).start(NewBattle(scenario="osr-duel"))
    host.submit(REFEREE, AddShip({"design": "tie-fighter", "side": "Empire", "traits": ["Inspired"]}))
    host.play_on()
    elsewhere = Lobby(tmp_path / "elsewhere")
    state = elsewhere.open(take_in(elsewhere.store, battle_bytes(host.battle.record), "it")).battle.state
    assert (state.ships[-1].traits, list(state.homebrew.tables)) == (("Inspired",), ["Speeches"])


def test_a_name_that_two_sets_give_different_meanings_is_refused(files):
    other = read({"traits": [{"name": "Inspired"}]}, house_rules_type(OSR))
    files.house_rules(OSR).save("Pub", other)
    with pytest.raises(InputError, match=r'"Club v1\.2" and "Pub" each have their own trait'):
        opening(files, {"traits": ["Inspired"]})
    assert not opening(files, {"traits": ["Inspired"]}, house_rules=["Pub"]).homebrew.traits["Inspired"].on


def test_homebrew_and_its_comments_survive_a_change_and_the_trash(files):
    collection = files.house_rules(OSR)
    kept = collection.get("Club v1.2")
    data = plain(kept.value)
    data["traits"][0]["chance"] = 50
    kept = collection.save(kept.name, read(data, house_rules_type(OSR)), replacing=kept)
    text = kept.path.read_text()
    assert [line for line in text.splitlines() if line not in CLUB.splitlines()] == ["chance = 50"]
    assert set(CLUB.splitlines()) <= set(text.splitlines())
    assert collection.restore(collection.delete(kept).id).path.read_text() == text


@pytest.mark.parametrize("id", rule_set_ids())
def test_each_pack_can_be_named_and_copied(id, files):
    game = rule_set(id)
    for name, pack in bundled_house_rules(game).items():
        assert files.house_rules_document(game, name.upper()) is bundled_packs(game)[name]
        assert files.house_rules(game).save("Mine", pack).value == pack
