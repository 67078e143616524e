import pytest

from starfray.engine.state import Outcome
from starfray.rulesets.starborn.rules.repairs import jobs
from starfray.rulesets.starborn.rules.turns import CrewActs, HelmActs
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, duel

HARMS = ["sails_damaged", "rigging_damaged", "holes", "speed_lost", "maneuverability_lost"]


def after_the_battle(fight):
    fight.state.outcome = Outcome("Blue", "")
    return {call.id: call.step for call in fight.rules.repairs(fight.state, fight.ours)}


@pytest.mark.pins("starborn", "repair")
@pytest.mark.parametrize("harm", HARMS)
def test_a_round_and_an_average_check_mend_one_part(harm):
    fight = duel(distance=20)
    setattr(fight.ours, harm, True if harm.endswith("damaged") else 1)
    fight.run(CrewActs(fight.ours), dice=[11])
    assert getattr(fight.ours, harm)
    fight.run(CrewActs(fight.ours), dice=[12])
    assert not getattr(fight.ours, harm)


def test_damaged_runework_hinders_its_own_repair():
    fight = duel(distance=20)
    fight.ours.runework_damaged, fight.ours.speed = True, 0
    fight.run(CrewActs(fight.ours), dice=[16])
    fight.run(CrewActs(fight.ours), dice=[17])
    assert not fight.ours.runework_damaged


def test_spare_hands_share_out_the_jobs_and_each_mends_one_thing():
    fight = duel(distance=20)
    weapon = fight.ours.weapons[0]
    fight.ours.holes, weapon.damaged, weapon.hit_points = 2, True, 0
    fight.run(CrewActs(fight.ours), dice=[12, 12])
    assert (fight.ours.holes, weapon.damaged, weapon.hit_points) == (1, False, 50)


def test_a_helmsman_who_is_left_alone_makes_repairs():
    fight = duel({"weapons": [], "lookouts": 0, "carpenters": 0, "deckhands": 0})
    fight.ours.fires = 1
    fight.run(HelmActs(fight.ours, fight.ours.crew[HELMSMAN]), dice=[])
    assert not fight.ours.fires


def test_after_the_battle_everything_can_be_mended_at_plus_10():
    fight = duel()
    ship = fight.ours
    assert not after_the_battle(fight)
    ship.hit_points, ship.rigging_damaged, ship.weapons[0].hit_points = 120, True, 7
    ship.crew[GUNNER].hit_points, ship.crew[HELMSMAN].fatigue = 0, 2
    offered = after_the_battle(fight)
    fight.run(offered["repair:rigging"], offered["repair:weapon-1"], offered["rest"], dice=[2, 2])
    fight.run(offered["repair:hull"], dice=[2, 10, 10, 10, 10])
    assert (ship.hit_points, jobs(ship)) == (150, [])
    assert not after_the_battle(fight)
