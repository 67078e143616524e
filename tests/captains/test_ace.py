from random import Random

import pytest

from starfray.captains.ace import AceCaptain
from starfray.engine.choices import as_value
from starfray.engine.registry import rule_set
from starfray.engine.snapshots import freeze
from starfray.engine.table import Table
from starfray.rulesets.osr.rules.attacks import shots
from starfray.testing.staging import Stage
from tests.battles import ALPHA, ZULU, platforms

PLAYOUTS = AceCaptain(evaluates=False, budget=1_500)


def aces_shot(stage, captain=PLAYOUTS, seed=0):
    stage.state.phase = "Attacks"
    attack = shots.Attack(stage.ships[ALPHA], stage.ships[ALPHA].crew[0])
    stage.run(attack, answers=["hold"])
    table = Table(stage.rules, stage.state, seed)
    table.begin_step(attack)
    return as_value(captain.answer(table, stage.asked[0], Random(1)))


def test_playouts_find_a_better_answer_than_the_suggestion_and_leave_the_battle_alone(monkeypatch):
    stage = Stage(platforms(settings={"generic_crew": {"ranged": 30}}))
    monkeypatch.setattr(shots.ChooseShot, "suggest", lambda question, state: "hold")
    stage.state.phase = "Attacks"
    before = freeze(stage.state)
    assert aces_shot(stage) == f"0:{ZULU}"
    assert freeze(stage.state) == before


@pytest.mark.parametrize("captain", [PLAYOUTS, AceCaptain()])
def test_an_ace_is_shown_neither_hidden_ships_nor_the_dice(monkeypatch, captain):
    rules, shown = rule_set("osr"), []

    def noting(method):
        original = getattr(rules, method)
        monkeypatch.setattr(
            type(rules), method, lambda self, state, x: shown.append(freeze(state)) or original(state, x)
        )

    noting("ace_answer")
    noting("strength")
    lurker = {"name": "Lurker", "design": "hulk", "side": "Red", "at": [0, 3], "hidden": True}
    answers = {aces_shot(Stage(platforms(lurker)), captain, seed) for seed in (1, 2, 3)}
    assert (len(answers), bool(shown)) == (1, True)
    assert not any(b"Lurker" in state for state in shown)
