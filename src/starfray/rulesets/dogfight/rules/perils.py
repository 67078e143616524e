"""Fires and failed life support aboard ships that are fighting no more."""

from starfray.engine import AFLOAT, Peril, able_crew, step
from starfray.rulesets.dogfight.models.choices import Chore, Job, Repair
from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightState, DogfightTable
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs
from starfray.rulesets.dogfight.rules.jobs import check_for, is_open
from starfray.rulesets.dogfight.rules.work import Shift

_LINES: dict[Job, str] = {
    Chore.FIRES: "A fire is still burning aboard {ship}.",
    Repair(System.REACTOR): "{ship} has no life support.",
}


def perils(state: DogfightState) -> list[Peril]:
    return [
        Peril(ship, _LINES[job], [DamageControl(ship)])
        for ship in state.ships
        if (ship.small_fires or ship.large_fires or ship.offline.reactor) and ship.status in AFLOAT
        for job in _LINES
        if _is_unsettled(state, ship, job)
    ]


def _is_unsettled(state: DogfightState, ship: DogfightShip, job: Job) -> bool:
    """Only a small fire gets worse by itself. The rest is settled once the crew can't or won't mend it."""
    if job is Chore.FIRES and ship.small_fires:
        return True
    workers = (person for person in able_crew(ship) if is_open(state, ship, person, job))
    return not ship.lets_it_be and any(check_for(state, ship, each, job).chance(state) for each in workers)


@step("damage-control")
def DamageControl(table: DogfightTable, stricken: DogfightShip) -> None:
    """A long round in which everyone is free to work, the pilot too."""
    crew = able_crew(stricken)
    orders = table.ask_all([ChooseJobs(stricken.id, person.id, at_peace=True) for person in crew])
    for person in crew:
        person.jobs = []
    stricken.lets_it_be = not any(job in _LINES for jobs in orders for job in jobs)
    shift = Shift(table, stricken, table.state.settings.standard_rounds)
    shift.run(list(zip(crew, orders, strict=True)), time_passes=True)
