"""Losing control of a ship, how it then flies, and getting control back."""

from starfray.engine import NOBODY, Modifiers, Roll, die_for, look_up, step
from starfray.geometry.grids import SQUARES
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import STEADY, Crew, OsrShip, OsrTable, Why
from starfray.rulesets.osr.models.tables import Control
from starfray.rulesets.osr.rules.checks import check, piloting
from starfray.rulesets.osr.rules.movement.collisions import heading
from starfray.rulesets.osr.rules.systems import is_locked

_RULE = Rule.LOSE_CONTROL
_LOST = {
    Control.STEADY: "{ship} lurches, and rights itself.",
    Control.SKEW: "{ship} skews sideways, out of control!",
    Control.PITCH: "{ship} pitches wildly, out of control!",
    Control.YAW: "{ship} yaws round, out of control!",
    Control.SPIN: "{ship} goes into a spin!",
    Control.TUMBLE: "{ship} tumbles end over end!",
}


def fight_for_control(table: OsrTable, ship: OsrShip, pilot: Crew, failed: Roll, score: Modifiers) -> bool:
    """Call this after any failed Piloting check that isn't opposed. Returns whether control was lost."""
    if failed.margin > -table.state.settings.control_margin or not ship.active or ship.control is not STEADY:
        return False
    roll = check(table, _RULE, pilot, score)
    line = "{ship} bucks, and is brought to heel." if roll.succeeded else "The controls of {ship} go slack."
    table.tell(_RULE, line, roll)
    if not roll.succeeded:
        lose_control(table, ship)
    return not roll.succeeded


def lose_control(table: OsrTable, ship: OsrShip) -> None:
    chart = table.state.settings.loss_of_control
    roll = table.roll(die_for(chart), _RULE, ship)
    ship.vector, ship.reversing = heading(ship), False
    ship.control = look_up(chart, roll.total)
    if ship.control is STEADY:
        ship.vector = NOBODY
    table.tell(_RULE, _LOST[ship.control], roll)
    if ship.control in (Control.SKEW, Control.YAW):
        way = table.roll("1d6", _RULE, ship, routine=True)
        ship.veer = 1 if way.total % 2 else -1
        table.tell(_RULE, "{ship} slews to the {side}.", way, side="right" if ship.veer > 0 else "left")


def dives(table: OsrTable, ship: OsrShip) -> bool:
    """A pitching or tumbling ship dives on an odd roll, and then hits whatever is below it."""
    if ship.control not in (Control.PITCH, Control.TUMBLE):
        return False
    roll = table.roll("1d6", _RULE, ship, routine=True)
    table.tell(_RULE, "The nose of {ship} drops." if roll.total % 2 else "The nose of {ship} rears up.", roll)
    return bool(roll.total % 2)


def wild_facing(table: OsrTable, ship: OsrShip) -> int:
    """Where the nose of a ship that is out of control points this round."""
    if ship.control is Control.YAW:
        return (ship.facing + ship.veer) % 8
    if ship.control not in (Control.SPIN, Control.TUMBLE):
        return ship.facing
    roll = table.roll("1d8", _RULE, ship, routine=True)
    facing = (ship.vector - (roll.total - 1)) % 8
    table.tell(_RULE, "{ship} whirls to face {facing}.", roll, facing=SQUARES.points[facing])
    return facing


@step("regain-control")
def RegainControl(table: OsrTable, ship: OsrShip, pilot: Crew, why: Why = Why.NEEDED) -> None:
    if not pilot.able or ship.control is STEADY or is_locked(ship):
        return
    roll = check(table, Rule.REGAIN_CONTROL, pilot, piloting(table.state, ship, pilot))
    if roll.succeeded:
        ship.control, ship.vector = STEADY, NOBODY
    line = "{ship} is back under control." if roll.succeeded else "{ship} is still out of control."
    table.tell(Rule.REGAIN_CONTROL, line, roll)
