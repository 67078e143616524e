"""What a person can choose to do with their action for the round."""

from enum import StrEnum

from starfray.engine import AtShip, Choice, TakeStation


class Task(StrEnum):
    STAND_BY = "stand-by"
    JUMP = "jump"
    SCAN = "scan"
    PATCH = "patch"
    ENGINES = "engines"
    SCREENS = "screens"
    FLEE = "flee"
    STAY = "stay"
    SPLIT = "split"


class Intent(StrEnum):
    DESTROY = "fire"
    DISABLE = "disable"


class Fire(Choice, frozen=True):
    spelling = "{intent}:{target}"
    intent: Intent
    target: int

    @property
    def disables(self) -> bool:
        return self.intent is Intent.DISABLE


class FiringSolution(AtShip, frozen=True):
    spelling = "solution:{target}"


class ScrambleWing(AtShip, frozen=True):
    spelling = "scramble:{target}"


class CoordinateWing(AtShip, frozen=True):
    spelling = "coordinate:{target}"


class SendAgainst(Choice, frozen=True):
    spelling = "send:{target}"
    target: int


class Evade(Choice, frozen=True):
    spelling = "evade:{move}"
    move: int
    """SU up the track."""


class Dash(Choice, frozen=True):
    spelling = "dash:{way}"
    way: int
    """1 up the track, -1 down it, and 0 with no map."""


class DockWith(AtShip, frozen=True):
    spelling = "land:{target}"


class BoardHulk(AtShip, frozen=True):
    spelling = "board:{target}"


Course = Evade | Dash | DockWith | BoardHulk
Action = Task | TakeStation | Fire | FiringSolution | ScrambleWing | CoordinateWing | Course
