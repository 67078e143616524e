import pytest

from starfray.errors import InputError
from starfray.rulesets.starborn.rules.actions import HelmAction
from tests.rulesets.starborn.fights import HELMSMAN, duel, facts

HELM = HelmAction(0, HELMSMAN)


def knowing(spell, **keys):
    return duel({"batteries": 10, "spells": [spell]}, **keys)


@pytest.mark.parametrize(("distance", "fault"), [(2, ""), (3, "out of range, at 3 of 2")])
def test_a_400_ft_spell_reaches_2_hexes(distance, fault):
    assert knowing("ember storm", distance=distance).options(HELM)["cast-1:1:hull"].unavailable == fault


@pytest.mark.pins("starborn", "navigator-spell")
def test_an_attack_spell_is_rolled_like_a_shot_and_paid_for_from_the_batteries():
    fight = knowing("star lance")
    fight.from_the_helm("cast-1:1:hull", dice=[9, 4, 4, 4, 4])
    assert (fight.theirs.hit_points, fight.ours.charge) == (139, 6)


@pytest.mark.parametrize(("dice", "left"), [([15], 150), ([14, 1, 2, 3, 4, 5, 6], 134)])
def test_the_enemy_helmsman_may_save_against_a_spell(dice, left):
    fight = knowing("ember storm")
    assert fight.options(HELM)["cast-1:1:hull"].chance == pytest.approx(0.7)
    fight.from_the_helm("cast-1:1:hull", dice=dice)
    assert fight.theirs.hit_points == left


@pytest.mark.parametrize(
    ("spell", "dice", "torn"),
    [
        ("star lance", [14, 4, 4, 4, 4], True),
        ("ember storm", [9, *[3] * 6], True),
        ("ember storm", [10], False),
    ],
)
def test_a_spell_may_be_a_called_shot(spell, dice, torn):
    fight = knowing(spell)
    fight.from_the_helm("cast-1:1:sails", dice=dice)
    assert fight.theirs.sails_damaged == torn


def test_a_penalty_goes_on_the_target_and_lapses():
    fight = knowing("dead calm")
    fight.from_the_helm("cast-1:1:hull", dice=[2])
    seen = []
    for _ in range(4):
        seen.append(facts(fight, 1)["MB"][:2])
        fight.next_round()
    assert seen == ["-4", "-4", "-4", "+0"]


def test_a_bonus_goes_on_the_casters_ship_and_does_not_add_up():
    fight = knowing("mirror veil")
    for _ in range(2):
        fight.from_the_helm("cast-1:0:hull", dice=[])
        fight.next_round()
    assert facts(fight)["AC"] == "15"


@pytest.mark.pins("starborn", "batteries")
@pytest.mark.parametrize(("rigging_damaged", "charge"), [(False, 5), (True, 4)])
def test_batteries_regain_2_a_round_or_1_with_damaged_rigging(rigging_damaged, charge):
    fight = knowing("star lance")
    fight.ours.charge, fight.ours.rigging_damaged = 3, rigging_damaged
    assert fight.options(HELM)["cast-1"].unavailable == "it takes 4 charge"
    fight.next_round()
    assert fight.ours.charge == charge


def test_a_referee_adds_a_spell_as_data():
    fight = knowing("spark", spells={"spark": {"range": 500, "cost": 1, "damage": "20"}})
    fight.from_the_helm("cast-1:1:hull", dice=[9])
    assert fight.theirs.hit_points == 135
    with pytest.raises(InputError, match="needs damage or a modifier"):
        knowing("spark", spells={"spark": {"cost": 1}})
