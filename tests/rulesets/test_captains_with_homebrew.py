"""In every game, with no code for the action, a captain gains by good homebrew and loses nothing by bad."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from starfray.analysis.fast_battle import fight
from starfray.engine.homebrew.models import Action, Homebrew
from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.engine.snapshots import freeze
from starfray.files.scenarios import load_scenario

pytestmark = pytest.mark.parametrize("game", rule_set_ids())


def endings(game, results, battles, **keys):
    scenario = load_scenario(f"{game}-mirror")
    opening = opening_of(scenario)
    actions = {
        f"Trick {number}": convert(
            {"name": f"Trick {number}", "target": "enemy", "results": [each], **keys}, Action
        )
        for number, each in enumerate(results)
    }
    opening.homebrew = Homebrew(game, actions) if actions else None
    for ship in opening.ships:
        ship.actions = tuple(actions) if ship.side == "Blue" else ()
    return [fight(replace(scenario, opening=freeze(opening)), seed).state for seed in range(battles)]


def test_harmful_actions_are_never_taken_even_for_free(game):
    vocabulary = rule_set(game).vocabulary
    harms = [
        {"damage": vocabulary.usual_damage},
        {"wound": "1d6"},
        {"modify": "attack", "by": -2},
        {"modify": "damage", "by": 2, "to": "target"},
        {"restore": "hull", "amount": "2d6", "to": "target"},
        {"inflict": next(iter(vocabulary.conditions))},
        {"roll_on": next(iter(vocabulary.tables))},
        {"surrender": True},
    ]
    (ending,) = endings(game, harms, 1, free=True)
    assert not any(ship.used for ship in ending.ships)
    assert ending.outcome == endings(game, [], 1)[0].outcome


def test_a_side_with_a_good_action_wins_more(game):
    def wins(results):
        return sum(each.outcome.winner == "Blue" for each in endings(game, results, 8))

    blow = {"damage": f"({rule_set(game).vocabulary.usual_damage})x3", "to": "target"}
    assert wins([blow]) > wins([])
