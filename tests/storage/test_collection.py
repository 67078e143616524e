import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.errors import InputError, StorageError
from starfray.files.bundled import bundled_designs
from starfray.files.scenarios import load_scenario
from starfray.files.ship_files import find_design
from starfray.hosting.lobby import Lobby
from starfray.storage.collection import Clash, ClashError, NameTakenError
from starfray.storage.user_files import UserFiles

OSR = rule_set("osr")
SHIP = replace(bundled_designs(OSR)["xwing"], name="Plover")
FIGHT = b'rules = "osr"\nships = [{ design = "x-wing", side = "A" }, { design = "x-wing", side = "B" }]'
AWKWARD = [
    "../../up",
    "/etc/up",
    "C:\\up",
    "..",
    ".hidden",
    "CON",
    "nul.txt",
    "a/b",
    "a:b",
    "𐐀" * 80,
    "?",
    "!",
]
BY_HAND = """# Our campaign
rules = "osr"

[[designs]]
name = "Auk"  # slow
size = "small"
ac = 21
hp = 90
move = 6

# Stolen in the third adventure
[[designs]]
name = "Brant"
size = "tiny"
ac = 22
hp = 70
move = 9

[[designs.weapons]]
name = "Gun"
damage = "3d10"
attack = 4
"""


@pytest.fixture
def files(data_folder):
    (data_folder / "ships").mkdir(parents=True)
    return UserFiles(data_folder)


@pytest.fixture
def designs(files):
    return files.own_designs(OSR)


def contents(collection):
    return {each.name: each.value for each in collection.all()}


def test_no_name_leaves_the_folder_or_overwrites_another_design(designs, tmp_path):
    for name in AWKWARD:
        designs.save(name, SHIP)
    assert sorted(each.value.name for each in designs.all()) == sorted(AWKWARD)
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {designs.folder}


@pytest.mark.parametrize("name", [*AWKWARD, "x" * 5_000], ids=lambda name: ascii(name[:8]))
def test_a_scenario_of_any_name_is_found_again_inside_the_folder(files, tmp_path, name):
    saved = files.scenarios.save(name, FIGHT).name
    assert load_scenario(saved, files).rules == "osr"
    assert list(tmp_path.rglob("*.toml")) == [files.folder / "scenarios" / f"{saved}.toml"]
    assert saved not in ("con", "nul")
    assert len(saved.encode()) <= 80


def test_a_name_that_differs_only_in_case_is_taken(files, designs):
    designs.save("Plover", SHIP)
    files.scenarios.save("Ambush", FIGHT)
    with pytest.raises(NameTakenError, match="Plover"):
        designs.save_all((name, replace(SHIP, name=name)) for name in ("New", "PLOVER"))
    with pytest.raises(NameTakenError, match="ambush"):
        files.scenarios.save("AMBUSH", FIGHT + b"#")
    assert contents(designs) == {"Plover": SHIP}


def test_renaming_onto_another_design_is_refused(designs):
    designs.save_all([("Plover", SHIP), ("Other", SHIP)])
    with pytest.raises(NameTakenError):
        designs.save("other", SHIP, replacing=designs.get("Plover"))
    designs.save("Third", SHIP, replacing=designs.get("Plover"))
    assert list(contents(designs)) == ["Other", "Third"]


@pytest.mark.parametrize(
    ("clash", "left"), [(Clash.KEEP_BOTH, {"Plover": 2, "Plover (2)": 3}), (Clash.REPLACE, {"Plover": 3})]
)
def test_a_form_that_was_opened_before_a_later_save_overwrites_nothing_unasked(designs, clash, left):
    opened = designs.save("Plover", SHIP)
    designs.save("Plover", replace(SHIP, hp=2), replacing=opened)
    with pytest.raises(ClashError, match="has been changed since"):
        designs.save("Plover", replace(SHIP, hp=3), replacing=opened)
    designs.save("Plover", replace(SHIP, hp=3), replacing=opened, clash=clash)
    assert {name: each.hp for name, each in contents(designs).items()} == left


def test_a_file_written_by_hand_keeps_its_other_designs_and_comments(designs):
    (path := designs.folder / "ours.toml").write_text(BY_HAND)
    auk = designs.get("auk")
    designs.save("Auk", replace(auk.value, hp=95), replacing=auk)
    assert path.read_text() == BY_HAND.replace("hp = 90", "hp = 95")
    gone = designs.delete(auk)
    assert path.read_text() == BY_HAND[: BY_HAND.index("[[")] + BY_HAND[BY_HAND.index("# Stolen") :]
    assert 'name = "Auk"  # slow' in designs.restore(gone.id).path.read_text()


def test_designs_in_an_inline_list_survive_a_deletion(designs):
    one = '{{ name = "{}", size = "tiny", ac = 20, hp = 9, move = 3 }}'
    path = designs.folder / "ours.toml"
    path.write_text(f'rules = "osr"\ntitle = "Ours"\ndesigns = [{one.format("A")}, {one.format("B")}]')
    designs.delete(designs.get("a"))
    assert list(contents(designs)) == ["B"]
    assert tomllib.loads(path.read_text())["title"] == "Ours"


def test_what_was_replaced_or_deleted_can_be_restored(designs):
    designs.save("Plover", SHIP)
    designs.save_all([("Plover", replace(SHIP, hp=1))], replace=True)
    designs.restore(designs.trash()[0].id, Clash.REPLACE)
    assert contents(designs) == {"Plover": SHIP}
    gone = designs.delete(designs.get("plover"))
    assert (contents(designs), [each.value.hp for each in designs.trash()]) == ({}, [SHIP.hp, 1])
    assert UserFiles(designs.folder.parent).own_designs(rule_set("kloane")).trash() == []
    designs.restore(gone.id)
    assert contents(designs) == {"Plover": SHIP}
    with pytest.raises(InputError, match="no longer in the trash"):
        designs.restore("../../ships/osr-plover.toml")


def test_restoring_a_scenario_leaves_another_with_the_same_file_name(files):
    scenarios, first, second = files.scenarios, b'title = "Ambush!"\n' + FIGHT, b'title = "Ambush?"\n' + FIGHT
    gone = scenarios.delete(scenarios.save("Ambush!", first))
    scenarios.save("Ambush?", second)
    assert [each.title for each in scenarios.trash()] == ["Ambush!"]
    with pytest.raises(NameTakenError, match=r"Ambush\?"):
        scenarios.restore(gone.id)
    scenarios.restore(gone.id, Clash.KEEP_BOTH)
    assert (contents(scenarios), scenarios.trash()) == ({"ambush": second, "ambush-2": first}, [])


def test_undo_goes_back_through_every_version_and_never_into_a_former_namesake(designs):
    for hp in (1, 2, 3):
        kept = designs.save("Plover", replace(SHIP, hp=hp), clash=Clash.REPLACE)
    gone = designs.delete(kept)
    other = designs.save("Plover", SHIP)
    assert not designs.can_undo("Plover")
    designs.delete(other)
    designs.restore(gone.id)
    for hp in (2, 1):
        designs.undo("Plover")
        assert designs.get("Plover").value.hp == hp
    assert not designs.can_undo("Plover")


def test_nothing_that_would_not_load_is_saved(designs):
    with pytest.raises(InputError, match="move"):
        designs.save_all([("Fine", SHIP), ("Plover", replace(SHIP, move=-1))])
    assert not designs.paths()


def test_a_failed_write_leaves_the_old_design(designs, monkeypatch):
    kept, move = designs.save("Plover", SHIP), Path.replace

    def full_disk(draft, target):
        if "trash" not in target.parts:
            raise OSError(28, "No space left on device")
        return move(draft, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(StorageError, match="No space"):
        designs.save("Plover", replace(SHIP, hp=1), replacing=kept)
    assert contents(designs) == {"Plover": SHIP}
    assert len(list(designs.folder.iterdir())) == 1


def test_bad_ship_files_stop_no_battle_and_are_each_named_once(files, designs):
    bad = {"empty": b"", "torn": BY_HAND.encode()[:-3], "odd": b"\0\x81\xff", "later": b"format = 9"}
    for name, content in bad.items():
        (designs.folder / f"{name}.toml").write_bytes(content)
    (designs.folder / "folder.toml").mkdir()
    designs.save("Plover", SHIP)
    offers, faults = Lobby(files.folder).offers()
    assert {each.name for each in offers} >= {f"{id}-duel" for id in rule_set_ids()}
    assert sorted(each.partition(".toml is skipped")[0] for each in faults) == sorted([*bad, "folder"])
    assert files.designs(OSR)["plover"] == SHIP
    with pytest.raises(ValueError, match=r'"Auk" is in a file that can\'t be read.*torn.toml, line'):
        find_design(files.designs(OSR), "Auk")
    with pytest.raises(ValueError, match=r"unknown ship design.*may be in empty.toml"):
        find_design(files.designs(OSR), "Skua")


@pytest.mark.parametrize("damage", [("hp = 90", "hp = -1"), ('"X-Wing"', "X-Wing"), ('"osr"', '"ors"')])
def test_a_bundled_design_never_stands_in_for_yours_that_can_t_be_read(files, designs, damage):
    (designs.folder / "ours.toml").write_text(BY_HAND.replace("Auk", "X-Wing").replace(*damage))
    with pytest.raises(InputError, match=r"your design .* can't be read.*ours.toml"):
        load_scenario("osr-duel", files)
