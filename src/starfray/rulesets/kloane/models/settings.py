"""Every value of this game that a referee may change, with where it comes from."""

from typing import Annotated

from msgspec import Meta

from starfray.engine import (
    Bonus,
    Count,
    DiceText,
    Model,
    Origin,
    Positive,
    ResultTable,
    Settings,
    bands,
    rows,
    setting,
)
from starfray.rulesets.kloane.models.charts import SYSTEM_NAMES, Critical, System
from starfray.rulesets.kloane.models.designs import MAX_WING_SIZE, MAX_WINGS_PER_SQUADRON, Speed, Squadrons
from starfray.rulesets.kloane.models.rule_ids import Rule

SOURCE, AUTHOR, HOUSE = Origin.SOURCE, Origin.AUTHOR, Origin.HOUSE
Few = Annotated[int, Meta(ge=1, le=10)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class ClassStats(Model, frozen=True):
    hull: Positive
    ac: Bonus
    damage: DiceText
    speed: Speed


class Classes(Model, frozen=True):
    fighter: ClassStats = ClassStats(5, 15, "1d6", 2)
    scout: ClassStats = ClassStats(15, 14, "1d6", 2)
    frigate: ClassStats = ClassStats(30, 13, "1d6", 1)
    escort: ClassStats = ClassStats(45, 13, "1d8", 1)
    destroyer: ClassStats = ClassStats(60, 13, "1d8", 1)
    cruiser: ClassStats = ClassStats(90, 14, "1d10", 1)
    battleship: ClassStats = ClassStats(130, 14, "1d10", 1)
    dreadnought: ClassStats = ClassStats(180, 15, "1d12", 1)


class QualityLevels(Model, frozen=True):
    average: Bonus = -1
    good: Bonus = 0
    elite: Bonus = 1


class Complements(Model, frozen=True):
    scout: Squadrons = 0
    frigate: Squadrons = 0
    escort: Squadrons = 0
    destroyer: Squadrons = 1
    cruiser: Squadrons = 3
    battleship: Squadrons = 6
    dreadnought: Squadrons = 12


class Difficulties(Model, frozen=True):
    easy: Bonus = -4
    average: Bonus = 0
    hard: Bonus = 3
    very_hard: Bonus = 6


class KloaneSettings(Settings, frozen=True, kw_only=True):
    classes: Annotated[
        Classes, setting(HOUSE, Rule.DAMAGE, "Hull, AC, damage and speed, where a design gives none.")
    ] = Classes()
    skill_target: Annotated[Bonus, setting(HOUSE, Rule.SKILL, "Less level, the roll that a skill needs.")] = (
        15
    )
    save_target: Annotated[Bonus, setting(HOUSE, Rule.SAVE, "Less level, the roll that a save needs.")] = 16
    difficulties: Annotated[
        Difficulties,
        setting(HOUSE, Rule.SKILL, "Added to the roll needed, in a ruling or a homebrew action."),
    ] = Difficulties()
    trick_shot_ac: Annotated[
        Bonus, setting(HOUSE, Rule.GUNNERY, "The AC that a ruling's or an action's Gunnery check must hit.")
    ] = 13
    quality_levels: Annotated[
        QualityLevels, setting(AUTHOR, Rule.CREW_QUALITY, "Added to the ship's class for its crew's level.")
    ] = QualityLevels()
    gunners_per_class: Annotated[
        Few, setting(AUTHOR, Rule.CREW_QUALITY, "Guns for each class, where a design gives none.")
    ] = 1
    fighter_seats: Annotated[Few, setting(AUTHOR, Rule.CREW_QUALITY, "The most people in a fighter.")] = 2
    base_hit_points: Annotated[
        Positive, setting(HOUSE, Rule.CREW_QUALITY, "A person's hit points before those for level.")
    ] = 4
    hit_points_per_level: Annotated[Count, setting(HOUSE, Rule.CREW_QUALITY, "Added for each level.")] = 4

    start_distance: Annotated[
        DiceText, setting(HOUSE, Rule.DISTANCE, "SU between sides that aren't placed.")
    ] = "1d6+2"
    escape_distance: Annotated[
        Count, setting(HOUSE, Rule.DISTANCE, "A fleeing ship escapes beyond this many SU.")
    ] = 10
    initiative_dice: Annotated[DiceText, setting(HOUSE, Rule.INITIATIVE, "Each side's roll.")] = "1d6"

    firing_solution: Annotated[Bonus, setting(HOUSE, Rule.NAVIGATION, "To hit the chosen target.")] = 2
    patch_dice: Annotated[DiceText, setting(HOUSE, Rule.PATCH, "Hull points that a patch restores.")] = "1d6"
    engine_boost: Annotated[Speed, setting(HOUSE, Rule.ENGINEERING, "SU that boosted engines add.")] = 1
    screens: Annotated[Bonus, setting(HOUSE, Rule.ENGINEERING, "AC that boosted screens add.")] = 2
    dash: Annotated[Speed, setting(HOUSE, Rule.PILOT, "SU that a Pilot success adds.")] = 1
    evasion: Annotated[Bonus, setting(HOUSE, Rule.PILOT, "AC that evasion adds.")] = 2
    collision_damage: Annotated[
        DiceText, setting(HOUSE, Rule.AVOIDANCE, "To a ship whose pilot fails to avoid a collision.")
    ] = "2d6"
    gravity_reach: Annotated[
        Count,
        setting(HOUSE, Rule.GRAVITY_FIELD, "SU that a gravity field reaches on each side of its place."),
    ] = 1
    frozen_drift: Annotated[
        Speed, setting(HOUSE, Rule.HELM_FROZEN, "The most SU that a frozen helm carries a moving ship on.")
    ] = 1

    levels_per_attack_bonus: Annotated[Few, setting(HOUSE, Rule.GUNNERY, "Levels for each +1 to hit.")] = 2
    close_range: Annotated[Count, setting(HOUSE, Rule.GUNNERY, "SU within which range costs nothing.")] = 1
    range_penalty: Annotated[Bonus, setting(HOUSE, Rule.GUNNERY, "To hit, for each SU beyond that.")] = -1
    reach: Annotated[Count, setting(HOUSE, Rule.GUNNERY, "The farthest that guns fire, in SU.")] = 5
    naturals: Annotated[
        bool, setting(HOUSE, Rule.GUNNERY, "An attack always hits on a natural 20 and misses on a 1.")
    ] = True

    squadrons: Annotated[
        Complements, setting(SOURCE, Rule.COMPLEMENT, "The most squadrons that each class carries.")
    ] = Complements()
    wings_per_squadron: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_WINGS_PER_SQUADRON)],
        setting(SOURCE, Rule.COMPLEMENT, "The wings in a squadron."),
    ] = 4
    reserve: Annotated[
        Percent, setting(SOURCE, Rule.RESERVE, "Per cent of its wings that a carrier keeps aboard.")
    ] = 50
    wings_per_scramble: Annotated[
        Few,
        setting(
            SOURCE, Rule.SCRAMBLE, "Wings launched at once. Any after the first leave the reserve alone."
        ),
    ] = 1
    coordinated_attack: Annotated[
        Bonus, setting(SOURCE, Rule.COORDINATE, "To hit, for a coordinated wing.")
    ] = 1
    coordinated_ac: Annotated[Bonus, setting(SOURCE, Rule.COORDINATE, "To a coordinated wing's AC.")] = 1
    launch_delay: Annotated[
        Annotated[int, Meta(ge=0, le=1)],
        setting(SOURCE, Rule.SCRAMBLE, "Idle rounds after the one in which a wing appears. 1 also fits."),
    ] = 0
    wing_hull: Annotated[Positive, setting(AUTHOR, Rule.WING, "A whole wing's hull points.")] = 15
    wing_ac: Annotated[Bonus, setting(HOUSE, Rule.WING, "A wing's AC, where its design gives none.")] = 15
    wing_fighters: Annotated[
        ResultTable[Annotated[int, Meta(ge=1, le=MAX_WING_SIZE)]],
        setting(
            AUTHOR,
            Rule.WING,
            "The fighters that a wing has, by its hull points. It may start with more than 3.",
        ),
    ] = bands((4, 1), (9, 2), (15, 3))
    wing_damage: Annotated[
        ResultTable[DiceText],
        setting(AUTHOR, Rule.WING, "A wing's damage, by the fighters that it has left."),
    ] = bands((1, "1d6"), (3, "1d6+2"))

    lucky_shot: Annotated[
        bool, setting(SOURCE, Rule.LUCKY_SHOT, "The optional rule: a natural 20 forces a critical roll.")
    ] = False
    lucky_shot_from: Annotated[
        Annotated[int, Meta(ge=1, le=20)],
        setting(SOURCE, Rule.LUCKY_SHOT, "The lowest natural roll with which a hit is a lucky shot."),
    ] = 20
    critical_chart: Annotated[
        ResultTable[Critical],
        setting(SOURCE, Rule.CRITICAL, "The critical chart. Its last row gives the die."),
    ] = bands((2, Critical.EXPLOSION), (6, Critical.SYSTEM), (8, Critical.SHAKEN))
    disabling_chart: Annotated[
        ResultTable[Critical],
        setting(SOURCE, Rule.DISABLE, "The disabling chart. Its last row gives the die."),
    ] = bands((2, Critical.EXPLOSION), (8, Critical.DEAD_IN_THE_WATER))
    system_chart: Annotated[
        ResultTable[System],
        setting(SOURCE, Rule.SYSTEM_DAMAGE, "The system chart. Its last row gives the die."),
    ] = rows(*SYSTEM_NAMES, System.SEVERAL)
    most_systems: Annotated[
        Few,
        setting(SOURCE, Rule.SYSTEM_DAMAGE, "Sides of the die for how many systems a spreading hit strikes."),
    ] = 4
    blast_dice: Annotated[
        DiceText, setting(SOURCE, Rule.SYSTEM_DAMAGE, "To each person who works a system that is struck.")
    ] = "1d6"
    injury_dice: Annotated[
        DiceText, setting(SOURCE, Rule.CREW_INJURY, "To each character, in a severe crew injury.")
    ] = "2d6"
    injury_when_saved: Annotated[
        Percent, setting(SOURCE, Rule.CREW_INJURY, "Per cent of that which is taken after a PHY save.")
    ] = 50
    injury_grades: Annotated[
        Annotated[int, Meta(ge=0, le=3)],
        setting(SOURCE, Rule.CREW_INJURY, "Grades of quality that the crew loses."),
    ] = 1
    shaken_dice: Annotated[DiceText, setting(SOURCE, Rule.SHAKEN, "To everyone aboard a shaken ship.")] = (
        "1d6"
    )
    shaken_penalty: Annotated[Bonus, setting(SOURCE, Rule.SHAKEN, "To its later critical rolls.")] = -1
    criticals_at_zero: Annotated[
        bool, setting(HOUSE, Rule.CRITICAL, "Every damaging hit on a ship at 0 hull rolls again.")
    ] = True
    shaken_stacks: Annotated[bool, setting(HOUSE, Rule.SHAKEN, "Each shaking adds its own penalty.")] = True
    repair_weeks: Annotated[Positive, setting(AUTHOR, Rule.REPAIR_SYSTEM, "What each attempt takes.")] = 1
    repair_in_space: Annotated[
        Bonus, setting(AUTHOR, Rule.REPAIR_SYSTEM, "To Mechanics, away from a port.")
    ] = -2
