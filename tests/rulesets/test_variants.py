"""A variant of a game is a small subclass in a package of its own."""

import sys
from importlib.metadata import EntryPoint

import pytest

from starfray import Battle, load_scenario
from starfray.engine import registry

FILES = {
    "__init__.py": "",
    "game.py": """
from starfray.engine import step, steps_of
from starfray.rulesets.dogfight.game import Dogfight


@step("bearings")
def Bearings(table):
    table.tell("fog", "Fog hides every turn.")


class Foggy(Dogfight):
    id = "foggy"
    title = "Dogfight in fog"
    steps = {**Dogfight.steps, **steps_of(__package__)}

    def odds(self, state, question, option):
        return None


RULES = Foggy()
""",
    "rules.toml": '[[rules]]\nid = "fog"\ntitle = "Fog"\norigin = "house"\nsummary = "Nobody turns."\n',
}


@pytest.fixture
def variant(tmp_path, monkeypatch):
    (tmp_path / "foggy").mkdir()
    for name, text in FILES.items():
        (tmp_path / "foggy" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    known = registry._entry_points() | {"foggy": EntryPoint("foggy", "foggy.game:RULES", "starfray.rulesets")}
    monkeypatch.setattr(registry, "_entry_points", lambda: known)
    yield registry.rule_set("foggy")
    registry.rule_set.cache_clear()
    del sys.modules["foggy"], sys.modules["foggy.game"]


def played(name):
    """The log, and whether any option came with odds."""
    battle, odds = Battle(load_scenario(name), seed=1), False
    for _ in range(12):
        for question in battle.questions[:1]:
            odds |= any(option.odds for option in question.options)
            battle.answer(question, question.suggested)
    return [line.text for line in battle.view().log], odds


def test_a_variant_has_its_games_files_and_leaves_its_battles_alone(variant):
    original = registry.rule_set("dogfight")
    assert set(variant.reference) == {*original.reference, "fog"}
    assert variant.part("stat_blocks") is original.part("stat_blocks")

    log, odds = played("foggy-first-night")
    assert "Fog hides every turn." in log
    assert not odds

    log, odds = played("dogfight-first-night")
    assert "Fog hides every turn." not in log
    assert odds
