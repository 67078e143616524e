import re
from pathlib import Path

import pytest

import starfray

README = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")


def test_the_readmes_python_example_fights_a_battle_to_its_end(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(example, {})
    assert "Victory for" in capsys.readouterr().out


def test_the_readmes_scenario_is_valid(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", README, re.DOTALL)
    (tmp_path / "example.toml").write_text(example, encoding="utf-8")
    assert starfray.Battle(starfray.load_scenario(tmp_path / "example.toml")).questions


def test_answering_undoing_and_viewing():
    scenario = starfray.load_scenario(
        "osr-duel", settings={"generic_crew.dex": 18}, captains={"empire": "random"}
    )
    battle = starfray.Battle(scenario, seed=1)
    (question,) = battle.questions
    with pytest.raises(starfray.IllegalError):
        battle.answer(question, "dance")
    battle.answer(question, "defensive")
    assert "Dex 18" in battle.view("rebels").ships[0].crew[0].notes
    assert "defensive" in [line.rule for line in battle.view().log]
    battle.undo()
    assert "defensive" not in [line.rule for line in battle.view().log]
    with pytest.raises(starfray.StaleError):
        battle.answer(question, "normal")
