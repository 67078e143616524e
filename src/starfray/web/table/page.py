"""The page that a seat plays on."""

from collections.abc import Callable

from starfray.hosting.live import LiveBattle
from starfray.web.table.screen import Screen


def battle_screen(live: LiveBattle, seat_id: str, tools: Callable[[Screen], object] | None = None) -> Screen:
    """Fill the current page, which has had `apply_theme`, with a seat's table. `tools` may add to it."""
    screen = Screen(live, seat_id)
    if tools:
        tools(screen)
    return screen
