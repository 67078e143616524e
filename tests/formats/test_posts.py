import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from starfray.formats import posts
from starfray.formats.logs import log_of
from tests.battles import ALPHA, Evening, platforms

HOSTILE = [
    "[url=http://a.example]x[/url]",
    "<img src=x> *bold* `c` @everyone",
    "# 1. [a](http://b.example) {ship} [x]",
]


def log_with(name):
    evening = Evening(scenario=platforms({"name": name, "design": "hulk", "side": "Red", "at": [0, 4]}))
    evening.declare()
    return log_of(evening.battle.record.chapters)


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
    log = log_of(evening.battle.record.chapters)
    attack, damage = (line.roll for line in log if line.ship == ALPHA and line.rule in ("attack", "damage"))
    assert attack.arithmetic == "1d20 (15) +5 ranged +2 Pilot class = 22 vs 14 (17 ship AC +1 pilot -4 speed)"
    assert damage.arithmetic == "2d6 (sum 7)"
