"""What a referee writes for this game: ship designs, and the ships and crews of a scenario."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from starfray.dice import MAX_DICE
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
    Positive,
    ShipEntry,
    TraitNames,
    about,
)
from starfray.geometry.grids import Compass

MAX_SPEED = 20
Speed = Annotated[int, Meta(ge=0, le=MAX_SPEED)]
Few = Annotated[int, Meta(ge=1, le=20)]
Hands = Annotated[int, Meta(ge=0, le=MAX_CREW)]
Percent = Annotated[int, Meta(ge=0, le=200)]
SpellNames = Annotated[tuple[Name, ...], Meta(max_length=20)]


class ShipClass(StrEnum):
    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"
    F = "F"


def by_class(**values: int) -> dict[ShipClass, int]:
    return {ShipClass(letter): value for letter, value in values.items()}


class Material(StrEnum):
    WOOD = "wood"
    IRONWOOD = "ironwood"
    ELFWOOD = "elfwood"
    TRITIUM = "tritium"


class Plating(StrEnum):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"
    REINFORCED = "reinforced"


class Rating(StrEnum):
    GREEN = "green"
    AVERAGE = "average"
    TRAINED = "trained"
    CRACK = "crack"


class Difficulty(StrEnum):
    EASY = "easy"
    AVERAGE = "average"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very difficult"


class Mount(StrEnum):
    FORE = "fore"
    STARBOARD = "starboard"
    AFT = "aft"
    PORT = "port"
    TURRET = "turret"


ARCS = (Mount.FORE, Mount.STARBOARD, Mount.AFT, Mount.PORT)
"""Clockwise."""


class Station(StrEnum):
    HELMSMAN = "helmsman"
    GUNNER = "gunner"
    LOOKOUT = "lookout"
    CARPENTER = "carpenter"
    DECKHAND = "deckhand"


class WeaponType(Model, frozen=True, kw_only=True):
    reach: Annotated[Count, about("In hexes.")]
    damage: DiceText
    crew: Annotated[Few, about("How many it takes to work it at its full rate.")]
    hit_points: Positive
    rate: Annotated[Few, about("Rounds per shot.")]
    quick_load: Annotated[Difficulty, about("How hard it is to reload at once.")]
    catapult: Annotated[bool, about("It can't fire into its own hex.")] = False


class WeaponDesign(Model, frozen=True, kw_only=True):
    type: Annotated[Name, about("One of the weapons setting's, such as medium ballista.")]
    arc: Annotated[Mount, about("Where it fires.")] = Mount.FORE
    name: Annotated[Name | None, about("Leave it out to call it by its arc and type.")] = None
    traits: TraitNames = ()


class StarbornDesign(Design, frozen=True, kw_only=True):
    ship_class: Annotated[ShipClass, about("Maneuverability Class.")] = field(name="class")
    material: Annotated[Material, about("Gives the base Armor Value.")] = Material.WOOD
    plating: Annotated[Plating, about("Adds Armor Value, and costs MB and cargo.")] = Plating.NONE
    upgrades: Annotated[Bonus, about("What other upgrades add to MB.")] = 0
    rating: Annotated[Rating, about("Its usual crew's rating, which adds to MB.")] = Rating.AVERAGE
    tons: Annotated[int, Meta(ge=1, le=MAX_DICE), about("A ram deals 1d6 for each.")]
    hp: Annotated[Positive, about("Hit points.")]
    ac: Annotated[Bonus, about("Armor Class.")]
    speed: Annotated[Speed, about("Tactical speed, in hexes a round.")]
    cargo: Annotated[Count, about("In tons, before plating.")] = 0
    length: Annotated[Positive, about("In feet. A ship under 20 is harder to spot.")] = 100
    open_helm: Annotated[bool, about("The helm is on an open deck, where it can be shot at.")] = False
    batteries: Annotated[Count, about("The charge that they hold, which pays for spells.")] = 0
    spells: Annotated[SpellNames, about("What its usual navigator casts, from the spells setting.")] = ()
    lookouts: Hands = 1
    carpenters: Annotated[Hands, about("They work below deck.")] = 1
    deckhands: Annotated[Hands, about("Sailors and marines, besides the weapons' crews.")] = 2
    weapons: Annotated[tuple[WeaponDesign, ...], Meta(max_length=40)] = ()


class StarbornCrewEntry(CrewEntry, frozen=True, kw_only=True):
    """Any score that is left out is the generic crew's."""

    station: Annotated[Station | None, about("Leave it out for the first that is free.")] = None
    weapon: Annotated[Positive | None, about("For a gunner: which of the design's weapons, from 1.")] = None
    attack: Annotated[Bonus | None, about("Base attack bonus.")] = None
    acrobatics: Annotated[Bonus | None, about("Bonus at the helm.")] = None
    dex: Annotated[Bonus | None, about("DEX modifier.")] = None
    spot: Annotated[Percent | None, about("Spot skill, in per cent.")] = None
    repair: Annotated[Bonus | None, about("Bonus to repairs.")] = None
    ac: Annotated[Bonus | None, about("Armor Class in a boarding fight.")] = None
    damage: Annotated[DiceText | None, about("Weapon damage in a boarding fight.")] = None
    spells: Annotated[SpellNames | None, about("What they can cast from the helm.")] = None

    def __post_init__(self) -> None:
        if self.weapon and self.station not in (None, Station.GUNNER):
            raise ValueError(f"only a gunner has a weapon, and this is a {self.station}")


class StarbornEntry(ShipEntry, frozen=True, kw_only=True):
    at: Annotated[tuple[Coordinate, Coordinate] | None, about("Its hex or square, as [x, y].")] = None
    facing: Annotated[Compass | None, about("Leave it out to face the enemy.")] = None
    speed: Annotated[Speed | None, about("Its speed before its first move.")] = None
    rating: Annotated[Rating | None, about("Its crew's rating, if it isn't the design's.")] = None
    drill: Annotated[Rating, about("Raises or lowers the generic crew's attack, DEX and repair.")] = (
        Rating.AVERAGE
    )
    camouflaged: Annotated[bool, about("Its colours match its surroundings, so it starts hidden.")] = False
    behind_mass: Annotated[bool, about("It starts hidden, behind or in a larger mass.")] = False
    in_shadow: Annotated[bool, about("It starts hidden, in the shadows from a nearby star.")] = False
    crew: Annotated[tuple[StarbornCrewEntry, ...], Meta(max_length=MAX_CREW)] = ()

    @property
    def starts_hidden(self) -> bool:
        return self.hidden or self.camouflaged or self.behind_mass or self.in_shadow
