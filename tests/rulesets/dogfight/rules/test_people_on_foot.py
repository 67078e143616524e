"""People outside ships, and the two scales of damage."""

import pytest

from starfray.engine.state import Status
from tests.rulesets.dogfight.fights import FIGHTER, PARTY, RIFLE, SHIELDED, WARSHIP, Fight


@pytest.mark.pins("dogfight", "scale")
def test_a_ship_weapons_7_is_28_to_a_person():
    fight = Fight(theirs=PARTY, red={"crew": [{"hit_points": 30}]})
    fight.act("fire:0:1", dice=[20, 3, 7])
    assert [person.hit_points for person in fight.red.crew] == [2, 10]


@pytest.mark.pins("dogfight", "personal-weapon", "scale")
def test_a_rifles_7_is_3_to_a_ship_and_the_referee_may_limit_its_shots():
    fight = Fight(PARTY, personal_shots=2)
    fight.work(["shoot:1"], [], dice=[10, 9, 7, 3, 10])
    assert fight.red.hull == 97


def test_shields_come_off_a_rifles_damage_after_it_is_halved():
    fight = Fight(PARTY, SHIELDED | {"shields": 2}, personal_shots=1)
    fight.work(["shoot:1"], [], dice=[10, 9, 10, 7])
    assert fight.red.hull == 99


def test_a_rifles_7_is_7_to_a_person():
    fight = Fight(PARTY, PARTY, personal_shots=1)
    fight.work(["shoot:1"], [], [], [], dice=[10, 9, 7])
    assert fight.red.crew[0].hit_points == 3


def test_people_on_foot_dodge_with_their_own_skill():
    fight = Fight(theirs=PARTY, red={"crew": [{"dodge": 6}]})
    fight.fire(16, 10)
    assert fight.red.crew[0].hit_points == 10


def test_a_party_is_out_when_nobody_is_left_standing():
    fight = Fight(theirs=PARTY, red={"crew": [{"wounds": 10}]})
    fight.fire(10, 9, 3)
    assert fight.red.status is Status.DISABLED


def test_a_shot_passes_to_the_next_target_in_the_order_when_the_first_is_gone():
    fight = Fight(PARTY, FIGHTER | {"hull": 3}, more=[{"design": "theirs", "side": "Red"}])
    fight.work(["shoot:1", "shoot:2"], [], dice=[10, 9, 7, 10, 9, 7])
    assert [ship.status for ship in fight.ships[1:]] == [Status.DESTROYED] * 2


def test_a_passenger_may_shoot_from_a_ship_but_not_far_along_the_track():
    boat = FIGHTER | {"stations": ["pilot", "passenger"], "personal_weapon": RIFLE}
    fight = Fight(boat, WARSHIP)
    fight.work(["shoot:1"], dice=[5, 8])
    assert fight.red.hull == 96
    fight.red.x = 2
    fight.work(dice=[])
    assert not fight.asked
