"""The log, the rules, ship sheets, the dice roller and the TV."""

import json

from playwright.sync_api import expect

from tests.web.table.hands import asking, seated

NAMES = ["<img src=x onerror=alert(1)>", "\"Q\" 'R' `${1}` {{ 1+1 }} \\", "🚀 سفينة الفضاء"]
# On a busy machine, the event for one scroll arrives after the next lines have.
LATE_SCROLL_EVENTS = """(log) => new MutationObserver(() => log.dispatchEvent(new Event("scroll")))
    .observe(log, { childList: true, subtree: true })"""
STACKED = """(selectors) => selectors.map((each) => document.querySelector(each).getBoundingClientRect())
    .every((box, index, boxes) => !index || boxes[index - 1].bottom <= box.top + 1)"""


def test_a_roll_opens_to_its_modifiers_and_rule_and_the_rules_can_be_searched(standoff, laptop):
    view = standoff.play_until(lambda view: view["round"] > 1)
    hand = seated(laptop, standoff.referee)
    page = hand.page
    firsts = [each for each in view["log"] if not each["follows"]]
    index, line = next((i, each) for i, each in enumerate(firsts) if each.get("roll", {}).get("modifiers"))
    entry = page.locator(".sf-line").nth(index)
    hand.tap(entry.get_by_role("button"))
    expect(entry).to_contain_text(line["roll"]["arithmetic"])
    expect(entry.locator(".sf-terms").first).to_contain_text(line["roll"]["modifiers"][0]["name"])
    title = entry.locator(".sf-link").first.inner_text().split("\n")[-1].strip()
    hand.tap(entry.locator(".sf-link").first)
    expect(page.locator(".cited h3")).to_contain_text(title)
    expect(page.locator(".cited")).to_be_in_viewport()

    page.get_by_label("Search the rules").fill("round limit")
    expect(page.locator(".sf-rules article").first).to_contain_text("round limit: ")
    page.get_by_label("Search the rules").fill("zzz")
    expect(page.get_by_text("No rule mentions that.")).to_be_visible()

    hand.open_tab("Dice")
    page.get_by_label("Dice to roll").fill("4d1kh3 + 4 to hide")
    page.keyboard.press("Enter")
    expect(page.locator(".sf-roller strong")).to_have_text("7")
    expect(page.locator(".sf-roller .sf-faces")).to_contain_text("to hide")
    page.get_by_label("Roll in private").check()
    page.get_by_label("Dice to roll").fill("d1 + 8")
    page.keyboard.press("Enter")
    expect(page.locator(".sf-roller strong")).to_have_text("9")
    assert standoff.guest("tv").view()["log"][-1]["text"].endswith("to hide")
    page.get_by_label("Dice to roll").fill("3q6")
    page.keyboard.press("Enter")
    expect(page.locator(".sf-roller").get_by_role("alert")).to_contain_text("write dice like 2d6")


def test_the_tv_follows_the_battle_with_nothing_to_answer_and_no_hidden_numbers(standoff, laptop):
    standoff.edit("mode", hide_numbers=True)
    hand = seated(laptop, standoff.tv)
    standoff.play_until(asking(kind="plot"))
    expect(hand.page.locator(".sf-phase")).to_contain_text("Movement")
    expect(hand.page.get_by_label("Awaited")).to_contain_text("Red Five")
    expect(hand.dock).to_have_count(0)
    expect(hand.page.get_by_role("tab", name="You")).to_have_count(0)
    hand.tap_ship(1)
    sheet = hand.page.locator(".sf-sheet")
    expect(sheet).to_contain_text("keeps this ship's numbers hidden")
    expect(sheet).not_to_contain_text("900")
    hand.tap_ship(0)
    expect(sheet).to_contain_text("120 / 120")


def test_names_show_as_typed(server, laptop):
    markup, quotes, arabic = (json.dumps(name, ensure_ascii=False) for name in NAMES)
    scenario = f"""
        rules = "osr"
        title = {markup}
        [[ships]]
        name = {markup}
        design = "x-wing"
        side = {arabic}
        player = true
        crew = [{{ name = {quotes}, station = "pilot" }}]
        [[ships]]
        name = {arabic}
        design = "tie-fighter"
        side = {quotes}
    """
    game = server.start(server.add_scenario("names", scenario))
    hand = seated(laptop, game.referee)
    page = hand.page
    hand.sees(game.play_until(asking(kind="plot"))["questions"][0])
    expect(page.locator(".sf-bar h1")).to_have_text(NAMES[0])
    expect(hand.dock.locator("header")).to_contain_text(NAMES[1])
    expect(hand.dock).to_contain_text(f"Go after {NAMES[2]}")
    expect(page.get_by_role("log")).to_contain_text(NAMES[0])
    hand.open_tab("Ships")
    hand.tap(page.locator(".sf-fleet .sf-ship-row").first)
    for name in NAMES:
        expect(page.locator(".sf-sheet")).to_contain_text(name)
    expect(page.locator(".sf-table img")).to_have_count(0)


def test_a_long_log_keeps_to_its_end_until_it_is_scrolled_back(standoff, laptop):
    def remark(words):
        standoff.edit("remark", text=words + " And so on." * 20)
        expect(lines.last).to_contain_text(words)

    standoff.play_until(lambda view: sum(not line["follows"] for line in view["log"]) > 45)
    page = seated(laptop, standoff.tv).page
    lines, log = page.locator(".sf-line"), page.locator(".sf-log")
    expect(lines.last).to_be_in_viewport()
    log.evaluate(LATE_SCROLL_EVENTS)
    remark("First.")
    remark("Second.")
    expect(lines.last).to_be_in_viewport()

    log.evaluate("(log) => new Promise((done) => { log.onscroll = done; log.scrollTop = 0; })")
    being_read = lines.first.inner_text()
    remark("Third.")
    expect(lines.last).not_to_be_in_viewport()
    assert lines.first.inner_text() == being_read
    page.get_by_role("button", name="Newest").click()
    remark("Fourth.")
    expect(lines.last).to_be_in_viewport()


def test_a_tapped_die_lands_above_the_next_question_and_outlasts_a_reload(standoff, phone):
    player = standoff.seat("Ila", ["0"])
    hand = seated(phone, player.link)
    page = hand.page
    hand.open_tab("You")
    hand.press("Tap to roll", role="switch")
    expect(page.get_by_role("switch", name="Tap to roll")).to_be_checked()
    hand.open_tab("Map")
    hand.sees(player.play_until(asking(kind="dice", rule="attack"))["questions"][0])
    hand.confirm(hand.dock.get_by_role("button", name="Roll 1d20"))
    roll = next(
        each["roll"] for each in player.view()["log"][::-1] if each["rule"] == "attack" and not each["ship"]
    )
    page.reload()
    card = page.locator(".sf-moment .sf-card")
    expect(card.locator(".sf-dice")).to_have_text(str(roll["faces"][0]))
    expect(card).to_contain_text(f"{roll['total']}, needed {roll['target']}")
    page.wait_for_function(STACKED, arg=[".sf-map", ".sf-moment", ".sf-dock"])
    player.send({"command": "roll", "dice": "d1 # <b>to bluff</b>"})
    expect(page.locator(".sf-free-roll")).to_contain_text("Ila rolls 1d1: <b>to bluff</b>")
