import pytest

from starfray.engine import Status
from tests.rulesets.osr.fights import Fight, blue, duel, hull, named, red


def adept(**power):
    return Fight(
        blue(hull("tiny"), crew=[{"powers": [{"name": "Gift", "check": 12, **power}]}]), red(hull("small"))
    )


def boarded(**crew):
    return Fight(blue(hull("tiny"), crew=[crew], intruders=[{}]), red(hull("small"), (0, 50)))


def test_both_phases_are_skipped_when_nobody_can_act():
    fight = duel("x-wing", "tie-fighter")
    assert [each.plan(fight.state) for each in fight.rules.phases if each.name in ("Force", "Melee")] == [
        [],
        [],
    ]


@pytest.mark.pins("osr", "force-phase")
def test_a_power_gives_a_modifier_for_its_rounds():
    fight = adept(modifier=3)
    fight.play("Force", dice=[12])
    fight.finish_round()
    fight.fire([1])
    assert named(fight.roll("attack").modifiers)["Gift"] == 3
    fight.finish_round()
    assert not fight.attacker.effects


@pytest.mark.parametrize(
    ("on", "dice", "left"),
    [
        ("enemy-pilot", [12, 4], (1000, 6)),
        ("enemy-ship", [12, 4], (996, 10)),
        ("enemy-ship", [13], (1000, 10)),
    ],
)
def test_a_power_may_deal_damage(on, dice, left):
    fight = adept(on=on, damage="1d6")
    fight.play("Force", dice=dice)
    assert (fight.target.hit_points, fight.target.crew[0].hit_points) == left


def test_someone_who_has_fired_uses_no_power():
    fight = adept(modifier=3)
    fight.fire([1])
    fight.play("Force", dice=[])
    assert not fight.asked


@pytest.mark.pins("osr", "melee-phase")
def test_a_crew_that_won_initiative_strikes_first():
    fight = boarded(melee={"name": "a sword", "attack": 3, "damage": "1d8"})
    fight.play("Melee", dice=[10, 8])
    assert "Boarder goes down" in fight.story


def test_intruders_who_down_the_crew_take_the_ship():
    fight = boarded(hit_points=5)
    fight.state.initiative = ["Red", "Blue"]
    fight.play("Melee", dice=[9, 5])
    assert fight.attacker.status is Status.CAPTURED


def test_the_referee_can_send_an_intruder_aboard():
    fight = duel("x-wing", "tie-fighter")
    fight.call(fight.attacker, "intruder")
    fight.play("Melee", dice=[1, 19, 4])
    assert fight.attacker.crew[0].hit_points == 6


def test_a_power_is_harder_to_use_aboard_a_ship_out_of_control():
    adept = {"name": "Ana", "powers": [{"name": "Focus", "check": 12, "modifier": 2}]}
    fight = Fight(blue("x-wing", crew=[adept]), red("tie-fighter"))
    fight.call(fight.attacker, "lose-control", [8])
    fight.call(fight.attacker, "force:0", [7], ["0:0"])
    assert named(fight.roll("force-phase").against) == {"Focus": 12, "spin": -6}
