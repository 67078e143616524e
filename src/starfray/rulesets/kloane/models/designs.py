"""What a referee writes for this game: ship designs, and the ships and crews of a scenario."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from starfray.engine import (
    MAX_CREW,
    Bonus,
    Coordinate,
    CrewEntry,
    Design,
    DiceText,
    Model,
    Name,
    Positive,
    ShipEntry,
    about,
)

CLASS_NAMES = ("fighter", "scout", "frigate", "escort", "destroyer", "cruiser", "battleship", "dreadnought")
FIGHTERS_PER_WING = 3
MAX_WING_SIZE = 12
MAX_SQUADRONS = 24
MAX_WINGS_PER_SQUADRON = 12
MAX_WINGS = MAX_SQUADRONS * MAX_WINGS_PER_SQUADRON
MAX_SPEED = 10
MAX_LEVEL = 30

Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED)]
Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
Squadrons = Annotated[int, Meta(ge=0, le=MAX_SQUADRONS)]
Wings = Annotated[int, Meta(ge=0, le=MAX_WINGS)]


class Quality(StrEnum):
    AVERAGE = "average"
    GOOD = "good"
    ELITE = "elite"


GRADES = {Quality.AVERAGE: 0, Quality.GOOD: 1, Quality.ELITE: 2}
"""From worst to best, with how many severe injuries a crew can take and fight on."""


class Station(StrEnum):
    PILOT = "pilot"
    NAVIGATOR = "navigator"
    ENGINEER = "engineer"
    GUNNER = "gunner"
    COORDINATOR = "flight-coordinator"
    PASSENGER = "passenger"


class KloaneDesign(Design, frozen=True, kw_only=True):
    """Any number that is left out is the usual one for the ship's class."""

    ship_class: Annotated[int, Meta(ge=1, le=8), about("From 1, a fighter, to 8, a dreadnought.")] = field(
        name="class"
    )
    hull: Annotated[Positive | None, about("Hull points. Leave it out to go by class.")] = None
    ac: Annotated[Bonus | None, about("Armor Class. Leave it out to go by class.")] = None
    damage: Annotated[DiceText | None, about("For each gunner's hit. Leave it out to go by class.")] = None
    guns: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        about("One gunner works each. Leave it out to go by class."),
    ] = None
    speed: Annotated[Speed | None, about("SU a round. Leave it out to go by class.")] = None
    jump_drive: Annotated[bool | None, about("Leave it out, and all but fighters have one.")] = None
    squadrons: Annotated[
        Squadrons | None,
        about("Squadrons of 12 fighters aboard. Leave it out for the most that its class carries."),
    ] = None
    fighters: Annotated[
        Name, Meta(extra={"designs_with": "wing"}), about("The design of the wings that it carries.")
    ] = "Fighter Wing"
    wing: Annotated[bool, about("This is three class 1 fighters that fight as one.")] = False

    def __post_init__(self) -> None:
        if self.wing and self.ship_class != 1:
            raise ValueError("a wing is class 1")
        if self.wing and (self.hull, self.damage, self.guns) != (None, None, None):
            raise ValueError("a wing's hull and damage are settings, and it has one attack; leave them out")

    @property
    def class_name(self) -> str:
        return "wing" if self.wing else CLASS_NAMES[self.ship_class - 1]


class KloaneCrewEntry(CrewEntry, frozen=True, kw_only=True):
    station: Annotated[Station | None, about("Leave it out for the first that is free.")] = None
    level: Annotated[Level | None, about("Leave it out to go by the crew's quality.")] = None
    pilot: Annotated[Bonus | None, about("The d20 roll needed for Pilot. Usually goes by level.")] = None
    computer: Annotated[Bonus | None, about("The d20 roll needed for Computer. Usually goes by level.")] = (
        None
    )
    mechanics: Annotated[Bonus | None, about("The d20 roll needed for Mechanics. Usually goes by level.")] = (
        None
    )
    attack: Annotated[Bonus | None, about("Bonus to hit. Usually half the level.")] = None
    phy: Annotated[Bonus, about("Physique modifier, for saves against injury.")] = 0
    pre: Annotated[Bonus, about("Presence modifier, for a Star Knight's escape.")] = 0
    star_knight: Annotated[bool, about("Gets a save to escape an exploding ship.")] = False
    reflex_pilot: Annotated[bool, about("Has the psychic talent to jump without a computer.")] = False
    delegated: Annotated[bool, about("Acts without orders, so that nobody is asked for them.")] = False


class WingEntry(Model, frozen=True, kw_only=True):
    """One of a carrier's wings that has a name or characters of its own."""

    name: Annotated[Name, about("What the wing is called.")]
    player: Annotated[bool, about("Players fly this wing.")] = False
    quality: Annotated[Quality | None, about("Leave it out for the carrier's.")] = None
    crew: Annotated[
        tuple[KloaneCrewEntry, ...], Meta(max_length=MAX_WING_SIZE), about("Its pilots, commander first.")
    ] = ()


class KloaneEntry(ShipEntry, frozen=True, kw_only=True):
    at: Annotated[Coordinate | None, about("Its place on the track, in SU.")] = None
    quality: Annotated[Quality, about("How good the crew is.")] = Quality.AVERAGE
    disable: Annotated[bool, about("Its gunners would rather disable a ship than destroy it.")] = False
    all_out: Annotated[bool, about("Its side holds no fighters in reserve.")] = False
    launched: Annotated[Wings, about("How many of its wings are already in flight.")] = 0
    wings: Annotated[
        tuple[WingEntry, ...], Meta(max_length=MAX_WINGS), about("Its named wings, which launch first.")
    ] = ()
    crew: Annotated[
        tuple[KloaneCrewEntry, ...],
        Meta(max_length=MAX_CREW),
        about("Characters aboard. Nameless crew fill the other stations."),
    ] = ()
