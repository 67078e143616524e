"""What runs its course when the shooting stops: cores, missiles, intruders and ships out of control."""

from starfray.engine.crew import able_crew
from starfray.engine.losses import AFLOAT, craft_aboard, on_map
from starfray.engine.perils import Peril, face_doom
from starfray.engine.questions import Option, Pick
from starfray.engine.state import NOBODY, Status, Step
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import STEADY, Order, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules import checks
from starfray.rulesets.osr.rules.attacks import interception
from starfray.rulesets.osr.rules.attacks.gunnery import arcs_holding, distance_between, weapon_fault
from starfray.rulesets.osr.rules.attacks.missiles import flight_of
from starfray.rulesets.osr.rules.crew.melee import plan_melee
from starfray.rulesets.osr.rules.damage.hull import blow_up, take_damage
from starfray.rulesets.osr.rules.movement.engine_wash import ENGINE_WASH_DICE
from starfray.rulesets.osr.rules.systems import helmsman, intruders_in, is_locked, pilot_of, top_speed
from starfray.text import counted

VENT, HOLD = "vent", "hold"


def perils(state: OsrState) -> list[Peril]:
    found = []
    for ship in state.ships:
        if ship.core_blows_in and ship.status in AFLOAT:
            steps = [Step("core", details=(ship.id,))]
            found.append(Peril(ship, "The power core of {ship} is overloading.", steps, always=True))
    if not state.ceasefire:
        return found
    # The round in which the fighting stopped has had its movement.
    due = state.round > state.ceasefire.round
    chased = {missile.target for missile in state.missiles}
    for ship in state.in_fight():
        lines = []
        if ship.id in chased:
            lines.append("A missile is still chasing {ship}.")
        if state.obstacles and ship.control is not STEADY and pilot_of(ship) and not is_locked(ship):
            lines.append("{ship} is out of control, with obstacles about.")
        if intruders_in(ship):
            lines.append("Intruders are still loose aboard {ship}.")
        found += [Peril(ship, line, [Step("fend-off", ship.id)] * due) for line in lines]
    return found


def fend_off(table: OsrTable, step: Step) -> None:
    """A round for one ship after the fighting, in the usual order but with no enemy to shoot at."""
    state = table.state
    ship = state.ships[step.ship]
    ship.defensive, ship.intent, ship.mark = False, None, NOBODY
    for person in ship.crew:
        person.busy = False
    missiles = [flight_of(missile) for missile in state.missiles if missile.target == ship.id]
    pilot = pilot_of(ship) if ship.control is not STEADY else None
    if (missiles or pilot) and ship.clamped_to == NOBODY and not state.mapless:
        table.then(Step("move", ship.id))
    if missiles:
        table.then(*missiles, *(Step("intercept", ship.id, person.id) for person in able_crew(ship)))
    if state.has_intruders:
        table.then(*(each for each in plan_melee(state) if each.ship == ship.id))
    if pilot:
        table.then(Step(Order.REGAIN_CONTROL, ship.id, pilot.id))


class Intercept(Pick[OsrState], frozen=True):
    rule = Rule.MISSILE_INTERCEPTION

    def prompt(self, state: OsrState) -> str:
        return "Shoot at a missile?"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        gunner = ship.crew[self.crew]
        shots = [
            option
            for index, weapon in enumerate(ship.weapons)
            if weapon.station == gunner.station and not weapon_fault(state, ship, index)
            for option in interception.options(state, ship, gunner, index)
        ]
        return [*shots, Option(HOLD, "Hold fire")]

    def suggest(self, state: OsrState) -> str:
        return max(self.options(state), key=lambda option: option.chance or 0).id


def intercept(table: OsrTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    gunner = ship.crew[step.crew]
    if gunner.able and (choice := table.ask(Intercept(ship.id, gunner.id))) != HOLD:
        weapon, missile = choice.split(":m")
        interception.shoot_down(table, ship, gunner, int(weapon), int(missile))


def count_down(table: OsrTable, step: Step) -> None:
    """One round of an overloading core, wherever its ship has got to."""
    state = table.state
    ship = state.ships[step.details[0]]
    if not ship.core_blows_in or ship.status not in AFLOAT:
        return
    left, calm = ship.core_blows_in - 1, bool(state.ceasefire) or not ship.active
    crew, remedy = able_crew(ship), None
    chief = max(crew, key=lambda person: person.intelligence + person.repair, default=None)
    if chief and calm and left and state.settings.vent_core:
        score = checks.repair(state, ship, chief)
        remedy = Option(VENT, "Vent the core", "a house rule", chance=checks.chance_of(score), against=score)
    doom = "The power core " + (f"will blow in {counted(left, 'round')}" if left else "is about to blow")
    choice = face_doom(table, ship, doom, pressing=not remedy and (calm or not left), remedy=remedy)
    if choice == VENT and chief and remedy:
        roll = checks.check(table, Rule.REPAIR_SYSTEM, chief, remedy.against)
        line = "The core of {ship} " + ("is vented, and safe." if roll.succeeded else "is still overloading.")
        table.tell(Rule.REPAIR_SYSTEM, line, roll, ship=ship)
        if roll.succeeded:
            ship.core_blows_in = 0
            return
    ship.core_blows_in = left
    if not left:
        table.then(Step("core-explosion", details=(ship.id,)))
    elif calm:
        line = "The power core of {ship} is building to overload[: {rounds} to go]."
        table.tell(Rule.CRITICAL_MAJOR, line, ship=ship, rounds=counted(left, "round"))


def core_explodes(table: OsrTable, step: Step) -> None:
    state, rule = table.state, Rule.CRITICAL_MAJOR
    ship = state.ships[step.details[0]]
    caught = _in_the_blast(state, ship)
    if not blow_up(table, ship, rule, "The power core of {ship} blows, and takes the ship with it."):
        return
    dice = f"{ENGINE_WASH_DICE.of(ship.design.size) * state.settings.core_explosion}d6"
    for victim in caught:
        blast = table.roll(dice, Rule.DAMAGE)
        table.tell(rule, "The blast engulfs {ship}.", blast, ship=victim)
        take_damage(table, victim, blast.total, arcs_holding(state, victim, ship)[0], "core explosion")


def _in_the_blast(state: OsrState, ship: OsrShip) -> list[OsrShip]:
    """House: a hangar holds the blast, and a ship with a round to spare after the fighting flies clear."""
    if ship.carrier != NOBODY and ship in craft_aboard(state, state.ships[ship.carrier]):
        return [state.ships[ship.carrier]]
    if ship.status is Status.ESCAPED:
        return []
    warned = state.ceasefire and state.round > state.ceasefire.round
    others = [state.ships[each.id] for each in on_map(state) if each is not ship]
    near = [other for other in others if not distance_between(state, ship, other)]
    return [other for other in near if not (warned and other.active and helmsman(other) and top_speed(other))]
