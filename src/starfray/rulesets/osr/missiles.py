"""Missiles and torpedoes in flight."""

from starfray.engine.state import Step
from starfray.geometry.grids import SQUARES
from starfray.rulesets.osr.gunnery import Shot, arcs_holding, distance_between
from starfray.rulesets.osr.hits import land_hit, roll_to_hit
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Missile, OsrShip, OsrState, OsrTable

MOVE = 9
FUEL = 6


def launch(table: OsrTable, shot: Shot) -> None:
    state, ship = table.state, shot.ship
    state.missiles_launched += 1
    missile = Missile(
        state.missiles_launched,
        ship.id,
        shot.gunner.id,
        shot.weapon,
        shot.target.id,
        ship.x,
        ship.y,
        ship.facing,
        FUEL,
    )
    state.missiles.append(missile)
    line = "{ship} sends a missile from the {weapon} after {target}."
    table.tell(
        Rule.MISSILE, line, ship=ship, target=shot.target, weapon=ship.weapons[shot.weapon].design.name
    )
    table.then(flight_of(missile))


def flight_of(missile: Missile) -> Step:
    return Step("missile", details=(missile.id,))


def fly(table: OsrTable, step: Step) -> None:
    state = table.state
    missile = next((each for each in state.missiles if each.id == step.details[0]), None)
    if missile is None:
        return
    ship, target = state.ships[missile.ship], state.ships[missile.target]
    if not target.active:
        state.missiles.remove(missile)
        return
    missile.fuel -= 1
    left = _home_in(state, missile, target)
    if left is None:
        table.tell(Rule.MISSILE, "A missile from {ship} closes on {target}.", ship=ship, target=target)
    elif _attack(table, missile, ship, target):
        return
    else:
        east, north = SQUARES.directions[missile.facing]
        missile.x, missile.y = missile.x + east * left, missile.y + north * left
    if not missile.fuel:
        state.missiles.remove(missile)
        table.tell(Rule.MISSILE, "The missile chasing {target} runs out of fuel.", target=target)


def _home_in(state: OsrState, missile: Missile, target: OsrShip) -> int | None:
    """Fly toward the target. Returns the movement that is left on reaching it, or None if it falls short."""
    if state.mapless:
        distance = distance_between(state, state.ships[missile.ship], target)
        return 0 if MOVE * (FUEL - missile.fuel) >= distance else None
    for left in range(MOVE, -1, -1):
        dx, dy = target.x - missile.x, target.y - missile.y
        if not dx and not dy:
            return left
        if left:
            missile.facing = SQUARES.facing_toward(dx, dy)
            east, north = SQUARES.directions[missile.facing]
            missile.x, missile.y = missile.x + east, missile.y + north
    return None


def _attack(table: OsrTable, missile: Missile, ship: OsrShip, target: OsrShip) -> bool:
    state = table.state
    east, north = SQUARES.directions[missile.facing]
    struck = (
        arcs_holding(state, target, ship) if state.mapless else SQUARES.arcs(-east, -north, target.facing)
    )
    shot = Shot(ship, ship.crew[missile.gunner], missile.weapon, target, 0, struck[0])
    roll = roll_to_hit(table, shot, Rule.MISSILE)
    if not roll.succeeded:
        table.tell(Rule.MISSILE, "A missile from {ship} streaks past {target}.", roll)
        return False
    table.tell(Rule.MISSILE, "A missile from {ship} slams into {target}.", roll)
    state.missiles.remove(missile)
    land_hit(table, shot, roll)
    return True
