import pytest

from starfray.engine.state import Status
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.turns import CrewActs, Turn
from tests.rulesets.starborn.fights import CARPENTER, GUNNER, HELMSMAN, LOOKOUT, duel, facts

HELM = HelmAction(0, HELMSMAN)


def rammed(row, *dice, theirs=None):
    """A two-ton ram for 12. `dice` are the special hit's own."""
    fight = duel(theirs=theirs, distance=0)
    fight.from_the_helm("ram:1", dice=[5, 15, row, 6, 6, *dice])
    return fight


@pytest.mark.pins("starborn", "ram", "ram-special", "heroic-action")
def test_a_30_ton_rammer_that_rolls_special_9_deals_30d6_times_3_less_av_and_takes_recoil():
    fight = duel({"tons": 30}, {"hp": 400}, distance=0, ram_recoil=True)
    assert "you take 1d6 for each of its tons" in fight.options(HELM)["ram:1"].detail
    fight.from_the_helm("ram:1", dice=[10, 11, 9, *[4] * 30, 6, 5])
    assert (fight.theirs.hit_points, fight.ours.hit_points) == (400 - 355, 150 - 6)


def test_by_the_book_a_ram_costs_the_rammer_nothing():
    assert "you take" not in duel(distance=0).options(HELM)["ram:1"].detail
    assert rammed(7).ours.hit_points == 150


def test_the_rammer_takes_nothing_from_a_ship_that_it_wrecks():
    fight = duel(theirs={"hp": 7}, distance=0, ram_recoil=True)
    fight.from_the_helm("ram:1", dice=[5, 15, 7, 6, 6])
    assert (fight.theirs.status, fight.ours.hit_points) == (Status.DESTROYED, 150)


def test_a_ram_takes_acrobatics_without_mb_and_fails_on_a_tie():
    fight = duel({"class": "A"}, distance=0)
    assert fight.options(HELM)["ram:1"].chance == 0.475
    fight.from_the_helm("ram:1", dice=[10, 10])
    assert fight.theirs.hit_points == 150


def test_against_an_empty_helm_a_ram_is_an_easy_check():
    fight = duel(distance=0)
    fight.theirs.crew[HELMSMAN].hit_points = 0
    fight.from_the_helm("ram:1", dice=[7, 1, 6, 6])
    assert fight.theirs.hit_points == 131


def test_a_ram_needs_the_same_hex_and_replaces_firing():
    assert duel(distance=1).options(HELM)["ram:1"].unavailable == "not in the same hex"
    assert "rammed" in rammed(1).options(CrewAction(0, GUNNER))["fire"].unavailable
    fight = duel(distance=0)
    fight.fire(dice=[2])
    assert "fired" in fight.options(HELM)["ram:1"].unavailable


@pytest.mark.parametrize(("row", "damage"), [(1, 19), (9, 31), (18, 31), (7, 7)])
def test_rows_1_9_and_18_multiply_the_damage_before_av(row, damage):
    assert rammed(row).theirs.hit_points == 150 - damage


@pytest.mark.pins("starborn", "crew-hit")
@pytest.mark.parametrize(("row", "victim"), [(2, LOOKOUT), (3, CARPENTER)])
def test_rows_2_and_3_knock_out_someone_on_deck_or_inside(row, victim):
    assert [(each.id, each.dead) for each in rammed(row, 2).theirs.crew if not each.able] == [(victim, False)]


@pytest.mark.parametrize("row", [6, 13])
def test_rows_6_and_13_injure_someone_on_deck_for_2d6(row):
    assert rammed(row, 1, 3, 4).theirs.crew[GUNNER].hit_points == 3


@pytest.mark.pins("starborn", "ship-shaken")
@pytest.mark.parametrize("row", [4, 10, 15])
def test_rows_4_10_and_15_cost_those_who_fail_dex_10_their_next_action(row):
    fight = rammed(row, 9, 9, *[10] * 6)
    assert [person.id for person in fight.theirs.crew if person.shaken] == [HELMSMAN, GUNNER]
    fight.ours.y = -6
    fight.run(Turn(fight.theirs), dice=[])
    assert (fight.asked, fight.theirs.y) == ([], -4)
    assert not any(person.shaken for person in fight.theirs.crew)


@pytest.mark.pins("starborn", "weapon-damaged")
@pytest.mark.parametrize("row", [5, 14])
def test_rows_5_and_14_put_out_a_random_weapon(row):
    fight = rammed(row, 2, theirs={"weapons": [{"type": "bombard"}] * 3})
    assert [weapon.damaged for weapon in fight.theirs.weapons] == [False, True, False]


@pytest.mark.pins("starborn", "hull-holed")
@pytest.mark.parametrize("row", [7, 16])
def test_rows_7_and_16_hole_the_hull_for_2_av_which_never_falls_below_0(row):
    fight = rammed(row)
    assert facts(fight, 1)["AV"] == "3 (wood)"
    fight.theirs.holes = 3
    assert facts(fight, 1)["AV"] == "0 (wood)"


@pytest.mark.pins("starborn", "maneuverability-loss")
@pytest.mark.parametrize("row", [8, 17])
def test_rows_8_and_17_take_1_from_mb(row):
    assert facts(rammed(row), 1)["MB"].startswith("-1")


@pytest.mark.pins("starborn", "speed-loss")
@pytest.mark.parametrize("row", [12, 19])
def test_rows_12_and_19_take_1_from_speed(row):
    assert facts(rammed(row), 1)["Speed"] == "4 of 7"


@pytest.mark.pins("starborn", "fire")
def test_row_11_starts_a_fire_that_burns_past_av_from_the_next_round_until_it_is_put_out():
    fight = rammed(11)
    fight.next_round()
    assert fight.theirs.hit_points == 143
    fight.play("Initiative", dice=[3, 1, 2])
    assert fight.theirs.hit_points == 140
    fight.run(CrewActs(fight.theirs), answers=["hold", "repair:fire"], dice=[])
    assert not fight.theirs.fires


@pytest.mark.pins("starborn", "helmsman-shock")
def test_row_20_gives_the_helmsman_1d6_and_two_levels_of_fatigue():
    fight = rammed(20, 4)
    assert fight.theirs.crew[HELMSMAN].hit_points == 6
    fight.run(fight.calls(1)["activate-helm"], dice=[8])
    assert fight.events[-1].roll.total == 9
