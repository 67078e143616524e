import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.errors import InputError, StorageError
from starfray.formats.documents import parse_bytes
from starfray.formats.library import Library, bundled_designs, read_ship_file
from starfray.formats.saving import NameTakenError, Shelf
from starfray.formats.scenarios import load_scenario, read_scenario
from starfray.formats.writing import scenario_text, ship_file_text

OSR = rule_set("osr")
SHIP = replace(bundled_designs(OSR)["xwing"], name="Plover")
FIGHT = {"rules": "osr", "ships": [{"design": "x-wing", "side": "A"}, {"design": "x-wing", "side": "B"}]}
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
def shelf(data_folder):
    (data_folder / "ships").mkdir(parents=True)
    return Shelf(data_folder)


@pytest.mark.parametrize("id", rule_set_ids())
def test_bundled_designs_read_back_unchanged(id):
    designs = bundled_designs(rule_set(id))
    text = ship_file_text(rule_set(id), designs.values())
    assert text.startswith("format = 1\n")
    assert read_ship_file(parse_bytes(text.encode(), "ships")) == designs


@pytest.mark.parametrize("name", Library().scenario_names())
def test_bundled_scenarios_read_back_unchanged(name):
    text = scenario_text(Library().scenario(name).data)
    assert read_scenario(parse_bytes(text.encode(), name), Library()) == load_scenario(name)


def test_defaults_are_left_out():
    ships = [{"design": "x-wing", "side": "A", "count": 1, "name": None, "at": (0, 2)}]
    text = scenario_text({"rules": "OSR", "title": "", "settings": {"round_limit": 100}, "ships": ships})
    assert text == 'format = 1\nrules = "osr"\n\n[[ships]]\ndesign = "x-wing"\nside = "A"\nat = [0, 2]\n'


def test_no_name_leaves_the_folder_or_overwrites_another_design(shelf, tmp_path):
    for name in AWKWARD:
        shelf.save_design(OSR, replace(SHIP, name=name))
    assert sorted(each.name for each in shelf.own_designs(OSR).values()) == sorted(AWKWARD)
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {shelf.folder / "ships"}


@pytest.mark.parametrize("name", [*AWKWARD, "x" * 5_000], ids=lambda name: ascii(name[:8]))
def test_a_scenario_of_any_name_is_found_again_inside_the_folder(shelf, tmp_path, name):
    saved = shelf.save_scenario(name, FIGHT)
    assert load_scenario(saved, shelf).rules == "osr"
    assert list(tmp_path.rglob("*.toml")) == [shelf.folder / "scenarios" / f"{saved}.toml"]
    assert saved not in ("con", "nul")
    assert len(saved.encode()) <= 80


def test_a_name_that_differs_only_in_case_is_taken(shelf):
    shelf.save_design(OSR, SHIP)
    shelf.save_scenario("Ambush", FIGHT)
    with pytest.raises(NameTakenError, match="Plover"):
        shelf.save_designs(OSR, [replace(SHIP, name="New"), replace(SHIP, name="PLOVER")])
    with pytest.raises(NameTakenError, match="ambush"):
        shelf.save_scenario("AMBUSH!", FIGHT)
    assert list(shelf.own_designs(OSR).values()) == [SHIP]


def test_renaming_onto_another_design_is_refused(shelf):
    shelf.save_designs(OSR, [SHIP, replace(SHIP, name="Other")])
    with pytest.raises(NameTakenError):
        shelf.save_design(OSR, replace(SHIP, name="other"), replacing="Plover")
    shelf.save_design(OSR, replace(SHIP, name="Third"), replacing="Plover")
    assert set(shelf.own_designs(OSR)) == {"other", "third"}


def test_a_file_written_by_hand_keeps_its_other_designs_and_comments(shelf):
    (path := shelf.folder / "ships" / "ours.toml").write_text(BY_HAND)
    before = shelf.own_designs(OSR)
    shelf.save_design(OSR, replace(before["auk"], hp=95), replacing="auk")
    assert shelf.own_designs(OSR) == before | {"auk": replace(before["auk"], hp=95)}
    shelf.delete_design(OSR, "AUK")
    assert path.read_text() == BY_HAND[: BY_HAND.index("[[")] + BY_HAND[BY_HAND.index("# Stolen") :]


def test_designs_in_an_inline_list_survive_a_deletion(shelf):
    one = '{{ name = "{}", size = "tiny", ac = 20, hp = 9, move = 3 }}'
    path = shelf.folder / "ships" / "ours.toml"
    path.write_text(f'rules = "osr"\ntitle = "Ours"\ndesigns = [{one.format("A")}, {one.format("B")}]')
    shelf.delete_design(OSR, "a")
    assert list(shelf.own_designs(OSR)) == ["b"]
    assert tomllib.loads(path.read_text())["title"] == "Ours"


def test_what_was_replaced_or_deleted_can_be_restored(shelf):
    shelf.save_design(OSR, SHIP)
    shelf.save_designs(OSR, [replace(SHIP, hp=1)], replace=True)
    shelf.restore(shelf.trash()[0].id)
    assert shelf.own_designs(OSR) == {"plover": SHIP}
    gone = shelf.delete_design(OSR, "plover")
    assert shelf.own_designs(OSR) == {}
    assert shelf.restore(gone.id).name == "Plover"
    assert shelf.own_designs(OSR) == {"plover": SHIP}

    shelf.save_scenario("Ambush", FIGHT | {"title": "First"})
    shelf.save_scenario("Raid", FIGHT | {"title": "Second"}, replacing="Ambush")
    shelf.delete_scenario("raid")
    assert shelf.own_scenarios() == {}
    for entry in shelf.trash()[:2]:
        shelf.restore(entry.id)
    assert [load_scenario(name, shelf).title for name in ("ambush", "raid")] == ["First", "Second"]
    with pytest.raises(InputError, match="no longer in the trash"):
        shelf.restore("../../ships/osr-plover.toml")


def test_nothing_that_would_not_load_is_saved(shelf):
    with pytest.raises(InputError, match="move"):
        shelf.save_design(OSR, replace(SHIP, move=-1))
    with pytest.raises(InputError, match="two sides"):
        shelf.save_scenario("Alone", FIGHT | {"ships": FIGHT["ships"][:1]})
    assert not list(shelf.folder.rglob("*.toml"))


def test_a_failed_write_leaves_the_old_design(shelf, monkeypatch):
    shelf.save_design(OSR, SHIP)
    move = Path.replace

    def full_disk(draft, target):
        if "trash" not in target.parts:
            raise OSError(28, "No space left on device")
        return move(draft, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(StorageError, match="No space"):
        shelf.save_design(OSR, replace(SHIP, hp=1), replacing="Plover")
    assert shelf.own_designs(OSR) == {"plover": SHIP}
    assert len(list((shelf.folder / "ships").iterdir())) == 1
