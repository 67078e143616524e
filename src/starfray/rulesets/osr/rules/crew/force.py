"""The Force phase. House: a power takes the place of that person's attack."""

from msgspec.structs import replace

from starfray.engine import NOBODY, Choice, Effect, Modifier, Moment, Option, Pick, Roll, Step, hurt, step
from starfray.engine.homebrew.results import carry_out
from starfray.engine.homebrew.summaries import results_text
from starfray.engine.registry import rule_set
from starfray.rulesets.osr.models.choices import NONE, Nothing, OneOf, UsePower
from starfray.rulesets.osr.models.designs import Power, Subject
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, OsrTable, Stat
from starfray.rulesets.osr.rules.checks import chance_of, check, control_penalty
from starfray.rulesets.osr.rules.crew.melee import wound
from starfray.rulesets.osr.rules.damage.hull import take_damage
from starfray.rulesets.osr.rules.movement.maneuver import ships_of, sides_in_order
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding
from starfray.rulesets.osr.rules.systems import pilot_of
from starfray.rulesets.osr.tactics.personal import best_power, cause_of, subjects_of
from starfray.text import counted

_RULE = Rule.FORCE_PHASE
_SHIP_STATS = (Stat.ARMOR_CLASS, Stat.SPEED, Stat.INITIATIVE)
_NO_SUBJECT = "there is nobody in reach to use it on"


def plan_force(state: OsrState) -> list[Step]:
    if not state.has_powers:
        return []
    return [
        UseForce(ship, person)
        for ship in ships_of(state, sides_in_order(state))
        for person in ship.crew
        if person.powers and person.able and not person.busy
    ]


class ChoosePower(Pick[OsrState, UsePower | Nothing | OneOf], frozen=True):
    rule = _RULE
    asks = "Do you use the Force?"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        options = []
        for index, power in enumerate(ship.crew[self.crew].powers):
            score, subjects = _score(state, ship, power), subjects_of(state, ship, power)
            for id, name in subjects.items():
                label, chance = f"{power.name} on {name}", chance_of(score)
                options.append(Option(UsePower(index, id).id, label, _detail(power), "", chance, (), score))
            if not subjects:
                options.append(Option(OneOf(index).id, power.name, unavailable=_NO_SUBJECT))
        return [*options, Option(NONE, "Not this round")]

    def ships_in(self, state: OsrState, choice: Choice) -> tuple[str, ...]:
        powers = state.ships[self.ship].crew[self.crew].powers
        on_a_ship = isinstance(choice, UsePower) and powers[choice.power].on is not Subject.INTRUDER
        return ("subject",) if on_a_ship else choice.ships

    def suggest(self, state: OsrState) -> UsePower | Nothing:
        ship = state.ships[self.ship]
        return best_power(state, ship, ship.crew[self.crew]) or NONE


def _score(state: OsrState, ship: OsrShip, power: Power) -> list[Modifier]:
    return [(power.name, power.check, _RULE), control_penalty(state, ship)]


def _detail(power: Power) -> str:
    effects = [f"{power.damage} damage"] if power.damage else []
    if power.modifier:
        stat = power.stat.replace("-", " ")
        effects.append(f"{power.modifier:+} to {stat} for {counted(power.rounds, 'round')}")
    if power.results:
        effects.append(results_text(rule_set("osr"), power.results))
    return ", ".join(effects) or "the referee rules on it"


@step("force")
def UseForce(table: OsrTable, ship: OsrShip, person: Crew) -> None:
    state = table.state
    choice = table.ask(ChoosePower(ship.id, person.id)) if person.able else NONE
    if not isinstance(choice, UsePower):
        return
    power = person.powers[choice.power]
    roll = check(table, _RULE, person, _score(state, ship, power))
    person.busy = person.busy or not table.step.called
    line = "{ship} calls on the Force: {power}." if roll.succeeded else "{ship} reaches for {power}, in vain."
    table.tell(_RULE, line, roll, ship=person, power=power.name)
    if not roll.succeeded:
        return
    damage = table.roll(power.damage, Rule.DAMAGE, person) if power.damage else None
    if power.on is not Subject.INTRUDER:
        _affect(table, ship, person, power, state.ships[choice.subject], damage)
    elif damage:
        wound(table, ship, ship.intruders[choice.subject], damage)
    carry_out(table, power.results, cause_of(state, ship, person, power, choice.subject))


def _affect(
    table: OsrTable, ship: OsrShip, person: Crew, power: Power, target: OsrShip, damage: Roll | None
) -> None:
    state = table.state
    pilot: Crew | None = pilot_of(target) if power.on is Subject.ENEMY_PILOT else None
    if power.modifier:
        until = state.round + power.rounds
        whose = pilot.id if pilot and power.stat not in _SHIP_STATS else NOBODY
        target.effects = [each for each in target.effects if each.name != power.name]
        target.effects.append(Effect(power.name, power.stat, power.modifier, _RULE, until, crew=whose))
        line = "The Force takes hold of {ship}[: {what}]."
        table.tell(_RULE, line, ship=pilot or target, what=_detail(replace(power, results=())))
    if damage and pilot:
        hurt(table, pilot, damage.total, _RULE, damage)
    elif damage and power.on is Subject.ENEMY_SHIP:
        table.tell(_RULE, "{target} shudders.", damage, target=target)
        take_damage(table, target, max(0, damage.total), arcs_holding(state, target, ship)[0], power.name)
        if not target.active:
            table.happened(Moment.KILL, ship, target, person)
