from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding
from starfray.rulesets.osr.tactics import ace
from tests.rulesets.osr.fights import Fight, blue, red


def flown_by_an_ace(fight):
    fight.move(ace.best_path(fight.state, fight.attacker), dice=None)
    return fight.attacker


def test_an_ace_finds_the_place_that_no_enemy_covers():
    fight = Fight(blue("tie-fighter"), red("x-wing", (0, 5), "east"), red("x-wing", (-6, 5), "east"))
    for enemy in fight.ships[1:]:
        enemy.moved_in = 1
    ship = flown_by_an_ace(fight)
    assert any("front" in arcs_holding(fight.state, ship, enemy) for enemy in fight.ships[1:])
    assert not any("front" in arcs_holding(fight.state, enemy, ship) for enemy in fight.ships[1:])


def test_an_ace_who_has_to_move_first_keeps_up_its_speed():
    assert flown_by_an_ace(Fight(blue("tie-fighter"), red("x-wing", (0, 3)))).pace == "ramming"


def test_an_ace_leaves_flight_to_the_regular_tactics():
    fight = Fight(blue("x-wing"), red("tie-fighter"))
    fight.attacker.fleeing = True
    assert ace.best_path(fight.state, fight.attacker) is None
