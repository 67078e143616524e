import pytest

from starfray.engine.exact import NO_CHANCE
from starfray.rulesets.starborn.models.choices import Casting, Part, Ramming, Shot
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.attacks.firing import Shoot
from starfray.rulesets.starborn.rules.turns import HelmActs
from starfray.testing.odds import assert_odds_agree
from tests.rulesets.starborn.fights import GUNNER, HELMSMAN, armed, duel

NAVIGATOR = {"batteries": 10, "spells": ["star lance", "ember storm", "dead calm", "mirror veil"]}


def test_a_light_ballista_against_wood_worked_by_hand():
    """It hits on 9 or more, and 6 to 10 on its die deal 1 to 5, of which 4 and 5 wreck the ship."""
    fight = duel(armed("light ballista"), {"hp": 4})
    (entry,) = fight.rules.weapon_odds(fight.state, fight.ours, fight.theirs)
    assert (entry.odds.hit, entry.odds.hull_damage, entry.odds.knockout) == pytest.approx((0.6, 0.9, 0.12))
    assert dict(entry.odds.damage) == pytest.approx({0: 0.7} | dict.fromkeys(range(1, 6), 0.06))


@pytest.mark.parametrize(
    "choice",
    [
        Shot(1),
        Shot(1, Part.SAILS),
        Shot(1, Part.CREW),
        Shot(1, Part.WEAPON, 0),
        Casting(0, 1),
        Casting(1, 1, Part.RIGGING),
        Casting(2, 1),
        Ramming(1),
    ],
)
def test_the_odds_agree_with_play(choice):
    fight = duel(NAVIGATOR | {"tons": 4}, {"hp": 12, "plating": "heavy"}, distance=0, wrecked_at=-2)
    fight.theirs.holes, fight.ours.crew[HELMSMAN].fatigue = 1, 2
    ship, crew = fight.ours, fight.ours.crew
    step = Shoot(ship, crew[GUNNER], 0) if isinstance(choice, Shot) else HelmActs(ship, crew[HELMSMAN])
    assert_odds_agree(fight, step, choice.id, shots=500)


def test_before_the_first_round_a_loaded_weapon_has_its_odds():
    fight = duel()
    fight.state.round = 0
    assert fight.rules.weapon_odds(fight.state, fight.ours, fight.theirs)[0].odds.hit == pytest.approx(0.6)


def test_every_attack_has_odds_and_a_grapple_has_none():
    fight = duel(NAVIGATOR, distance=0)
    without = [
        option.id
        for question in (CrewAction(0, GUNNER), HelmAction(0, HELMSMAN))
        for option in question.options(fight.state)
        if option.target == 1
        and not option.unavailable
        and not fight.rules.odds(fight.state, question, option)
    ]
    assert without == ["grapple:1"]


def test_each_weapon_and_harmful_spell_has_an_entry_that_says_why_it_cannot_fire():
    weapons = [{"type": "medium ballista", "arc": arc} for arc in ("fore", "fore", "fore", "aft")]
    fight = duel(NAVIGATOR | {"weapons": weapons}, distance=3)
    fight.ours.weapons[1].reloading = 1
    for person in fight.ours.crew:
        person.hit_points *= person.weapon != 2
    entries = fight.rules.weapon_odds(fight.state, fight.ours, fight.theirs)
    reasons = ["", "still reloading", "no crew", "not in its arc", "", "out of range, at 3 of 2"]
    assert [entry.unavailable for entry in entries] == reasons
    assert [entry.odds == NO_CHANCE for entry in entries] == [bool(reason) for reason in reasons]
