from playwright.sync_api import expect

NAME = '<img src=x onerror=alert(1)> & "Sons"'


def test_a_survivor_goes_to_a_campaign_and_is_healed_changed_and_put_back(server, laptop):
    game = server.start("osr-duel")
    game.edit("adjust", ship=0, values={"hit_points": 50, "crew.0.hit_points": 3})
    for ship in (1, 2):
        game.edit("adjust", ship=ship, values={"status": "surrendered"})
    game.play_until(lambda view: view["outcome"])
    page = laptop(game.referee)
    page.get_by_role("button", name="Summary and campaign").click()
    page.get_by_label("Campaign, new or old").fill(NAME)
    page.get_by_label("Keep Red Five").click()
    page.get_by_role("button", name="Take the ticked ships there").click()
    expect(page.get_by_text("Tick at least one ship")).to_be_visible()
    page.get_by_label("Keep Red Five").click()
    page.get_by_label("Keep TIE Fighter 1").click()
    page.get_by_role("button", name="Take the ticked ships there").click()

    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    page.wait_for_function("window.did_handshake")
    expect(page.locator(".sk-veteran .sp-name")).to_have_text(["Red Five", "TIE Fighter 1"])
    ship = page.locator(".sk-veteran").first
    expect(ship).to_contain_text("50 / 120")
    ship.get_by_role("button", name="Heal").click()
    expect(ship).not_to_contain_text("3 / 10")
    page.get_by_label("Undo the last change").click()
    expect(ship).to_contain_text("3 / 10")

    ship.get_by_label("More for this ship").click()
    page.get_by_text("Set values by hand").click()
    page.get_by_label("Hit points", exact=True).fill("80")
    page.get_by_role("button", name="Save").click()
    expect(ship).to_contain_text("80 / 120")

    page.get_by_label("More", exact=True).click()
    page.get_by_text("Delete", exact=True).click()
    page.get_by_role("button", name="Bring it back").click()
    expect(ship).to_contain_text("80 / 120")
