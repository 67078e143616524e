from starfray.analysis.fast_battle import fight
from starfray.engine import Table
from starfray.engine.registry import opening_of, rule_set
from starfray.engine.rounds import rounds_of
from starfray.engine.snapshots import freeze
from starfray.testing.staging import scenario_of
from tests.rulesets.osr.fights import Fight, blue, hull, red


class Forgetful(Table):
    def begin_step(self, step):
        self.state.__dict__.clear()
        super().begin_step(step)


def fleets(*designs, count):
    sides = ("Blue", "Red")
    return scenario_of("osr", *({"design": d, "side": s, "count": count} for s in sides for d in designs))


def test_the_index_of_squares_never_goes_stale():
    scenario = fleets("x-wing", "bailiff-cutter", "rookery-carrier", count=2)
    table = Forgetful(rule_set("osr"), opening_of(scenario), 1)
    rounds_of(rule_set("osr")).play_out(table)
    assert freeze(table.state) == freeze(fight(scenario, 1).state)


def test_fleets_are_beaten_by_weapons_and_not_by_flying_into_each_other():
    state = fight(fleets("x-wing", count=50), 1).state
    collisions = sum(ship.harm.get("collision", 0) for ship in state.ships)
    assert state.outcome.winner
    assert 20 * collisions < sum(sum(ship.harm.values()) for ship in state.ships)


def test_a_ship_that_the_referee_moves_in_a_fleet_is_in_the_way_where_it_now_is():
    battle = Fight(blue(hull("tiny")), red(hull("tiny"), (0, 40), count=20))
    battle.move("F")
    battle.target.y = 2
    battle.rules.settle(Table(battle.rules, battle.state, 1), battle.target)
    battle.move("FF", dice=[2, 2])
    assert "swerves clear" in battle.story
