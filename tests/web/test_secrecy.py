"""Nothing hidden is in any byte that a player's browser gets."""

import json
import re

from playwright.sync_api import expect

SEED = 987654321987
SCENARIO = """rules = "osr"
hide_numbers = true
[[ships]]
design = "x-wing"
side = "Rebels"
player = true
count = 2
at = [0, 0]
[[ships]]
design = "tie-fighter"
side = "Empire"
crew = [{ name = "Vex", station = "pilot", hit_points = 8642 }]
at = [0, 12]
count = 2
[[ships]]
design = "tie-fighter"
name = "Lurker"
side = "Empire"
hidden = true
at = [7531, 7531]
[[ships]]
design = "tie-fighter"
name = "Latecomer"
side = "Cartel"
arrives = 50
"""


def received_by(open_page, url):
    """A page, and a function that gives all that it has been sent, but for the files that everyone gets."""
    responses, frames = [], []

    def listen(page):
        page.on("response", lambda each: "/_nicegui/" in each.url or responses.append(each))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame)))
        )

    page = open_page(url, before=listen)
    return page, lambda: "\n".join([*(f"{each.headers}{each.text()}" for each in responses), *frames])


def found_in(text, secrets):
    return {each for each in secrets if re.search(rf"(?<![\w-]){re.escape(each)}(?![\w-])", text)}


def test_nothing_hidden_reaches_a_player_the_tv_or_the_invitation(server, phone, laptop):
    game = server.start(server.add_scenario("secrets", SCENARIO), seed=SEED, flies=["Empire", "Rebels"])
    player, other = game.seat("Ila", ["0"]), game.seat("Bo", ["1"])
    guests = [received_by(phone, url) for url in (player.link, game.tv, game.invitation)]
    referee, sent_to_referee = received_by(laptop, game.referee)
    game.edit("adjust", ship=2, values={"dr": 973})

    enemy = next(each for each in game.view()["questions"] if each["ship"] == 2)
    game.send({"command": "answer", "ticket": enemy["ticket"], "value": "flee-defensive"})
    unrevealed = [game.view()["undo"], enemy["ticket"]]
    game.edit("remark", text="Orders are in.")
    for page in (guests[0][0], guests[1][0], referee):
        page.wait_for_selector(".sf-table[data-ready]")
    player.send(player.suggestion())
    game.play_until(lambda view: view["round"] == 2)
    game.edit("remark", text="The end.")
    for page in (guests[0][0], guests[1][0], referee):
        expect(page.locator(".sf-table")).to_contain_text("The end.")

    the_referees = ["Lurker", "Latecomer", "Cartel", "7531", "8642", "973", *unrevealed]
    nobodys = [str(SEED), other.secret, server.secret]
    assert found_in(sent_to_referee(), the_referees + nobodys) == set(the_referees)
    for _, sent in guests:
        assert "X-Wing 1" in sent()
        assert found_in(sent(), the_referees + nobodys) == set()
    assert found_in(json.dumps(player.view()), the_referees + nobodys) == set()
    assert found_in(guests[0][1](), [game.guest("tv").secret, game.guest("invitation").secret]) == set()
