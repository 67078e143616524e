import pytest
from msgspec.structs import replace

from starfray.engine.registry import rule_set
from starfray.errors import InputError
from starfray.formats.library import Library, bundled_designs, bundled_scenarios
from starfray.formats.preparing.drafts import Drafts
from starfray.formats.preparing.encounters import Encounter
from starfray.formats.preparing.placing import Placing
from starfray.formats.saving import NameTakenError
from starfray.formats.scenarios import check_file, load_scenario

BY_HAND = """
Rules = "OSR"
house_rules = ["../table.toml"]
hide_numbers = true
captains = { red = "ace" }
settings = { "Round limit" = 100, start_speed = 2 }
designs = [{ name = "Tub", size = "small", AC = 12, HP = 40, move = 3 }]
ships = [
  { Design = "tub", side = "Blue", at = "1, 2", facing = "NE", hangar = [] },
  { design = "x-wing", side = "Red" },
]
"""


def placing(encounter, shelf):
    return Placing(encounter, encounter.check(shelf).layout, shelf)


def cells(encounter, shelf):
    return [(token.x, token.y) for token in encounter.check(shelf).layout.scene.tokens]


def test_every_bundled_scenario_is_saved_as_a_copy_that_has_lost_nothing(game, shelf):
    for name in bundled_scenarios(game):
        encounter = Encounter.opened(shelf, name)
        assert encounter.check(shelf).faults == {}
        saved = encounter.save(shelf)
        original = load_scenario(name, Library())
        assert saved != name
        assert load_scenario(saved, shelf) == replace(original, name=saved, title=f"{original.title} (copy)")
        assert check_file(shelf.own_scenarios()[saved], shelf) == f"a scenario for {game.id}"


def test_a_scenario_written_by_hand_keeps_its_designs_captains_and_house_rules(shelf):
    (shelf.folder / "scenarios").mkdir(parents=True)
    (shelf.folder / "table.toml").write_text('rules = "osr"\n[settings]\nround_limit = 9\nassist_bonus = 5')
    (shelf.folder / "scenarios" / "Mine.toml").write_text(BY_HAND)
    before = load_scenario("mine", shelf)
    assert Encounter.opened(shelf, "mine").save(shelf) == "Mine"
    assert load_scenario("mine", shelf) == replace(before, title="mine")


def test_a_new_encounter_says_what_it_lacks_until_both_sides_have_a_ship(game, shelf):
    encounter, design = Encounter.blank(game.id), next(iter(bundled_designs(game).values())).name
    encounter.add_ship("Enemies", {"design": design})
    checked = encounter.check(shelf)
    assert checked.faults == {("ships",): "A battle needs ships on at least two sides."}
    assert len(checked.layout.scene.tokens) == 1
    encounter.add_ship("Players", {"design": design})
    assert encounter.check(shelf).scenario.rules == game.id
    assert [(each["side"], each.get("player")) for each in encounter.ships] == [
        ("Players", True),
        ("Enemies", None),
    ]


def test_faults_have_their_places_and_the_sound_ships_stay_on_the_map(shelf):
    encounter = Encounter.opened(shelf, "osr-duel")
    encounter.ships[0]["crew"] = [{"dex": 99}]
    encounter.ships.append({"design": "gone", "side": "Pirates"})
    encounter.data["objectives"] = [{"goal": "defeat"}]
    checked = encounter.check(shelf)
    assert set(checked.faults) == {("ships", 0, "crew", 0, "dex"), ("ships", 2), ("objectives", 0, "side")}
    assert (checked.scenario, len(checked.layout.scene.tokens)) == (None, 2)


def test_a_broken_ship_file_is_a_fault_and_not_the_end_of_the_draft(shelf):
    encounter = Encounter.opened(shelf, "osr-duel")
    (shelf.folder / "ships").mkdir(parents=True)
    (shelf.folder / "ships" / "torn.toml").write_text("rules = ")
    assert "torn.toml" in encounter.check(shelf).faults[()]


def test_a_side_takes_its_objectives_and_captain_to_its_new_name(shelf):
    encounter = Encounter.opened(shelf, "kloane-gravity-well")
    encounter.set_captain("Colony", "ace")
    encounter.rename_side("Colony", "Harrow")
    assert encounter.check(shelf).scenario.captains == {"Harrow": "ace"}
    with pytest.raises(NameTakenError):
        encounter.rename_side("Harrow", "dominion")


@pytest.mark.parametrize("title", ["../../escape", "osr-duel", "CON", "/etc/passwd", "<>"])
def test_a_title_neither_leaves_the_folder_nor_takes_another_scenario_s_name(shelf, tmp_path, title):
    before, names = shelf.scenario_names(), []
    for _ in range(2):
        encounter = Encounter.opened(shelf, "osr-mirror")
        encounter.data["title"] = title
        names.append(encounter.save(shelf))
    assert sorted(shelf.scenario_names()) == sorted({*before, *names})
    assert len(shelf.scenario_names()) == len(before) + 2
    assert {path.parent for path in tmp_path.rglob("*.toml")} == {shelf.folder / "scenarios"}


def test_moving_one_ship_leaves_the_others_where_they_were_shown(shelf):
    encounter = Encounter.blank("osr")
    for side in encounter.sides:
        encounter.add_ship(side, {"design": "x-wing"})
    _, enemy = cells(encounter, shelf)
    placing(encounter, shelf).move(0, (4, -2))
    assert cells(encounter, shelf) == [(4, -2), enemy]
    placing(encounter, shelf).clear()
    assert cells(encounter, shelf) == [(0, 0), enemy]


def test_a_group_that_is_split_up_keeps_its_names_and_places(shelf):
    encounter = Encounter.opened(shelf, "osr-duel")
    placing(encounter, shelf).move(2, (5, 9))
    before, names = cells(encounter, shelf), [ship.name for ship in encounter.check(shelf).layout.ships]
    placing(encounter, shelf).split(1)
    assert (len(encounter.ships), before[2], cells(encounter, shelf)) == (3, (5, 9), before)
    assert [ship.name for ship in encounter.check(shelf).layout.ships] == names


def test_a_ship_on_hexes_turns_through_six_facings(shelf):
    encounter, seen = Encounter.opened(shelf, "starborn-duel"), set()
    for _ in range(7):
        placing(encounter, shelf).turn(0, 1)
        seen.add(encounter.ships[0]["facing"])
    assert seen == {"north", "north-east", "south-east", "south", "south-west", "north-west"}


def test_obstacles_are_drawn_moved_and_rubbed_out(shelf):
    encounter = Encounter.opened(shelf, "osr-duel")
    placing(encounter, shelf).paint([(1, 1), (2, 1), (1, 1)], "debris")
    placing(encounter, shelf).shift_obstacle((2, 1), (3, 3))
    placing(encounter, shelf).paint([(1, 1)], None)
    assert encounter.data["obstacles"] == [{"at": [3, 3], "kind": "debris"}]


def test_a_changed_design_is_seen_at_the_next_check(shelf):
    game, encounter = rule_set("osr"), Encounter.opened(shelf, "osr-duel")
    usual = encounter.check(shelf).designs["xwing"]
    shelf.save_design(game, replace(usual, hp=7))
    assert encounter.check(shelf).designs["xwing"].hp == 7


def test_a_rule_set_s_trash_holds_only_its_own_designs(shelf):
    for game in map(rule_set, ("osr", "kloane")):
        shelf.save_design(game, replace(next(iter(bundled_designs(game).values())), name=game.id))
        shelf.delete_design(game, game.id)
    assert [each.name for each in shelf.discarded_designs(rule_set("osr"))] == ["osr"]


def test_unsaved_changes_to_a_file_are_found_again_when_it_is_next_opened(shelf):
    drafts, name = Drafts(shelf.folder), Encounter.opened(shelf, "osr-duel").save(shelf)
    id = drafts.add(encounter := Encounter.opened(shelf, name))
    assert drafts.unsaved() == {}
    encounter.ships[0]["speed"] = "half typed"
    drafts.keep(id, encounter)
    assert drafts.add(Encounter.opened(shelf, name)) == id
    assert drafts.unsaved() == {id: encounter}


@pytest.mark.parametrize("id", ["../campaigns/mine", "", "0" * 12])
def test_an_address_that_is_no_draft_s_is_refused(shelf, id):
    with pytest.raises(InputError, match="draft"):
        Drafts(shelf.folder).get(id)
