"""What pilots, gunners and the rest of the crew choose between."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from starfray.engine import AtShip, Choice, TakeStation
from starfray.rulesets.dogfight.models.designs import Field, Station, System


class Fire(Choice, frozen=True):
    spelling = "fire:{weapon}:{target}[:{victim}]"
    weapon: int
    target: int
    victim: int | None = None
    """Of people on foot, the one who is singled out."""


class LineUp(Choice, frozen=True):
    spelling = "line-up:{target}[:{field}]"
    target: int
    field: Field | None = None
    """Ahead, if there is none."""


class Action(StrEnum):
    HOLD = "hold"
    JUMP = "jump"
    FLEE = "flee"
    FIGHT = "fight"
    SHIELDS = "shields"


Turn = Fire | LineUp | Action
"""What a pilot or gunner does in the attack phase."""


class Chore(StrEnum):
    FIRES = "fires"
    LARGE_FIRES_FIRST = "fires:large"
    REBREATHER = "rebreather"


class Repair(Choice, frozen=True):
    spelling = "repair:{system}"
    system: System


class Medpac(Choice, frozen=True):
    spelling = "medpac:{patient}"
    patient: int


class Shoot(AtShip, frozen=True):
    """With a personal weapon."""

    spelling = "shoot:{target}"


Job = Chore | Repair | Medpac | TakeStation | Shoot
"""What someone does between volleys."""

# Stored battles name a system or a station by its place in these, so they never change.
SYSTEMS = System.WEAPONS, System.GUIDANCE, System.SHIELDS, System.HYPERDRIVE, System.REACTOR
STATIONS = Station.PILOT, Station.GUNNER, Station.PASSENGER


class _Task(IntEnum):
    FIRES = 0
    REPAIR = 1
    MEDPAC = 2
    STATION = 3
    SHOOT = 4
    REBREATHER = 5


class StoredJob(Struct, frozen=True):
    """A job as a saved battle holds it."""

    task: _Task
    subject: int = 0

    @property
    def job(self) -> Job:
        if self.task is _Task.SHOOT:
            return Shoot(self.subject)
        return Medpac(self.subject) if self.task is _Task.MEDPAC else _JOBS[self]


def stored(job: Job) -> StoredJob:
    match job:
        case Shoot(target):
            return StoredJob(_Task.SHOOT, target)
        case Medpac(patient):
            return StoredJob(_Task.MEDPAC, patient)
    return _STORED[job]


_STORED: dict[Job, StoredJob] = {
    Chore.FIRES: StoredJob(_Task.FIRES),
    Chore.LARGE_FIRES_FIRST: StoredJob(_Task.FIRES, 1),
    Chore.REBREATHER: StoredJob(_Task.REBREATHER),
    **{Repair(system): StoredJob(_Task.REPAIR, place) for place, system in enumerate(SYSTEMS)},
    **{TakeStation(station): StoredJob(_Task.STATION, place) for place, station in enumerate(STATIONS)},
}
_JOBS = {form: job for job, form in _STORED.items()}
