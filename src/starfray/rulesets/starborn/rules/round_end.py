"""The close of a round: weapons are loaded, batteries charge, and fleeing ships may get away."""

from starfray.engine import step
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.boarding.grappling import cast_off_loose_ends
from starfray.rulesets.starborn.rules.movement.chases import Escape
from starfray.rulesets.starborn.rules.ship_stats import keep_to_top_speed
from starfray.rulesets.starborn.rules.stations import gunner_of, helmsman
from starfray.rulesets.starborn.rules.turns import RunOrStay, is_out_of_reach
from starfray.text import listed


@step("upkeep")
def Upkeep(table: StarbornTable) -> None:
    state = table.state
    cast_off_loose_ends(state)
    for ship in state.in_fight():
        if ship.surge:
            ship.surge = 0
            keep_to_top_speed(state, ship)
        if ship.effects:
            _lose_way(state, ship)
        if not state.boarding_of(ship):
            _reload(table, ship)
        if ship.charge < ship.design.batteries:
            _charge(table, ship)
        if state.mapless and (helm := _may_run(state, ship)):
            table.then(RunOrStay(ship, helm), Escape(ship))
        elif ship.fleeing:
            table.then(Escape(ship))


def _may_run(state: StarbornState, ship: StarbornShip) -> Crew | None:
    """With no map there are no sailing orders, so the helmsman is asked once flight could succeed."""
    clear = state.enemies(ship) and not state.boarding_of(ship) and is_out_of_reach(state, ship)
    return helmsman(ship) if ship.fleeing or clear else None


def _lose_way(state: StarbornState, ship: StarbornShip) -> None:
    """Speed that an effect gave ends with it."""
    effects = ship.effects
    ship.effects = [each for each in effects if each.until is None or each.until > state.round]
    keep_to_top_speed(state, ship)
    ship.effects = effects


def _reload(table: StarbornTable, ship: StarbornShip) -> None:
    loaded = []
    for index, weapon in enumerate(ship.weapons):
        if weapon.reloading and gunner_of(ship, index):
            weapon.reloading -= 1
            if not weapon.reloading and weapon.type.rate > 1:
                loaded.append(weapon.name)
    if loaded and table.listening:
        table.tell(Rule.RELOAD, "{ship} reloads its {weapons}.", ship=ship, weapons=listed(loaded))


def _charge(table: StarbornTable, ship: StarbornShip) -> None:
    settings = table.state.settings
    gain = settings.battery_charge * (settings.rigging_share if ship.rigging_damaged else 100) // 100
    if gain:
        ship.charge = min(ship.design.batteries, ship.charge + gain)
        table.tell(Rule.BATTERIES, "{ship}'s batteries charge[ to {charge}].", ship=ship, charge=ship.charge)
