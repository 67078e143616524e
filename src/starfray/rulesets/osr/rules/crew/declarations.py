"""The start of a round: everyone says what they will do, unseen by the others."""

from starfray.engine.crew import take_station
from starfray.engine.flight import set_fleeing
from starfray.engine.losses import put_out
from starfray.engine.questions import Option
from starfray.engine.reference import Common
from starfray.engine.state import NOBODY, Status, Step
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, Order, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.attacks.tractors import release
from starfray.rulesets.osr.rules.crew.order_options import order_options
from starfray.rulesets.osr.rules.damage.shields import angle_shields
from starfray.rulesets.osr.rules.movement.ramming import RammingSpeed
from starfray.rulesets.osr.rules.movement.strafing import let_go
from starfray.rulesets.osr.rules.systems import (
    PILOT,
    pilot_of,
)
from starfray.rulesets.osr.rules.targets import PickTarget
from starfray.rulesets.osr.tactics.orders import best_order

_DECLARE = Step("declare")
_NORMAL = Order.NORMAL.value
_RAM = f"{Order.RAM}:"
_RUNNING = (Order.FLEE, Order.EVADE, Order.JUMP)
_STANDING = (Order.DEFENSIVE, Order.RAM, Order.STRAFE, Order.DOCK)
_SETTING_TO = {
    Order.JURY_RIG: "{ship} sets to work on the damage.",
    Order.REPAIR_SHIELDS: "{ship} sets to work on the shields.",
    Order.CLEAR_ION: "{ship} sets to work on the ionized circuits.",
    Order.REGAIN_CONTROL: "{ship} wrestles with the controls.",
    Order.JUMP: "{ship} bends over the navigation console.",
}


def plan_declarations(state: OsrState) -> list[Step]:
    return [_DECLARE]


class Declare(PickTarget, frozen=True):
    rule = Rule.DECLARE

    def prompt(self, state: OsrState) -> str:
        return "What do you do this round?"

    def options_against(self, state: OsrState, enemies: list[OsrShip]) -> list[Option]:
        ship = state.ships[self.ship]
        return order_options(state, ship, ship.crew[self.crew], enemies)

    def suggest(self, state: OsrState) -> str:
        ship = state.ships[self.ship]
        return best_order(state, ship, ship.crew[self.crew])

    def forced(self, state: OsrState) -> bool:
        """Someone with nothing but rare things to choose from isn't asked; the pilot always is."""
        if state.ships[self.ship].crew[self.crew].station == PILOT or self.suggest(state) != _NORMAL:
            return False
        return sum(not each.rare or each.id.startswith(Order.STATION) for each in self.options(state)) == 1


def declare(table: OsrTable, step: Step) -> None:
    state = table.state
    ships = state.in_fight()
    questions = [
        Declare(ship.id, person.id) for ship in ships for person in ship.crew if person.hit_points > 0
    ]
    answers = table.ask_all(questions)
    _declare_ramming_speeds(table, questions, answers)
    fleeing = set()
    for index, answer in enumerate(answers):
        if answer != _NORMAL:
            question = questions[index]
            ship = state.ships[question.ship]
            person, (order, _, about) = ship.crew[question.crew], answer.partition(":")
            # A pilot who turns to some task doesn't thereby give up running.
            if order in _RUNNING or (ship.fleeing and person.station == PILOT and order not in _STANDING):
                fleeing.add(ship.id)
            _carry_out(table, ship, person, Order(order), about)
    for ship in ships:
        ship.strafing = NOBODY
        if (ship.fleeing or fleeing) and ship.active:
            set_fleeing(table, ship, ship.id in fleeing)


def _declare_ramming_speeds(table: OsrTable, questions: list[Declare], answers: list[str]) -> None:
    """Before anyone's order is revealed."""
    rams = [
        RammingSpeed(question.ship, question.crew, int(answer.removeprefix(_RAM)))
        for question, answer in zip(questions, answers, strict=True)
        if answer != _NORMAL and answer.startswith(_RAM)
    ]
    for ram, speed in zip(rams, table.ask_all(rams) if rams else (), strict=True):
        table.state.ships[ram.ship].ram_speed = speed


def _carry_out(table: OsrTable, ship: OsrShip, person: Crew, order: Order, about: str) -> None:
    state = table.state
    step = Step(order, ship.id, person.id, (int(about) if about.isdigit() else NOBODY,))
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
        case Order.RAM | Order.STRAFE | Order.DOCK:
            ship.intent, ship.mark, person.busy = order, int(about), order is Order.RAM
        case Order.SUBMIT:
            ship.intent = order
        case Order.CLAW:
            table.then(Step(order, ship.id, details=(ship.strafing,)))
        case Order.LET_GO:
            let_go(table, ship)
        case Order.RELEASE:
            release(state, state.ships[int(about)])
            table.tell(Rule.TRACTOR, "{ship} lets {target} go.", ship=ship, target=state.ships[int(about)])
        case Order.SURRENDER:
            put_out(table, ship, Status.SURRENDERED, Common.SURRENDER, "{ship} surrenders.")
        case Order.POWER_UP | Order.LAUNCH:
            table.then(step)
        case Order.ASSIST | Order.SENSOR_LOCK | Order.SWEEP | Order.IMPROVISE:
            person.busy = True
            table.then(step)
        case _ if order in _SETTING_TO:
            person.busy = True
            state.tasks.append(step)
            table.tell(Rule.DECLARE, _SETTING_TO[order], ship=person)
