"""Mending a ship, in the fight and after it."""

from operator import attrgetter

from starfray.engine import D20, Call, Modifier, Status, able_crew, heal, step
from starfray.rulesets.starborn.models.choices import Harm, Job
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty, skill
from starfray.rulesets.starborn.rules.stations import CARPENTER

_BY_URGENCY = (
    Harm.FIRE, Harm.RUNEWORK, Harm.SAILS, Harm.WEAPON, Harm.RIGGING, Harm.HOLE, Harm.SPARS, Harm.STEERING
)  # fmt: skip
_FIELDS = {
    Harm.FIRE: "fires",
    Harm.RUNEWORK: "runework_damaged",
    Harm.SAILS: "sails_damaged",
    Harm.RIGGING: "rigging_damaged",
    Harm.HOLE: "holes",
    Harm.SPARS: "speed_lost",
    Harm.STEERING: "maneuverability_lost",
}
_damage_to = attrgetter(*_FIELDS.values())


def jobs(ship: StarbornShip) -> list[Job]:
    """The most urgent first."""
    found = (
        [Job(harm) for harm, name in _FIELDS.items() if getattr(ship, name)] if any(_damage_to(ship)) else []
    )
    found += [Job(Harm.WEAPON, index) for index, weapon in enumerate(ship.weapons) if weapon.damaged]
    return sorted(found, key=lambda job: _BY_URGENCY.index(job.harm)) if len(found) > 1 else found


def extent(ship: StarbornShip, harm: Harm) -> int:
    """It grows with each hit that would take a repair of its own."""
    if harm is Harm.WEAPON:
        return sum(weapon.damaged for weapon in ship.weapons)
    return int(getattr(ship, _FIELDS[harm]))


def knack(person: Crew) -> tuple[int, bool]:
    """Sorts people by how well they mend things."""
    return person.repair - person.fatigue, person.station == CARPENTER


def best_mender(ship: StarbornShip) -> Crew | None:
    return max(able_crew(ship), key=knack, default=None)


def repair_bonus(state: StarbornState, ship: StarbornShip, person: Crew) -> list[Modifier]:
    calm = ("no pressure", state.settings.repair_after_battle if state.outcome else 0, Rule.REPAIR)
    return [*skill(state, ship, person, "repair"), calm]


@step("repair")
def Repair(table: StarbornTable, ship: StarbornShip, person: Crew, job: Job) -> None:
    state = table.state
    # After the battle a weapon that was only battered is worth mending too.
    if not person.able or not (job in jobs(ship) or state.outcome):
        return
    if job.harm is Harm.FIRE:
        table.tell(Rule.FIRE, "{ship} beats out the fire.", ship=person)
    elif not _check(table, ship, person, job.name(ship)):
        return
    mend(state, ship, job)


def mend(state: StarbornState, ship: StarbornShip, job: Job) -> None:
    """Undo what one hit did."""
    if job.weapon is not None:
        weapon = ship.weapons[job.weapon]
        weapon.damaged, weapon.hit_points = False, weapon.type.hit_points
    else:
        losses = {Harm.SPARS: state.settings.speed_loss, Harm.STEERING: state.settings.maneuverability_loss}
        now, loss = getattr(ship, _FIELDS[job.harm]), losses.get(job.harm, 1)
        setattr(ship, _FIELDS[job.harm], False if isinstance(now, bool) else max(0, now - loss))


def _check(table: StarbornTable, ship: StarbornShip, person: Crew, what: str) -> bool:
    state = table.state
    against = difficulty(state, state.settings.repair_difficulty)
    roll = table.roll(D20, Rule.REPAIR, person, repair_bonus(state, ship, person), against)
    line = "{ship} mends the {what}." if roll.succeeded else "{ship} works on the {what}, in vain."
    table.tell(Rule.REPAIR, line, roll, ship=person, what=what)
    return roll.succeeded


def after_battle(state: StarbornState, ship: StarbornShip) -> list[Call]:
    person = best_mender(ship)
    calls = []
    if any(not each.dead and (each.hit_points < each.max_hit_points or each.fatigue) for each in ship.crew):
        calls.append(Call("rest", "Rest the crew and tend the wounded", Rest(ship)))
    if person is None:
        return calls
    battered = [
        Job(Harm.WEAPON, index)
        for index, weapon in enumerate(ship.weapons)
        if not weapon.damaged and weapon.hit_points < weapon.type.hit_points
    ]
    calls += [Call(job.id, job.label(ship), Repair(ship, person, job)) for job in jobs(ship) + battered]
    if ship.hit_points < ship.design.hp:
        calls.append(Call("repair:hull", "A day's work on the hull", PatchHull(ship, person)))
    return calls


@step("patch-hull")
def PatchHull(table: StarbornTable, ship: StarbornShip, person: Crew) -> None:
    state = table.state
    if ship.status is not Status.DESTROYED and _check(table, ship, person, "hull"):
        roll = table.roll(state.settings.hull_repair, Rule.DAMAGE, person)
        ship.hit_points = min(ship.design.hp, ship.hit_points + max(0, roll.total))
        table.tell(Rule.REPAIR, "{ship} is sounder[, at {left} hit points].", roll, left=ship.hit_points)


@step("rest")
def Rest(table: StarbornTable, ship: StarbornShip) -> None:
    table.tell(Rule.REPAIR, "{ship}'s crew stand down and rest.", ship=ship)
    for person in ship.crew:
        person.fatigue, person.shaken = 0, False
        if person.hit_points < person.max_hit_points:
            heal(table, person, person.max_hit_points, Rule.REPAIR)
