import re

import pytest
from playwright.sync_api import expect

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => window.taps++, true)"


def pick(page, role, name):
    button = page.get_by_role("group", name=role).get_by_role("button", name=name)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def shots_in(game):
    return [line for line in game.view()["log"] if " fires the " in line["text"]]


def test_without_a_map_a_shot_takes_three_taps_at_the_range_last_set(server, laptop):
    game = server.start(mapless=True)
    page = laptop(game.referee)
    pick(page, "Target", "TIE Fighter 2")
    page.get_by_label("Range", exact=True).fill("11")
    page.get_by_label("Range: more").click()
    page.get_by_label("Speed of Red Five: less").click()
    arc = page.get_by_role("group", name="TIE Fighter 2, as seen from Red Five")
    laser = page.get_by_role("button", name="Laser Cannons at TIE Fighter 2")
    arc.get_by_text("Rear").click()
    expect(laser).to_be_disabled()
    expect(laser).to_contain_text("in your rear arc")
    arc.get_by_text("Front").click()
    expect(laser).to_contain_text("range 12")
    pick(page, "Target", "TIE Fighter 1")
    pick(page, "Attacker", "TIE Fighter 1")

    page.evaluate(COUNT_TAPS)
    pick(page, "Attacker", "Red Five")
    pick(page, "Target", "TIE Fighter 2")
    expect(laser).to_contain_text("range 12")
    laser.click()
    expect(
        page.locator(".sf-line").filter(has_text="fires the Laser Cannons at TIE Fighter 2")
    ).to_be_visible()
    assert page.evaluate("window.taps") == 3
    assert "long range" in shots_in(game)[0]["roll"]["arithmetic"]

    # In its turn, the attacker is picked already.
    game.play_until(lambda view: view["phase"] == "Attacks")
    expect(page.get_by_role("heading", name="Fire", exact=True)).to_be_visible()
    page.locator(".sp-shot:enabled").first.click()
    expect(page.locator(".sf-line").filter(has_text="fires the")).to_have_count(2)
    assert page.evaluate("window.taps") == 3 + 1


def test_without_a_map_confirm_fires_on_the_tapped_target(server, laptop):
    game = server.start(mapless=True)
    game.play_until(lambda view: view["phase"] == "Attacks" and view["questions"][0]["ship"] == 0)
    page = laptop(game.referee)
    page.locator(".sf-dock").get_by_role("radio", name="Launcher").first.click()
    pick(page, "Target", "TIE Fighter 2")
    expect(page.locator(".sf-dock .chosen")).to_contain_text("at TIE Fighter 2")
    page.keyboard.press("Enter")
    expect(
        page.locator(".sf-line").filter(has_text=re.compile("Red Five (fires|sends) .* TIE Fighter 2"))
    ).to_be_visible()


@pytest.mark.parametrize("rules", ["dogfight", "kloane", "starborn"])
def test_without_a_map_the_other_games_fire_the_shot_that_is_tapped(server, laptop, rules):
    game = server.start(f"{rules}-duel", mapless=True)
    before = game.view()
    page = laptop(game.referee)
    pick(page, "Attacker", before["ships"][1]["name"])
    shot = page.locator(".sp-shot:enabled").first
    expect(shot).to_contain_text(before["ships"][0]["name"])
    expect(shot.locator(".sp-chance")).to_contain_text("%")
    shot.click()
    expect(page.get_by_label("Undo")).to_be_enabled()
    # A broadside waits for the ship's other gunners.
    after = game.play_until(lambda view: view["log"] != before["log"])
    roll = next(line for line in after["log"][len(before["log"]) :] if "roll" in line)
    assert (roll["ship"], roll["target"]) == (1, 0)
