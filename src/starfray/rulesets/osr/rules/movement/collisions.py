"""Collision damage, between two ships or with an obstacle."""

from starfray.engine import Modifier, Obstacle
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr.models.designs import Size
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import ByPace, BySize, ObstacleSizes, Pace
from starfray.rulesets.osr.models.state import STEADY, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.damage.hull import take_damage
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding

OBSTACLE_KINDS = ObstacleSizes.__struct_fields__
_SIDES = ByPace(4, 4, 8, 10, 12)
_DICE = BySize(2, 4, 6, 8, 10, 12, 16, 20, 24)
_VECTOR = {Arc.FRONT: "x2", Arc.LEFT: "", Arc.RIGHT: "", Arc.REAR: "/2"}


def obstacles_at(state: OsrState, x: int, y: int) -> list[Obstacle]:
    return [each for each in state.obstacles if each.at == (x, y)]


def penalty_of(state: OsrState, obstacle: Obstacle) -> Modifier:
    penalty = state.settings.obstacle_penalty if obstacle.penalty is None else obstacle.penalty
    return obstacle.kind, penalty, Rule.OBSTACLES


def collision_dice(striker: Size, pace: Pace, vector: str = "") -> str:
    return f"{_DICE.of(striker)}d{_SIDES.at(pace)}{vector}"


def heading(ship: OsrShip) -> int:
    """The way that a ship is travelling."""
    if ship.control is not STEADY:
        return ship.vector
    return (ship.facing + 4) % 8 if ship.reversing else ship.facing


def side_struck(state: OsrState, ship: OsrShip, other: OsrShip) -> Arc:
    """The arc of `other` that `ship` runs into."""
    if state.mapless:
        return arcs_holding(state, other, ship)[0]
    east, north = SQUARES.directions[heading(ship)]
    return SQUARES.arcs(-east, -north, other.facing)[0]


def collide(table: OsrTable, ship: OsrShip, other: OsrShip) -> tuple[int, int]:
    """`ship` runs into `other`. Returns the damage that `other` took, and how much its hull lost."""
    state = table.state
    struck = side_struck(state, ship, other)
    east, north = SQUARES.directions[heading(ship)]
    meeting = struck if state.mapless else SQUARES.arcs(-east, -north, heading(other))[0]
    vector = _VECTOR[meeting] if other.speed else ""
    pace = (ship if ship.speed > other.speed else other).pace
    dealt = table.roll(collision_dice(ship.design.size, pace, vector), Rule.COLLISION, ship, target=other)
    taken = table.roll(collision_dice(other.design.size, pace, vector), Rule.COLLISION, other, target=ship)
    table.tell(Rule.COLLISION, "{ship} smashes into {target}[ for {damage}].", dealt, damage=dealt.total)
    table.tell(Rule.COLLISION, "The impact wrenches {target} too[, for {damage}].", taken, damage=taken.total)
    hull = take_damage(table, other, dealt.total, struck, "collision")
    take_damage(table, ship, taken.total, _leading_side(ship), "collision")
    return dealt.total, hull


def crash(table: OsrTable, ship: OsrShip, obstacle: Obstacle) -> None:
    size = getattr(table.state.settings.obstacle_sizes, obstacle.kind)
    roll = table.roll(collision_dice(size, ship.pace), Rule.COLLISION, ship)
    line = "{ship} slams into the {what}[ for {damage}]."
    table.tell(Rule.COLLISION, line, roll, what=obstacle.kind, damage=roll.total)
    take_damage(table, ship, roll.total, _leading_side(ship), obstacle.kind)


def _leading_side(ship: OsrShip) -> Arc:
    return SQUARES.arcs(*SQUARES.directions[heading(ship)], ship.facing)[0]
