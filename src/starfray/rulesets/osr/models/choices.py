"""What a person may declare or shoot at, each with its option's id."""

from enum import StrEnum
from typing import Final, Literal

from starfray.engine import AtShip, Choice, TakeStation
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.models.state import Part, System


class Order(StrEnum):
    """The declarations that are about nothing in particular."""

    NORMAL = "normal"
    DEFENSIVE = "defensive"
    FLEE = "flee"
    EVADE = "flee-defensive"
    LEVEL = "level"
    JUMP = "jump"
    ASSIST = "assist"
    REPAIR_SHIELDS = "repair-shields"
    LAUNCH = "launch"
    CLAW = "landing-claw"
    LET_GO = "let-go"
    SUBMIT = "submit"
    REGAIN_CONTROL = "regain-control"
    CLEAR_ION = "clear-ion"
    SWEEP = "sweep"
    SURRENDER = "surrender"


class Ram(AtShip, frozen=True):
    spelling = "ram:{target}"


class Strafe(AtShip, frozen=True):
    spelling = "strafe:{target}"


class Dock(AtShip, frozen=True):
    spelling = "dock:{target}"


class Release(AtShip, frozen=True):
    spelling = "release:{target}"


class LockSensors(AtShip, frozen=True):
    spelling = "lock:{target}"


class Angle(Choice, frozen=True):
    spelling = "angle:{arc}"
    arc: Arc


class JuryRig(Choice, frozen=True):
    spelling = "jury-rig:{breakdown}"
    breakdown: int


class PowerUp(Choice, frozen=True):
    spelling = "power-up:{system}"
    system: System


Declaration = Order | Ram | Strafe | Dock | Release | LockSensors | Angle | JuryRig | PowerUp | TakeStation


class Fire(Choice, frozen=True):
    spelling = "{weapon}:{target}[:{part}]"
    weapon: int
    target: int
    part: Part | None = None


class FireAtMissile(Choice, frozen=True):
    spelling = "{weapon}:m{missile}"
    weapon: int
    missile: int


class UsePower(Choice, frozen=True):
    spelling = "{power}:{subject}"
    power: int
    subject: int
    """A ship or an intruder, as the power has it."""


class OneOf(Choice, frozen=True):
    """A weapon, power, intruder or person, by its place in its list."""

    spelling = "{index}"
    index: int


Hold = Literal["hold"]
Nothing = Literal["none"]
HOLD: Final = "hold"
NONE: Final = "none"
