import pytest

import starfray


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


def test_simulating():
    report = starfray.simulate(starfray.load_scenario("osr-duel"), 30, seed=2)
    assert sum(report.wins.values()) + report.draws == report.battles == 30
