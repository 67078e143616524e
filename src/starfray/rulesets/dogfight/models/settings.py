"""Every value of this game that a referee may change, with where it comes from."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from starfray.engine import (
    Bonus,
    Common,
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
from starfray.rulesets.dogfight.models.designs import CLOCKWISE, Field, Skill
from starfray.rulesets.dogfight.models.rule_ids import Rule

SOURCE, HOUSE = Origin.SOURCE, Origin.HOUSE
Face = Annotated[int, Meta(ge=0, le=100)]
Few = Annotated[int, Meta(ge=1, le=100)]


class Level(StrEnum):
    CRITICAL_FAIL = "critical-fail"
    FUMBLE = "fumble"
    REGULAR_FAIL = "regular-fail"
    REGULAR_SUCCESS = "regular-success"
    HARD_SUCCESS = "hard-success"
    EXTREME_SUCCESS = "extreme-success"


class Result(StrEnum):
    """A row of the damage table. Each is also the id of its rule."""

    SPARKS = Rule.SPARKS
    SMALL_FIRE = Rule.SMALL_FIRE
    LARGE_FIRE = Rule.LARGE_FIRE
    WEAPONS_OFFLINE = Rule.WEAPONS_OFFLINE
    GUIDANCE_HIT = Rule.GUIDANCE_HIT
    SHIELDS_OFFLINE = Rule.SHIELDS_OFFLINE
    HYPERDRIVE_OFFLINE = Rule.HYPERDRIVE_OFFLINE
    REACTOR_OFFLINE = Rule.REACTOR_OFFLINE


class GenericCrew(Model, frozen=True):
    pilot: Bonus = 5
    mechanical: Bonus = 4
    electronic: Bonus = 4
    first_aid: Bonus = 2
    shooting: Bonus = 4
    dodge: Bonus = 4
    hit_points: Positive = 10


class QualityBonus(Model, frozen=True):
    green: Bonus = -2
    regular: Bonus = 0
    veteran: Bonus = 2
    elite: Bonus = 4


class Difficulties(Model, frozen=True):
    easy: Bonus = 10
    average: Bonus = 15
    hard: Bonus = 20
    very_hard: Bonus = 25


class ExtremeDice(Model, frozen=True):
    extreme_success: DiceText | None = None
    hard_success: DiceText = "1d8"
    regular_success: DiceText = "1d12"
    regular_fail: DiceText = "1d20"
    fumble: DiceText = "1d20+5"
    critical_fail: DiceText = "1d20+10"


class RepairDice(Model, frozen=True):
    weapons: DiceText = "1d4"
    guidance: DiceText = "1d4"
    shields: DiceText = "1d4"
    hyperdrive: DiceText = "2d6"
    reactor: DiceText = "1d6"


class RepairSkills(Model, frozen=True):
    weapons: Skill = Skill.MECHANICAL
    guidance: Skill = Skill.ELECTRONIC
    shields: Skill = Skill.MECHANICAL
    hyperdrive: Skill = Skill.MECHANICAL
    reactor: Skill = Skill.MECHANICAL


class DogfightSettings(Settings, frozen=True, kw_only=True):
    generic_crew: Annotated[
        GenericCrew, setting(HOUSE, Common.CREW, "The skills of anyone whose own the scenario leaves out.")
    ] = GenericCrew()
    quality_bonus: Annotated[
        QualityBonus, setting(HOUSE, Common.CREW, "Added to each of those skills, by the ship's quality.")
    ] = QualityBonus()
    check_die: Annotated[
        int, Meta(ge=2, le=100), setting(HOUSE, Rule.CHECK, "The sides of the die that every check rolls.")
    ] = 20
    difficulties: Annotated[
        Difficulties, setting(HOUSE, Rule.CHECK, "What the check of a ruling or a homebrew action must meet.")
    ] = Difficulties()
    success_levels: Annotated[
        ResultTable[Level], setting(HOUSE, Rule.SUCCESS_LEVEL, "The level of each total.")
    ] = bands(
        (14, Level.REGULAR_FAIL),
        (19, Level.REGULAR_SUCCESS),
        (24, Level.HARD_SUCCESS),
        (25, Level.EXTREME_SUCCESS),
    )
    critical_fail: Annotated[
        Face, setting(HOUSE, Rule.SUCCESS_LEVEL, "A natural roll of this or less is a Critical Fail.")
    ] = 1
    fumble: Annotated[
        Face, setting(HOUSE, Rule.SUCCESS_LEVEL, "Any other natural roll of this or less is a Fumble.")
    ] = 2

    large_length: Annotated[
        Positive, setting(SOURCE, Rule.LARGE_TARGET, "A ship of this many metres or more is large.")
    ] = 100
    standard_rounds: Annotated[
        Few, setting(SOURCE, Rule.ROUND_LENGTH, "Standard rounds in a round with no large ship.")
    ] = 16
    bearings: Annotated[
        ResultTable[Field], setting(HOUSE, Rule.FIELD_OF_FIRE, "Where an enemy lies, rolled each round.")
    ] = rows(*CLOCKWISE)
    start_distance: Annotated[
        DiceText, setting(HOUSE, Rule.RANGE, "Places on the track between sides that aren't placed.")
    ] = "1d4+6"

    line_up_penalty: Annotated[
        Literal["all_checks", "attacks"],
        setting(SOURCE, Rule.LINE_UP, "What lining up makes harder. The source can be read either way."),
    ] = "all_checks"
    line_up_modifier: Annotated[Bonus, setting(SOURCE, Rule.LINE_UP, "The price of lining up.")] = -5
    easy_target: Annotated[
        Bonus, setting(SOURCE, Rule.LARGE_TARGET, "The difficulty of hitting what can't dodge.")
    ] = 5

    homebrew_attack: Annotated[
        Bonus,
        setting(HOUSE, Rule.SHIELDS, "The attack total that damage from a ruling or homebrew counts as."),
    ] = 15

    damage_effects: Annotated[
        Literal["both", "margin", "extreme"],
        setting(SOURCE, Rule.EXTREME_HIT, "Which look-ups on the damage table apply. The source gives both."),
    ] = "both"
    damage_table: Annotated[
        ResultTable[Result], setting(SOURCE, Rule.DAMAGE_MARGIN, "What else a damaging hit does.")
    ] = bands(
        (5, Result.SPARKS),
        (10, Result.SMALL_FIRE),
        (15, Result.LARGE_FIRE),
        (20, Result.WEAPONS_OFFLINE),
        (25, Result.GUIDANCE_HIT),
        (30, Result.SHIELDS_OFFLINE),
        (35, Result.HYPERDRIVE_OFFLINE),
        (40, Result.REACTOR_OFFLINE),
    )
    extreme_dice: Annotated[
        ExtremeDice, setting(SOURCE, Rule.EXTREME_HIT, "The second look-up, by the defender's level.")
    ] = ExtremeDice()
    level_without_roll: Annotated[
        Level, setting(HOUSE, Rule.EXTREME_HIT, "The level of a defender who made no roll.")
    ] = Level.REGULAR_FAIL
    fire_spreads_in: Annotated[
        DiceText, setting(SOURCE, Rule.SMALL_FIRE, "Standard rounds until a small fire is a large one.")
    ] = "1d6"
    smoke: Annotated[Bonus, setting(SOURCE, Rule.LARGE_FIRE, "To checks without a rebreather.")] = -5
    fire_bonus: Annotated[Bonus, setting(SOURCE, Rule.LARGE_FIRE, "To the attack, for its margin.")] = 10
    extreme_fire_bonus: Annotated[
        Bonus, setting(HOUSE, Rule.LARGE_FIRE, "To the second look-up of an extreme hit.")
    ] = 10
    guidance_modifier: Annotated[Bonus, setting(SOURCE, Rule.GUIDANCE_HIT, "To Pilot checks.")] = -10
    without_life_support: Annotated[
        Bonus, setting(HOUSE, Rule.REACTOR_OFFLINE, "To every check aboard while the reactor is offline.")
    ] = 0

    repair_dice: Annotated[
        RepairDice, setting(SOURCE, Rule.REPAIR, "Successful checks that each system needs.")
    ] = RepairDice()
    repair_skills: Annotated[
        RepairSkills, setting(SOURCE, Rule.REPAIR, "The skill that mends each system.")
    ] = RepairSkills()
    repair_checks: Annotated[
        Few, setting(SOURCE, Rule.REPAIR, "Checks that a mechanic makes in a standard round.")
    ] = 1
    repair_difficulty: Annotated[Bonus, setting(HOUSE, Rule.REPAIR, "Of each repair check.")] = 15
    hull_patch: Annotated[DiceText, setting(HOUSE, Rule.HULL_REPAIR, "Hull that a patch restores.")] = "3d6"
    extinguish_skill: Annotated[Skill, setting(HOUSE, Rule.EXTINGUISH, "The skill that fights a fire.")] = (
        Skill.MECHANICAL
    )
    small_fire_difficulty: Annotated[Bonus, setting(HOUSE, Rule.EXTINGUISH, "To put out a small fire.")] = 10
    large_fire_difficulty: Annotated[Bonus, setting(HOUSE, Rule.EXTINGUISH, "To put out a large fire.")] = 15
    medpac_difficulty: Annotated[Bonus, setting(HOUSE, Rule.MEDPAC, "Of the First Aid check.")] = 15
    medpac_heals: Annotated[DiceText, setting(HOUSE, Rule.MEDPAC, "Hit points restored.")] = "1d8"

    personal_shots: Annotated[
        Few,
        setting(HOUSE, Rule.PERSONAL_WEAPON, "Shots a round at most. 16 is one in every standard round."),
    ] = 16
    personal_reach: Annotated[
        Count, setting(HOUSE, Rule.PERSONAL_WEAPON, "How far a personal weapon fires along the track.")
    ] = 1
    against_people: Annotated[Few, setting(SOURCE, Rule.SCALE, "Multiplies a ship weapon's damage.")] = 4
    against_ships: Annotated[Few, setting(SOURCE, Rule.SCALE, "Divides a personal weapon's damage.")] = 2

    jump_difficulty: Annotated[Bonus, setting(HOUSE, Rule.ESCAPE, "Of each Pilot check for a jump.")] = 15
    escape_distance: Annotated[
        Positive, setting(HOUSE, Rule.ESCAPE, "On the track, a fleeing ship this far from all foes escapes.")
    ] = 20
