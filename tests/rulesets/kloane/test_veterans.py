from starfray.engine.state import Outcome, Status, Step
from starfray.rulesets.kloane.state import Drive
from starfray.rulesets.kloane.systems import fighters_in, wings_aboard
from tests.rulesets.kloane.fights import CRUISER, KNIGHT, Fight, at, blue, red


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
    assert (ship.damage.helm, ship.damage.launch_tubes, ship.wing_losses) == (True, False, [])
    fight.call(ship, "new-crew")
    assert ship.quality == "elite"


def test_a_carriers_lost_fighters_stay_lost_until_a_port_replaces_them():
    old = Fight(blue(CRUISER, launched=2), red())
    old.adjust(old.ships[1], hull=1)
    old.adjust(old.ships[2], hull=9)
    old.run(Step("attack", old.red.id, at(old.red, "gunner").id), dice=[20, 3], answers=["fire:1"])
    fight = next_battle(old.blue, CRUISER)
    assert [fighters_in(wing) for wing in wings_aboard(fight.state, fight.blue)] == [2] + [3] * 10
    fight.call(fight.blue, "new-fighters")
    fight = next_battle(fight.blue, CRUISER)
    assert [fighters_in(wing) for wing in wings_aboard(fight.state, fight.blue)] == [3] * 12


def test_disabling_the_last_enemy_wins_by_capturing_it():
    fight = Fight(objectives=[{"side": "Blue", "goal": "capture"}])
    fight.adjust(fight.red, hull=1)
    fight.fire(dice=[20, 3, 5], intent="disable")
    fight.end_round()
    assert fight.red.status is Status.CAPTURED
    assert "The objective is met: capture Red" in fight.state.outcome.text


def test_a_character_who_died_in_a_wing_does_not_fly_in_the_next_battle():
    ships = blue(CRUISER, launched=1, wings=[{"name": "Lance", "crew": [KNIGHT]}]), red()
    old, fight = Fight(*ships), Fight(*ships)
    old.adjust(old.named("Lance"), hull=1)
    old.run(Step("attack", old.red.id, at(old.red, "gunner").id), dice=[20, 3, 1, 1], answers=["fire:1"])
    fight.rules.carry_over(fight.state, fight.blue, old.blue)
    assert fight.blue.fallen == ["Yseult"]
    assert not any(pilot.named for pilot in fight.named("Lance").crew)
