"""What a person may declare."""

from msgspec.structs import replace

from starfray.engine import NOBODY, Modifiers, Option, station_options
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models import choices
from starfray.rulesets.osr.models.choices import Order
from starfray.rulesets.osr.models.designs import PILOT, Station
from starfray.rulesets.osr.models.state import OFF, STEADY, SYSTEMS, Crew, OsrShip, OsrState, System, Trouble
from starfray.rulesets.osr.rules import checks
from starfray.rulesets.osr.rules.attacks.gunnery import hit_chance
from starfray.rulesets.osr.rules.crew.cold_starts import VERBS, start_times
from starfray.rulesets.osr.rules.movement.hangars import aboard
from starfray.rulesets.osr.rules.movement.ramming import ram_roll
from starfray.rulesets.osr.rules.movement.strafing import can_be_strafed, can_use_claw, clawing, strafe_chance
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding, distance_between
from starfray.rulesets.osr.rules.systems import (
    arc_is_down,
    engines_are_out,
    has_a_weapon,
    helmsman,
    hyperdrive,
    in_force,
    is_locked,
    label,
    pilot_of,
    riggable,
    shield_capacity,
    top_speed,
)
from starfray.text import counted

_MOST_PROMINENT = 4
"""Enemies to strafe or lock sensors on beyond this many go under "More"."""


def order_options(state: OsrState, ship: OsrShip, person: Crew, enemies: list[OsrShip]) -> list[Option]:
    own_options = _helm_options if person.station == PILOT else _crew_options
    options = own_options(state, ship, person, enemies)
    options += _repair_options(state, ship, person)
    if not is_locked(ship):
        options += _system_options(state, ship, person) + _shield_options(ship)
    return options + station_options(ship, person, ship.stations)


def _helm_options(state: OsrState, ship: OsrShip, pilot: Crew, enemies: list[OsrShip]) -> list[Option]:
    if ship.clamped_to != NOBODY:
        return [
            Option(Order.NORMAL, "Stay clamped to the hull"),
            Option(Order.FLEE, "Lie low until you can slip away", "declares flight"),
            Option(Order.LET_GO, "Let go, and fly"),
        ]
    stuck = "" if helmsman(ship) else "the ship doesn't answer the helm"
    armor = f"{state.settings.defensive_bonus:+} AC"
    options = [
        Option(Order.NORMAL, "Fly and fight" if not stuck else "Stay at the controls"),
        Option(Order.DEFENSIVE, "Fly defensively", f"{armor}, and nobody aboard attacks", stuck),
        Option(Order.FLEE, "Run, guns free", "declares flight", stuck, rare=True),
        Option(
            Order.EVADE, "Run, flying defensively", f"declares flight; {armor}, no attacks", stuck, rare=True
        ),
    ]
    if ship.control is not STEADY and not is_locked(ship):
        score = checks.piloting(state, ship, pilot)
        options.insert(0, _task(Order.REGAIN_CONTROL, "Fight for control", "takes the round", score))
    if ship.held_by != NOBODY and not stuck:
        options.append(Option(Order.SUBMIT, "Don't resist the tractor beam", "you still act", rare=True))
    if ship.held_by != NOBODY or is_locked(ship) or engines_are_out(ship):
        options.append(Option(Order.SURRENDER, "Surrender", "the ship is out of the fight", rare=True))
    return options if stuck or ship.held_by != NOBODY else options + _close_work(state, ship, pilot, enemies)


def _close_work(state: OsrState, ship: OsrShip, pilot: Crew, enemies: list[OsrShip]) -> list[Option]:
    options = []
    if can_use_claw(state, ship):
        detail = "clamp to the hull and vanish"
        options.append(_task(Order.CLAW, "Use the landing claw", detail, clawing(state, ship, pilot)))
    most = top_speed(state, ship)
    in_reach = [each for each in enemies if most and distance_between(state, ship, each) <= most + each.move]
    for nearness, hull in enumerate(each for each in in_reach if can_be_strafed(ship, each)):
        id = choices.Strafe(hull.id).id
        detail = "end your move in its square; then only point defense can fire at you"
        chance, rare = strafe_chance(state, ship, pilot, hull), nearness >= _MOST_PROMINENT
        options.append(Option(id, f"Strafe {hull.name}", detail, chance=chance, rare=rare))
    for enemy in in_reach:
        flat_out = replace(ship, pace=state.settings.paces[most])
        roll = ram_roll(state, flat_out, pilot, enemy, arcs_holding(state, enemy, ship)[0])
        id, chance = choices.Ram(enemy.id).id, hit_chance(state, *roll)
        detail = (
            f"a straight run at {state.settings.ram_own_ac:+} AC; both ships take damage; odds at full speed"
        )
        options.append(Option(id, f"Ram {enemy.name}", detail, "", chance, *roll, enemy.id, rare=True))
    if ship.carrier != NOBODY and (carrier := state.ships[ship.carrier]).active:
        name = f"Land aboard {carrier.name}"
        options.append(Option(choices.Dock(carrier.id).id, name, "end your move in its square", rare=True))
    return options


def _crew_options(state: OsrState, ship: OsrShip, person: Crew, enemies: list[OsrShip]) -> list[Option]:
    idle = "Stand ready, to use the Force" if person.powers else "Stand by"
    options = [Option(Order.NORMAL, "Stay on the guns" if has_a_weapon(ship, person) else idle)]
    settings = state.settings
    if not settings.crew_actions or is_locked(ship):
        return options
    if person.station == Station.CO_PILOT and pilot_of(ship):
        score, detail = checks.piloting(state, ship, person), f"{settings.assist_bonus:+} to Piloting"
        options.append(_task(Order.ASSIST, "Assist the pilot", detail, score))
    if not in_force(ship, Trouble.SENSORS_DESTROYED):
        score, detail = checks.sensor_check(state, ship, person), f"{settings.sensor_lock_bonus:+} to hit it"
        for nearness, enemy in enumerate(enemies):
            id, rare = choices.LockSensors(enemy.id).id, nearness >= _MOST_PROMINENT
            options.append(_task(id, f"Lock sensors on {enemy.name}", detail, score, rare=rare))
    return options


def _cost(person: Crew) -> str:
    return "takes the round" + (", holding course" if person.station == PILOT else "")


def _repair_options(state: OsrState, ship: OsrShip, person: Crew) -> list[Option]:
    options, cost = [], _cost(person)
    for index, each in riggable(ship).items():
        score = checks.jury_rigging(state, ship, person, each)
        options.append(_task(choices.JuryRig(index).id, f"Jury-rig: {label(ship, each)}", cost, score))
    if ship.ion:
        detail = f"{state.settings.ion_repair} points; {cost}"
        options.append(_task(Order.CLEAR_ION, "Clear ion damage", detail, checks.repair(state, ship, person)))
    if ship.shields < shield_capacity(ship):
        score, rare = checks.shield_repair(state, ship, person), person.station == PILOT
        detail = f"{state.settings.shield_repair_points} points; {cost}"
        options.append(_task(Order.REPAIR_SHIELDS, "Repair the shields", detail, score, rare=rare))
    return options


def _system_options(state: OsrState, ship: OsrShip, person: Crew) -> list[Option]:
    options = []
    for system in SYSTEMS:
        if system.wait(ship) == OFF and (system is not System.ENGINES or person.station == PILOT):
            rounds = start_times(state, system).of(ship.design.size)
            detail = f"ready after {counted(rounds, 'round')}" if rounds else "ready at once"
            options.append(Option(choices.PowerUp(system).id, f"{VERBS[system]} the {system.label}", detail))
    if craft := len(aboard(state, ship)):
        detail = f"{min(craft, state.settings.launch_rate)} of {craft} aboard; you still act"
        options.append(Option(Order.LAUNCH, "Launch craft", detail))
    for held in state.enemies(ship):
        if held.held_by == ship.id:
            name = f"Release {held.name} from the beam"
            options.append(Option(choices.Release(held.id).id, name, "you still act", rare=True))
    if hyperdrive(ship):
        progress = f"{ship.jump_progress} of {state.settings.jump_checks} checks made; {_cost(person)}"
        score = checks.astrogation(state, ship, person)
        options.append(_task(Order.JUMP, "Plot a jump", progress, score, rare=not ship.fleeing))
    if not in_force(ship, Trouble.SENSORS_DESTROYED):
        score, rare = checks.sweeping(state, ship, person), bool(state.enemies(ship))
        options.append(_task(Order.SWEEP, "Sweep for cloaked ships", _cost(person), score, rare=rare))
    return options


def _shield_options(ship: OsrShip) -> list[Option]:
    up, down = (
        ("doubled", "halves") if ship.angling == 2 else (f"x{ship.angling}", f"keeps 1/{ship.angling} of")
    )
    options = [Option(Order.LEVEL, "Level the shields", f"{down} what is left")] if ship.angled else []
    detail = f"{up} there and absent elsewhere; you still act"
    for arc in Arc:
        if ship.shields and arc is not ship.angled:
            fault = "that generator is down" if arc_is_down(ship, arc) else ""
            options.append(
                Option(choices.Angle(arc).id, f"Angle the shields {arc}", detail, fault, rare=True)
            )
    return options


def _task(id: str, label: str, detail: str, score: Modifiers, *, rare: bool = False) -> Option:
    return Option(id, label, detail, chance=checks.chance_of(score), against=score, rare=rare)
