"""What the referee may edit and call for in this game."""

from starfray.engine.crew import able_crew
from starfray.engine.losses import put_out
from starfray.engine.ruleset import Adjustable, Call
from starfray.engine.state import Status, Step
from starfray.engine.values import MAX_COORDINATE
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr import checks
from starfray.rulesets.osr.criticals import Blow, major_critical, minor_critical
from starfray.rulesets.osr.designs import Station
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.state import Order, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.systems import PILOT, label, pilot_of, riggable, set_speed, shield_capacity

_SKILLS = ("Piloting", "Nav", "Repair")
_ARCS = tuple(Arc)


def adjustables(state: OsrState, ship: OsrShip) -> list[Adjustable]:
    design = ship.design
    values = [
        Adjustable(
            "hit_points", "Hit points", min(0, ship.hit_points, state.settings.destroyed_at), design.hp
        ),
        Adjustable("shields", "Shields", 0, shield_capacity(ship)),
        Adjustable("speed", "Speed", 0, design.move),
        Adjustable("x", "East", -MAX_COORDINATE, MAX_COORDINATE),
        Adjustable("y", "North", -MAX_COORDINATE, MAX_COORDINATE),
        Adjustable("facing", "Facing", 0, 7, SQUARES.points),
        Adjustable("design.ac", "Ship AC", -100, 100),
        Adjustable("dr", "Hull DR", 0, max(1_000, ship.dr)),
        Adjustable("maneuver", "Maneuver", -100, 100),
        Adjustable("defensive", "Flying defensively"),
        Adjustable("core_blows_in", "Rounds until the core blows (0 if sound)", 0, 100),
    ]
    for index, weapon in enumerate(ship.weapons):
        if weapon.design.ammunition is not None:
            name = f"{weapon.design.name}: ammunition"
            values.append(Adjustable(f"weapons.{index}.ammunition", name, 0, weapon.design.ammunition))
    for index, each in enumerate(ship.breakdowns):
        values.append(Adjustable(f"breakdowns.{index}.repaired", f"Repaired: {label(ship, each)}"))
    return values


def settle(table: OsrTable, ship: OsrShip) -> None:
    state = table.state
    set_speed(state, ship, ship.speed)
    ship.shields = min(ship.shields, shield_capacity(ship))
    ship.last_path = ""
    pilots = [person for person in ship.crew if person.station == PILOT and person.able]
    for extra in pilots[1:]:
        extra.station = Station.CO_PILOT
    if ship.hit_points <= 0 and ship.status in (Status.EXPECTED, Status.DOCKED):
        ship.hit_points = 1
    elif ship.hit_points <= 0:
        put_out(table, ship, Status.DISABLED, Rule.DISABLED, "{ship} has no hit points, and drifts.")


def calls(state: OsrState, ship: OsrShip) -> list[Call]:
    found = []
    for person in able_crew(ship):
        if any(weapon.station == person.station for weapon in ship.weapons):
            found.append(
                Call(f"attack:{person.id}", f"{person.name} attacks", Step("attack", ship.id, person.id))
            )
        for index, skill in enumerate(_SKILLS):
            step = Step("check", ship.id, person.id, (index,))
            found.append(Call(f"{skill.lower()}:{person.id}", f"{person.name} makes a {skill} check", step))
        for index, each in riggable(ship).items():
            step = Step(Order.JURY_RIG, ship.id, person.id, (index,))
            found.append(
                Call(f"jury-rig:{person.id}:{index}", f"{person.name} rigs {label(ship, each)}", step)
            )
    if pilot_of(ship) and not state.mapless:
        found.append(Call("move", "move", Step("move", ship.id)))
    for major, name in enumerate(("minor", "major")):
        for index, arc in enumerate(_ARCS):
            step = Step("critical", ship.id, details=(major, index))
            found.append(Call(f"{name}-critical:{arc}", f"a {name} critical hit from the {arc}", step))
    return found


def called_check(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    person, skill = ship.crew[step.crew], step.details[0]
    scores = checks.piloting(state, ship, person), checks.nav(ship, person), checks.repair(ship, person)
    roll = checks.check(table, Rule.CHECK, person, scores[skill])
    line = (
        "{ship} makes a {skill} check[ by {by}]."
        if roll.succeeded
        else "{ship} fails a {skill} check[ by {by}]."
    )
    table.tell(Rule.CHECK, line, roll, ship=person, skill=_SKILLS[skill], by=abs(roll.margin))


def called_critical(table: OsrTable, step: Step) -> None:
    major, arc = step.details
    blow = Blow(None, table.state.ships[step.ship], _ARCS[arc], 0)
    (major_critical if major else minor_critical)(table, blow)
