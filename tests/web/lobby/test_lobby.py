from playwright.sync_api import expect

from starfray.hosting.lobby import Lobby
from tests.web.lobby.test_joining import CREWED

HOSTILE = """<img src=x onerror=alert(1)> "q" 'r' ${7*7} {{7*7}} </title> 🚀 مرحبا"""


def named(server, title):
    toml = f"""title = '''{title}'''\ndescription = '''{title}'''\nrules = "osr"
        [[ships]]\ndesign = "x-wing"\nname = '''{title}'''\nside = '''{title}'''\nplayer = true
        [[ships]]\ndesign = "tie-fighter"\nside = "Empire"\n"""
    return server.add_scenario(f"named-{len(title)}", toml)


def test_a_scenario_starts_in_two_clicks_and_can_be_played_alone(server, laptop):
    page = laptop(server.lobby)
    expect(page.locator(".sp-scenario").filter(has_text="Sister ships")).to_be_hidden()
    page.get_by_text("Equal sides, for comparing").click()
    expect(page.locator(".sp-scenario").filter(has_text="Sister ships")).to_be_visible()
    card = page.get_by_role("button", name="One X-Wing, two TIEs")
    card.click()
    expect(page.get_by_role("button", name="Regular", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Random", exact=True)).to_have_count(0)
    page.get_by_label("More captains").click()
    expect(page.get_by_role("button", name="Random", exact=True)).to_be_visible()
    # The players of earlier tests stay where they are.
    for switch in page.get_by_role("switch", name="Bring ").all():
        switch.click()
        expect(switch).not_to_be_checked()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator(".sf-dock")).to_contain_text("Red Five")
    expect(page.get_by_role("button", name="Invite players")).to_be_visible()

    page.get_by_label("More tools").click()
    page.get_by_text("Back to the lobby").click()
    page.wait_for_url(f"{server.url}/referee/-")
    for move, place in (
        (page.go_back, ".sf-dock"),
        (page.reload, ".sf-dock"),
        (page.go_forward, ".sp-gallery"),
    ):
        move()
        expect(page.locator(place)).to_be_visible()
        assert server.secret not in page.url
    page.wait_for_function("window.did_handshake")
    card.click()
    page.get_by_role("button", name="Play alone").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.locator(".sf-confirm").click()
    expect(page.locator(".sf-dock")).not_to_contain_text("What do you do this round?")
    page.get_by_label("Undo").click()
    expect(page.locator(".sf-dock")).to_contain_text("What do you do this round?")
    expect(page.get_by_role("button", name="Invite players")).to_have_count(0)


def test_the_start_window_shows_the_scenarios_captain_and_can_change_it_and_hide_numbers(server, laptop):
    toml = f'title = "Old hands"\ncaptains = {{ Empire = "ace" }}\n{CREWED}'
    server.add_scenario("old-hands", toml)
    page = laptop(server.lobby)
    page.locator(".sp-scenario").filter(has_text="Old hands").click()
    expect(page.get_by_role("button", name="Ace", exact=True)).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Regular", exact=True).click()
    page.get_by_text("Hide enemy numbers").click()
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_url("**/battle/*")
    battle = Lobby(server.folder).open(int(page.url.rpartition("/")[2])).battle
    assert (battle.record.seating.captains["Empire"], battle.state.hide_numbers) == ("regular", True)


def test_a_battle_is_copied_deleted_brought_back_and_resumed(server, laptop):
    game = server.start(named(server, "Keepsake"))
    player = game.seat("Ila", ["0"])
    player.play_until(lambda view: view["round"] == 2)
    broken = server.folder / "scenarios" / f"{server.add_scenario('broken', 'rules = ')}.toml"
    page = laptop(server.lobby)
    broken.unlink()
    expect(page.locator(".sp-warning")).to_contain_text("broken.toml")
    expect(page.locator(".sp-gallery .sp-cards").first).to_contain_text("Keepsake")
    original = page.get_by_role("article").filter(has=page.get_by_text("Keepsake", exact=True))
    original.get_by_label("More").click()
    page.get_by_text("Make a copy").click()
    copy = page.get_by_role("article").filter(has_text="Keepsake (copy)")
    expect(copy).to_contain_text("Round 2")

    original.get_by_label("More").click()
    page.get_by_text("Delete", exact=True).click()
    expect(original).to_have_count(0)
    assert "put this battle away" in server.http.get(player.link).text
    page.get_by_role("button", name="Bring it back").click()
    expect(original).to_have_count(1)
    assert player.view()["round"] == 2

    copy.get_by_role("link", name="Resume").click()
    expect(page.locator(".sf-table")).to_contain_text("Keepsake (copy)")


def test_hostile_names_show_as_typed(server, laptop, phone):
    game = server.start(named(server, HOSTILE), mapless=True)

    def shows_it(page, place):
        expect(page.locator(place).get_by_text(HOSTILE).first).to_be_visible()
        assert not page.locator("img[src=x]").count()

    page = laptop(server.lobby)
    shows_it(page, ".sp-saved")
    page.locator(".sp-scenario").filter(has_text="🚀").click()
    page.get_by_role("button", name="Play alone").click()
    shows_it(page, ".sp-window .sp-choice")

    guest = phone(game.invitation)
    shows_it(guest, ".sp-vacancy")
    guest.get_by_label("Your name").fill(HOSTILE)
    guest.get_by_role("button", name="Take my seat").tap()
    guest.wait_for_url("**/seat/*")

    page.goto(game.referee)
    expect(page).to_have_title(f"{HOSTILE} · Starfray")
    shows_it(page, ".sp-mapless")
    page.get_by_role("tab", name="Seats").click()
    shows_it(page, ".sp-guest .sp-name")
    page.get_by_label("Edit").first.click()
    shows_it(page, ".sp-window")
