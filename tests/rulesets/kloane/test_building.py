from collections import Counter

import pytest

from starfray.errors import InputError
from starfray.rulesets.kloane.rules.duties import Duty, PassengerActs
from starfray.rulesets.kloane.rules.skills import level_of
from tests.rulesets.kloane.fights import CRUISER, FIGHTER, FRIGATE, KNIGHT, WING, Fight, at, blue, red


@pytest.mark.parametrize(
    ("ship_class", "hull", "ac", "damage", "speed"),
    [
        (1, 5, 15, "1d6", 2),
        (2, 15, 14, "1d6", 2),
        (3, 30, 13, "1d6", 1),
        (4, 45, 13, "1d8", 1),
        (5, 60, 13, "1d8", 1),
        (6, 90, 14, "1d10", 1),
        (7, 130, 14, "1d10", 1),
        (8, 180, 15, "1d12", 1),
    ],
)
def test_a_design_takes_its_numbers_from_its_class(ship_class, hull, ac, damage, speed):
    ship = Fight(blue("Plain"), red(), designs=[{"name": "Plain", "class": ship_class}]).blue
    assert (ship.hull, ship.ac, ship.gun_damage, ship.speed, ship.guns) == (
        hull,
        ac,
        damage,
        speed,
        ship_class,
    )


@pytest.mark.parametrize(
    ("design", "quality", "level"),
    [(FRIGATE, "average", 2), (FRIGATE, "good", 3), (FRIGATE, "elite", 4), (FIGHTER, "average", 1)],
)
def test_a_crews_level_goes_by_class_and_quality(design, quality, level):
    fight = Fight(blue(design, quality=quality), red())
    assert level_of(fight.state, fight.blue, fight.blue.crew[0]) == level
    assert fight.blue.crew[0].hit_points == 4 + 4 * level


def test_a_cruiser_has_three_officers_a_flight_coordinator_and_six_gunners():
    stations = Counter(person.station for person in Fight(blue(CRUISER), red()).blue.crew)
    assert stations == {"pilot": 1, "navigator": 1, "engineer": 1, "flight-coordinator": 1, "gunner": 6}


@pytest.mark.pins("kloane", "skill", "crew-quality")
@pytest.mark.parametrize(("die", "made"), [(12, True), (11, False)])
def test_a_level_3_crew_needs_12_for_a_skill(die, made):
    fight = Fight(blue(quality="good"), red())
    fight.call(fight.blue, "computer:0", dice=[die])
    assert fight.last_roll.succeeded is made


@pytest.mark.parametrize(("skill", "made"), [("pilot", True), ("mechanics", False)])
def test_a_characters_own_target_replaces_the_usual_one_for_that_skill(skill, made):
    fight = Fight(blue(crew=[{"name": "Ilse", "pilot": 7}]), red())
    fight.call(fight.blue, f"{skill}:0", dice=[7])
    assert fight.last_roll.succeeded is made


@pytest.mark.pins("kloane", "save")
@pytest.mark.parametrize(("save", "die", "made"), [("pre", 10, True), ("pre", 9, False), ("phy", 11, False)])
def test_a_level_4_character_saves_on_12_with_the_attribute_added(save, die, made):
    fight = Fight(blue(crew=[KNIGHT]), red())
    fight.call(fight.blue, f"{save}:0", dice=[die])
    assert fight.last_roll.succeeded is made


def test_an_empty_station_does_nothing_until_someone_spends_a_round_taking_it_over():
    fight = Fight(blue(), red(at=20))
    at(fight.blue, "pilot").hit_points = 0
    fight.navigate()
    assert [person.id for person in fight.blue.crew if person.station == "pilot"] == [0, 1]
    fight.play("Pilot")
    assert fight.blue.x == 0
    fight.end_round()
    fight.play("Pilot")
    assert fight.blue.x > 0


def test_a_passenger_is_asked_only_when_a_station_is_empty():
    fight = Fight(blue(crew=[{"name": "Envoy", "station": "passenger"}]), red())
    assert Duty(0, 0).forced(fight.state)
    at(fight.blue, "engineer").hit_points = 0
    fight.act(PassengerActs, "passenger", "station:engineer")
    assert fight.blue.crew[0].station == "engineer"


@pytest.mark.parametrize(
    ("ship", "complaint"),
    [
        (blue(FIGHTER, crew=[{}, {}, {}]), "a fighter holds 2 at most"),
        (blue(crew=[{"station": "gunner"}] * 4), "3 guns, too few for 4 gunners"),
        (blue(crew=[{"station": "flight-coordinator"}]), "has no flight coordinator"),
        (blue(WING, crew=[{"station": "gunner"}]), "a wing's crew is its 3 pilots"),
        (blue(CRUISER, launched=13), "carries 12 wings, not 13"),
    ],
)
def test_an_impossible_ship_is_refused_with_the_reason(ship, complaint):
    with pytest.raises(InputError, match=complaint):
        Fight(ship, red())


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        ({"class": 5, "squadrons": 2}, "class 5 has room for 1"),
        ({"class": 2, "wing": True}, "a wing is class 1"),
        ({"class": 1, "wing": True, "hull": 20}, "are settings"),
        ({"class": 5, "fighters": FRIGATE}, "wing = true"),
    ],
)
def test_an_impossible_design_is_refused_with_the_reason(design, complaint):
    with pytest.raises(InputError, match=complaint):
        Fight(blue("Odd"), red(), designs=[{"name": "Odd", **design}])
