"""Every word that starts with Secret is one that no player, or only the other side's, may read."""

import re

import pytest
from msgspec import json

from starfray.battle.seats import REFEREE
from starfray.exports.exporting import Export, export
from starfray.hosting import commands as c
from starfray.hosting.views import view_of
from starfray.render.homebrew_lines import reference_lines
from tests.battles import platforms
from tests.by_post.forum import Forum

NEVER = {"round": 90}
MINES = [{"roll_on": "Secretblasts", "to": "Blue"}, {"modify": "attack", "by": -1, "to": "Alpha"}]
HOMEBREW = {
    "actions": [
        {"name": "Flare", "everyone": True, "results": [{"reveal": True, "to": "Secretside"}]},
        {"name": "Call", "everyone": True, "when": NEVER, "results": [{"arrive": "Secretreserve"}]},
        {"name": "Secrettrick", "when": NEVER, "results": [{"damage": "1"}]},
    ],
    "traits": [
        {"name": "Doom", "everyone": True, "on": "round", "when": NEVER, "results": [{"win": "Secretside"}]},
        {"name": "Secretmines", "on": "round", "results": MINES},
    ],
    "tables": [{"name": "Secretblasts", "rows": [{"text": "A bang", "results": [{"damage": "1"}]}]}],
}
UNSEEN = {"design": "hulk", "side": "Secretside", "at": [0, 900], "traits": ["Secretmines"]}


def secrets_in(content):
    return set(re.findall(r"secret[a-z]{4,}", str(content).lower()))


@pytest.mark.parametrize("rival", [False, True])
def test_posts_exports_and_the_rules_keep_what_homebrew_and_rulings_would_give_away(tmp_path, rival):
    tricky = {"name": "Yankee", "design": "hulk", "side": "Red", "at": [5, 5], "actions": ["Secrettrick"]}
    ghost, reserve = {"name": "Secretghost", "hidden": True}, {"name": "Secretreserve", "waiting": True}
    scenario = platforms(tricky | {"player": rival}, UNSEEN | ghost, UNSEEN | reserve, **HOMEBREW)
    forum = Forum(tmp_path, scenario, [("Ana", ["0"]), *[("Cy", ["3"])] * rival])
    battle, ana = forum.battle, forum.seat("Ana")
    for command in (
        c.Whisper(ana.id, "Secretword"),
        c.MakeRuling({"who": "4", "name": "Secretshot", "results": [{"damage": "1", "to": "Alpha"}]}),
        c.MakeRuling({"who": "0", "name": "Poke", "results": [{"damage": "1", "to": "Secretghost"}]}),
    ):
        forum.host.submit(REFEREE, command)
    posts = forum.post(side="Blue")
    forum.game.resolve()
    posts += forum.post(side="Blue")

    assert all(each in posts for each in ("A bang", "Flare"))
    assert not secrets_in(posts)
    assert not secrets_in(reference_lines(battle.rules, battle.state.homebrew, secrets=False))
    for what in (Export.JSON, Export.REPLAY, Export.SHEETS, Export.CARDS):
        assert not secrets_in(export(battle, what)), what
    assert secrets_in(json.encode(view_of(battle, ana, None, at_table=True))) == {"secretword"}
    assert "secretghost" in secrets_in(export(battle, Export.JSON, secrets=True))
