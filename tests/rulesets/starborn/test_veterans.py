import pytest

from starfray.engine.state import Outcome
from starfray.rulesets.starborn.rules.repairs import jobs
from tests.rulesets.starborn.fights import HELMSMAN, armed, duel

HARMS = {
    "sails_damaged": True,
    "rigging_damaged": True,
    "runework_damaged": True,
    "holes": 2,
    "speed_lost": 1,
    "maneuverability_lost": 3,
}


def battered():
    ship = duel({"batteries": 8}).ours
    for name, value in HARMS.items():
        setattr(ship, name, value)
    ship.hit_points, ship.fires, ship.charge, ship.x = 100, 1, 0, 7
    ship.weapons[0].hit_points, ship.weapons[0].damaged, ship.weapons[0].reloading = 20, True, 2
    ship.crew[HELMSMAN].fatigue, ship.crew[HELMSMAN].shaken = 2, True
    return ship


def next_battle(veteran, **design):
    fight = duel({"batteries": 8} | design)
    fight.rules.carry_over(fight.state, fight.ours, veteran)
    return fight


def test_damage_and_fatigue_last_but_fires_place_loading_and_spent_charge_do_not():
    fight = next_battle(battered())
    ship, weapon, helm = fight.ours, fight.ours.weapons[0], fight.ours.crew[HELMSMAN]
    assert {name: getattr(ship, name) for name in HARMS} == HARMS
    assert (ship.hit_points, weapon.hit_points, weapon.damaged, helm.fatigue) == (100, 20, True, 2)
    assert (ship.fires, ship.x, ship.charge, weapon.reloading, helm.shaken) == (0, 0, 8, 0, False)
    assert not fight.rules.faults(fight.state)


@pytest.mark.parametrize(("hp", "left"), [(200, 150), (40, 1)])
def test_a_refit_keeps_the_hull_damage_without_wrecking_the_ship_and_its_new_weapon_is_whole(hp, left):
    veteran = battered()
    veteran.crew = []
    ship = next_battle(veteran, **armed("light ballista", hp=hp)).ours
    assert (ship.hit_points, ship.weapons[0].hit_points, ship.weapons[0].damaged) == (left, 30, False)


def test_a_hulk_stays_unfit_even_with_a_larger_hull():
    veteran = battered()
    veteran.hit_points = 0
    fight = next_battle(veteran, hp=300)
    assert fight.rules.faults(fight.state) == ["Ours: a wreck in the fight"]


def test_everything_that_lasts_can_be_mended():
    fight = next_battle(battered())
    ship, fight.state.outcome = fight.ours, Outcome("Blue", "")
    for _ in range(60):
        fight.run(*(call.step for call in fight.rules.repairs(fight.state, ship)[:1]))
    assert (ship.hit_points, jobs(ship), ship.crew[HELMSMAN].fatigue) == (150, [], 0)
