from msgspec import Raw
from playwright.sync_api import expect

from starfray.battle.seats import REFEREE, Seat
from starfray.exports.exporting import export
from starfray.exports.kinds import Export
from starfray.files.campaigns import Campaign, campaign_bytes
from starfray.files.scenarios import load_scenario
from starfray.hosting.host import Host


def test_a_battle_and_a_campaign_from_elsewhere_are_opened_and_another_file_is_refused(server, laptop):
    def choose(name, content):
        file = {"name": name, "mimeType": "", "buffer": content}
        page.get_by_label("File", exact=True).set_input_files(file)

    page = laptop(server.lobby)
    choose("notes.json", b"[1, 2]")
    expect(page.get_by_role("alert")).to_contain_text("notes.json")

    seats = [Seat(id=REFEREE, name="Referee", referee=True, sides=("Rebels",))]
    choose(
        "../duel.starfray", export(Host.start(load_scenario("osr-duel"), seats, seed=1).battle, Export.BATTLE)
    )
    expect(page.locator(".sf-table[data-ready]")).to_contain_text("Red Five")

    page.goto(server.lobby)
    choose("far.json", campaign_bytes(Campaign(name="From afar & back", rules="osr", settings=Raw(b"{}"))))
    expect(page.get_by_role("heading", name="From afar & back")).to_be_visible()
