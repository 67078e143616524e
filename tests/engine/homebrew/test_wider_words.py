"""Per cent, allies, kills and conditions that lapse, in the games themselves."""

import pytest
from msgspec import convert

import starfray
from starfray.engine.homebrew.circumstances import modifiers_to
from starfray.engine.homebrew.models import Homebrew, Result, Trait
from starfray.engine.homebrew.results import Cause, carry_out
from starfray.engine.homebrew.scaling import modified_speed, scaled_dice
from starfray.engine.homebrew.traits import fire_traits, plan_round
from starfray.engine.modifiers import total
from starfray.testing.staging import Stage, scenario_of

GAMES = "osr", "starborn", "dogfight", "kloane"


def befall(fight, *results, by=0, target=None):
    cause = Cause("Trick", fight.ships[by], None, None if target is None else fight.ships[target])
    carry_out(fight.table, convert(results, list[Result]), cause)
    fire_traits(fight.table)
    fight.run()


def carriers(*others, **homebrew):
    frigate = {"design": "lantern-frigate", "side": "Blue", "at": 0}
    return Stage(scenario_of("kloane", frigate, frigate | {"side": "Red", "at": 2}, *others, **homebrew))


def wing(side, **keys):
    return {"design": "fighter-wing", "side": side} | keys


def attack_of(fight, ship):
    return total(modifiers_to(fight.state, fight.ships[ship], "attack"))


@pytest.mark.parametrize("game", GAMES)
def test_damage_is_scaled_and_then_lessened_by_the_target(game):
    fight = Stage(starfray.load_scenario(f"{game}-mirror"))
    trait = Trait(name="Odd", everyone=True, modifiers={"damage-percent": 100, "damage-taken": -2})
    fight.state.homebrew = Homebrew(game, traits={"Odd": trait})
    fight.play_out()
    rolls = (
        x.roll for x in fight.events if x.roll and ("Odd", -2, "homebrew") in map(tuple, x.roll.modifiers)
    )
    assert "With Odd," in fight.story
    assert next(rolls).dice.endswith(")x2")


def test_per_cents_add_up_and_round_down():
    fight = carriers()
    state, ship = fight.state, fight.ships[0]
    befall(fight, {"modify": "speed-percent", "by": -50}, {"modify": "speed", "by": 2})
    assert modified_speed(state, ship, 5) == 3
    assert "a penalty of -50% to speed," in fight.story
    for half_of in "(3d6)/4", "0", "0":
        befall(fight, {"modify": "damage-percent", "by": -50, "stacks": True})
        assert scaled_dice(state, "3d6/2", ship, None, None) == half_of


def test_a_blast_can_spare_the_ship_that_it_comes_from():
    fight = carriers(wing("Blue", at=1))
    befall(fight, {"damage": "1", "within": 2, "only": "others"})
    assert [ship.max_hull - ship.hull for ship in fight.ships] == [0, 1, 1]


def test_a_bonus_from_an_ally_goes_with_that_ally():
    near = {"own_size": ["fighter"], "ally_with": "flag", "ally_within": 2}
    led = {"name": "Led", "everyone": True, "when": near, "modifiers": {"attack": 1}}
    flagship = {"design": "lantern-frigate", "side": "Blue", "at": -1, "traits": ["Flag"]}
    fight = carriers(wing("Blue", at=1), wing("Red", at=1), flagship, traits=[led, {"name": "Flag"}])
    assert [attack_of(fight, each) for each in range(5)] == [0, 0, 1, 0, 0]
    fight.ships[2].x = 2
    assert attack_of(fight, 2) == 0
    fight.ships[2].x, fight.ships[4].hidden = 1, True
    assert attack_of(fight, 2) == 0


def test_kills_add_up_and_the_losers_allies_take_note(staged):
    bonus = {"modify": "attack", "by": 1, "rounds": 1000, "stacks": True}
    ace = {"name": "Ace", "everyone": True, "on": "kill", "uses": 2, "results": [bonus]}
    grief = {"name": "Grief", "everyone": True, "on": "ally-lost", "results": [bonus | {"by": -1}]}
    fight = staged(*[{"design": "skiff", "side": "Smugglers", "at": 3}] * 3, traits=[ace, grief])
    fight.shoot(answers=["1"], dice=[20, 1])
    assert attack_of(fight, 0) == 0
    fight.shoot(answers=["1"], dice=[20, 8])
    assert (attack_of(fight, 0), attack_of(fight, 4)) == (1, -1)
    for target in 2, 3:
        befall(fight, {"damage": "99", "to": "target"}, target=target)
    assert (attack_of(fight, 0), attack_of(fight, 4)) == (2, -3)
    assert "for the rest of the battle" in fight.story


def test_the_loss_of_a_hidden_ally_is_not_given_away():
    grief = {"name": "Grief", "everyone": True, "on": "ally-lost", "results": [{"modify": "attack", "by": 1}]}
    fight = carriers(wing("Blue", at=1, hidden=True), traits=[grief])
    befall(fight, {"damage": "99"}, by=2)
    assert (fight.ships[2].active, attack_of(fight, 0)) == (False, 0)


@pytest.mark.parametrize("dice", [[1], [20, 1]])
def test_an_attack_counts_whether_it_hits_or_misses(staged, dice):
    flak = {"name": "Flak", "everyone": True, "on": "being-attacked"}
    flak["results"] = [{"damage": "1", "to": "target"}]
    loaded = {"name": "Loaded", "on": "attack", "results": [{"take": "Loaded"}]}
    fight = staged(traits=[flak, loaded])
    befall(fight, {"give": "Loaded"})
    fight.shoot(answers=["1"], dice=dice)
    assert (fight.ships[0].hull, fight.ships[0].given) == (11, {})


@pytest.mark.parametrize(
    ("lasts", "ends"), [([1], True), ([0, 1], True), ([None, 1], False), ([1, None], False)]
)
def test_a_condition_lapses_unless_it_was_also_given_for_good(lasts, ends):
    fight, offline = carriers(), []
    for each in lasts:
        befall(fight, {"inflict": "weapons-offline", "lasts": each})
    for _ in range(2):
        fight.end_round()
        fight.run(*plan_round(fight.state))
        offline.append(fight.rules.vocabulary.conditions["weapons-offline"].has(fight.state, fight.ships[0]))
    assert offline == [True, not ends]


def test_each_of_several_like_harms_lapses_by_itself():
    fight = Stage(starfray.load_scenario("starborn-duel"))
    befall(fight, *({"inflict": "weapon-damaged", "lasts": each} for each in (None, 0, 1)))
    for damaged in 3, 2, 1, 1:
        assert sum(weapon.damaged for weapon in fight.ships[0].weapons) == damaged
        fight.end_round()
        fight.run(*plan_round(fight.state))


def test_help_can_arrive_beside_the_ship_that_calls():
    fight = carriers(wing("Blue", name="Relief", waiting=True))
    befall(fight, {"arrive": "Relief", "beside": True})
    assert (fight.ships[2].active, fight.ships[2].x) == (True, 0)


def test_draining_a_wing_tells_of_each_fighter_lost():
    fight = carriers(wing("Blue", at=1))
    befall(fight, {"restore": "hull", "amount": "-100"}, by=2)
    assert fight.story.count("loses a fighter") == 2
