"""What the referee may edit and call for in this game."""

from starfray.engine.crew import able_crew
from starfray.engine.losses import STILL_THERE, put_out
from starfray.engine.ruleset import Adjustable, Call
from starfray.engine.scenario import Obstacle
from starfray.engine.state import NOBODY, Status, Step
from starfray.engine.values import MAX_COORDINATE
from starfray.geometry.grids import SQUARES, Arc
from starfray.rulesets.osr.building import let_aboard
from starfray.rulesets.osr.models.designs import Station
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.settings import Control
from starfray.rulesets.osr.models.state import OFF, STEADY, Order, OsrShip, OsrState, OsrTable, Part, Trouble
from starfray.rulesets.osr.rules import checks
from starfray.rulesets.osr.rules.attacks.gunnery import part_name
from starfray.rulesets.osr.rules.attacks.tractors import release
from starfray.rulesets.osr.rules.crew.cold_starts import SYSTEMS
from starfray.rulesets.osr.rules.damage.breakdowns import Blow
from starfray.rulesets.osr.rules.damage.called_shots import roll_for_part
from starfray.rulesets.osr.rules.damage.criticals import major_critical, minor_critical
from starfray.rulesets.osr.rules.movement.collisions import OBSTACLE_KINDS
from starfray.rulesets.osr.rules.movement.control import lose_control
from starfray.rulesets.osr.rules.movement.hangars import aboard, put_outside
from starfray.rulesets.osr.rules.movement.hazards import steer_round
from starfray.rulesets.osr.rules.systems import (
    PILOT,
    in_force,
    intruders_in,
    label,
    pilot_of,
    riggable,
    set_speed,
    shield_capacity,
)

_SKILLS = (
    ("Piloting", checks.piloting, None),
    ("Nav", checks.nav, None),
    ("Repair", checks.repair, None),
    ("Sensors", checks.sensor_check, Trouble.SENSORS_DESTROYED),
    ("Comms", checks.comms_check, Trouble.COMMS_DESTROYED),
    ("Astrogation", checks.astrogation, None),
)
"""Each with its score, and the breakdown that rules it out."""
_PARTS = tuple(Part)
_ARCS = tuple(Arc)


def adjustables(state: OsrState, ship: OsrShip) -> list[Adjustable]:
    design = ship.design
    values = [
        Adjustable(
            "hit_points", "Hit points", min(0, ship.hit_points, state.settings.destroyed_at), design.hp
        ),
        Adjustable("shields", "Shields", 0, shield_capacity(ship)),
        Adjustable("speed", "Speed", 0, ship.move),
        Adjustable("x", "East", -MAX_COORDINATE, MAX_COORDINATE),
        Adjustable("y", "North", -MAX_COORDINATE, MAX_COORDINATE),
        Adjustable("facing", "Facing", 0, 7, SQUARES.points),
        Adjustable("design.ac", "Ship AC", -100, 100),
        Adjustable("dr", "Hull DR", 0, max(1_000, ship.dr)),
        Adjustable("maneuver", "Maneuver", -100, 100),
        Adjustable("defensive", "Flying defensively"),
        Adjustable("core_blows_in", "Rounds until the core blows (0 if sound)", 0, 100),
        Adjustable("ion", "Ion damage", 0, max(1_000, ship.ion)),
        Adjustable("control", "Control", choices=tuple(map(str, Control))),
        Adjustable("shield_dr", "Shield DR", 0, max(1_000, ship.shield_dr)),
        Adjustable("initiative", "Initiative", -100, 100),
    ]
    if ship.control is not STEADY:
        values.append(Adjustable("vector", "Heading while out of control", 0, 7, SQUARES.points))
    for system in SYSTEMS:
        name = f"Rounds until the {system.name} are ready (-1 if off)"
        values.append(Adjustable(system.field, name, OFF, max(100, system.wait(ship))))
    for index, foe in enumerate(ship.intruders):
        values.append(
            Adjustable(f"intruders.{index}.hit_points", f"{foe.name}: hit points", 0, foe.design.hit_points)
        )
    for index, weapon in enumerate(ship.weapons):
        if weapon.design.ammunition is not None:
            name = f"{weapon.design.name}: ammunition"
            values.append(Adjustable(f"weapons.{index}.ammunition", name, 0, weapon.design.ammunition))
    for index, each in enumerate(ship.breakdowns):
        values.append(Adjustable(f"breakdowns.{index}.repaired", f"Repaired: {label(ship, each)}"))
    return values


def settle(table: OsrTable, ship: OsrShip) -> None:
    state = table.state
    state.forget_places()
    if ship.stowed and ship.status in STILL_THERE:
        put_outside(state, ship)
    set_speed(state, ship, ship.speed)
    ship.shields = min(ship.shields, shield_capacity(ship))
    ship.last_path = ""
    if ship.control is STEADY:
        ship.vector = NOBODY
    elif ship.vector == NOBODY:
        ship.vector = ship.facing
    if not ship.hidden:
        ship.clamped_to = NOBODY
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
        for index, (skill, _, needs) in enumerate(_SKILLS):
            if not needs or not in_force(ship, needs):
                step = Step("check", ship.id, person.id, (index,))
                found.append(Call(f"{skill.lower()}:{person.id}", f"{person.name} checks {skill}", step))
        for kind, possible, action in (
            (Order.SWEEP, not in_force(ship, Trouble.SENSORS_DESTROYED), "sweeps for cloaked ships"),
            (Order.CLEAR_ION, ship.ion, "clears ion damage"),
            (Order.REPAIR_SHIELDS, ship.shields < shield_capacity(ship), "repairs the shields"),
            (
                Order.REGAIN_CONTROL,
                ship.control is not STEADY and person.station == PILOT,
                "fights for control",
            ),
            ("force", person.powers, "uses the Force"),
            ("melee", intruders_in(ship), "strikes an intruder"),
        ):
            if possible:
                found.append(
                    Call(f"{kind}:{person.id}", f"{person.name} {action}", Step(kind, ship.id, person.id))
                )
        for index, each in riggable(ship).items():
            step = Step(Order.JURY_RIG, ship.id, person.id, (index,))
            found.append(
                Call(f"jury-rig:{person.id}:{index}", f"{person.name} rigs {label(ship, each)}", step)
            )
    if pilot_of(ship) and not state.mapless and ship.clamped_to == NOBODY:
        found.append(Call("move", "move", Step("move", ship.id)))
    if aboard(state, ship):
        found.append(Call("launch", "launch craft", Step(Order.LAUNCH, ship.id)))
    if ship.held_by != NOBODY:
        found.append(Call("slip-beam", "slip the tractor beam", Step("slip-beam", ship.id)))
    found.append(Call("lose-control", "a loss of control", Step("lose-control", ship.id)))
    found.append(Call("intruder", "an intruder comes aboard", Step("boarded", ship.id)))
    for index, kind in enumerate(OBSTACLE_KINDS):
        found.append(
            Call(f"obstacle:{kind}", f"steer round {kind}", Step("obstacle", ship.id, details=(index,)))
        )
    for major, name in enumerate(("minor", "major")):
        for index, arc in enumerate(_ARCS):
            step = Step("critical", ship.id, details=(major, index))
            found.append(Call(f"{name}-critical:{arc}", f"a {name} critical hit from the {arc}", step))
        for index, part in enumerate(_PARTS):
            step = Step("called-shot", ship.id, details=(major, index))
            found.append(Call(f"{name}-called:{part}", f"a {name} hit to the {part_name(part, ship)}", step))
    return found


def called_check(table: OsrTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    person, (skill, score, _) = ship.crew[step.crew], _SKILLS[step.details[0]]
    roll = checks.check(table, Rule.CHECK, person, score(state, ship, person))
    line = (
        "{ship} makes the {skill} check[ by {by}]."
        if roll.succeeded
        else "{ship} fails the {skill} check[ by {by}]."
    )
    table.tell(Rule.CHECK, line, roll, ship=person, skill=skill, by=abs(roll.margin))


def called_critical(table: OsrTable, step: Step) -> None:
    major, arc = step.details
    blow = Blow(None, table.state.ships[step.ship], _ARCS[arc], 0)
    (major_critical if major else minor_critical)(table, blow)


def called_shot_result(table: OsrTable, step: Step) -> None:
    major, part = step.details
    roll_for_part(
        table, Blow(None, table.state.ships[step.ship], Arc.FRONT, 0), _PARTS[part], severe=bool(major)
    )


def called_loss_of_control(table: OsrTable, step: Step) -> None:
    lose_control(table, table.state.ships[step.ship])


def called_obstacle(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    steer_round(table, ship, Obstacle(at=(0, 0), kind=OBSTACLE_KINDS[step.details[0]]), False, routine=False)


def boarded(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    foe = let_aboard(table.state, ship, table.state.settings.generic_intruder)
    table.tell(Rule.MELEE_PHASE, "{foe} is loose aboard {ship}!", ship=ship, foe=foe.name)


def slip_beam(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    release(table.state, ship)
    table.tell(Rule.TRACTOR, "{ship} slips out of the tractor beam.", ship=ship)
