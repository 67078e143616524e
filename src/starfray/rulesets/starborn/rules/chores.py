"""What needs doing aboard besides fighting: empty stations to fill, and damage to mend."""

from starfray.engine.crew import at_station, take_station
from starfray.engine.modifiers import d20_chance, total
from starfray.engine.questions import Option
from starfray.engine.reference import Common
from starfray.engine.state import NOBODY, Step
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.rules.checks import difficulty
from starfray.rulesets.starborn.rules.movement.helm_tasks import ACTIVATE, attempt, task_odds
from starfray.rulesets.starborn.rules.repairs import Harm, jobs, repair_bonus
from starfray.rulesets.starborn.rules.stations import GUNNER, HELMSMAN, LOOKOUT, gunners, helmsman

TAKE_HELM, TAKE_LOOKOUT, TAKE_WEAPON = "station:helmsman", "station:lookout", "station:weapon-"
_HELM, _LOOKOUT = -1, -2
"""In a step's details, where a weapon's index would stand."""


def chores(ship: StarbornShip) -> list[str]:
    """As option ids, the most urgent first."""
    manned = gunners(ship)
    found = [] if helmsman(ship) else [TAKE_HELM]
    found += [job.id for job in jobs(ship)]
    if len(manned) < len(ship.weapons):
        found += [f"{TAKE_WEAPON}{index + 1}" for index in range(len(ship.weapons)) if index not in manned]
    if ship.design.lookouts and not at_station(ship, LOOKOUT):
        found.append(TAKE_LOOKOUT)
    return found


def chore_options(state: StarbornState, ship: StarbornShip, person: Crew) -> list[Option]:
    by_id = {job.id: job for job in jobs(ship)}
    options = []
    for id in chores(ship):
        if id == TAKE_LOOKOUT:
            options.append(Option(id, "Take over as lookout", rare=True))
        elif id.startswith(TAKE_WEAPON):
            options.append(Option(id, f"Take over the {ship.weapons[_post(id)].name}"))
        elif id in by_id and by_id[id].harm is Harm.FIRE:
            options.append(Option(id, by_id[id].label(ship)))
        else:
            if id == TAKE_HELM:
                label, (modifiers, against) = "Take the helm", task_odds(state, ship, person, ACTIVATE)
            else:
                label, modifiers = by_id[id].label(ship), repair_bonus(state, ship, person)
                against = difficulty(state, state.settings.repair_difficulty)
            options.append(
                Option(id, label, "", "", d20_chance(total(modifiers), total(against)), modifiers, against)
            )
    return options


def chore_step(ship: StarbornShip, person: Crew, id: str) -> Step:
    job = next((job for job in jobs(ship) if job.id == id), None)
    return job.step(ship, person) if job else Step("take-over", ship.id, person.id, (_post(id),))


def _post(id: str) -> int:
    return (
        _HELM
        if id == TAKE_HELM
        else _LOOKOUT
        if id == TAKE_LOOKOUT
        else int(id.removeprefix(TAKE_WEAPON)) - 1
    )


def take_over(table: StarbornTable, step: Step) -> None:
    ship, (post,) = table.state.ships[step.ship], step.details
    person = ship.crew[step.crew]
    if not person.able:
        return
    if post >= 0:
        person.station, person.weapon = GUNNER.value, post
        table.tell(
            Common.CREW, "{ship} takes over the {weapon}.", ship=person, weapon=ship.weapons[post].name
        )
    elif post == _LOOKOUT or (not helmsman(ship) and attempt(table, ship, person, ACTIVATE)):
        person.weapon = NOBODY
        take_station(table, person, HELMSMAN if post == _HELM else LOOKOUT)
