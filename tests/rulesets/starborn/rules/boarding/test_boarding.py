import pytest

from starfray.battle.edits import RemoveShip
from starfray.engine.state import NOBODY, Status
from starfray.rulesets.starborn.rules.actions import HelmAction
from starfray.rulesets.starborn.rules.boarding.results import Winner
from starfray.rulesets.starborn.rules.turns import HelmActs
from tests.rulesets.starborn.fights import HELMSMAN, duel

HELM = HelmAction(0, HELMSMAN)
BARE = {"weapons": [], "lookouts": 0, "carpenters": 0, "deckhands": 0}


def hero(name, **keys):
    return {**BARE, "crew": [{"name": name, **keys}]}


def grappled(*ships, **settings):
    fight = duel(*ships, distance=0, **settings)
    fight.from_the_helm("grapple:1", dice=[20, 20])
    return fight


def standing(ship):
    return sum(person.able for person in ship.crew)


@pytest.mark.parametrize(
    ("changes", "level"),
    [
        ({"speed": 8}, "difficult"),
        ({"speed": 5}, "difficult"),
        ({"speed": 4}, "average"),
        ({"speed": 4, "sails_damaged": True}, "average"),
        ({"speed": 8, "rigging_damaged": True}, "average"),
        ({"speed": 0}, "easy"),
    ],
)
def test_a_slower_ship_is_easier_to_grapple(changes, level):
    fight = duel(distance=0)
    for key, value in changes.items():
        setattr(fight.theirs, key, value)
    assert fight.options(HELM)["grapple:1"].against[0][0] == level


@pytest.mark.pins("starborn", "grapple", "skill-challenge", "check")
@pytest.mark.parametrize(("dice", "held"), [([12, 11, 12], True), ([12, 11, 11], False)])
def test_grappling_takes_two_successes_of_three(dice, held):
    fight = duel(distance=0)
    assert fight.options(HELM)["grapple:1"].chance == pytest.approx(0.45**3 + 3 * 0.45**2 * 0.55)
    fight.from_the_helm("grapple:1", dice=dice)
    assert bool(fight.state.boarding_of(fight.theirs)) == held


def test_grappling_needs_the_same_hex():
    assert duel(distance=1).options(HELM)["grapple:1"].unavailable == "not in the same hex"


def test_grappled_ships_stop_while_the_others_keep_acting():
    fight = grappled(None, None, {"at": [0, -30]})
    fight.play("Initiative", "Ships' turns", dice=[10])
    assert {question.ship for question in fight.asked} == {2}
    assert (fight.ours.speed, fight.theirs.speed) == (0, 0)


@pytest.mark.pins("starborn", "boarding")
def test_the_referee_enters_the_winner_the_casualties_and_the_rounds_taken():
    fight = grappled({"crew": [{"name": "Vesk"}]})
    fight.play("Boarding", answers=["0", 2, 1, 5, ["0.0"]], dice=[])
    assert {question.ship for question in fight.asked} == {NOBODY}
    assert (fight.asked[0].preselect(fight.state), fight.asked[0].suggest(fight.state)) == (Winner(0), "play")
    assert fight.theirs.active
    fight.next_round()
    fight.play("Boarding", dice=[])
    assert (standing(fight.ours), standing(fight.theirs), fight.theirs.status) == (6, 3, Status.CAPTURED)
    assert "Ours loses Vesk and 1 hand in the fighting." in fight.story
    assert not fight.state.boarding_of(fight.ours)


def test_boarders_who_lose_lose_their_own_ship():
    fight = grappled()
    fight.play("Boarding", answers=["1"], dice=[])
    assert (fight.ours.status, fight.theirs.status) == (Status.CAPTURED, Status.ACTIVE)


@pytest.mark.pins("starborn", "boarding", "boarding-attack")
def test_played_here_people_strike_on_their_own_initiative_until_one_side_is_down():
    fight = grappled(hero("Vesk", damage="1d12"), hero("Hale", dex=2, ac=15))
    fight.play("Boarding", answers=["play"], dice=[10, 9, 9, 3, 11])  # Hale hits for 3, then Vesk misses
    assert (fight.ours.crew[0].hit_points, fight.theirs.crew[0].hit_points) == (7, 10)
    fight.next_round()
    fight.play("Boarding", dice=[8, 12, 10])
    assert fight.theirs.status is Status.CAPTURED


def test_nameless_crew_fight_in_groups_and_their_damage_runs_from_one_foe_to_the_next():
    fight = grappled({**BARE, "deckhands": 3}, {**BARE, "deckhands": 4}, boarding="played")
    fight.play("Boarding", dice=[15, 5, 9, 6, 2])  # four hit for 6 each, then the three who are left miss
    assert not fight.asked
    assert [person.hit_points for person in fight.theirs.crew] == [10, 10, 6, 0, 0]


def test_a_regular_captain_yields_a_hopeless_fight():
    fight = grappled(hero("Vesk", hit_points=90, attack=10), hero("Hale"), boarding="played")
    fight.play("Boarding", dice=[10, 9, 1, 1])
    fight.play("Boarding", dice=[])
    assert fight.theirs.status is Status.CAPTURED


@pytest.mark.parametrize(("dice", "held"), [([20, 20], False), ([19, 19, 1], True)])
def test_a_crew_may_give_up_its_blows_to_try_to_cut_free(dice, held):
    fight = grappled(hero("Vesk"), hero("Hale"), boarding="played")
    fight.play("Boarding", dice=[10, 9, 1, 1])
    fight.play("Boarding", answers=["fight", "cut"], dice=dice)
    assert bool(fight.state.boarding_of(fight.ours)) == held


def test_a_third_ship_joins_the_same_fight_and_is_taken_with_its_side():
    fight = grappled(None, None, {"at": [0, 0]})
    fight.run(HelmActs(fight.ships[2], fight.ships[2].crew[HELMSMAN]), answers=["grapple:0"], dice=[7, 7])
    fight.play("Boarding", answers=["0"], dice=[])
    assert [ship.status for ship in fight.ships] == [Status.ACTIVE, Status.CAPTURED, Status.CAPTURED]


def test_a_ship_is_free_once_the_other_is_gone_or_the_referee_parts_them():
    fight = grappled()
    RemoveShip(1).apply(fight.rules, fight.table, 1)
    assert not fight.state.boardings
    fight = grappled()
    fight.run(fight.calls()["cut-free"])
    assert not fight.state.boardings
