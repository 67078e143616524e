"""What a referee writes for this game: ship designs, and the ships and crews of a scenario."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from starfray.engine import (
    MAX_CREW,
    Bonus,
    Coordinate,
    Count,
    CrewEntry,
    Design,
    DiceText,
    Model,
    Name,
    ShipEntry,
    TraitNames,
    about,
)

MAX_SPEED = 20
MAX_SUCCESSES = 1_000


class Field(StrEnum):
    """A field of fire."""

    AHEAD = "ahead"
    RIGHT = "right"
    BEHIND = "behind"
    LEFT = "left"


CLOCKWISE = Field.AHEAD, Field.RIGHT, Field.BEHIND, Field.LEFT


class Mount(StrEnum):
    AHEAD = "ahead"
    RIGHT = "right"
    BEHIND = "behind"
    LEFT = "left"
    TURRET = "turret"


class Station(StrEnum):
    PILOT = "pilot"
    GUNNER = "gunner"
    PASSENGER = "passenger"


class Skill(StrEnum):
    PILOT = "pilot"
    MECHANICAL = "mechanical"
    ELECTRONIC = "electronic"
    FIRST_AID = "first_aid"
    SHOOTING = "shooting"
    DODGE = "dodge"


class Quality(StrEnum):
    GREEN = "green"
    REGULAR = "regular"
    VETERAN = "veteran"
    ELITE = "elite"


class System(StrEnum):
    WEAPONS = "weapons"
    GUIDANCE = "guidance"
    SHIELDS = "shields"
    HYPERDRIVE = "hyperdrive"
    REACTOR = "reactor"


_Successes = Annotated[
    int, Meta(ge=0, le=MAX_SUCCESSES), about("Successful repair checks that it still needs; 0 if it works.")
]


class Offline(Model, frozen=True):
    weapons: _Successes = 0
    guidance: _Successes = 0
    shields: _Successes = 0
    hyperdrive: _Successes = 0
    reactor: _Successes = 0

    def of(self, system: System) -> int:
        successes: int = getattr(self, system)
        return successes


ALL_WORKING = Offline()


class PersonalWeapon(Model, frozen=True, kw_only=True):
    name: Name
    damage: Annotated[DiceText, about("Against a person.")]
    traits: TraitNames = ()


class WeaponDesign(Model, frozen=True, kw_only=True):
    name: Name
    damage: Annotated[DiceText, about("Against a ship.")]
    fields: Annotated[
        tuple[Mount, ...], Meta(min_length=1, max_length=5), about("Its fields of fire. A turret has all.")
    ] = (Mount.AHEAD,)
    reach: Annotated[Count, about("How far it fires along the distance track.")] = 3
    ammunition: Annotated[Count | None, about("Leave it out for a weapon that never runs dry.")] = None
    station: Annotated[
        Station | None, about("Who fires it. Usually the pilot if it fires only ahead, else a gunner.")
    ] = None
    traits: TraitNames = ()

    def __post_init__(self) -> None:
        if self.station is Station.PASSENGER:
            raise ValueError("a ship's weapon is fired by the pilot or a gunner")


class DogfightDesign(Design, frozen=True, kw_only=True):
    length: Annotated[Count, about("In metres. From 100 it is a large ship, which can't dodge.")] = 0
    hull: Annotated[Count, about("The damage that destroys it.")] = 0
    shields: Annotated[Count, about("The shield rating: what a good shield roll takes off a hit.")] = 0
    speed: Annotated[int, Meta(ge=0, le=MAX_SPEED), about("Places a round along the distance track.")] = 0
    handling: Annotated[Bonus, about("Added to initiative, dodging and lining up.")] = 0
    hyperdrive: Annotated[bool, about("It can escape by a jump.")] = False
    on_foot: Annotated[bool, about("It is no ship, but people in the open. It has no hull or pilot.")] = False
    stations: Annotated[
        tuple[Station, ...],
        Meta(min_length=1, max_length=MAX_CREW),
        about("One for each member of its usual crew. Mechanics and medics are passengers."),
    ] = (Station.PILOT,)
    weapons: Annotated[tuple[WeaponDesign, ...], Meta(max_length=200)] = ()
    personal_weapon: Annotated[
        PersonalWeapon | None, about("What each of the crew carries, unless they bring their own.")
    ] = None
    rebreathers: Annotated[
        bool, about("It carries rebreathers, which the crew can put on against smoke.")
    ] = False
    medpacs: Annotated[Count, about("How many it carries.")] = 2

    def __post_init__(self) -> None:
        if not self.on_foot:
            if not (self.length and self.hull):
                raise ValueError("a ship needs a length and a hull, as in length = 12 and hull = 20")
            if self.stations.count(Station.PILOT) != 1:
                raise ValueError("stations must hold exactly one pilot")
        elif Station.PILOT in self.stations:
            raise ValueError('people on foot have no pilot; list them as in stations = ["passenger"]')
        elif any((self.length, self.hull, self.shields, self.speed, self.handling, self.hyperdrive)):
            raise ValueError("people on foot have no length, hull, shields, speed, handling or hyperdrive")
        for weapon in self.weapons:
            if (station := self.fired_by(weapon)) not in self.stations:
                raise ValueError(f"stations has no {station} to fire the {weapon.name}")

    def fired_by(self, weapon: WeaponDesign) -> Station:
        if weapon.station:
            return weapon.station
        fixed = weapon.fields == (Mount.AHEAD,) or Station.GUNNER not in self.stations
        return Station.PILOT if fixed and not self.on_foot else Station.GUNNER

    def has(self, system: System) -> bool:
        match system:
            case System.WEAPONS:
                return bool(self.weapons) and not self.on_foot
            case System.SHIELDS:
                return self.shields > 0
            case System.HYPERDRIVE:
                return self.hyperdrive
        return not self.on_foot


class DogfightCrewEntry(CrewEntry, frozen=True, kw_only=True):
    """Any skill that is left out is the generic crew's."""

    station: Annotated[Station | None, about("Leave it out for the first that is free.")] = None
    pilot: Annotated[Bonus | None, about("Pilot skill, which also fires a ship's weapons.")] = None
    mechanical: Annotated[Bonus | None, about("Mechanical Tech skill: most repairs, and fires.")] = None
    electronic: Annotated[Bonus | None, about("Electronic Tech skill: guidance repairs.")] = None
    first_aid: Annotated[Bonus | None, about("First Aid skill.")] = None
    shooting: Annotated[Bonus | None, about("Skill with a personal weapon.")] = None
    dodge: Annotated[Bonus | None, about("Skill at dodging on foot.")] = None
    rebreather: Annotated[bool | None, about("They start with one on, so smoke doesn't trouble them.")] = None
    weapon: Annotated[PersonalWeapon | None, about("Their personal weapon.")] = None
    wounds: Annotated[Count, about("Hit points already lost.")] = 0


class DogfightEntry(ShipEntry, frozen=True, kw_only=True):
    at: Annotated[Coordinate | None, about("Its place on the distance track, if there is one.")] = None
    quality: Annotated[Quality, about("Sets every skill that its crew list leaves out.")] = Quality.REGULAR
    offline: Annotated[Offline, about("Systems that are down at the start.")] = ALL_WORKING
    crew: Annotated[tuple[DogfightCrewEntry, ...], Meta(max_length=MAX_CREW)] = ()
