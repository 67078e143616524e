"""A phone on its side, with a notch."""

NOTCH = {"top": 0, "left": 59, "right": 59, "bottom": 21}
SIDEWAYS = {"viewport": {"width": 852, "height": 393}, "has_touch": True, "is_mobile": True}
FAULTS = """({ left, right }) => [...document.querySelectorAll("button, a, input, select, textarea")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && each.offsetWidth > 1)
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(each).fontSize);
        const small = each.matches("input, select, textarea") && size < 16;
        return small || box.left < left || box.right > innerWidth - right;
    }).map((each) => each.outerHTML.slice(0, 200))"""


def test_nothing_lies_under_the_notch_and_no_field_is_small_enough_to_zoom_the_page(server, visit):
    def notched(page):
        page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})

    page = visit(server.start().referee, SIDEWAYS, before=notched)
    page.get_by_label("More tools").tap()
    page.get_by_text("Add a ship").tap()
    page.get_by_label("How many").wait_for()
    page.locator(".q-menu").wait_for(state="detached")
    assert page.evaluate(FAULTS, NOTCH) == []
    page.goto(server.lobby)
    page.locator(".sp-scenario").first.wait_for()
    assert page.evaluate(FAULTS, NOTCH) == []
