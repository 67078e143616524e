import re

from playwright.sync_api import expect


def test_odds_from_here_leave_the_table_free_and_lead_to_a_replay(server, laptop):
    game = server.start("osr-duel")
    game.edit("adjust", ship=1, values={"status": "destroyed"})
    page = laptop(game.referee)
    page.get_by_label("More tools").click()
    page.get_by_text("Odds from here").click()
    expect(page.locator(".sc-verdict")).to_contain_text("Rebels would win")
    expect(page.get_by_text(re.compile(r"Who wins, in \d+ battles"))).to_be_visible()
    with page.context.expect_page() as replay:
        page.get_by_role("button", name="Rebels win").click()
    expect(replay.value.locator(".sf-outcome")).to_contain_text("Victory for Rebels")

    page.get_by_role("button", name="5,000").click()
    page.get_by_role("button", name="Simulate").click()
    stop = page.get_by_role("button", name="Stop", exact=True).last
    expect(stop).to_be_visible()
    assert game.send(game.suggestion())["phase"] != "Declarations"
    stop.click()
    expect(stop).to_be_hidden()
    expect(page.get_by_text("Who wins, in 5,000 battles")).to_have_count(0)
