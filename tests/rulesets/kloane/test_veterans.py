from starfray.engine.state import Outcome, Status
from starfray.rulesets.kloane.models.state import Drive
from tests.rulesets.kloane.fights import CRUISER, Fight, blue, red


def next_battle(veteran, *design):
    fight = Fight(blue(*design, quality="elite"), red())
    fight.rules.carry_over(fight.state, fight.blue, veteran)
    fight.state.outcome = Outcome("Blue", "")
    return fight


def test_damage_lasts_through_a_refit_and_a_port_replaces_a_mauled_crew():
    old = Fight(blue(CRUISER, quality="elite"), red())
    old.adjust(old.blue, hull=20, quality="good", drive="down", **{"damage.launch_tubes": True})
    old.blue.damage.helm = True
    fight = next_battle(old.blue)
    ship = fight.blue
    assert (ship.hull, ship.quality, ship.drive) == (1, "good", Drive.DOWN)
    assert (ship.damage.helm, ship.damage.launch_tubes) == (True, False)
    fight.call(ship, "new-crew")
    assert ship.quality == "elite"


def test_disabling_the_last_enemy_wins_by_capturing_it():
    fight = Fight(objectives=[{"side": "Blue", "goal": "capture"}])
    fight.adjust(fight.red, hull=1)
    fight.fire(dice=[20, 3, 5], intent="disable")
    fight.end_round()
    assert fight.red.status is Status.CAPTURED
    assert "The objective is met: capture Red" in fight.state.outcome.text
