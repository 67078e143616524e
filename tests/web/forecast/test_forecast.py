import re

from playwright.sync_api import expect

from tests.files.test_scenarios import PICKET_LINE

SIMULATING = 120_000
"""Simulations give way to every other process, so on a busy machine they take many times as long."""


def test_odds_from_here_leave_the_table_free_and_lead_to_a_replay(server, laptop):
    game = server.start("osr-duel")
    game.edit("adjust", ship=1, values={"status": "destroyed"})
    page = laptop(game.referee)
    page.get_by_label("More tools").click()
    page.get_by_text("Odds from here").click()
    expect(page.locator(".sc-verdict")).to_contain_text("Rebels would win", timeout=SIMULATING)
    expect(page.get_by_text(re.compile(r"Who wins, in \d+ battles"))).to_be_visible()
    # As WebKit does, allow a new window only while a click is being handled.
    page.evaluate("((open) => { window.open = (...to) => event?.type === 'click' && open(...to); })(open)")
    with page.context.expect_page() as replay:
        page.get_by_role("button", name="Rebels win").click()
    expect(replay.value.locator(".sf-outcome")).to_contain_text("Victory for Rebels")

    page.get_by_label("Number").fill("201")
    with page.context.expect_page() as replay:
        page.get_by_role("button", name="Watch").click()
    expect(replay.value.get_by_text("The battles are numbered from 1 to")).to_be_visible()

    page.get_by_role("button", name="5,000").click()
    page.get_by_role("button", name="Simulate").click()
    stop = page.get_by_role("button", name="Stop", exact=True).last
    expect(stop).to_be_visible()
    assert game.send(game.suggestion())["phase"] != "Declarations"
    stop.click()
    expect(stop).to_be_hidden(timeout=SIMULATING)
    expect(page.get_by_text("Who wins, in 5,000 battles")).to_have_count(0)


def test_the_builder_warns_of_players_who_would_rarely_hit_and_balances_and_sweeps(server, laptop):
    hopeless = PICKET_LINE.replace("ranged = 1", "ranged = -40").replace("x-wing", "tie-fighter")
    page = laptop(f"{server.lobby}/builder?edit={server.add_scenario('hopeless', hopeless)}")
    page.get_by_role("tab", name="Odds").click()
    page.get_by_role("button", name="200").click()
    page.get_by_role("button", name="Simulate").click()
    expect(page.locator(".sc-verdict")).to_contain_text("Deadly", timeout=SIMULATING)
    expect(page.get_by_text("The players hit with only")).to_be_visible()

    page.get_by_text("Find a fair fight").click()
    page.get_by_role("button", name="Balance").click()
    expect(page.get_by_text("Nearest to 75%: 1 of tie-fighter")).to_contain_text(
        "That isn't close", timeout=SIMULATING
    )
    page.get_by_text("Try other values").click()
    page.get_by_label("Values, as").fill("1, 2000")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_text("at most 2,000 ships")).to_be_visible()
    page.get_by_label("Values, as").fill("1")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("button", name="Download as CSV")).to_be_visible(timeout=SIMULATING)
