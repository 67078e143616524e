"""The standard rounds between volleys: people work down their orders, and small fires spread."""

from collections import Counter
from itertools import groupby

from msgspec import Struct

from starfray.engine.crew import heal, take_station
from starfray.engine.state import Step
from starfray.engine.table import Roll
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable, Job, Task
from starfray.rulesets.dogfight.rules.arithmetic import check_dice
from starfray.rulesets.dogfight.rules.gunnery import Shot
from starfray.rulesets.dogfight.rules.hits import fire
from starfray.rulesets.dogfight.rules.jobs import (
    REBREATHER,
    STATIONS,
    JobCheck,
    check_for,
    is_a_small_fire,
    is_free,
    is_open,
)
from starfray.rulesets.dogfight.rules.round_start import standard_rounds
from starfray.rulesets.dogfight.rules.systems import GUNNER, PASSENGER, SYSTEMS, set_offline
from starfray.text import counted

_TYPED_SHOTS = 2
"""Someone who rolls real dice rolls no more of a round's shots than this."""


class _Stint(Struct):
    """One person's checks at one job, until they get their line in the log."""

    job: Job
    checks: list[tuple[JobCheck, Roll]] = []


class Shift:
    """Some standard rounds aboard one ship. Everyone acts in each, so that two can share a job."""

    def __init__(self, table: DogfightTable, ship: DogfightShip, length: int) -> None:
        self._table, self._ship, self._length = table, ship, length
        self._now = 0
        self._stints: dict[int, _Stint] = {}
        self._shots: Counter[int] = Counter()

    def run(self, orders: list[tuple[Crew, list[Job]]], *, time_passes: bool) -> None:
        for now in range(1, self._length + 1):
            self._now = now
            acted = [self._act(person, jobs) for person, jobs in orders if person.able]
            if time_passes and self._ship.small_fires:
                self._fan_the_flames()
            elif not any(acted):
                break
        for id in list(self._stints):
            self._leave_off(self._ship.crew[id])

    def _act(self, person: Crew, jobs: list[Job]) -> bool:
        table, ship = self._table, self._ship
        may_shoot = self._shots[person.id] < table.state.settings.personal_shots
        wanted = (job for job in jobs if may_shoot or job.task is not Task.SHOOT)
        job = next((job for job in wanted if is_open(table.state, ship, person, job)), None)
        if person.id in self._stints and self._stints[person.id].job != job:
            self._leave_off(person)
        if job is None:
            return False
        if job.task is Task.SHOOT:
            self._shots[person.id] += 1
            targets = [each.subject for each in jobs if each.task is Task.SHOOT]
            kind = "personal-shot" if self._shots[person.id] <= _TYPED_SHOTS else "later-shot"
            table.then(Step(kind, ship.id, person.id, tuple(targets)))
        elif job.task is Task.STATION:
            self._change_station(person, STATIONS[job.subject])
        elif job.task is Task.REBREATHER:
            person.rebreather = True
            table.tell(Rule.LARGE_FIRE, "{ship} pulls on a rebreather.", ship=person)
        else:
            self._attempt(person, job)
        return True

    def _change_station(self, person: Crew, station: str) -> None:
        for other in self._ship.crew:
            if other.station == station and not other.able:
                other.station = PASSENGER.value
                break
        take_station(self._table, person, station)

    def _attempt(self, person: Crew, job: Job) -> None:
        table, ship = self._table, self._ship
        check = check_for(table.state, ship, person, job)
        roll = table.roll(
            check_dice(table.state.settings),
            check.rule,
            person,
            check.modifiers,
            check.against,
            quiet=self._length > 1,
        )
        self._stints.setdefault(person.id, _Stint(job)).checks.append((check, roll))
        if not roll.succeeded or not is_open(table.state, ship, person, job):
            return
        if job.task is Task.REPAIR:
            system = SYSTEMS[job.subject]
            set_offline(ship, system, ship.offline.of(system) - 1)
            if not ship.offline.of(system):
                self._report(person, "{who} gets the {what} back online", system)
        elif job.task is Task.MEDPAC:
            patient = ship.crew[job.subject]
            ship.medpacs -= 1
            self._report(person, "{who} gets a {what} to work", "medpac")
            healing = table.roll(
                table.state.settings.medpac_heals, Rule.MEDPAC, person, routine=self._length > 1
            )
            heal(table, patient, healing.total, Rule.MEDPAC, healing)
        elif is_a_small_fire(ship, job):
            ship.small_fires.remove(min(ship.small_fires))
            self._report(person, "{who} puts out a {what}", "small fire")
        else:
            ship.large_fires -= 1
            self._report(person, "{who} puts out a {what}", "large fire")

    def _fan_the_flames(self) -> None:
        ship = self._ship
        spreading = ship.small_fires.count(1)
        ship.small_fires = [rounds - 1 for rounds in ship.small_fires if rounds > 1]
        ship.large_fires += spreading
        for _ in range(spreading):
            line = "A small fire aboard {ship} grows into a large one" + self._when + "."
            self._table.tell(Rule.SMALL_FIRE, line, ship=ship, now=self._now)

    @property
    def _when(self) -> str:
        return " in standard round {now}" if self._length > 1 else ""

    def _leave_off(self, person: Crew) -> None:
        """Sum up work that this person didn't finish."""
        ship, job, left = self._ship, self._stints[person.id].job, 0
        if job.task is Task.FIRES:
            burning = ship.small_fires or ship.large_fires
            line, what = "{who} fights the fire" + (", but it burns on" if burning else " too"), ""
        elif job.task is Task.MEDPAC:
            line, what = "{who} has no luck with a {what}", "medpac"
        else:
            what, left = SYSTEMS[job.subject], ship.offline.of(SYSTEMS[job.subject])
            line = "{who} works on the {what}[, with {left} to go]" if left else "{who} helps with the {what}"
        self._tell(person, line, what, left)

    def _report(self, person: Crew, line: str, what: str) -> None:
        self._tell(person, line + self._when, what, 0)

    def _tell(self, person: Crew, line: str, what: str, left: int) -> None:
        table, checks = self._table, self._stints.pop(person.id).checks
        if not table.listening:
            return
        check, roll = checks[-1]
        facts = {"ship": self._ship, "who": person, "what": what, "left": counted(left, "good check")}
        if self._length == 1:
            table.tell(check.rule, line + ".", roll, **facts)
        else:
            dice = _dice_of(check_dice(table.state.settings), checks)
            table.tell(check.rule, line + "[ ({dice})].", **facts, now=self._now, dice=dice)


def _dice_of(die: str, checks: list[tuple[JobCheck, Roll]]) -> str:
    """`1d20 +6 Mechanical Tech vs 15: 3, 12, 9`, with a new heading wherever the terms change."""
    runs = []
    for check, run in groupby(checks, key=lambda each: each[0]):
        terms = "".join(f" {value:+} {name}" for name, value, _ in check.modifiers if value)
        faces = ", ".join(str(roll.natural) for _, roll in run)
        runs.append(f"{die}{terms} vs {check.against[0][1]}: {faces}")
    return "; ".join(runs)


def work(table: DogfightTable, step: Step) -> None:
    state = table.state
    ship = state.ships[step.ship]
    orders = [
        (person, person.jobs)
        for person in ship.crew
        if person.jobs and (person.jobs == [REBREATHER] or is_free(state, ship, person))
    ]
    for person, jobs in orders:
        if person.station != PASSENGER and not ship.design.on_foot and jobs != [REBREATHER]:
            line = "{ship} turns from the {post} to the work aboard."
            post = "guns" if person.station == GUNNER else "controls"
            table.tell(Rule.PASSENGERS, line, ship=person, post=post)
    for person in ship.crew:
        person.jobs = []
    Shift(table, ship, standard_rounds(state)).run(orders, time_passes=True)


def one_job(table: DogfightTable, step: Step) -> None:
    """A job that the referee calls for: one check in the fight, or a long round's work after it."""
    state = table.state
    ship = state.ships[step.ship]
    task, subject = step.details
    length = state.settings.standard_rounds if state.outcome else 1
    Shift(table, ship, length).run([(ship.crew[step.crew], [Job(Task(task), subject)])], time_passes=False)


def personal_shot(table: DogfightTable, step: Step) -> None:
    """`details` are the targets in the order given. The first that is still there takes the shot."""
    state = table.state
    ship = state.ships[step.ship]
    person = ship.crew[step.crew]
    for target in step.details:
        if person.able and person.weapon and is_open(state, ship, person, Job(Task.SHOOT, target)):
            fire(table, Shot(ship, person, person.weapon, state.ships[target], step.kind == "later-shot"))
            return
