"""What a regular crew does."""

from starfray.engine import as_value
from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.rules.attacks import ChooseAction
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs
from starfray.rulesets.dogfight.rules.distance_track import Move
from tests.rulesets.dogfight.fights import FIGHTER, FREIGHTER, GUN, TURRET, WARSHIP, Fight


def suggested(fight, crew=0):
    return as_value(ChooseAction(0, crew).suggest(fight.state))


def test_a_fighter_fires_at_what_is_ahead_and_lines_up_on_what_is_not():
    fight = Fight()
    assert suggested(fight) == "fire:0:1"
    fight.bearings(Field.LEFT)
    assert suggested(fight) == "line-up:1"


def test_a_pilot_does_not_spoil_the_aim_of_gunners_who_have_a_shot():
    fight = Fight(FREIGHTER | {"weapons": [*FREIGHTER["weapons"][:1], TURRET | {"damage": "4d20"}]})
    fight.bearings(Field.LEFT)
    assert suggested(fight) == "hold"


def test_a_lone_pilot_stops_to_fight_a_large_fire_but_a_gunner_leaves_it_to_the_passengers():
    alone, crewed = Fight(), Fight(FREIGHTER)
    alone.blue.large_fires = crewed.blue.large_fires = 1
    assert (suggested(alone), suggested(crewed, crew=1)) == ("hold", "fire:1:1")


def test_a_mechanic_sees_to_the_fire_then_the_reactor_then_the_rest():
    fight = Fight(FREIGHTER, blue={"offline": {"hyperdrive": 1, "reactor": 1, "weapons": 1}})
    fight.blue.small_fires = [3]
    order = ChooseJobs(0, 2).suggest(fight.state)
    assert as_value(order) == ["fires", "repair:reactor", "repair:weapons", "repair:hyperdrive"]


def test_an_unarmed_ship_and_a_crippled_one_plot_a_jump():
    crippled = Fight()
    crippled.blue.hull = 10
    assert suggested(Fight(FIGHTER | {"weapons": []})) == suggested(crippled) == "jump"


def test_a_ship_closes_no_farther_than_its_weapons_need():
    fight = Fight(theirs=WARSHIP, red={"at": 5})
    fight.blue.initiative = 20
    fight.run(Move(fight.blue))
    assert fight.blue.x == 2


def test_a_torpedo_is_kept_for_a_target_that_needs_one():
    bomber = FIGHTER | {"weapons": [GUN, {"name": "torpedo", "damage": "8d8", "ammunition": 2}]}
    assert suggested(Fight(bomber, FIGHTER | {"hull": 14})) == "fire:0:1"
    assert suggested(Fight(bomber, WARSHIP)) == "fire:1:1"


def test_a_lone_pilot_who_wants_to_run_mends_the_hyperdrive_and_does_not_line_up():
    fight = Fight(blue={"offline": {"hyperdrive": 3}})
    fight.blue.hull = 10
    fight.bearings(Field.LEFT)
    assert suggested(fight) == "hold"
