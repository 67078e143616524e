import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from starfray.render import posts
from starfray.render.logs import log_of
from tests.battles import ALPHA, Evening, platforms

HOSTILE = [
    "[url=http://a.example]x[/url]",
    "<img src=x> *bold* `c` @everyone",
    "# 1. [a](http://b.example) {ship} [x]",
]


def log_with(name):
    evening = Evening(scenario=platforms({"name": name, "design": "hulk", "side": "Red", "at": [0, 4]}))
    evening.declare()
    return log_of(evening.battle.record.phases)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text_in_every_format(name):
    log = log_with(name)
    assert f"Zulu and {name}." in posts.story(posts.TEXT, name, log)

    html = MarkdownIt().render(posts.story(posts.MARKDOWN, name, log))
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "ul", "li", "em"}
    assert f"Zulu and {name}." in unescape(html).replace("\u200b", "")

    bbcode = posts.story(posts.BBCODE, name, log)
    assert set(re.findall(r"\[/?(\w+)", bbcode)) == {"b", "u", "i"}
    assert not re.search(r"@\w|://", html + bbcode)


def test_a_roll_shows_its_arithmetic():
    evening = Evening(typed=["attack", "damage"])
    evening.declare()
    evening.shoot("alpha", 15, 7)
    log = log_of(evening.battle.record.phases)
    attack, damage = (line.roll for line in log if line.ship == ALPHA and line.rule in ("attack", "damage"))
    assert (
        attack.arithmetic
        == "1d20 (typed 15) +5 ranged +2 Pilot class = 22 vs 14 (17 ship AC +1 pilot -4 speed)"
    )
    assert damage.arithmetic == "2d6 (typed sum 7)"
    evening.shoot("bravo", "roll")
    rolled = next(line.roll for line in reversed(log_of(evening.battle.record.phases)) if line.roll)
    assert (attack.typed, rolled.typed, "typed" in rolled.arithmetic) == (True, False, False)


@given(st.lists(st.tuples(st.text("a *[`@😀", max_size=40), st.integers(1, 60), st.booleans()), max_size=12))
def test_discord_pieces_fit_and_lose_nothing_and_close_their_code_blocks(parts):
    sections = [
        posts.Section(text * times, [text * times] * 3, [] if verbatim else [text * times] * 3, verbatim)
        for text, times, verbatim in parts
    ]
    pieces = posts.pieces(posts.DISCORD, "Title", sections)
    assert all(len(piece.encode("utf-16-le")) <= 2 * posts.DISCORD_LIMIT for piece in pieces)
    assert all(piece.count("```") % 2 == 0 for piece in pieces)
    assert "".join(pieces).count("a") >= sum(line.count("a") for each in sections for line in each.lines)


def test_discord_pieces_break_between_lines():
    lines = [f"Line {number} of the story" for number in range(300)]
    pieces = posts.pieces(posts.DISCORD, "Title", [posts.Section("Round 1", lines)])
    assert len(pieces) == 4
    assert [line[2:] for piece in pieces for line in piece.splitlines() if line.startswith("- ")] == lines
