import pytest

from starfray.engine.state import Status
from starfray.rulesets.kloane.rules.attacks import Battery, ChooseTarget
from tests.rulesets.kloane.fights import CRUISER, FIGHTER, Fight, at, blue, red


@pytest.mark.pins("kloane", "gunnery", "damage")
@pytest.mark.parametrize(("distance", "needs"), [(0, 12), (1, 12), (2, 13), (5, 16)])
def test_a_gunner_adds_half_their_level_and_loses_1_for_each_su_past_the_first(distance, needs):
    fight = Fight(blue(quality="good"), red(at=distance))
    assert fight.options(ChooseTarget, "gunner")["fire:1"].chance == (21 - needs) / 20
    fight.fire(dice=[needs - 1])
    fight.fire(dice=[needs, 5])
    assert fight.red.hull == 25


def test_guns_reach_5_su():
    fight = Fight(blue(), red(at=6))
    assert fight.options(ChooseTarget, "gunner")["fire:1"].unavailable == "it is 6 SU away, and guns reach 5"
    fight.play("Gunnery", dice=[])
    assert not fight.asked


@pytest.mark.parametrize(("ac", "dice", "hull"), [(40, [20, 2], 28), (0, [1], 30)])
def test_a_natural_20_hits_and_a_1_misses(ac, dice, hull):
    fight = Fight()
    fight.red.ac = ac
    fight.fire(dice=dice)
    assert fight.red.hull == hull


def test_a_cruisers_six_nameless_gunners_take_one_order():
    fight = Fight(blue(CRUISER), red())
    fight.run(Battery(fight.blue), dice=[15, 2] * 6)
    assert len(fight.asked) == 1
    assert fight.red.hull == 18


def test_a_named_gunner_is_asked_apart_from_the_battery():
    fight = Fight(blue(crew=[{"name": "Odran", "station": "gunner"}]), red())
    fight.play("Gunnery")
    assert [(each.crew, each.guns) for each in fight.asked if each.ship == 0] == [(0, 1), (4, 2)]


def test_a_battery_takes_a_new_order_when_its_target_is_gone():
    fight = Fight(blue(), red(FIGHTER), red(name="Other"))
    fight.run(Battery(fight.blue), answers=["fire:1"], dice=[20, 6, 1, 15, 3, 15, 4])
    assert (fight.red.status, fight.named("Other").hull) == (Status.DESTROYED, 23)
    assert [question.guns for question in fight.asked] == [3, 2]


def test_a_battery_can_aim_each_gun_separately():
    fight = Fight(blue(), red(), red(name="Other"))
    fight.run(Battery(fight.blue), answers=["split", "fire:1", "fire:2", "stand-by"], dice=[15, 1, 15, 2])
    assert (fight.red.hull, fight.named("Other").hull) == (29, 28)


def test_the_rest_of_a_battery_fires_when_one_gunner_leaves_for_the_helm():
    fight = Fight()
    at(fight.blue, "pilot").hit_points = 0
    fight.run(Battery(fight.blue), dice=[15, 1, 15, 1])
    assert fight.red.hull == 28
    assert "Blue's gunner 1 takes over as pilot" in fight.story


@pytest.mark.parametrize(
    ("crew", "shooter"), [([{"name": "Ilse"}], 0), ([{"name": "Ilse"}, {"name": "Tam"}], 1)]
)
def test_a_fighters_pilot_fires_unless_it_has_a_gunner(crew, shooter):
    fight = Fight(blue(FIGHTER, crew=crew), red())
    fight.play("Gunnery")
    assert [each.crew for each in fight.asked if each.ship == 0] == [shooter]


def test_firing_gives_a_hidden_ship_away():
    fight = Fight(blue(hidden=True), red())
    fight.fire(dice=[1])
    assert fight.state.enemies(fight.red) == [fight.blue]


def test_with_no_map_a_shot_out_of_reach_is_still_put_to_the_gunner():
    fight = Fight(settings={"reach": 0})
    fight.state.mapless = True
    fight.play("Gunnery", dice=[])
    assert len(fight.asked) == 2
