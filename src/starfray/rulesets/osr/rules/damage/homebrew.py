"""Damage from an action, a trait or a ruling."""

from starfray.engine import Harm, Roll
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.damage.breakdowns import Blow
from starfray.rulesets.osr.rules.damage.criticals import major_critical
from starfray.rulesets.osr.rules.damage.hull import CRITICALS, take_damage
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding


def arc_struck(state: OsrState, ship: OsrShip, source: OsrShip) -> Arc:
    """What comes from a ship itself meets its shields, wherever they are angled."""
    return ship.angled or Arc.FRONT if source is ship else arcs_holding(state, ship, source)[0]


def deal(table: OsrTable, ship: OsrShip, harm: Harm, roll: Roll) -> None:
    """With no attack roll, it is critical only if it leaves the ship crippled."""
    blow = Blow(None, ship, arc_struck(table.state, ship, harm.source), max(0, roll.total))
    table.tell(
        Rule.DAMAGE, "{target} is struck[ for {damage} damage].", roll, target=ship, damage=blow.damage
    )
    holed = take_damage(table, ship, blow.damage, blow.arc, harm.cause, harm.ignores)
    if holed and ship.active and CRITICALS not in harm.ignores and blow.cripples(table.state):
        major_critical(table, blow)
