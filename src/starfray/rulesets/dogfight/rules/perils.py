"""Fires and failed life support aboard ships that are fighting no more."""

from starfray.engine.crew import able_crew
from starfray.engine.losses import AFLOAT
from starfray.engine.modifiers import total
from starfray.engine.perils import Peril
from starfray.engine.state import Step
from starfray.rulesets.dogfight.models.designs import System
from starfray.rulesets.dogfight.models.state import DogfightShip, DogfightState, DogfightTable, Job, Task
from starfray.rulesets.dogfight.rules.arithmetic import chance_to_meet
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs, give_orders
from starfray.rulesets.dogfight.rules.jobs import FIGHT_FIRES, check_for, is_open
from starfray.rulesets.dogfight.rules.systems import SYSTEMS
from starfray.rulesets.dogfight.rules.work import Shift

_LIFE_SUPPORT = Job(Task.REPAIR, SYSTEMS.index(System.REACTOR))
_LINES = {FIGHT_FIRES: "A fire is still burning aboard {ship}.", _LIFE_SUPPORT: "{ship} has no life support."}


def perils(state: DogfightState) -> list[Peril]:
    return [
        Peril(ship, _LINES[job], [Step("damage-control", details=(ship.id,))])
        for ship in state.ships
        if (ship.small_fires or ship.large_fires or ship.offline.reactor) and ship.status in AFLOAT
        for job in _LINES
        if _is_unsettled(state, ship, job)
    ]


def _is_unsettled(state: DogfightState, ship: DogfightShip, job: Job) -> bool:
    """Only a small fire gets worse by itself. The rest is settled once the crew can't or won't mend it."""
    if job == FIGHT_FIRES and ship.small_fires:
        return True
    checks = (
        check_for(state, ship, each, job) for each in able_crew(ship) if is_open(state, ship, each, job)
    )
    return not ship.lets_it_be and any(
        chance_to_meet(state.settings, total(check.modifiers), total(check.against)) for check in checks
    )


def damage_control(table: DogfightTable, step: Step) -> None:
    """A long round in which everyone is free to work, the pilot too."""
    state = table.state
    ship = state.ships[step.details[0]]
    crew = able_crew(ship)
    give_orders(table, [ChooseJobs(ship.id, person.id, at_peace=True) for person in crew])
    orders = [(person, person.jobs) for person in crew]
    for person in crew:
        person.jobs = []
    ship.lets_it_be = not any(job in _LINES for _, jobs in orders for job in jobs)
    Shift(table, ship, state.settings.standard_rounds).run(orders, time_passes=True)
