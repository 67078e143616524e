"""The melee phase: a crew against the intruders aboard. House: a blow takes the place of a shot or task."""

from starfray.engine import (
    D20,
    NOBODY,
    Modifier,
    Option,
    Pick,
    Roll,
    Status,
    Step,
    able_crew,
    hurt,
    put_out,
    step,
)
from starfray.rulesets.osr.models.choices import NONE, Nothing, OneOf
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import Crew, Intruder, OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.attacks.gunnery import hit_chance
from starfray.rulesets.osr.rules.checks import control_penalty
from starfray.rulesets.osr.rules.movement.maneuver import ships_of, sides_in_order
from starfray.rulesets.osr.rules.systems import intruders_in

_RULE = Rule.MELEE_PHASE


def plan_melee(state: OsrState) -> list[Step]:
    if not state.has_intruders:
        return []
    return [each for ship in ships_of(state, sides_in_order(state)) for each in melee_aboard(state, ship)]


def melee_aboard(state: OsrState, ship: OsrShip) -> list[Step]:
    """The crew strike first if their side won the initiative."""
    theirs = [IntruderStrikes(ship, index) for index in intruders_in(ship)]
    crew = [Strike(ship, person) for person in able_crew(ship) if theirs and not person.busy]
    return crew + theirs if ship.side == sides_in_order(state)[0] else theirs + crew


def _blow(
    state: OsrState, ship: OsrShip, weapon: str, bonus: int, ac: int
) -> tuple[list[Modifier], list[Modifier]]:
    return [(weapon, bonus, _RULE), control_penalty(state, ship)], [("AC", ac, _RULE)]


class ChooseFoe(Pick[OsrState, OneOf | Nothing], frozen=True):
    rule = _RULE
    asks = "Intruders aboard! Whom do you strike?"

    def options(self, state: OsrState) -> list[Option]:
        ship = state.ships[self.ship]
        weapon, options = ship.crew[self.crew].melee, []
        for index, foe in intruders_in(ship).items():
            roll = _blow(state, ship, weapon.name, weapon.attack, foe.design.ac)
            detail = f"{weapon.name}, {weapon.damage}"
            options.append(
                Option(OneOf(index).id, f"Strike {foe.name}", detail, "", hit_chance(state, *roll), *roll)
            )
        return [*options, Option(NONE, "Keep out of it")]

    def suggest(self, state: OsrState) -> OneOf | Nothing:
        foes = intruders_in(state.ships[self.ship])
        return OneOf(min(foes, key=lambda index: foes[index].hit_points)) if foes else NONE


class ChooseVictim(Pick[OsrState, OneOf | Nothing], frozen=True):
    """The referee plays the intruders."""

    aboard: int
    intruder: str

    rule = _RULE

    def prompt(self, state: OsrState) -> str:
        return f"Whom does {self.intruder} attack?"

    def options(self, state: OsrState) -> list[Option]:
        crew = able_crew(state.ships[self.aboard])
        return [Option(OneOf(person.id).id, person.name) for person in crew] or [Option(NONE, "Nobody")]

    def suggest(self, state: OsrState) -> OneOf | Nothing:
        crew = able_crew(state.ships[self.aboard])
        return OneOf(max(crew, key=lambda person: (person.melee.attack, person.id)).id) if crew else NONE


@step("melee")
def Strike(table: OsrTable, ship: OsrShip, person: Crew) -> None:
    choice = table.ask(ChooseFoe(ship.id, person.id)) if person.able else NONE
    if choice == NONE:
        return
    foe, weapon = ship.intruders[choice.index], person.melee
    roll = _swing(table, person, *_blow(table.state, ship, weapon.name, weapon.attack, foe.design.ac))
    line = "{ship} goes for {foe} with {weapon}, and " + ("connects." if roll.succeeded else "misses.")
    table.tell(_RULE, line, roll, ship=person, foe=foe.name, weapon=weapon.name)
    if roll.succeeded:
        wound(table, ship, foe, table.roll(weapon.damage, Rule.DAMAGE, person))


def wound(table: OsrTable, ship: OsrShip, foe: Intruder, damage: Roll) -> None:
    foe.hit_points = max(0, foe.hit_points - max(0, damage.total))
    line = "{foe} is hurt[, and has {left} left]." if foe.hit_points else "{foe} goes down."
    table.tell(_RULE, line, damage, ship=ship, foe=foe.name, left=foe.hit_points)


@step("intruder")
def IntruderStrikes(table: OsrTable, ship: OsrShip, index: int) -> None:
    foe = ship.intruders[index]
    if not foe.hit_points:
        return
    choice = table.ask(ChooseVictim(NOBODY, NOBODY, ship.id, foe.name))
    if choice != NONE:
        person = ship.crew[choice.index]
        roll = _swing(table, None, *_blow(table.state, ship, "attack", foe.design.attack, person.ac))
        line = "{foe} lunges at {ship}, and " + ("connects." if roll.succeeded else "misses.")
        table.tell(_RULE, line, roll, ship=person, foe=foe.name)
        if roll.succeeded:
            damage = table.roll(foe.design.damage, Rule.DAMAGE)
            hurt(table, person, damage.total, _RULE, damage)
    if not able_crew(ship):
        put_out(table, ship, Status.CAPTURED, _RULE, "The intruders have taken {ship}.")


def _swing(table: OsrTable, by: Crew | None, modifiers: list[Modifier], against: list[Modifier]) -> Roll:
    return table.roll(D20, _RULE, by, modifiers, against, naturals=table.state.settings.naturals)
