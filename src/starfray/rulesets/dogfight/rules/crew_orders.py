"""One order for the whole round, from everyone who is free to work."""

from starfray.engine.modifiers import total
from starfray.engine.questions import Option, PickSeveral
from starfray.engine.state import Step
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import (
    Crew,
    DogfightShip,
    DogfightState,
    DogfightTable,
    Job,
    Task,
)
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import chance_to_meet
from starfray.rulesets.dogfight.rules.gunnery import to_hit
from starfray.rulesets.dogfight.rules.jobs import (
    check_for,
    is_a_small_fire,
    job_id,
    job_label,
    jobs_for,
    jobs_this_round,
)
from starfray.rulesets.dogfight.rules.round_start import in_order, standard_rounds
from starfray.rulesets.dogfight.rules.systems import SYSTEMS
from starfray.rulesets.dogfight.tactics.crew_work import best_order
from starfray.text import counted


class ChooseJobs(PickSeveral[DogfightState], frozen=True):
    at_peace: bool = False
    """The ship is fighting no more, so the round is a long one and there is only mending to do."""

    rule = Rule.PASSENGERS

    def jobs(self, state: DogfightState) -> list[Job]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        return (
            jobs_for(state, ship, person, at_peace=True)
            if self.at_peace
            else jobs_this_round(state, ship, person)
        )

    def prompt(self, state: DogfightState) -> str:
        rounds = state.settings.standard_rounds if self.at_peace else standard_rounds(state)
        if rounds == 1:
            return "Choose your job" + (", and any to fall back on" if self.most(state) > 1 else "")
        return f"You have {rounds} standard rounds. Choose your jobs, most urgent first"

    def options(self, state: DogfightState) -> list[Option]:
        ship = state.ships[self.ship]
        person = ship.crew[self.crew]
        return [_option(state, ship, person, job) for job in self.jobs(state)]

    def suggest(self, state: DogfightState) -> list[str]:
        ship = state.ships[self.ship]
        return [job_id(job) for job in best_order(state, ship, ship.crew[self.crew], self.jobs(state))]


def _option(state: DogfightState, ship: DogfightShip, person: Crew, job: Job) -> Option:
    id, label = job_id(job), job_label(state, ship, job)
    if job.task is Task.STATION:
        return Option(id, label, "takes one standard round")
    if job.task is Task.REBREATHER:
        return Option(id, label, f"takes one standard round; spares you the smoke's {state.settings.smoke:+}")
    if job.task is Task.SHOOT and person.weapon:
        bonus, evasion = (
            to_hit(state, ship, person, personal=True),
            checks.evasion(state, state.ships[job.subject]),
        )
        shots = counted(min(state.settings.personal_shots, standard_rounds(state)), "shot")
        detail = f"{person.weapon.name}, {person.weapon.damage}; up to {shots}"
        chance, against = evasion.chance(state, total(bonus)), evasion.preview(state, Rule.DODGE)
        return Option(id, label, detail, "", chance, bonus, against, job.subject)
    _, bonus, against = check_for(state, ship, person, job)
    return Option(
        id,
        label,
        _detail(ship, job),
        "",
        chance_to_meet(state.settings, total(bonus), total(against)),
        bonus,
        against,
    )


def _detail(ship: DogfightShip, job: Job) -> str:
    if job.task is Task.REPAIR:
        return f"needs {counted(ship.offline.of(SYSTEMS[job.subject]), 'good check')}"
    if job.task is Task.MEDPAC:
        return f"{counted(ship.medpacs, 'medpac')} left"
    if is_a_small_fire(ship, job):
        return f"a small one spreads in {counted(min(ship.small_fires), 'standard round')}"
    return f"{counted(ship.large_fires, 'large fire')}, with smoke"


def plan_work(state: DogfightState) -> list[Step]:
    """Orders are a step apart from the work, so that fires spread even if the referee skips them."""
    return [Step("orders"), Step("set-to-work")]


def take_orders(table: DogfightTable, step: Step) -> None:
    state = table.state
    free = [
        ChooseJobs(ship.id, person.id)
        for ship in state.in_fight()
        for person in ship.crew
        if jobs_this_round(state, ship, person)
    ]
    give_orders(table, free)


def give_orders(table: DogfightTable, questions: list[ChooseJobs]) -> None:
    state = table.state
    for question, order in zip(questions, table.ask_all(questions), strict=True):
        by_id = {job_id(job): job for job in question.jobs(state)}
        state.ships[question.ship].crew[question.crew].jobs = [by_id[id] for id in order if id in by_id]


def set_to_work(table: DogfightTable, step: Step) -> None:
    ships = in_order(table.state)
    busy = (ship for ship in ships if ship.small_fires or any(person.jobs for person in ship.crew))
    table.then(*(Step("work", ship.id) for ship in busy))
