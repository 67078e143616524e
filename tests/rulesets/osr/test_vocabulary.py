"""Homebrew in this game: each kind of word, each moment, and each station's action."""

import pytest

from starfray.engine import Difficulty, Harm, Status, total
from starfray.errors import InputError
from starfray.rulesets.osr.models.designs import Station
from starfray.rulesets.osr.odds import of_shot
from starfray.rulesets.osr.rules.attacks.gunnery import aim
from starfray.rulesets.osr.rules.crew.force import UseForce
from starfray.rulesets.osr.vocabulary import VOCABULARY
from tests.rulesets.osr.fights import LASER, Fight, blue, hull, named, red, troubles

TORPEDO = LASER | {"name": "Torpedo", "kind": "missile", "ammunition": 3}
BEAM = {"name": "Beam", "kind": "tractor", "attack": 10, "arc": "turret"}
SHIELDED = hull("small", hp=100, dr=5, shields=10, shield_dr=2, hyperdrive=1, backup=9)


def with_action(*results, ours=SHIELDED, theirs=SHIELDED, **keys):
    action = {"name": "It", "everyone": True, "results": list(results), **keys}
    return Fight(blue(ours), red(theirs, (0, 3)), actions=[action])


def aimed(result, **keys):
    return with_action(result | {"to": "target"}, target="enemy", **keys)


def with_trait(weapon=LASER, theirs=SHIELDED, **keys):
    ours = blue(hull("tiny", weapons=[weapon]), traits=["It"])
    return Fight(ours, red(theirs), traits=[{"name": "It", **keys}])


def odds(fight):
    return of_shot(fight.state, aim(fight.state, fight.attacker, fight.attacker.crew[0], 0, fight.target))


@pytest.mark.parametrize(
    ("ignores", "left"),
    [([], (0, 87)), (["shields"], (10, 75)), (["armor"], (0, 82)), (["shields", "dr"], (10, 70))],
)
def test_damage_meets_the_defences_that_it_does_not_ignore(ignores, left):
    fight = aimed({"damage": "30", "ignores": ignores})
    fight.declare("action:it:1", "normal")
    assert (fight.target.shields, fight.target.hit_points) == left


@pytest.mark.parametrize(("ignores", "dice", "out"), [((), [8], 1 / 8), (("criticals",), [], 0)])
def test_damage_that_cripples_is_a_major_critical(ignores, dice, out):
    fight = aimed({"damage": "67", "ignores": list(ignores)})
    ways = VOCABULARY.damage_odds(fight.state, fight.target, Harm("67", "It", fight.attacker, ignores))
    assert sum(chance * gone for chance, _, gone in ways) == out
    fight.declare("action:it:1", "normal", dice=dice)
    assert (fight.target.hit_points, fight.target.status is Status.DESTROYED) == (50, bool(out))


@pytest.mark.parametrize("name", VOCABULARY.conditions)
def test_each_condition_is_inflicted_and_cleared(name):
    fight = aimed({"inflict": name}, ours=hull("large", weapons=[BEAM]))
    condition, ship = VOCABULARY.conditions[name], fight.target
    assert not condition.has(fight.state, ship)
    fight.declare("action:it:1", dice=None)
    assert condition.has(fight.state, ship)
    condition.clear(fight.table, ship)
    assert not condition.has(fight.state, ship)


@pytest.mark.parametrize(
    ("name", "dice", "found"),
    [
        ("minor-critical", [4], "computer damaged"),
        ("major-critical", [1, 7], "front armor stripped (AC -7)"),
        ("severe-engine-hit", [2], "engines knocked out"),
        ("cockpit-hit", [1], "comms damaged"),
        ("weapon-hit", [], "a gun out in the Laser"),
    ],
)
def test_the_books_tables_are_rolled_on(name, dice, found):
    fight = aimed({"roll_on": name})
    fight.declare("action:it:1", "normal", dice=dice)
    assert troubles(fight.target) == [found]


@pytest.mark.parametrize(
    ("gauge", "left"), [("hull", 96), ("shields", 6), ("ammunition", 2), ("circuits", 77), ("jump", 0)]
)
def test_gauges_are_drained(gauge, left):
    theirs = SHIELDED | {"name": "Armed", "weapons": [TORPEDO | {"count": 2}]}
    fight = aimed({"restore": gauge, "amount": "-4"}, theirs=theirs)
    fight.declare("action:it:1", "normal")
    assert VOCABULARY.gauges[gauge].level(fight.state, fight.target)[0] == left


@pytest.mark.parametrize(("far", "y"), [(2, 5), (-2, 1)])
def test_a_push_moves_a_ship(far, y):
    fight = aimed({"push": far})
    fight.declare("action:it:1", "normal")
    assert (fight.target.x, fight.target.y) == (0, y)


@pytest.mark.parametrize(
    ("level", "score"), [(Difficulty.EASY, 16), (Difficulty.AVERAGE, 12), (Difficulty.VERY_HARD, 4), (-3, 9)]
)
def test_a_difficulty_is_added_to_the_score(level, score):
    fight = with_action()
    assert total(VOCABULARY.attempt(fight.state, fight.attacker, None, "nav", level).against) == score


@pytest.mark.parametrize("station", Station)
def test_an_action_takes_the_round_at_every_station(station):
    action = {"name": "It", "results": [{"modify": "armor-class", "by": 2}]}
    ours = blue(SHIELDED, crew=[{"name": "Ana", "station": station.value, "actions": ["It"]}])
    fight = Fight(ours, red(SHIELDED), actions=[action])
    fight.declare("action:it")
    assert fight.attacker.crew[0].busy
    fight.fire([1], "0:0", ship=1)
    assert named(fight.roll("attack").against)["It"] == 2


def test_a_pilot_who_takes_an_action_keeps_running():
    fight = with_action({"modify": "armor-class", "by": 2})
    fight.attacker.fleeing = True
    fight.declare("action:it", "normal")
    assert fight.attacker.fleeing


def test_a_faster_ship_can_plot_beyond_its_move():
    fight = with_trait(modifiers={"speed": 3})
    fight.move("RR" + "F" * 9)
    assert (fight.attacker.x, max(each.speed for each in fight.asked[0].routes(fight.state))) == (9, 9)


def test_initiative_counts():
    fight = with_trait(modifiers={"initiative": 9})
    fight.play("Maneuver", dice=[20, 20, 1, 6])
    assert fight.state.initiative == ["Blue", "Red"]


@pytest.mark.parametrize("weapon", [LASER, TORPEDO])
def test_a_weapons_trait_counts_in_the_roll_and_the_odds(weapon):
    trait = {"name": "It", "modifiers": {"attack": -5, "damage": 7}}
    ours = hull("tiny", weapons=[weapon | {"damage": "10", "traits": ["It"]}])
    fight = Fight(blue(ours), red(hull("small", ac=20)), traits=[trait])
    chances = odds(fight)
    assert chances.hull_damage == pytest.approx(17 * chances.hit)
    assert chances.hit == pytest.approx(0.25 if weapon is TORPEDO else 0.55)
    fight.fire([19])
    assert fight.target.hit_points == 983


@pytest.mark.parametrize("attack", ["gun", "missile", "ram"])
@pytest.mark.parametrize(("on", "face"), [("hit", 15), ("miss", 1), ("critical", 20)])
def test_each_kind_of_attack_has_its_moments(attack, on, face):
    weapon = (TORPEDO if attack == "missile" else LASER) | {"damage": "30"}
    theirs = hull("fine")
    fight = with_trait(weapon, theirs, on=on, results=[{"say": "Now!"}])
    critical = [3] * (face == 20)
    if attack == "ram":
        fight.declare("ram:1", "normal", 1)
        fight.move(None, [face, *[1] * 8 * (face > 1), *critical])
    else:
        fight.fire([face, *critical])
    assert fight.story.count("Now!") == 1


def test_odds_count_damage_on_a_hit_after_what_the_hit_took_from_the_shields():
    fight = with_trait(
        LASER | {"damage": "8"}, on="hit", chance=50, results=[{"damage": "20", "to": "target"}]
    )
    assert dict(odds(fight).damage) == pytest.approx({0: 1 - 0.95 / 2, 9: 0.95 / 2})
    fight.fire([15, 1])
    assert fight.target.hit_points == 91


def test_a_power_has_any_results_and_a_captain_uses_it():
    results = [{"inflict": "computer-damaged", "to": "target"}]
    power = {"name": "Short", "check": 12, "on": "enemy-ship", "results": results}
    fight = Fight(blue(SHIELDED, crew=[{"powers": [power]}]), red(SHIELDED))
    fight.run(UseForce(fight.attacker, fight.attacker.crew[0]), dice=[5])
    assert troubles(fight.target) == ["computer damaged"]


def test_a_misspelt_word_in_a_power_is_refused():
    power = {"name": "Mend", "check": 12, "results": [{"restore": "sheilds", "amount": "5"}]}
    with pytest.raises(InputError, match="shields"):
        Fight(blue(SHIELDED, crew=[{"powers": [power]}]), red(SHIELDED))
