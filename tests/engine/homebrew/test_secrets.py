from starfray.battle.knowledge import known, known_event
from starfray.engine.homebrew.models import Check, Result
from starfray.engine.homebrew.results import MOST_TABLE_ROLLS
from starfray.engine.homebrew.ruling import Ruling
from starfray.engine.homebrew.rulings import Ruled
from starfray.engine.homebrew.traits import BeginRound
from starfray.engine.snapshots import freeze

GHOST = {"design": "skiff", "name": "Ghost", "side": "Smugglers", "hidden": True}


def told(fight, side):
    seen = known(fight.rules, fight.state, side)
    return [each.text() for event in fight.events if (each := known_event(seen, event, side))]


def test_what_a_hidden_ship_does_is_felt_but_not_named(staged):
    results = [{"damage": "2", "to": "Customs"}, {"modify": "attack", "by": -1, "to": "Customs"}]
    traits = [{"name": f"Ghost {kind}", "on": "round", "results": results} for kind in ("guns", "mines")]
    fight = staged(GHOST | {"traits": ["Ghost guns", "Ghost mines"]}, traits=traits)
    fight.run(BeginRound())
    fight.run(BeginRound())
    assert [each.value for each in fight.ships[0].effects] == [-1, -1]
    assert sum("reels" in line for line in told(fight, "Customs")) == 4
    assert not any("Ghost" in line for line in told(fight, "Customs"))
    assert b"Ghost" not in freeze(known(fight.rules, fight.state, "Customs"))


def test_a_side_knows_its_own_homebrew_and_none_of_an_enemys_actions_or_uses(staged):
    mine = {"name": "Mine", "uses": 2, "results": [{"roll_on": "Blasts", "to": "Ghost"}]}
    fight = staged(
        GHOST, cutter={"actions": ["Mine"]}, actions=[mine], tables=[{"name": "Blasts", "rows": [{}]}]
    )
    fight.shoot(answers=["action:mine"])
    ours, theirs = (known(fight.rules, fight.state, side) for side in ("Customs", "Smugglers"))
    assert (list(ours.homebrew.actions), list(ours.homebrew.tables)) == (["Mine"], ["Blasts"])
    assert ours.ships[0].used
    assert b"Ghost" not in freeze(ours)
    assert not any(secret in freeze(theirs) for secret in (b"Mine", b"Blasts"))


def test_each_ship_of_a_fleet_gets_its_roll_and_each_chain_stops(staged):
    tables = [{"name": "Storm", "rows": [{"text": "Gust", "results": [{"roll_on": "Storm"}] * 3}]}]
    trait = {"name": "Weather", "everyone": True, "on": "round", "results": [{"roll_on": "Storm"}]}
    fight = staged(GHOST, traits=[trait], tables=tables)
    fight.run(BeginRound())
    assert fight.story.count("Gust") == 3 * MOST_TABLE_ROLLS


def test_a_ruling_names_no_hidden_ship(staged):
    fight = staged(GHOST)
    ruling = Ruling(who="0", check=Check(skill="luck"), success=(Result(damage="1", to="Ghost"),))
    fight.run(Ruled(fight.ships[0], ruling.text), dice=[20])
    assert "Ghost" not in str([told(fight, "Customs"), fight.asked[0].options(fight.state)])
