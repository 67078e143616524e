"""What a person can choose to do with their action for the round."""

from enum import StrEnum

from starfray.engine import Choice, TakeStation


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


class FiringSolution(Choice, frozen=True):
    spelling = "solution:{target}"
    target: int


class ScrambleWing(Choice, frozen=True):
    spelling = "scramble:{target}"
    target: int


class CoordinateWing(Choice, frozen=True):
    spelling = "coordinate:{target}"
    target: int


class Evade(Choice, frozen=True):
    spelling = "evade:{move}"
    move: int
    """SU up the track."""


class Dash(Choice, frozen=True):
    spelling = "dash:{way}"
    way: int
    """1 up the track, -1 down it, and 0 with no map."""


class DockWith(Choice, frozen=True):
    spelling = "land:{target}"
    target: int


class BoardHulk(Choice, frozen=True):
    spelling = "board:{target}"
    target: int


Course = Evade | Dash | DockWith | BoardHulk
Action = Task | TakeStation | Fire | FiringSolution | ScrambleWing | CoordinateWing | Course
