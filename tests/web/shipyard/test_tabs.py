from playwright.sync_api import expect

from starfray.engine.registry import rule_set
from starfray.files.writing import plain
from starfray.hosting.lobby import Lobby
from starfray.storage.user_files import UserFiles

DUEL = 'rules = "dogfight"\nships = [{ design = "Punt", side = "A" }, { design = "Punt", side = "B" }]'


def when_saved(kept):
    """Other tests save house rules on the same server."""
    return kept.path.stat().st_mtime_ns


def field(scope, label):
    return scope.get_by_label(label, exact=True)


def test_a_design_is_made_changed_and_deleted_while_its_battle_stays_as_it_was(server, laptop):
    files, rules = UserFiles(server.folder), rule_set("dogfight")
    page = laptop(f"{server.lobby}/shipyard?rules=dogfight")
    page.get_by_role("button", name="New design").click()
    window = page.get_by_role("dialog")
    field(window, "Length").fill("long")
    expect(field(window, "Length")).to_have_accessible_description('Expected a whole number, not "long".')
    window.get_by_role("button", name="Save", exact=True).click()
    expect(field(window, "Name")).to_have_accessible_description("This is needed.")
    for label, value in {"Name": "Punt", "Length": "9", "Hull": "17"}.items():
        field(window, label).fill(value)
    window.get_by_role("button", name="Add weapon").click()
    field(window.get_by_role("group", name="Weapon 1"), "Damage").fill("2D6")
    field(window.get_by_role("group", name="Weapon 1"), "Name").fill("Pea")
    window.get_by_role("button", name="Copy Weapon 1").click()
    window.get_by_role("button", name="Save", exact=True).click()
    card = page.get_by_role("article", name="Punt")
    expect(card).to_contain_text("2 × Pea")

    battle = server.start(server.add_scenario("punts", DUEL))
    before = battle.view()["ships"]
    card.get_by_role("button", name="Edit").click()
    field(window, "Hull").fill("99")
    window.get_by_role("button", name="Save", exact=True).click()
    expect(card).to_contain_text("99")
    card.get_by_role("button", name="More").click()
    page.get_by_text("Delete", exact=True).click()
    expect(card).to_have_count(0)
    expect(page.get_by_text('"punts" can\'t start without a design called "Punt"')).to_be_visible()
    assert files.own_designs(rules).find("punt") is None
    assert battle.view()["ships"] == before
    assert Lobby(server.folder).open(battle.id).battle.state.ships[0].design.hull == 17

    page.get_by_role("button", name="Undo").click()
    expect(card).to_contain_text("99")
    files.scenarios.get("punts").path.unlink()
    files.own_designs(rules).get("Punt").path.unlink()


def test_house_rules_change_a_result_table_and_add_a_spell_and_a_scenario_takes_them(server, laptop):
    page = laptop(f"{server.lobby}/shipyard?rules=starborn&shelf=house-rules")
    page.get_by_role("button", name="New house rules").click()
    field(page, "Name").fill("Fridays")
    table = page.get_by_role("region", name="Ram specials setting")
    table.get_by_role("button", name="Edit").click()
    field(table.get_by_role("group", name="Row 1", exact=True), "Result").select_option("fire")
    table.get_by_role("button", name="Remove row 2", exact=True).click()
    expect(table.get_by_text("changed")).to_be_visible()
    spells = page.get_by_role("region", name="Spells setting")
    spells.get_by_role("button", name="Edit").click()
    field(spells, "Name of a new spell").fill("constructor")
    spells.get_by_role("button", name="Add spell").click()
    field(spells, "Cost").fill("2")
    field(spells, "Damage").fill("3d4")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("article", name="Fridays")).to_contain_text("constructor")

    rules = rule_set("starborn")
    kept = max(UserFiles(server.folder).house_rules(rules).all(), key=when_saved)
    first, _, *rest = plain(rules.settings_type().ram_specials)
    assert plain(kept.value.settings) == {
        "spells": {"constructor": {"cost": 2, "damage": "3d4"}},
        "ram_specials": [first | {"result": "fire"}, *rest],
    }
    page.goto(f"{server.lobby}/builder?copy=starborn-duel")
    page.wait_for_function("window.did_handshake")
    page.get_by_role("tab", name="Rules").click()
    page.get_by_role("button", name="Use saved rules").click()
    page.get_by_text("Fridays", exact=True).click()
    page.get_by_role("button", name="Reset Spells").click()
    expect(page.get_by_role("button", name="Changed (1)")).to_be_visible()


def test_an_action_is_written_as_a_sentence(server, laptop):
    page = laptop(f"{server.lobby}/shipyard?rules=kloane&shelf=house-rules")
    page.get_by_role("button", name="New house rules").click()
    field(page, "Name").fill("Tricks")
    page.get_by_role("button", name="Add action").click()
    action = page.get_by_role("group", name="Actions list")
    field(action, "Name").fill("Zap")
    action.get_by_role("button", name="Add result").click()
    field(action, "Rounds").fill("3")
    field(action, "Whom").select_option("target")
    field(action, "What it does").select_option("damage")
    expect(action.get_by_role("alert")).to_contain_text("use it on an enemy")
    field(action, "Target").select_option("enemy")
    expect(action.get_by_role("status")).to_have_text("An action, on an enemy. 1d6 damage to the target.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("article", name="Tricks", exact=True)).to_contain_text("Zap")
    kept = max(UserFiles(server.folder).house_rules(rule_set("kloane")).all(), key=when_saved)
    kept.path.unlink()
    results = [{"damage": "1d6", "to": "target"}]
    assert plain(kept.value) == {"actions": [{"name": "Zap", "target": "enemy", "results": results}]}
