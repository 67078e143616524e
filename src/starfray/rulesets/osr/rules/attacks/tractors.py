"""Tractor beams: holding a ship, moving it, and breaking free."""

from starfray.engine import NOBODY, Modifier
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, Intent, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.attacks.gunnery import Shot
from starfray.rulesets.osr.rules.attacks.towing import tow
from starfray.rulesets.osr.rules.checks import check, piloting
from starfray.rulesets.osr.rules.range_and_arcs import distance_between, reach_of
from starfray.rulesets.osr.rules.systems import helmsman, is_locked, set_speed, sizes_above, working_guns


def lock_on(table: OsrTable, shot: Shot) -> None:
    beam = shot.ship.weapons[shot.weapon]
    shot.target.held_by, beam.holding, beam.operator = shot.ship.id, shot.target.id, shot.gunner.id
    table.tell(Rule.TRACTOR, "{ship} has {target} in its grip.", ship=shot.ship, target=shot.target)


def release(state: OsrState, ship: OsrShip) -> None:
    for weapon in state.ships[ship.held_by].weapons if ship.held_by != NOBODY else ():
        if weapon.holding == ship.id:
            weapon.holding = NOBODY
    ship.held_by = NOBODY


def keep_hold(table: OsrTable, ship: OsrShip) -> bool:
    """Let a held ship go if the beam has failed. Returns whether it is still held."""
    state = table.state
    holder = state.ships[ship.held_by]
    distance = distance_between(state, holder, ship)
    powered = holder.active and holder.side != ship.side and not is_locked(holder) and not holder.weapons_cold
    if powered and any(
        weapon.holding == ship.id
        and working_guns(holder, index)
        and distance <= reach_of(state, weapon.design)
        for index, weapon in enumerate(holder.weapons)
    ):
        return True
    release(state, ship)
    table.tell(Rule.TRACTOR, "The tractor beam on {ship} fails.", ship=ship)
    return False


def resisting(state: OsrState, ship: OsrShip, pilot: Crew, holder: OsrShip) -> list[Modifier]:
    larger = sizes_above(holder, ship)
    size = (
        ("larger ship", state.settings.tractor_larger)
        if larger > 0
        else ("smaller ship", state.settings.tractor_smaller if larger else 0)
    )
    return [*piloting(state, ship, pilot), (*size, Rule.TRACTOR_ESCAPE)]


def struggle(table: OsrTable, ship: OsrShip) -> bool:
    """A held ship's move. Returns whether it has broken free, and may move as usual."""
    state, rule = table.state, Rule.TRACTOR_ESCAPE
    holder, pilot = state.ships[ship.held_by], helmsman(ship)
    made_by = 0
    if pilot and not pilot.busy and ship.intent is not Intent.SUBMIT:
        roll = check(table, rule, pilot, resisting(state, ship, pilot, holder))
        made_by = roll.margin if roll.succeeded else 0
        if made_by >= state.settings.tractor_broken_by:
            table.tell(rule, "{ship} tears free of the tractor beam!", roll)
            release(state, ship)
            return True
        good = "{ship} holds its ground against the beam."
        line = good if made_by >= state.settings.tractor_resisted_by else "{ship} strains in vain."
        table.tell(rule, line, roll)
    set_speed(state, ship, 0)
    ship.last_path = ""
    if made_by < state.settings.tractor_resisted_by:
        tow(table, holder, ship)
    return False
