"""The standard rounds between volleys: people work down their orders, and small fires spread."""

from collections import Counter
from itertools import groupby

from msgspec import Struct

from starfray.engine import Roll, TakeStation, heal, step, take_station
from starfray.rulesets.dogfight.models.choices import Chore, Job, Medpac, Repair, Shoot, StoredJob
from starfray.rulesets.dogfight.models.rule_ids import Rule
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightTable
from starfray.rulesets.dogfight.rules.arithmetic import check_dice
from starfray.rulesets.dogfight.rules.checks import Check
from starfray.rulesets.dogfight.rules.gunnery import Shot
from starfray.rulesets.dogfight.rules.hits import fire
from starfray.rulesets.dogfight.rules.jobs import check_for, is_a_small_fire, is_free, is_open
from starfray.rulesets.dogfight.rules.round_start import standard_rounds
from starfray.rulesets.dogfight.rules.systems import GUNNER, PASSENGER, set_offline
from starfray.text import counted

_TYPED_SHOTS = 2
"""Someone who rolls real dice rolls no more of a round's shots than this."""


class _Stint(Struct):
    """One person's checks at one job, until they get their line in the log."""

    job: Job
    checks: list[tuple[Check, Roll]] = []


class Shift:
    """Some standard rounds aboard one ship. Everyone acts in each, so that two can share a job."""

    def __init__(self, table: DogfightTable, ship: DogfightShip, length: int) -> None:
        self._table, self._ship, self._length = table, ship, length
        self._die = check_dice(table.state.settings)
        self._in_bulk = length > 1 or table.state.settings.repair_checks > 1
        """Checks are many, so they are summed up and never typed in."""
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
        wanted = (job for job in jobs if may_shoot or not isinstance(job, Shoot))
        job = next((job for job in wanted if is_open(table.state, ship, person, job)), None)
        if person.id in self._stints and self._stints[person.id].job != job:
            self._leave_off(person)
        match job:
            case None:
                return False
            case Shoot():
                self._shots[person.id] += 1
                targets = [table.state.ships[each.target] for each in jobs if isinstance(each, Shoot)]
                shot = PersonalShot if self._shots[person.id] <= _TYPED_SHOTS else LaterShot
                table.then(shot(ship, person, targets))
            case TakeStation(station):
                self._change_station(person, station)
            case Chore.REBREATHER:
                person.rebreather = True
                table.tell(Rule.LARGE_FIRE, "{ship} pulls on a rebreather.", ship=person)
            case Repair():
                for _ in range(table.state.settings.repair_checks):
                    if is_open(table.state, ship, person, job):
                        self._attempt(person, job)
            case _:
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
        roll = table.roll(self._die, check.rule, person, check.modifiers, check.against, quiet=self._in_bulk)
        self._stints.setdefault(person.id, _Stint(job)).checks.append((check, roll))
        if not roll.succeeded or not is_open(table.state, ship, person, job):
            return
        if isinstance(job, Repair):
            set_offline(ship, job.system, ship.offline.of(job.system) - 1)
            if not ship.offline.of(job.system):
                self._tell(person, "{who} gets the {what} back online" + self._when, job.system)
        elif isinstance(job, Medpac):
            ship.medpacs -= 1
            self._tell(person, "{who} gets a {what} to work" + self._when, "medpac")
            healing = table.roll(
                table.state.settings.medpac_heals, Rule.MEDPAC, person, routine=self._in_bulk
            )
            heal(table, ship.crew[job.patient], healing.total, Rule.MEDPAC, healing)
        elif is_a_small_fire(ship, job):
            ship.small_fires.remove(min(ship.small_fires))
            self._tell(person, "{who} puts out a {what}" + self._when, "small fire")
        else:
            ship.large_fires -= 1
            self._tell(person, "{who} puts out a {what}" + self._when, "large fire")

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
        ship, left = self._ship, 0
        match self._stints[person.id].job:
            case Repair(system):
                what, left = system.value, ship.offline.of(system)
                line = "{who} helps with the {what}"
                if left:
                    line = "{who} works on the {what}[, with {left} to go]"
            case Medpac():
                line, what = "{who} has no luck with a {what}", "medpac"
            case _:
                burning = ship.small_fires or ship.large_fires
                line, what = "{who} fights the fire" + (", but it burns on" if burning else " too"), ""
        self._tell(person, line, what, left)

    def _tell(self, person: Crew, line: str, what: str, left: int = 0) -> None:
        table, checks = self._table, self._stints.pop(person.id).checks
        if not table.listening:
            return
        check, roll = checks[-1]
        facts = {"ship": self._ship, "who": person, "what": what, "left": counted(left, "good check")}
        if not self._in_bulk:
            table.tell(check.rule, line + ".", roll, **facts)
        else:
            dice = _dice_of(self._die, checks)
            table.tell(check.rule, line + "[ ({dice})].", **facts, now=self._now, dice=dice)


def _dice_of(die: str, checks: list[tuple[Check, Roll]]) -> str:
    """`1d20 +6 Mechanical Tech vs 15: 3, 12, 9`, with a new heading wherever the terms change."""
    runs = []
    for check, run in groupby(checks, key=lambda each: each[0]):
        terms = "".join(f" {value:+} {name}" for name, value, _ in check.modifiers if value)
        faces = ", ".join(str(roll.natural) for _, roll in run)
        runs.append(f"{die}{terms} vs {check.against[0][1]}: {faces}")
    return "; ".join(runs)


@step("work")
def Work(table: DogfightTable, ship: DogfightShip) -> None:
    state = table.state
    given = ((person, [each.job for each in person.jobs]) for person in ship.crew if person.jobs)
    orders = [
        (person, jobs) for person, jobs in given if jobs == [Chore.REBREATHER] or is_free(state, ship, person)
    ]
    for person, jobs in orders:
        if person.station != PASSENGER and not ship.design.on_foot and jobs != [Chore.REBREATHER]:
            line = "{ship} turns from the {post} to the work aboard."
            post = "guns" if person.station == GUNNER else "controls"
            table.tell(Rule.PASSENGERS, line, ship=person, post=post)
    for person in ship.crew:
        person.jobs = []
    Shift(table, ship, standard_rounds(state)).run(orders, time_passes=True)


@step("job")
def DoJob(table: DogfightTable, ship: DogfightShip, person: Crew, order: StoredJob) -> None:
    """A job that the referee calls for: one check in the fight, or a long round's work after it."""
    length = table.state.settings.standard_rounds if table.state.outcome else 1
    Shift(table, ship, length).run([(person, [order.job])], time_passes=False)


@step("personal-shot")
def PersonalShot(table: DogfightTable, ship: DogfightShip, person: Crew, targets: list[DogfightShip]) -> None:
    _shoot(table, ship, person, targets, routine=False)


@step("later-shot")
def LaterShot(table: DogfightTable, ship: DogfightShip, person: Crew, targets: list[DogfightShip]) -> None:
    _shoot(table, ship, person, targets, routine=True)


def _shoot(
    table: DogfightTable, ship: DogfightShip, person: Crew, targets: list[DogfightShip], *, routine: bool
) -> None:
    """The first of the targets that is still there takes the shot."""
    for target in targets:
        if person.able and person.weapon and is_open(table.state, ship, person, Shoot(target.id)):
            fire(table, Shot(ship, person, person.weapon, target, routine))
            return
