import re

import pytest
from playwright.sync_api import expect

from starfray.engine.registry import rule_set_ids
from starfray.exports.exporting import export
from starfray.exports.kinds import Export
from starfray.files.scenarios import load_scenario
from starfray.hosting.host import Host


@pytest.fixture
def offline(chromium):
    context = chromium.new_context(offline=True)
    yield context.new_page()
    context.close()


def test_a_replay_downloaded_from_the_table_plays_with_no_server(server, laptop, offline):
    game = server.start("osr-duel")
    game.send({"command": "play-as", "captain": "regular", "typed": []})
    page = laptop(game.referee)
    page.get_by_label("More tools").click()
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Replay").click()
    offline.set_content(download.value.path().read_text())
    expect(offline.get_by_text("For Rebels: Red Five.")).to_be_visible()
    offline.get_by_role("button", name="Next").click()
    expect(offline.get_by_text("For Rebels: Red Five.")).to_be_hidden()
    offline.get_by_label("Moment").press("End")
    expect(offline.get_by_text(game.view()["outcome"]["text"])).to_be_visible()
    expect(offline.locator("img:visible")).to_have_count(1)


@pytest.mark.parametrize("rules", rule_set_ids())
def test_each_station_card_prints_on_one_page(offline, rules):
    battle = Host.start(load_scenario(f"{rules}-first-night"), [], seed=1, paced=True).battle
    offline.set_content(export(battle, Export.CARDS).decode())
    for paper in ("A4", "Letter"):
        pages = len(re.findall(rb"/Type\s*/Page\b", offline.pdf(format=paper)))
        assert pages == offline.locator("article").count() >= 4
