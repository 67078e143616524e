"""The shapes of this game's tables, and what their rows can hold."""

from enum import StrEnum
from typing import Generic, TypeVar

from starfray.engine import Bonus, Count, Model
from starfray.rulesets.osr.models.designs import Size

T = TypeVar("T")


class Agility(StrEnum):
    """Each is the id of its turning rule."""

    NIMBLE = "turn-small"
    STEADY = "turn-medium"
    PONDEROUS = "turn-huge"


class Hit(StrEnum):
    """What a critical hit or a called shot can do."""

    STABILIZER_DAMAGED = "stabilizer-damaged"
    STABILIZER_DESTROYED = "stabilizer-destroyed"
    SHIELD_ARC_DOWN = "shield-arc-down"
    SHIELDS_DESTROYED = "shields-destroyed"
    SENSORS_DAMAGED = "sensors-damaged"
    SENSORS_DESTROYED = "sensors-destroyed"
    COMPUTER_DAMAGED = "computer-damaged"
    COMPUTER_DESTROYED = "computer-destroyed"
    ENGINES_DAMAGED = "engines-damaged"
    ENGINES_OUT = "engines-knocked-out"
    ENGINES_DESTROYED = "engines-destroyed"
    COMMS_DAMAGED = "comms-damaged"
    COMMS_DESTROYED = "comms-destroyed"
    GUN_DAMAGED = "gun-damaged"
    WEAPON_DESTROYED = "weapon-destroyed"
    HYPERDRIVE_DAMAGED = "hyperdrive-damaged"
    HYPERDRIVE_OUT = "hyperdrive-knocked-out"
    ARMOR_STRIPPED = "armor-stripped"
    CORE_OVERLOADED = "core-overloaded"
    COCKPIT_CREW_HURT = "cockpit-crew-hurt"
    COCKPIT_CREW_MAULED = "cockpit-crew-mauled"
    OBLITERATED = "obliterated"
    NOTHING = "nothing"


class Pace(StrEnum):
    STATIONARY = "stationary"
    DOCKING = "docking"
    CRUISING = "cruising"
    ATTACK = "attack"
    RAMMING = "ramming"


class Control(StrEnum):
    STEADY = "steady"
    SKEW = "skew"
    PITCH = "pitch"
    YAW = "yaw"
    SPIN = "spin"
    TUMBLE = "tumble"


class ByControl(Model, frozen=True):
    skew: Bonus
    pitch: Bonus
    yaw: Bonus
    spin: Bonus
    tumble: Bonus

    def of(self, control: Control) -> int:
        return getattr(self, control, 0)


class ObstacleSizes(Model, frozen=True):
    debris: Size = Size.TINY
    asteroid: Size = Size.MEDIUM
    terrain: Size = Size.HUGE


class ByPace(Model, Generic[T], frozen=True):
    stationary: T
    docking: T
    cruising: T
    attack: T
    ramming: T

    def at(self, pace: Pace) -> T:
        value: T = getattr(self, pace)
        return value


class BySize(Model, Generic[T], frozen=True):
    fine: T
    diminutive: T
    tiny: T
    small: T
    medium: T
    large: T
    huge: T
    gargantuan: T
    colossal: T

    def of(self, size: Size) -> T:
        value: T = getattr(self, size)
        return value


class Ranges(Model, frozen=True):
    point_blank: Count
    short: Count
    medium: Count
    long: Count

    def __post_init__(self) -> None:
        if not self.point_blank <= self.short <= self.medium <= self.long:
            raise ValueError("each range band must end no nearer than the one before")


class RigPenalties(Model, frozen=True):
    stabilizer: Bonus = 0
    shields: Bonus = -4
    sensors: Bonus = 0
    computer: Bonus = 0
    engines: Bonus = 0
    comms: Bonus = -4
    gun: Bonus = -4
    hyperdrive: Bonus = 0


class HullPenalties(Model, frozen=True):
    large: Bonus = -12
    huge: Bonus = -8
    gargantuan: Bonus = -6
    colossal: Bonus = -4


class RangePenalties(Model, frozen=True):
    point_blank: Bonus = 0
    short: Bonus = -2
    medium: Bonus = -4
    long: Bonus = -6
