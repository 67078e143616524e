"""The start of a round: everyone says what they will do, unseen by the others."""

from starfray.engine.crew import station_options, take_station
from starfray.engine.flight import set_fleeing
from starfray.engine.modifiers import Modifiers
from starfray.engine.questions import Option, Pick
from starfray.engine.state import NOBODY, Step
from starfray.geometry.grids import Arc
from starfray.rulesets.osr import checks
from starfray.rulesets.osr.designs import Station
from starfray.rulesets.osr.gunnery import distance_between
from starfray.rulesets.osr.rule_ids import Rule
from starfray.rulesets.osr.shields import angle_shields
from starfray.rulesets.osr.state import Crew, Order, OsrShip, OsrState, OsrTable, Trouble
from starfray.rulesets.osr.systems import (
    PILOT,
    arc_is_down,
    hyperdrive,
    in_force,
    is_adrift,
    label,
    pilot_of,
    riggable,
    shield_capacity,
)
from starfray.rulesets.osr.tactics.orders import best_order

_DECLARE = Step("declare")
_NORMAL = Order.NORMAL.value
_MOST_LOCKS_OFFERED = 4


def plan_declarations(state: OsrState) -> list[Step]:
    return [_DECLARE]


class Declare(Pick[OsrState], frozen=True):
    """An option's id is an `Order`, with what it is about after a colon."""

    rule = Rule.DECLARE

    def prompt(self, state: OsrState) -> str:
        return "What do you do this round?"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        return [
            *(_helm_options(ship) if person.station == PILOT else _crew_options(state, ship, person)),
            *_task_options(state, ship, person),
            *_shield_options(ship),
            *station_options(ship, person, ship.design.stations),
        ]

    def suggest(self, state: OsrState) -> str:
        ship = state.ships[self.ship]
        return best_order(state, ship, ship.crew[self.crew])


def _helm_options(ship: OsrShip) -> list[Option]:
    adrift = "the ship is adrift" if is_adrift(ship) else ""
    return [
        Option(Order.NORMAL, "Fly and fight"),
        Option(Order.DEFENSIVE, "Fly defensively", "+4 AC, and nobody aboard attacks", adrift),
        Option(Order.FLEE, "Run, guns free", "declares flight", adrift, rare=True),
        Option(
            Order.EVADE, "Run, flying defensively", "declares flight; +4 AC, no attacks", adrift, rare=True
        ),
    ]


def _crew_options(state: OsrState, ship: OsrShip, person: Crew) -> list[Option]:
    armed = any(weapon.station == person.station for weapon in ship.weapons)
    options = [Option(Order.NORMAL, "Stay on the guns" if armed else "Stand by")]
    settings = state.settings
    if not settings.crew_actions:
        return options
    if person.station == Station.CO_PILOT and pilot_of(ship):
        score = checks.piloting(state, ship, person)
        options.append(
            _task(Order.ASSIST, "Assist the pilot", f"{settings.assist_bonus:+} to Piloting", score)
        )
    if not in_force(ship, Trouble.SENSORS_DESTROYED):
        nearest = sorted(state.enemies(ship), key=lambda enemy: distance_between(state, ship, enemy))
        score, detail = checks.sensor_check(state, ship, person), f"{settings.sensor_lock_bonus:+} to hit it"
        options += [
            _task(f"{Order.SENSOR_LOCK}:{enemy.id}", f"Lock sensors on {enemy.name}", detail, score)
            for enemy in nearest[:_MOST_LOCKS_OFFERED]
        ]
    return options


def _task_options(state: OsrState, ship: OsrShip, person: Crew) -> list[Option]:
    cost = "takes the round" + (", holding course" if person.station == PILOT else "")
    options = [
        _task(
            f"{Order.JURY_RIG}:{index}",
            f"Jury-rig: {label(ship, each)}",
            cost,
            checks.jury_rigging(ship, person, each),
        )
        for index, each in riggable(ship).items()
    ]
    if ship.shields < shield_capacity(ship):
        score = checks.shield_repair(ship, person)
        options.append(_task(Order.REPAIR_SHIELDS, "Repair the shields", f"5 points; {cost}", score))
    if hyperdrive(ship):
        progress = f"{ship.jump_progress} of {state.settings.jump_checks} checks made; {cost}"
        score = checks.astrogation(state, ship, person)
        options.append(_task(Order.JUMP, "Plot a jump", progress, score, rare=not ship.fleeing))
    return options


def _shield_options(ship: OsrShip) -> list[Option]:
    options = [Option(Order.LEVEL, "Level the shields", "halves what is left")] if ship.angled else []
    return options + [
        Option(
            f"{Order.ANGLE}:{arc}",
            f"Angle the shields {arc}",
            "doubled there and absent elsewhere; you still act",
            "that generator is down" if arc_is_down(ship, arc) else "",
            rare=True,
        )
        for arc in Arc
        if ship.shields and arc is not ship.angled
    ]


def _task(id: str, label: str, detail: str, score: Modifiers, *, rare: bool = False) -> Option:
    return Option(id, label, detail, chance=checks.chance_of(score), against=score, rare=rare)


def declare(table: OsrTable, step: Step) -> None:
    state = table.state
    ships = state.in_fight()
    questions = [
        Declare(ship.id, person.id) for ship in ships for person in ship.crew if person.hit_points > 0
    ]
    answers = table.ask_all(questions)
    fleeing = set()
    for question, answer in zip(questions, answers, strict=True):
        if answer != _NORMAL:
            ship = state.ships[question.ship]
            order, _, about = answer.partition(":")
            _carry_out(table, ship, ship.crew[question.crew], Order(order), about)
            if order in (Order.FLEE, Order.EVADE, Order.JUMP):
                fleeing.add(ship.id)
    for ship in ships:
        if ship.fleeing or fleeing:
            set_fleeing(table, ship, ship.id in fleeing)


def _carry_out(table: OsrTable, ship: OsrShip, person: Crew, order: Order, about: str) -> None:
    match order:
        case Order.DEFENSIVE | Order.EVADE:
            ship.defensive = True
            table.tell(Rule.DEFENSIVE, "{ship} jinks and weaves, holding its fire.", ship=ship)
        case Order.ANGLE | Order.LEVEL:
            angle_shields(table, ship, Arc(about) if about else None)
        case Order.STATION:
            person.busy = True
            if about != PILOT or not pilot_of(ship):
                take_station(table, person, about)
        case Order.ASSIST | Order.SENSOR_LOCK:
            person.busy = True
            table.then(Step(order, ship.id, person.id, (int(about or NOBODY),)))
        case Order.JURY_RIG | Order.REPAIR_SHIELDS | Order.JUMP:
            person.busy = True
            table.state.tasks.append(Step(order, ship.id, person.id, (int(about or NOBODY),)))
            table.tell(Rule.DECLARE, _SETTING_TO[order], ship=person)


_SETTING_TO = {
    Order.JURY_RIG: "{ship} sets to work on the damage.",
    Order.REPAIR_SHIELDS: "{ship} sets to work on the shields.",
    Order.JUMP: "{ship} bends over the navigation console.",
}
