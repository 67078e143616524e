"""A person may choose any enemy that the rules allow, however many are nearer."""

from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.movement.narrative import ChooseRange
from starfray.rulesets.starborn.rules.movement.sailing import PlotMove
from starfray.testing.staging import scenario_of
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, Fight

PRIZE = 7


def screened(screen_at, prize_at, **settings):
    ships = [
        {"design": "lantern-sloop", "side": "Blue", "at": [0, 0], "facing": "north"},
        *[{"design": "gnat-skiff", "side": "Red", "at": [0, screen_at]}] * (PRIZE - 1),
        {"design": "tallow-hauler", "side": "Red", "name": "Prize", "at": [0, prize_at]},
    ]
    return Fight(scenario_of("starborn", *ships, settings=settings))


def offered(fight, question):
    return {id for id, option in fight.options(question).items() if not option.unavailable}


def test_called_shots_and_spells_reach_past_a_screen():
    fight = screened(1, 3)
    assert {f"fire:{PRIZE}:sails", f"fire:{PRIZE}:weapon-2"} <= offered(fight, CrewAction(0, GUNNER))
    assert f"cast-1:{PRIZE}:runework" in offered(fight, HelmAction(0, HELMSMAN))


def test_any_ship_in_the_hex_can_be_rammed_or_grappled():
    assert {f"ram:{PRIZE}", f"grapple:{PRIZE}"} <= offered(screened(0, 0), HelmAction(0, HELMSMAN))


def test_the_helmsman_can_make_for_any_enemy():
    fight = screened(1, 5)
    moves = fight.options(PlotMove(0, HELMSMAN)).values()
    assert {"Engage Prize", "Come alongside Prize"} <= {x for each in moves for x in (each.label, *each.also)}
    fight = screened(1, 5, map="narrative")
    assert f"{PRIZE}:0" in offered(fight, ChooseRange(0, HELMSMAN))
    assert f"outmaneuver:{PRIZE}" in fight.calls()


def test_with_no_map_every_enemy_is_listed_so_that_its_range_can_be_put_right():
    fight = screened(1, 3)
    fight.state.mapless = True
    assert f"ram:{PRIZE}" in fight.options(HelmAction(0, HELMSMAN))
