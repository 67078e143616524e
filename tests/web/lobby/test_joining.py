import httpx
import pytest
from playwright.sync_api import expect

from starfray.hosting.access import Access
from starfray.hosting.seating import Station
from starfray.storage.links import LinkStore
from starfray.web.lobby.joining import station_label
from tests.web.serving import STAND_IN_FOR_LAN

CREWED = """rules = "osr"
[[ships]]
design = "yt-1300"
name = "Tramp"
side = "Rebels"
player = true
[[ships]]
design = "tie-fighter"
side = "Empire"
"""


def test_inviting_opens_the_network_and_a_player_takes_stations(server, laptop, phone):
    game = server.start(server.add_scenario("crewed", CREWED))
    shared = f"http://{STAND_IN_FOR_LAN}:{server.port}"
    with pytest.raises(httpx.ConnectError):
        server.http.get(shared)
    referee = laptop(game.referee)
    referee.get_by_role("button", name="Invite players").click()
    expect(referee.get_by_alt_text("QR code")).to_be_visible()
    expect(referee.get_by_text("Tramp: pilot and gunner")).to_be_visible()
    link = referee.get_by_role("textbox", name="Link").input_value()
    assert link.startswith(f"{shared}/join/")

    page = phone(link)
    page.get_by_label("Your name").fill("Ila")
    stations = page.locator(".sp-stations button")
    stations.nth(0).tap()
    stations.nth(1).tap()
    game.seat("Bo", ["0.1"])
    expect(stations.nth(1)).to_contain_text("Taken by Bo")
    page.get_by_role("button", name="Take my seat").tap()
    expect(page.locator(".sf-dock")).to_contain_text("What do you do this round?")
    joined = referee.get_by_role("dialog").locator(".sp-guest").filter(has_text="Ila")
    expect(joined.locator(".sp-on")).to_be_visible()
    expect(joined.get_by_text("Tramp: pilot", exact=True)).to_be_visible()
    assert game.view()["paused"], "the computer waits while players are still joining"
    referee.reload()
    expect(referee.get_by_label("Pause the computer")).to_be_visible()
    referee.get_by_role("button", name="Invite players").click()

    referee.get_by_role("button", name="Close to the network").click()
    expect(page.get_by_text("No link to the table")).to_be_visible()
    with pytest.raises(httpx.ConnectError):
        server.http.get(shared)
    expect(referee.get_by_label("Pause the computer")).to_be_visible()
    assert not game.view()["paused"]


def test_a_revoked_link_stops_working_on_the_page_that_has_it_open(server, laptop, phone):
    game = server.start()
    player = game.seat("Ila", ["0"])
    page, referee = phone(player.link), laptop(game.referee)
    referee.get_by_role("button", name="Invite players").click()
    referee.get_by_label("Show the link of Ila").click()
    expect(referee.get_by_text("Ila's own seat")).to_be_visible()
    referee.get_by_role("button", name="Revoke it").click()
    expect(page.get_by_text("No seat here")).to_be_visible()
    assert player.attempt(game.suggestion()).status_code == 401

    page.goto(referee.get_by_role("textbox", name="Link").input_value())
    expect(page.locator(".sf-confirm")).to_be_visible()
    referee.get_by_label("Remove Ila").click()
    expect(page.get_by_text("No seat here")).to_be_visible()
    assert game.view()["awaited"] == [{"who": "Red Five's pilot", "seat": "referee", "player": "Referee"}]
    referee.get_by_role("button", name="Close to the network").click()
    expect(referee.get_by_role("dialog")).to_have_count(0)


def test_a_link_that_another_program_revokes_stops_working_here(own_server, laptop, phone):
    server = own_server()
    game = server.start()
    player = game.seat("Ila", ["0"])
    page, lobby = phone(player.link), laptop(server.lobby)
    elsewhere = Access(LinkStore(server.folder))
    secret = elsewhere.renew(game.id, player.seat_id)
    expect(page.get_by_text("No seat here")).to_be_visible()
    elsewhere.renew_referee_secret()
    tried = (
        server.request("GET", "/battles", secret=each) for each in (server.secret, player.secret, secret)
    )
    assert [each.status_code for each in tried] == [401, 401, 200]
    expect(lobby.get_by_text("No seat here")).to_be_visible()


@pytest.mark.parametrize(
    ("name", "station", "player", "label"),
    [
        ("Ila", "flight-coordinator", None, ("Flight coordinator", "Ila")),
        ("Moth's loader 2", "gunner", None, ("Loader 2", "Ship's crew")),
        ("Moth's gunner", "gunner", "Bo", ("Gunner", "Taken by Bo")),
    ],
)
def test_a_station_says_its_job_and_who_does_it(name, station, player, label):
    assert station_label("Moth", Station("0.1", name, station, player)) == label
