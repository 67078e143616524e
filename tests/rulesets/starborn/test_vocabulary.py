import tomllib

import pytest

from starfray.engine.homebrew.models import Difficulty
from starfray.engine.state import Effect
from starfray.errors import InputError
from starfray.rulesets.starborn.game import RULES
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.boarding.grappling import lash
from starfray.rulesets.starborn.rules.boarding.melee import Blow, ChooseFoe
from starfray.rulesets.starborn.rules.turns import Alongside, CrewActs
from starfray.rulesets.starborn.vocabulary import VOCABULARY
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, LOOKOUT, duel, facts

SHOT = CrewAction(0, GUNNER)
SPELLED = {"batteries": 10, "spells": ["hex"]}


def after(*results, target="enemy", **keys):
    """Our helmsman has taken an action with these results."""
    action = {"name": "Stunt", "everyone": True, "target": target, "results": list(results)}
    fight = duel(actions=[action], **keys)
    fight.from_the_helm("action:stunt:1", dice=None)
    return fight


def with_trait(ours=None, theirs=None, *, distance=2, **trait):
    ours = {"traits": ["Knack"]} if ours is None else ours
    return duel(ours, theirs, distance=distance, traits=[{"name": "Knack", **trait}])


def odds_of(fight, question, id):
    return RULES.odds(fight.state, question, fight.options(question)[id])


@pytest.mark.parametrize(("ignores", "left"), [([], 143), (["armor"], 138)])
def test_damage_goes_through_armor_unless_it_ignores_it(ignores, left):
    assert after({"damage": "12", "ignores": ignores, "to": "target"}).theirs.hit_points == left


@pytest.mark.parametrize("name", VOCABULARY.conditions)
def test_each_condition_can_be_inflicted_and_cleared(name):
    fight = after({"inflict": name, "to": "target"}, distance=0, shaken_check=30)
    condition = VOCABULARY.conditions[name]
    assert condition.has(fight.state, fight.theirs)
    condition.clear(fight.table, fight.theirs)
    assert not condition.has(fight.state, fight.theirs)


def test_gauges_drain_and_refill():
    fight = after(
        {"restore": "loading", "amount": "-9"},
        {"restore": "loading", "amount": "1"},
        {"restore": "batteries", "amount": "-3"},
        {"restore": "hull", "amount": "-20"},
        ours={"batteries": 10},
    )
    assert (fight.ours.weapons[0].reloading, fight.ours.charge, fight.ours.hit_points) == (1, 7, 130)


def test_a_result_rolls_on_the_special_hits():
    fight = after({"roll_on": "special-hit", "to": "target"}, ram_specials=[{"up_to": 1, "result": "fire"}])
    assert fight.theirs.fires == 1


@pytest.mark.parametrize("map", ["hex", "square", "narrative"])
@pytest.mark.parametrize(("push", "distance"), [(3, 5), (-1, 1), (-9, 0)])
def test_a_push_changes_the_range(map, push, distance):
    fight = after({"push": push, "to": "target"}, map=map)
    assert RULES.sighting(fight.state, fight.ours, fight.theirs).distance == distance


@pytest.mark.parametrize(
    ("skill", "level", "chance"),
    [
        ("repair", Difficulty.HARD, 0.2),
        ("dex", 11, 0.5),
        ("spot", Difficulty.HARD, 0.3),
        ("seamanship", 16, 0.5),
    ],
)
def test_checks_are_in_the_games_own_terms(skill, level, chance):
    fight = duel({"class": "B"})
    rolls = VOCABULARY.attempt(fight.state, fight.ours, None, skill, level).rolls()
    assert sum(share for roll, share in rolls if roll.succeeded) == pytest.approx(chance)


def test_an_idle_lookouts_action_counts_for_the_same_volley():
    results = [{"modify": "attack", "by": 4}]
    fight = duel(actions=[{"name": "Aim", "everyone": True, "stations": ["lookout"], "results": results}])
    fight.run(CrewActs(fight.ours), answers=["fire:1:hull", "action:aim"], dice=[5, 5, 5, 5])
    assert [each.crew for each in fight.asked] == [GUNNER, LOOKOUT]
    assert fight.theirs.hit_points == 140


def test_a_helmsman_acts_once_a_round():
    fight = after({"damage": "6", "to": "target"}, distance=0)
    fight.run(Alongside(fight.ours, fight.ours.crew[HELMSMAN]))
    assert not fight.asked


def test_a_character_on_deck_may_act_in_place_of_a_blow():
    action = {
        "name": "Powder",
        "everyone": True,
        "target": "enemy",
        "results": [{"damage": "15", "to": "target"}],
    }
    traits = [{"name": "Brawler", "everyone": True, "modifiers": {"boarding": 2}}]
    fight = duel({"crew": [{"name": "Ana"}]}, distance=0, actions=[action], traits=traits)
    lash(fight.state, fight.ours, fight.theirs)
    assert ChooseFoe(0, 0).options(fight.state)[0].chance == 0.7
    fight.run(Blow(fight.ours, fight.ours.crew[0], fight.ours.crew[:1]), answers=["action:powder:1"], dice=[])
    assert fight.theirs.hit_points == 140


def test_a_weapons_trait_counts_for_its_preview_odds_and_roll():
    armed = {"weapons": [{"type": "medium ballista", "traits": ["knack"]}]}
    fight = with_trait(armed, modifiers={"attack": 2, "damage": 5}, when={"range_from": 2})
    assert "+5 damage from Knack" in fight.options(SHOT)["fire:1:hull"].detail
    assert odds_of(fight, SHOT, "fire:1:hull").hull_damage == pytest.approx(0.7 * 16.5)
    fight.fire(dice=[7, 1, 1, 1])
    assert fight.theirs.hit_points == 147


def test_a_defence_may_depend_on_the_attacker():
    fight = with_trait(
        {}, {"traits": ["Knack"]}, modifiers={"armor-class": 2, "armor-value": 3}, when={"arc": ["fore"]}
    )
    assert fight.options(SHOT)["fire:1:hull"].chance == 0.5
    fight.fire(dice=[11, 5, 5, 5])
    assert fight.theirs.hit_points == 143


def test_traits_count_for_speed_and_initiative():
    fight = with_trait(modifiers={"speed": 2, "initiative": 5})
    fight.play("Initiative", dice=[10, 10])
    assert (facts(fight)["Speed"], fight.ours.rank[0]) == ("4 of 10", 15)


def test_speed_ends_with_the_effect_that_gave_it():
    fight = duel()
    fight.ours.effects, fight.ours.speed = [Effect("wind", "speed", 3, "move", 1)], 11
    fight.next_round()
    assert fight.ours.speed == 8


@pytest.mark.parametrize(
    ("choice", "dice", "moments"),
    [
        ("shot", [2], {"miss"}),
        ("shot", [15, 1, 1, 1], {"hit"}),
        ("shot", [20, 1, 1, 1], {"hit", "critical"}),
        ("ram:1", [20, 1], {"miss"}),
        ("ram:1", [1, 20, 8, 1, 1], {"hit"}),
        ("ram:1", [1, 20, 9, 1, 1], {"hit", "critical"}),
        ("cast-1:1:hull", [20], {"miss"}),
        ("cast-1:1:hull", [1], {"hit"}),
    ],
)
def test_every_attack_reports_its_moments(choice, dice, moments):
    traits = [
        {"name": on, "everyone": True, "on": on, "results": [{"say": "Ho!"}]}
        for on in ("hit", "miss", "critical")
    ]
    fight = duel(SPELLED, distance=0, traits=traits, spells={"hex": {"cost": 1, "save": 15, "damage": "1"}})
    fight.fire(dice=dice) if choice == "shot" else fight.from_the_helm(choice, dice=dice)
    assert fight.ours.used.keys() == {f"trait:{on}" for on in moments}


@pytest.mark.parametrize(
    ("on", "chance", "more"), [("hit", 100, 0.6 * 10), ("hit", 50, 0.3 * 10), ("critical", 100, 0.05 * 10)]
)
def test_odds_count_what_traits_deal_the_target(on, chance, more):
    fight = with_trait(on=on, chance=chance, results=[{"damage": "15", "to": "target"}])
    plain = odds_of(duel(), SHOT, "fire:1:hull")
    odds = odds_of(fight, SHOT, "fire:1:hull")
    assert (odds.hit, odds.hull_damage - plain.hull_damage) == pytest.approx((0.6, more))


def test_a_spell_may_have_any_results_and_a_captain_casts_it():
    results = [{"inflict": "Fire", "to": "target"}, {"damage": "9", "to": "target"}]
    fight = duel(SPELLED, spells={"hex": {"range": 500, "cost": 1, "save": 15, "results": results}})
    assert odds_of(fight, HelmAction(0, HELMSMAN), "cast-1:1:hull").hull_damage == pytest.approx(0.7 * 4)
    fight.from_the_helm(None, dice=[1])
    assert (fight.theirs.fires, fight.theirs.hit_points) == (1, 146)


def test_a_misspelt_word_in_a_spell_is_refused():
    with pytest.raises(InputError, match=r"spells > hex > results #1 > inflict.*fire"):
        duel(spells={"hex": {"cost": 1, "results": [{"inflict": "fier"}]}})


def test_a_gunner_does_not_fire_on_a_ship_that_has_just_come_over():
    results = [{"change_side": "Blue", "to": "target"}]
    armed = {"weapons": [{"type": "medium ballista"}] * 2, "traits": ["Knack"]}
    fight = with_trait(armed, on="miss", results=results)
    fight.run(CrewActs(fight.ours), answers=["fire:1:hull"] * 2, dice=[2])
    assert fight.theirs.side == "Blue"


def test_a_battle_with_the_whole_pack_plays_out():
    pack = tomllib.loads((RULES.files("packs")[0] / "starborn-pack.toml").read_text())
    names = {kind: [each["name"] for each in pack[kind]] for kind in ("actions", "traits")}
    assert min(map(len, names.values())) >= 10
    fight = duel(names, actions=pack["actions"], traits=pack["traits"])
    fight.play_out()
    assert fight.state.outcome.winner == "Blue"
    assert len(fight.ours.used) > 10
