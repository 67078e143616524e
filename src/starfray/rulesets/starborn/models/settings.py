"""Every value of this game that a referee may change, with where it comes from."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, field

from starfray.engine import (
    Bonus,
    Common,
    Count,
    DiceText,
    Model,
    Name,
    Origin,
    Positive,
    ResultTable,
    RoundNumber,
    Settings,
    about,
    rows,
    setting,
)
from starfray.rulesets.starborn.models.designs import (
    Difficulty,
    Few,
    Percent,
    Rating,
    ShipClass,
    Speed,
    WeaponType,
    by_class,
)
from starfray.rulesets.starborn.models.rule_ids import Rule

SOURCE, PARENT, HOUSE = Origin.SOURCE, Origin.PARENT, Origin.HOUSE
Small = Annotated[int, Meta(ge=0, le=4)]
BY_RATING = {Rating.GREEN: -2, Rating.AVERAGE: 0, Rating.TRAINED: 2, Rating.CRACK: 4}
"""From worst to best."""
_DIFFICULTIES = {
    Difficulty.EASY: 10,
    Difficulty.AVERAGE: 15,
    Difficulty.DIFFICULT: 20,
    Difficulty.VERY_DIFFICULT: 25,
}


class Map(StrEnum):
    HEX = "hex"
    SQUARE = "square"
    NARRATIVE = "narrative"
    MIXED = "mixed"


class Stat(StrEnum):
    """What an effect can modify."""

    ATTACK = "attack"
    ARMOR_CLASS = "armor-class"
    ARMOR_VALUE = "armor-value"
    MANEUVERABILITY = "maneuverability"
    CHECKS = "checks"
    SPOT = "spot"


class Special(StrEnum):
    """A ram's special hit."""

    DOUBLE = "double damage"
    TRIPLE = "triple damage"
    DECK_KNOCKED_OUT = "deck crew knocked out"
    INTERIOR_KNOCKED_OUT = "interior crew knocked out"
    DECK_INJURED = "deck crew injured"
    SHAKEN = "ship shaken"
    WEAPON = "weapon damaged"
    HOLED = "hull holed"
    MANEUVERABILITY = "maneuverability loss"
    FIRE = "fire"
    SPEED = "speed loss"
    SHOCK = "helmsman shock"


class Spell(Model, frozen=True, kw_only=True):
    range: Annotated[Count, about("Its standard range in feet.")] = 0
    cost: Annotated[Count, about("The charge that it takes from the batteries.")]
    save: Annotated[Bonus | None, about("What the enemy helmsman's DEX must meet. Else it is an attack.")] = (
        None
    )
    damage: DiceText | None = None
    modifies: Annotated[Stat | None, about("What its modifier counts for.")] = None
    modifier: Annotated[Bonus, about("A bonus goes to the caster's ship, and a penalty to the target.")] = 0
    rounds: Annotated[RoundNumber, about("The modifier lasts this many rounds after the casting.")] = 1

    def __post_init__(self) -> None:
        if bool(self.modifies) != bool(self.modifier):
            raise ValueError("modifies and modifier go together")
        if not self.damage and not self.modifier:
            raise ValueError("a spell needs damage or a modifier")

    @property
    def hostile(self) -> bool:
        return bool(self.damage) or self.modifier < 0


class GenericCrew(Model, frozen=True):
    attack: Bonus = 3
    acrobatics: Bonus = 3
    dex: Bonus = 0
    spot: Percent = 50
    repair: Bonus = 3
    ac: Bonus = 12
    damage: DiceText = "1d8"
    hit_points: Positive = 10


def _weapons() -> dict[str, WeaponType]:
    table = {
        "light ballista": (6, "1d10", 2, 30, 1, Difficulty.EASY),
        "medium ballista": (4, "3d10", 3, 50, 2, Difficulty.AVERAGE),
        "heavy ballista": (2, "5d10", 4, 70, 3, Difficulty.DIFFICULT),
        "light catapult": (5, "4d10", 3, 90, 2, Difficulty.AVERAGE),
        "medium catapult": (4, "6d10", 4, 120, 2, Difficulty.AVERAGE),
        "heavy catapult": (3, "8d10", 5, 150, 3, Difficulty.DIFFICULT),
        "bombard": (2, "8d10", 3, 75, 3, Difficulty.VERY_DIFFICULT),
        "repeating ballista": (4, "3d8", 2, 40, 1, Difficulty.AVERAGE),
    }
    return {
        name: WeaponType(
            reach=reach,
            damage=damage,
            crew=crew,
            hit_points=hit_points,
            rate=rate,
            quick_load=quick_load,
            catapult="catapult" in name,
        )
        for name, (reach, damage, crew, hit_points, rate, quick_load) in table.items()
    }


def _spells() -> dict[str, Spell]:
    return {
        "star lance": Spell(range=700, cost=4, damage="4d8"),
        "ember storm": Spell(range=400, cost=6, save=15, damage="6d8"),
        "dead calm": Spell(
            range=1_000, cost=3, save=15, modifies=Stat.MANEUVERABILITY, modifier=-4, rounds=2
        ),
        "mirror veil": Spell(cost=3, modifies=Stat.ARMOR_CLASS, modifier=3, rounds=2),
    }


class StarbornSettings(Settings, frozen=True, kw_only=True):
    map: Annotated[Map, setting(SOURCE, Rule.MOVE, "How maneuvering is played.")] = Map.HEX
    generic_crew: Annotated[
        GenericCrew, setting(HOUSE, Common.CREW, "The scores of anyone whose own the scenario leaves out.")
    ] = GenericCrew()
    drill: Annotated[
        dict[Rating, Bonus],
        setting(HOUSE, Common.CREW, "To the generic crew's attack, DEX and repair, by a ship's drill."),
    ] = field(default_factory=BY_RATING.copy)
    difficulties: Annotated[
        dict[Difficulty, Bonus], setting(HOUSE, Rule.CHECK, "What a check must meet.")
    ] = field(default_factory=_DIFFICULTIES.copy)
    ties: Annotated[
        Literal["defender", "attacker"], setting(HOUSE, Rule.HEROIC_ACTION, "Who wins a tied opposed roll.")
    ] = "defender"
    unopposed: Annotated[
        Difficulty, setting(HOUSE, Rule.HEROIC_ACTION, "The check against a ship with nobody at the helm.")
    ] = Difficulty.EASY
    challenge_successes: Annotated[
        Annotated[int, Meta(ge=1, le=3)],
        setting(HOUSE, Rule.SKILL_CHALLENGE, "How many of a challenge's three rolls must succeed."),
    ] = 2
    crew_ratings: Annotated[
        dict[Rating, Bonus], setting(HOUSE, Rule.MANEUVERABILITY, "To MB. Green is the parent game's.")
    ] = field(default_factory=BY_RATING.copy)

    fast_speed: Annotated[Speed, setting(HOUSE, Rule.SPOT, "The speed from which a ship is moving fast.")] = 7
    cover_distance: Annotated[
        Count, setting(HOUSE, Rule.SPOT, "A ship this near an obstacle is hiding behind a larger mass.")
    ] = 1
    initiative_die: Annotated[DiceText, setting(HOUSE, Rule.INITIATIVE, "Rolled with MB.")] = "1d20"

    start_distance: Annotated[
        DiceText, setting(HOUSE, Rule.MOVE, "Hexes between sides that aren't placed.")
    ] = "1d10+10"
    start_speed: Annotated[Speed, setting(HOUSE, Rule.MOVE, "A ship's speed before its first move.")] = 4
    turn_cost: Annotated[
        dict[ShipClass, Small], setting(PARENT, Rule.MOVE, "The speed that each turn takes, by class.")
    ] = field(default_factory=lambda: by_class(A=0, B=1, C=1, D=1, E=1, F=1))
    speed_change: Annotated[
        dict[ShipClass, Few], setting(PARENT, Rule.MOVE, "The most that speed changes in a round, by class.")
    ] = field(default_factory=lambda: by_class(A=3, B=3, C=3, D=2, E=2, F=1))
    free_turns: Annotated[Small, setting(HOUSE, Rule.MIXED, "For winning the roll for position.")] = 1
    end_arcs: Annotated[
        Annotated[int, Meta(ge=1, le=179)],
        setting(HOUSE, Rule.FACING, "The width of the fore and aft arcs, in degrees."),
    ] = 60

    weapons: Annotated[
        dict[Name, WeaponType],
        setting(PARENT, Rule.RELOAD, "The weapons. Rates, quick loads and the repeating ballista are house."),
    ] = field(default_factory=_weapons)
    naturals: Annotated[
        bool, setting(HOUSE, Rule.ATTACK, "An attack always hits on a natural 20 and misses on a 1.")
    ] = True
    short_handed: Annotated[
        Small,
        setting(HOUSE, Rule.RELOAD, "Rounds added to reloading for each of a weapon's crew who is out."),
    ] = 0
    quick_load_tries: Annotated[
        Small, setting(HOUSE, Rule.QUICK_LOAD, "Tries for each weapon in a round.")
    ] = 1
    quick_load_share: Annotated[
        Annotated[int, Meta(ge=1, le=100)],
        setting(HOUSE, Rule.QUICK_LOAD, "The share of the weapon's crew who must pass, in per cent."),
    ] = 50
    difficult_shot: Annotated[Bonus, setting(HOUSE, Rule.CALLED_SHOT, "To a difficult called shot.")] = -5
    very_difficult_shot: Annotated[Bonus, setting(HOUSE, Rule.CALLED_SHOT, "To a very difficult one.")] = -10
    runework_least_speed: Annotated[
        Speed, setting(HOUSE, Rule.RUNEWORK, "Damaged runework slows a ship to no less than this.")
    ] = 1
    wrecked_at: Annotated[
        Annotated[int, Meta(ge=-1_000, le=0)], setting(HOUSE, Rule.WRECKED, "The hit points of a wreck.")
    ] = 0

    spells: Annotated[
        dict[Name, Spell], setting(HOUSE, Rule.NAVIGATOR_SPELL, "What navigators may know.")
    ] = field(default_factory=_spells)
    battery_charge: Annotated[Count, setting(HOUSE, Rule.BATTERIES, "Regained each round.")] = 2

    chase_difficulty: Annotated[Difficulty, setting(HOUSE, Rule.CHASE, "Of the skill challenge.")] = (
        Difficulty.AVERAGE
    )
    chase_bonus: Annotated[Small, setting(HOUSE, Rule.CHASE, "To speed, for a won challenge.")] = 1
    escape_distance: Annotated[
        Positive, setting(HOUSE, Rule.CHASE, "A fleeing ship escapes this many hexes from every enemy.")
    ] = 25

    ram_recoil: Annotated[
        bool, setting(HOUSE, Rule.RAM, "A rammer takes 1d6 per ton of a target that survives.")
    ] = False
    ram_specials: Annotated[ResultTable[Special], setting(SOURCE, Rule.RAM_SPECIAL, "The special hits.")] = (
        rows(
            Special.DOUBLE,
            Special.DECK_KNOCKED_OUT,
            Special.INTERIOR_KNOCKED_OUT,
            Special.SHAKEN,
            Special.WEAPON,
            Special.DECK_INJURED,
            Special.HOLED,
            Special.MANEUVERABILITY,
            Special.TRIPLE,
            Special.SHAKEN,
            Special.FIRE,
            Special.SPEED,
            Special.DECK_INJURED,
            Special.WEAPON,
            Special.SHAKEN,
            Special.HOLED,
            Special.MANEUVERABILITY,
            Special.TRIPLE,
            Special.SPEED,
            Special.SHOCK,
        )
    )
    shaken_check: Annotated[Bonus, setting(PARENT, Rule.SHIP_SHAKEN, "What each DEX roll must meet.")] = 10
    hole_armor: Annotated[Count, setting(HOUSE, Rule.HULL_HOLED, "The AV that each hole takes away.")] = 2
    fire_damage: Annotated[DiceText, setting(PARENT, Rule.FIRE, "Each round, for each fire.")] = "1d6"
    fatigue_penalty: Annotated[
        Bonus, setting(HOUSE, Rule.HELMSMAN_SHOCK, "To a person's d20 rolls, for each level of fatigue.")
    ] = -1
    repair_difficulty: Annotated[Difficulty, setting(HOUSE, Rule.REPAIR, "To mend one part.")] = (
        Difficulty.AVERAGE
    )
    repair_after_battle: Annotated[
        Bonus, setting(HOUSE, Rule.REPAIR, "To repairs once the battle is over.")
    ] = 10
    hull_repair: Annotated[
        DiceText, setting(HOUSE, Rule.REPAIR, "The hit points that a day's work restores after a battle.")
    ] = "4d10"

    boarding: Annotated[
        Literal["referee", "played"],
        setting(HOUSE, Rule.BOARDING, "Whether the referee is asked for a boarding fight's result."),
    ] = "referee"
    group_size: Annotated[
        Few, setting(HOUSE, Rule.BOARDING_ATTACK, "How many nameless crew share one attack roll.")
    ] = 4
    cut_free: Annotated[Difficulty, setting(HOUSE, Rule.GRAPPLE, "The challenge to cut a ship free.")] = (
        Difficulty.DIFFICULT
    )
