import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from starfray.render.posts import BBCODE, DISCORD, MARKDOWN, MARKUPS
from tests.battles import ALPHA, platforms
from tests.by_post.forum import YANKEE, Forum

HOSTILE = [
    "[/code][url=http://a.example]x[/url]",
    "``` <img src=x> *bold* @everyone <@123>",
    "12. www.b.example: else &amp; </text>",
]


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text_in_a_post_and_still_match_when_pasted_back(data_folder, name):
    player = f"{name} fan"
    forum = Forum(data_folder, platforms(YANKEE | {"name": name}, title=name), [(player, ["0"])])

    for markup in (MARKDOWN, DISCORD):
        html = MarkdownIt().render(forum.post(markup))
        assert set(re.findall(r"<(\w+)", html)) <= {
            "h1",
            "h2",
            "p",
            "ul",
            "li",
            "em",
            "strong",
            "pre",
            "code",
        }
        assert html.count("<pre>") == 1
        assert not re.search(r"@\w|://|www\.\w", html)
    bbcode = forum.post(BBCODE)
    assert set(re.findall(r"\[/?(\w+)", bbcode)) <= {"b", "u", "i", "code"}
    assert bbcode.count("[/code]") == 1
    assert not re.search(r"@\w|://|www\.\w|<\w", bbcode)
    assert {
        each.tag.partition("}")[2] for each in ElementTree.fromstring(forum.game.post().svg()).iter()
    } <= {*("svg", "g", "rect", "circle", "ellipse", "path", "text")}

    for markup in MARKUPS.values():
        header = next(line for line in forum.post(markup).splitlines() if line.startswith("Orders from"))
        forum.play(f"{header}\nAttack: Gun at {markup.escape(name)}")
    assert forum.targets(ALPHA) == [name] * len(MARKUPS)
