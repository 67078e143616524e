"""Losing the link to the table, and getting it back."""

from playwright.sync_api import expect

from tests.web.table.hands import seated


def test_zoom_choice_and_typing_survive_others_actions_a_dead_link_and_a_reload(standoff, phone):
    player = standoff.seat("Ann", ["0"])
    hand = seated(phone, player.link)
    page = hand.page
    fitted = hand.chart("chart.camera.scale")
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": 190 + way * apart, "y": 300} for way in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    camera = hand.chart("chart.camera.pose")
    assert round(camera["scale"] / fitted, 2) == 2
    hand.press("Fly defensively", role="radio")
    hand.open_tab("Dice")
    page.get_by_label("Dice to roll").fill("4d6+")

    def nothing_is_lost(news):
        expect(page.locator(".sf-ticker")).to_have_text(news)
        expect(hand.chosen()).to_have_text("Fly defensively")
        expect(page.get_by_label("Dice to roll")).to_have_value("4d6+")
        assert hand.chart("chart.camera.pose") == camera

    standoff.edit("adjust", ship=1, values={"x": 30})
    standoff.edit("remark", text="A stranger hails you.")
    nothing_is_lost("A stranger hails you.")

    page.context.set_offline(True)
    page.evaluate("window.socket.io.engine.close()")
    expect(page.get_by_text("No link to the table")).to_be_visible()
    expect(hand.button).to_be_disabled()
    standoff.edit("remark", text="You missed this.")
    page.context.set_offline(False)
    expect(page.get_by_text("No link to the table")).to_be_hidden()
    nothing_is_lost("You missed this.")

    page.reload()
    nothing_is_lost("You missed this.")
    hand.confirm()
    assert "flying defensively" in [each["name"] for each in player.view()["ships"][0]["conditions"]]
    hand.open_tab("Map")
    hand.press("Fit the battle")
    assert hand.chart("chart.camera.scale") < fitted


def test_a_link_that_goes_silent_is_shown_as_dead(standoff, phone):
    silent = []

    def muffle(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: silent or socket.send(message))

    def before(page):
        page.clock.install()
        page.route_web_socket("**/socket.io/**", muffle)

    hand = seated(lambda url, **options: phone(url, before=before, **options), standoff.referee)
    silent.append(True)
    hand.page.clock.run_for(13_000)
    expect(hand.page.get_by_text("No link to the table")).to_be_visible()


def test_a_players_page_cannot_use_the_referees_controls(standoff, phone):
    player = standoff.seat("Ann", ["0"])
    standoff.edit("remark", text="A stranger hails you.")
    before = standoff.view()
    page = seated(phone, player.link).page
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    forged = [{"command": "undo", "depth": before["undo_depth"]}, {"command": "pause", "paused": True}]
    for command in forged:
        page.evaluate(
            "async (command) => (await import('starfray-table/link.js')).tell('play', { command })", command
        )
    expect(page.get_by_text("Only the referee can do that.")).to_be_visible()
    expect(page.locator(".q-notification__badge")).to_have_text(str(len(forged)))
    assert standoff.view() == before
