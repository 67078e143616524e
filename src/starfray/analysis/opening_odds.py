"""The exact odds of one ship's weapons against another, from where a scenario starts them."""

from starfray.battle.edits import SetSighting
from starfray.engine.registry import opening_of, rule_set
from starfray.engine.rounds import rounds_of
from starfray.engine.ruleset import WeaponOdds
from starfray.engine.scenario import Scenario
from starfray.engine.state import AnyShip, AnyState
from starfray.engine.table import Table
from starfray.errors import InputError
from starfray.text import require


def opening_odds(
    scenario: Scenario, attacker: str, target: str, seed: int = 0, distance: int | None = None
) -> list[WeaponOdds]:
    """Ships go by name, design or side. `seed` rolls a starting distance that isn't given.

    With a `distance`, the two are nose to nose at that range instead.
    """
    rules = rule_set(scenario.rules)
    rounds, state = rounds_of(rules), opening_of(scenario)
    table = Table(rules, state, seed)
    rounds.open_phase(state)
    while step := rounds.next_step(state):
        rounds.run_step(table, step)
    ship = _ship_named(state, attacker, state.ships)
    enemy = _ship_named(state, target, sorted(state.ships, key=lambda each: each.side == ship.side))
    if enemy is ship:
        raise InputError(f"{ship.name} is both the attacker and the target.")
    if distance is not None:
        state.mapless = True
        SetSighting(ship.id, enemy.id, distance).apply(rules, table, 0)
    return rules.weapon_odds(state, ship, enemy)


def _ship_named(state: AnyState, name: str, likeliest_first: list[AnyShip]) -> AnyShip:
    ships = {label: ship for ship in reversed(likeliest_first) for label in (ship.side, ship.design.name)}
    ships |= {ship.name: ship for ship in state.ships}
    return ships[require("ship", name, ships)]
