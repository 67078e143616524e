"""What a referee writes for this game: ship designs, and the ships and crews of a scenario."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from starfray.engine.scenario import MAX_CREW, CrewEntry, Design, ShipEntry
from starfray.engine.values import Bonus, Coordinate, Count, DiceText, Model, Name, Positive, about
from starfray.geometry.grids import Compass

MAX_MOVE = 30
Move = Annotated[int, Meta(ge=0, le=MAX_MOVE)]
Score = Annotated[int, Meta(ge=1, le=30)]


class Size(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"


SIZE_RANK = {size: rank for rank, size in enumerate(Size)}


class Mount(StrEnum):
    FRONT = "front"
    RIGHT = "right"
    REAR = "rear"
    LEFT = "left"
    TURRET = "turret"


class WeaponKind(StrEnum):
    GUN = "gun"
    MISSILE = "missile"


class Station(StrEnum):
    PILOT = "pilot"
    CO_PILOT = "co-pilot"
    GUNNER = "gunner"
    NAVIGATOR = "navigator"
    ENGINEER = "engineer"
    PASSENGER = "passenger"


class WeaponDesign(Model, frozen=True, kw_only=True):
    name: Name
    damage: Annotated[DiceText, about("As the stat block gives it, with any fire-link dice.")]
    attack: Annotated[Bonus, about("Size and fire control together; for a missile, its guidance.")]
    kind: WeaponKind = WeaponKind.GUN
    arc: Mount = Mount.FRONT
    guns: Annotated[int, Meta(ge=1, le=20), about("How many are fire-linked.")] = 1
    fire_control: Annotated[
        Bonus | None, about("The part of the attack bonus that needs the computer. Usually all but size.")
    ] = None
    ammunition: Annotated[Count | None, about("Leave it out for a weapon that never runs dry.")] = None
    reach: Annotated[Positive | None, about("In squares, if it is less than long range.")] = None
    range_penalties: Annotated[
        tuple[Bonus, Bonus, Bonus, Bonus] | None, about("Its own, at point blank, short, medium and long.")
    ] = None
    station: Annotated[
        Station | None,
        about("Who fires it. Usually the pilot for a small ship's front weapons, else a gunner."),
    ] = None


class OsrDesign(Design, frozen=True, kw_only=True):
    size: Size
    ac: Annotated[Bonus, about("Armor Class, before pilot and speed.")]
    hp: Annotated[Positive, about("Hit points.")]
    dr: Annotated[Count | None, about("The hull's damage reduction. Leave it out to go by size.")] = None
    shields: Annotated[Count, about("Shield points.")] = 0
    shield_dr: Annotated[Count | None, about("Leave it out to go by size.")] = None
    move: Annotated[Move, about("Squares a round in space.")]
    atmosphere_move: Annotated[Move | None, about("Squares a round in atmosphere.")] = None
    reverse: Annotated[Move, about("Squares a round backward.")] = 1
    maneuver: Annotated[Bonus | None, about("Added to Piloting. Leave it out to go by size.")] = None
    initiative: Annotated[Bonus | None, about("Leave it out to go by size.")] = None
    hyperdrive: Annotated[Count, about("Its multiplier, or 0 for none.")] = 0
    backup: Annotated[Count, about("The backup hyperdrive's multiplier, or 0 for none.")] = 0
    stations: Annotated[
        tuple[Station, ...], Meta(max_length=MAX_CREW), about("One for each member of its usual crew.")
    ] = (Station.PILOT,)
    passengers: Count = 0
    cargo: Name | None = None
    cost: Name | None = None
    weapons: Annotated[tuple[WeaponDesign, ...], Meta(max_length=200)] = ()

    def __post_init__(self) -> None:
        if self.stations.count(Station.PILOT) != 1:
            raise ValueError("stations must hold exactly one pilot")


class OsrCrewEntry(CrewEntry, frozen=True, kw_only=True):
    """Any score that is left out is the generic crew's."""

    station: Annotated[Station | None, about("Leave it out for the first that is free.")] = None
    dex: Annotated[Score | None, about("Dexterity.")] = None
    intelligence: Annotated[Score | None, about("Intelligence.")] = field(default=None, name="int")
    pilot: Annotated[Bonus | None, about("Pilot bonus; 0 for someone who isn't a Pilot.")] = None
    ranged: Annotated[Bonus | None, about("Ranged attack bonus, without Dex.")] = None
    nav: Annotated[Bonus | None, about("Bonus to Nav checks.")] = None
    repair: Annotated[Bonus | None, about("Bonus to Repair checks.")] = None


class OsrEntry(ShipEntry, frozen=True, kw_only=True):
    at: Annotated[tuple[Coordinate, Coordinate] | None, about("Its square, as [x, y].")] = None
    facing: Annotated[Compass | None, about("Leave it out to face the enemy.")] = None
    speed: Annotated[Move | None, about("Its speed before its first move.")] = None
    crew: Annotated[tuple[OsrCrewEntry, ...], Meta(max_length=MAX_CREW)] = ()
