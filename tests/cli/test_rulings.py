import starfray as api
from tests.cli.test_play import PICKET, saved_state


def test_a_stunt_is_ruled_on_and_kept_in_the_terminal(starfray, data_folder):
    card = ["ruling", "if it works", 'say = "Alarms wail."', "how hard", "no roll", "make it so"]
    played = starfray(*PICKET, typed=["something", "I dazzle them", *card, "keep", "everyone"])
    assert "has an idea: I dazzle them" in played.out
    assert "│ Alarms wail. │" in played.out
    assert list(saved_state(data_folder).homebrew.actions) == ["Dazzle them"]
    assert "Dazzle them" in next((data_folder / "house-rules").glob("*.toml")).read_text()


def test_a_program_is_asked_for_rulings_only_if_it_referees():
    scenario = api.load_scenario("osr-duel")
    assert "improvise" not in [each.id for each in api.Battle(scenario, seed=1).questions[0].options]
    battle = api.Battle(scenario, seed=1, referee=True)
    battle.answer(battle.questions[0], "improvise:I hail them")
    battle.answer(battle.questions[0], {"results": [{"modify": "attack", "by": 3}]})
    battle.keep("ship", name="Hail")
    battle.rule({"who": "0", "results": [{"say": "Static."}]})
    battle.add_homebrew({"traits": [{"name": "Lucky", "modifiers": {"attack": 1}}]}, to="0")
    story = " ".join(line.text for line in battle.view().log)
    assert all(words in story for words in ("bonus of +3", "has Hail", "Static.", "has Lucky"))
