"""Strafing runs along a large ship's hull, and the landing claw."""

from starfray.engine import NOBODY, Modifier, step
from starfray.rulesets.osr.models.designs import SIZE_RANK, Size
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.models.tables import HullPenalties
from starfray.rulesets.osr.rules.checks import chance_of, check, piloting
from starfray.rulesets.osr.rules.movement.collisions import collide
from starfray.rulesets.osr.rules.movement.control import dives, fight_for_control, lose_control
from starfray.rulesets.osr.rules.range_and_arcs import distance_between
from starfray.rulesets.osr.rules.systems import helmsman, set_speed, sizes_above, top_speed

_HULLS = frozenset(map(Size, HullPenalties.__struct_fields__))


def can_be_strafed(ship: OsrShip, target: OsrShip) -> bool:
    return target.design.size in _HULLS and sizes_above(target, ship) > 0


def skimming(state: OsrState, ship: OsrShip, pilot: Crew, target: OsrShip) -> list[Modifier]:
    size = target.design.size
    return [
        *piloting(state, ship, pilot),
        (f"{size.title()} hull", getattr(state.settings.strafe_penalties, size), Rule.STRAFE),
    ]


def strafe_chance(state: OsrState, ship: OsrShip, pilot: Crew, target: OsrShip) -> float:
    return chance_of(piloting(state, ship, pilot)) * chance_of(skimming(state, ship, pilot, target))


def has_reached(state: OsrState, ship: OsrShip, other: OsrShip) -> bool:
    """With no map, it is enough to be within a move."""
    return other.active and distance_between(state, ship, other) <= (
        top_speed(state, ship) if state.mapless else 0
    )


@step("strafe")
def StrafingRun(table: OsrTable, ship: OsrShip, target: OsrShip) -> None:
    state = table.state
    pilot = helmsman(ship)
    if pilot is None or not has_reached(state, ship, target):
        table.tell(Rule.STRAFE, "{ship} can't get down to the hull of {target}.", ship=ship, target=target)
        return
    score = piloting(state, ship, pilot)
    roll = check(table, Rule.STRAFE, pilot, score)
    line = "{ship} dives at {hull}." if roll.succeeded else "{ship} pulls out of its dive at {hull}."
    table.tell(Rule.STRAFE, line, roll, hull=target)
    if not roll.succeeded:
        if fight_for_control(table, ship, pilot, roll, score) and dives(table, ship):
            collide(table, ship, target)
        return
    score = skimming(state, ship, pilot, target)
    roll = check(table, Rule.STRAFE, pilot, score)
    if roll.succeeded:
        ship.strafing = target.id
        table.tell(Rule.STRAFE, "{ship} skims the hull, where only point defense can touch it.", roll)
        return
    table.tell(Rule.STRAFE, "{ship} can't hold the line.", roll)
    roll = check(table, Rule.STRAFE, pilot, score)
    wild = not roll.succeeded and roll.margin <= -state.settings.control_margin
    table.tell(Rule.STRAFE, "The controls of {ship} go slack." if wild else "{ship} climbs away.", roll)
    if wild:
        lose_control(table, ship)
        if dives(table, ship):
            collide(table, ship, target)


def can_use_claw(state: OsrState, ship: OsrShip) -> bool:
    if ship.strafing == NOBODY:
        return False
    host = state.ships[ship.strafing]
    return host.active and host.visible_to(ship.side) and SIZE_RANK[host.design.size] >= SIZE_RANK[Size.HUGE]


def clawing(state: OsrState, ship: OsrShip, pilot: Crew) -> list[Modifier]:
    return [
        *piloting(state, ship, pilot),
        ("landing claw", state.settings.landing_claw_penalty, Rule.LANDING_CLAW),
    ]


@step("landing-claw")
def LandingClaw(table: OsrTable, ship: OsrShip, host: OsrShip) -> None:
    state = table.state
    pilot = helmsman(ship)
    if pilot is None or not host.active:
        return
    score = clawing(state, ship, pilot)
    roll = check(table, Rule.LANDING_CLAW, pilot, score)
    if roll.succeeded:
        table.tell(Rule.LANDING_CLAW, "{ship} vanishes from every screen.", roll)
        ship.clamped_to, ship.hidden, ship.seen_by = host.id, True, []
        set_speed(state, ship, 0)
        table.tell(Rule.LANDING_CLAW, "{ship} clings to the hull of {host}.", ship=ship, host=host)
        return
    table.tell(Rule.LANDING_CLAW, "The landing claw of {ship} skids off {host}.", roll, host=host)
    if fight_for_control(table, ship, pilot, roll, score) and dives(table, ship):
        collide(table, ship, host)


@step("ride")
def Ride(table: OsrTable, ship: OsrShip) -> None:
    """A clamped ship goes where its host has gone, and is shaken loose if that leaves the fight."""
    if ship.clamped_to != NOBODY:
        host = table.state.ships[ship.clamped_to]
        ship.x, ship.y = host.x, host.y
        ship.facing, ship.last_path = host.facing, ""
        if not host.active:
            let_go(table, ship)


def let_go(table: OsrTable, ship: OsrShip) -> None:
    ship.clamped_to, ship.hidden, ship.seen_by = NOBODY, False, []
    table.tell(Rule.LANDING_CLAW, "{ship} drops off the hull, and back onto the screens.", ship=ship)
