"""Mending a ship, in the fight and after it."""

from enum import IntEnum

from msgspec import Struct

from starfray.engine.crew import able_crew, heal
from starfray.engine.modifiers import Modifier
from starfray.engine.ruleset import Call
from starfray.engine.state import NOBODY, Status, Step
from starfray.engine.table import D20
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty, skill
from starfray.rulesets.starborn.rules.stations import CARPENTER


class Harm(IntEnum):
    """The most urgent first."""

    FIRE = 0
    RUNEWORK = 1
    SAILS = 2
    WEAPON = 3
    RIGGING = 4
    HOLE = 5
    SPARS = 6
    STEERING = 7


_FIELDS = {
    Harm.FIRE: "fires",
    Harm.RUNEWORK: "runework_damaged",
    Harm.SAILS: "sails_damaged",
    Harm.RIGGING: "rigging_damaged",
    Harm.HOLE: "holes",
    Harm.SPARS: "speed_lost",
    Harm.STEERING: "maneuverability_lost",
}


class Job(Struct, frozen=True, order=True):
    harm: Harm
    weapon: int = NOBODY

    @property
    def id(self) -> str:
        return f"repair:{self.harm.name.lower()}" + (
            f"-{self.weapon + 1}" if self.harm is Harm.WEAPON else ""
        )

    def name(self, ship: StarbornShip) -> str:
        return ship.weapons[self.weapon].name if self.harm is Harm.WEAPON else self.harm.name.lower()

    def label(self, ship: StarbornShip) -> str:
        return "Put out the fire" if self.harm is Harm.FIRE else f"Repair the {self.name(ship)}"

    def step(self, ship: StarbornShip, person: Crew) -> Step:
        return Step("repair", ship.id, person.id, (int(self.harm), self.weapon))


def jobs(ship: StarbornShip) -> list[Job]:
    found = [Job(harm) for harm, name in _FIELDS.items() if getattr(ship, name)]
    found += [Job(Harm.WEAPON, index) for index, weapon in enumerate(ship.weapons) if weapon.damaged]
    return sorted(found)


def knack(person: Crew) -> tuple[int, bool]:
    """Sorts people by how well they mend things."""
    return person.repair - person.fatigue, person.station == CARPENTER


def best_mender(ship: StarbornShip) -> Crew | None:
    return max(able_crew(ship), key=knack, default=None)


def repair_bonus(state: StarbornState, ship: StarbornShip, person: Crew) -> list[Modifier]:
    calm = ("no pressure", state.settings.repair_after_battle if state.outcome else 0, Rule.REPAIR)
    return [*skill(state, ship, person, "repair"), calm]


def repair(table: StarbornTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    person, job = ship.crew[step.crew], Job(Harm(step.details[0]), step.details[1])
    # After the battle a weapon that was only battered is worth mending too.
    if not person.able or not (job in jobs(ship) or state.outcome):
        return
    if job.harm is Harm.FIRE:
        table.tell(Rule.FIRE, "{ship} beats out the fire.", ship=person)
    elif not _check(table, ship, person, job.name(ship)):
        return
    if job.harm is Harm.WEAPON:
        weapon = ship.weapons[job.weapon]
        weapon.damaged, weapon.hit_points = False, weapon.type.hit_points
    else:
        now = getattr(ship, _FIELDS[job.harm])
        setattr(ship, _FIELDS[job.harm], False if isinstance(now, bool) else max(0, now - 1))


def _check(table: StarbornTable, ship: StarbornShip, person: Crew, what: str) -> bool:
    state = table.state
    against = difficulty(state, state.settings.repair_difficulty)
    roll = table.roll(D20, Rule.REPAIR, person, repair_bonus(state, ship, person), against)
    line = "{ship} mends the {what}." if roll.succeeded else "{ship} works on the {what}, in vain."
    table.tell(Rule.REPAIR, line, roll, ship=person, what=what)
    return roll.succeeded


def after_battle(ship: StarbornShip) -> list[Call]:
    person = best_mender(ship)
    calls = []
    if any(not each.dead and (each.hit_points < each.max_hit_points or each.fatigue) for each in ship.crew):
        calls.append(Call("rest", "Rest the crew and tend the wounded", Step("rest", ship.id)))
    if person is None:
        return calls
    battered = [
        Job(Harm.WEAPON, index)
        for index, weapon in enumerate(ship.weapons)
        if not weapon.damaged and weapon.hit_points < weapon.type.hit_points
    ]
    calls += [Call(job.id, job.label(ship), job.step(ship, person)) for job in jobs(ship) + battered]
    if ship.hit_points < ship.design.hp:
        calls.append(Call("repair:hull", "A day's work on the hull", Step("patch-hull", ship.id, person.id)))
    return calls


def patch_hull(table: StarbornTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    person = ship.crew[step.crew]
    if ship.status is not Status.DESTROYED and _check(table, ship, person, "hull"):
        roll = table.roll(state.settings.hull_repair, Rule.DAMAGE, person)
        ship.hit_points = min(ship.design.hp, ship.hit_points + max(0, roll.total))
        table.tell(Rule.REPAIR, "{ship} is sounder[, at {left} hit points].", roll, left=ship.hit_points)


def rest(table: StarbornTable, step: Step) -> None:
    ship = table.state.ships[step.ship]
    table.tell(Rule.REPAIR, "{ship}'s crew stand down and rest.", ship=ship)
    for person in ship.crew:
        person.fatigue, person.shaken = 0, False
        if person.hit_points < person.max_hit_points:
            heal(table, person, person.max_hit_points, Rule.REPAIR)
