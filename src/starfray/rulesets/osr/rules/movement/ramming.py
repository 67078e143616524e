"""Ramming: a straight run at an enemy, and an attack roll in its square."""

from starfray.engine import D20, Amount, Cue, Modifier, Moment, modifiers_to
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr.models.designs import MAX_MOVE
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import STEADY, Crew, OsrShip, OsrState, OsrTable, Stat
from starfray.rulesets.osr.models.tables import Agility
from starfray.rulesets.osr.rules.attacks.gunnery import armor_class, marksmanship
from starfray.rulesets.osr.rules.damage.breakdowns import Blow
from starfray.rulesets.osr.rules.damage.criticals import check_for_critical
from starfray.rulesets.osr.rules.movement.collisions import collide, side_struck
from starfray.rulesets.osr.rules.movement.hazards import fly, line_to
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding, distance_between
from starfray.rulesets.osr.rules.systems import set_speed, top_speed


def run_up(state: OsrState, ship: OsrShip, target: OsrShip) -> int | None:
    """The movement that it takes to reach the target in a straight line, or None if the ship can't."""
    needed, arcs = distance_between(state, ship, target), arcs_holding(state, ship, target)
    if Arc.FRONT not in arcs and state.settings.agility[ship.design.size] is not Agility.NIMBLE:
        return None
    bearing = SQUARES.facing_toward(target.x - ship.x, target.y - ship.y)
    astern = Arc.REAR in arcs if state.mapless else abs(SQUARES.turn(ship.facing, bearing)) > 2
    needed = max(1, needed + state.settings.sharp_turn_cost * bool(needed and astern))
    return needed if needed <= top_speed(state, ship) else None


def ram_roll(
    state: OsrState, ship: OsrShip, pilot: Crew, target: OsrShip, struck: Arc
) -> tuple[list[Modifier], list[Modifier]]:
    """The modifiers, and what they are rolled against."""
    return (
        [*marksmanship(state, ship, pilot, target), ("ram", state.settings.ram_attack, Rule.RAM)],
        [
            *armor_class(state, target, struck, ship),
            ("armor is no help", state.settings.ram_target_ac, Rule.RAM),
        ],
    )


class RammingSpeed(Amount[OsrState], frozen=True):
    """Declared with the ram. It must be enough to reach the target where that is now, if any speed is."""

    target: int

    rule = Rule.RAM
    asks = "At what speed do you ram? Faster reaches farther, is harder to aim, and hurts you both more."

    def bounds(self, state: OsrState) -> tuple[int, int]:
        ship = state.ships[self.ship]
        return run_up(state, ship, state.ships[self.target]) or top_speed(state, ship), top_speed(state, ship)

    def suggest(self, state: OsrState) -> int:
        return self.bounds(state)[1]


def ram(table: OsrTable, ship: OsrShip, pilot: Crew) -> bool:
    """Make the declared run. Returns False, with the ship unmoved, if the target is out of reach."""
    state = table.state
    target = state.ships[ship.mark]
    set_speed(state, ship, min(top_speed(state, ship), ship.ram_speed or MAX_MOVE))
    ship.reversing = False
    needed = run_up(state, ship, target) if target in state.enemies(ship) else None
    if needed is None or needed > ship.speed:
        table.tell(Rule.RAM, "{ship} finds nothing in reach to ram.", ship=ship)
        return False
    ship.hidden = False
    if not state.mapless:
        fly(table, ship, line_to(ship, target.x - ship.x, target.y - ship.y))
    if not ship.active or ship.control is not STEADY:
        return True
    struck = side_struck(state, ship, target)
    modifiers, against = ram_roll(state, ship, pilot, target, struck)
    roll = table.roll(
        D20, Rule.RAM, pilot, modifiers, against, target=target, naturals=state.settings.naturals
    )
    line = "{ship} rams {target}!" if roll.succeeded else "{ship} hurtles past {target}."
    table.tell(Rule.RAM, line, roll, cue=Cue.HIT if roll.succeeded else Cue.MISS)
    table.happened(Moment.HIT if roll.succeeded else Moment.MISS, ship, target, pilot)
    if roll.succeeded:
        damage, hull = collide(table, ship, target, modifiers_to(state, ship, Stat.DAMAGE, pilot, target))
        if hull and check_for_critical(table, Blow(pilot, target, struck, damage), roll):
            table.happened(Moment.CRITICAL, ship, target, pilot)
    elif not state.mapless:
        run = ship.last_path
        fly(table, ship, "F" * (top_speed(state, ship) - needed))
        ship.last_path = run + ship.last_path
    return True
