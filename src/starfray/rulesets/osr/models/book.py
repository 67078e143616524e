"""The source's own numbers and tables, as settings."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from starfray.engine import (
    Bonus,
    Count,
    DiceText,
    Origin,
    Positive,
    ResultTable,
    Settings,
    bands,
    rows,
    setting,
)
from starfray.rulesets.osr.models.designs import Speed
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.tables import (
    Agility,
    ByPace,
    BySize,
    Hit,
    HullPenalties,
    RangePenalties,
    RigPenalties,
)

_book = partial(setting, Origin.SOURCE)
_Few = Annotated[int, Meta(ge=0, le=100)]
_Percent = _Few
_Many = Annotated[int, Meta(ge=1, le=100)]
_Sides = Annotated[int, Meta(ge=2, le=100)]


class BookSettings(Settings, frozen=True, kw_only=True):
    maneuver_edge: Annotated[Bonus, _book(Rule.MANEUVER, "To hit an enemy that was outmaneuvered.")] = 2
    maneuver_initiative_bonus: Annotated[
        Bonus, _book(Rule.INITIATIVE, "To the initiative of the maneuver's winner.")
    ] = 2
    initiative_die: Annotated[_Sides, _book(Rule.INITIATIVE, "The sides of the initiative die.")] = 6
    turning: Annotated[BySize[Agility], _book(Rule.TURN_SMALL, "The turning rule of each size.")] = BySize(
        *[Agility.NIMBLE] * 4, *[Agility.STEADY] * 2, *[Agility.PONDEROUS] * 3
    )
    sharp_turn_cost: Annotated[
        Speed, _book(Rule.TURN_SMALL, "Movement that a turn of over 90 degrees costs.")
    ] = 2

    pilot_class_bonus: Annotated[Bonus, _book(Rule.ATTACK, "To the attacks of a Pilot at the helm.")] = 2
    defensive_bonus: Annotated[
        Bonus, _book(Rule.DEFENSIVE, "To the AC of a ship that flies defensively.")
    ] = 4
    range_penalties: Annotated[RangePenalties, _book(Rule.RANGE, "To hit, in each range band.")] = (
        RangePenalties()
    )
    dogfight_penalty: Annotated[Bonus, _book(Rule.DOGFIGHT_FIRE, "To hit, with an ally in the way.")] = -4
    fire_link_dice: Annotated[
        _Few, _book(Rule.FIRE_LINK, "Dice of damage that go with each linked pair that is lost.")
    ] = 1
    called_shot_large: Annotated[
        Bonus, _book(Rule.CALLED_SHOT, "To hit the engines or a conning tower.")
    ] = -4
    called_shot_small: Annotated[Bonus, _book(Rule.CALLED_SHOT, "To hit a cockpit or a weapon.")] = -6
    ion_lock: Annotated[Positive, _book(Rule.ION, "Ion damage at which no system works.")] = 81
    missile_move: Annotated[_Many, _book(Rule.MISSILE, "Squares that a missile flies in a round.")] = 9
    missile_fuel: Annotated[_Many, _book(Rule.MISSILE, "Rounds for which a missile flies.")] = 6
    missile_ac: Annotated[Bonus, _book(Rule.MISSILE_INTERCEPTION, "A missile's AC.")] = 22
    missile_hit_points: Annotated[Positive, _book(Rule.MISSILE_INTERCEPTION, "A missile's hit points.")] = 30
    decoy_check: Annotated[
        Bonus, _book(Rule.MISSILE_DISTRACTION, "What an obstacle checks against, to draw a missile.")
    ] = 10
    tractor_resisted_by: Annotated[
        _Many, _book(Rule.TRACTOR_ESCAPE, "A check made by this much holds position.")
    ] = 5
    tractor_broken_by: Annotated[
        _Many, _book(Rule.TRACTOR_ESCAPE, "A check made by this much breaks free.")
    ] = 10
    tractor_larger: Annotated[Bonus, _book(Rule.TRACTOR_ESCAPE, "To resisting a larger ship's beam.")] = -4
    tractor_smaller: Annotated[Bonus, _book(Rule.TRACTOR_ESCAPE, "To resisting a smaller ship's beam.")] = 4

    shield_regeneration: Annotated[
        BySize[Count], _book(Rule.SHIELD_REGENERATION, "Shield points regained each minute.")
    ] = BySize(1, 1, 2, 2, 5, 8, 8, 10, 10)
    shield_repair_penalty: Annotated[Bonus, _book(Rule.SHIELD_REPAIR, "To the Repair check.")] = -8
    shield_repair_points: Annotated[
        Count, _book(Rule.SHIELD_REPAIR, "Shield points that a repair restores.")
    ] = 5
    angled_shields: Annotated[
        _Many, _book(Rule.ANGLE_SHIELDS, "Angled shields have this many times the points.")
    ] = 2

    critical_from: Annotated[
        Annotated[int, Meta(ge=1, le=21)],
        _book(Rule.CRITICAL_MINOR, "The lowest natural roll that is critical; 21 for none."),
    ] = 20
    crippled_at: Annotated[
        _Percent,
        _book(Rule.CRITICAL_MAJOR, "At or under this per cent of hit points, every hit is a major one."),
    ] = 50
    major_margin: Annotated[
        Bonus, _book(Rule.CRITICAL_MAJOR, "A critical hit or called shot that beats AC by this is major.")
    ] = 5
    minor_criticals: Annotated[ResultTable[Hit], _book(Rule.CRITICAL_MINOR, "The minor critical hits.")] = (
        rows(
            Hit.STABILIZER_DAMAGED,
            Hit.SHIELD_ARC_DOWN,
            Hit.SENSORS_DAMAGED,
            Hit.COMPUTER_DAMAGED,
            Hit.ENGINES_DAMAGED,
            Hit.COMMS_DAMAGED,
            Hit.GUN_DAMAGED,
            Hit.HYPERDRIVE_DAMAGED,
        )
    )
    major_criticals: Annotated[ResultTable[Hit], _book(Rule.CRITICAL_MAJOR, "The major critical hits.")] = (
        rows(
            Hit.ARMOR_STRIPPED,
            Hit.SHIELDS_DESTROYED,
            Hit.COMPUTER_DESTROYED,
            Hit.WEAPON_DESTROYED,
            Hit.ENGINES_OUT,
            Hit.HYPERDRIVE_OUT,
            Hit.CORE_OVERLOADED,
            Hit.OBLITERATED,
        )
    )
    engine_hits: Annotated[ResultTable[Hit], _book(Rule.CALLED_SHOT, "A called shot to the engines.")] = (
        bands((4, Hit.ENGINES_DAMAGED), (6, Hit.HYPERDRIVE_DAMAGED))
    )
    severe_engine_hits: Annotated[
        ResultTable[Hit], _book(Rule.CALLED_SHOT, "A severe one to the engines.")
    ] = bands((4, Hit.ENGINES_OUT), (6, Hit.HYPERDRIVE_OUT))
    cockpit_hits: Annotated[ResultTable[Hit], _book(Rule.CALLED_SHOT, "A called shot to the cockpit.")] = (
        bands(
            (1, Hit.COMMS_DAMAGED),
            (3, Hit.COMPUTER_DAMAGED),
            (5, Hit.SENSORS_DAMAGED),
            (6, Hit.COCKPIT_CREW_HURT),
        )
    )
    severe_cockpit_hits: Annotated[
        ResultTable[Hit], _book(Rule.CALLED_SHOT, "A severe one to the cockpit.")
    ] = bands(
        (1, Hit.COMMS_DESTROYED),
        (3, Hit.COMPUTER_DESTROYED),
        (5, Hit.SENSORS_DESTROYED),
        (6, Hit.COCKPIT_CREW_MAULED),
    )
    weapon_hits: Annotated[ResultTable[Hit], _book(Rule.CALLED_SHOT, "A called shot to a weapon.")] = rows(
        Hit.GUN_DAMAGED
    )
    severe_weapon_hits: Annotated[ResultTable[Hit], _book(Rule.CALLED_SHOT, "A severe one to a weapon.")] = (
        rows(Hit.WEAPON_DESTROYED)
    )
    cockpit_shrapnel: Annotated[
        DiceText, _book(Rule.CALLED_SHOT, "To the cockpit's crew, when a severe hit there breaks a system.")
    ] = "1d6"
    cockpit_crew_hurt: Annotated[
        DiceText, _book(Rule.CALLED_SHOT, "To the cockpit's crew, on that result.")
    ] = "2d6"
    cockpit_crew_mauled: Annotated[
        DiceText, _book(Rule.CALLED_SHOT, "To the cockpit's crew, on that result.")
    ] = "4d6"
    stabilizer_damaged: Annotated[
        Bonus, _book(Rule.CRITICAL_MINOR, "To Piloting, with a damaged stabilizer.")
    ] = -2
    stabilizer_destroyed: Annotated[
        Bonus, _book(Rule.CRITICAL_MINOR, "To Piloting, with a wrecked stabilizer.")
    ] = -4
    stabilizer_attack: Annotated[
        Bonus, _book(Rule.CRITICAL_MINOR, "To attacks, with a damaged or wrecked stabilizer.")
    ] = -2
    sensors_damaged: Annotated[Bonus, _book(Rule.CRITICAL_MINOR, "To checks that use damaged sensors.")] = -4
    comms_damaged: Annotated[Bonus, _book(Rule.CRITICAL_MINOR, "To checks that use damaged comms.")] = -4
    computer_damaged: Annotated[
        Bonus, _book(Rule.CRITICAL_MINOR, "To attacks and astrogation, for each hit to the computer.")
    ] = -2
    computer_destroyed: Annotated[
        Bonus, _book(Rule.CRITICAL_MAJOR, "To attacks with no computer, beside losing fire control.")
    ] = -2
    engines_damaged: Annotated[DiceText, _book(Rule.CRITICAL_MINOR, "Move that damaged engines lose.")] = (
        "1d6"
    )
    hyperdrive_damaged: Annotated[
        DiceText, _book(Rule.CRITICAL_MINOR, "Added to a damaged hyperdrive's multiplier.")
    ] = "1d3"
    armor_stripped: Annotated[DiceText, _book(Rule.CRITICAL_MAJOR, "AC that a stripped arc loses.")] = "1d10"
    core_rounds: Annotated[DiceText, _book(Rule.CRITICAL_MAJOR, "Rounds until an overloaded core blows.")] = (
        "2d6"
    )
    gunners_share: Annotated[
        _Percent, _book(Rule.CRITICAL_MAJOR, "Per cent of the hit that a wrecked weapon's gunners take.")
    ] = 50
    jury_rig_penalties: Annotated[RigPenalties, _book(Rule.JURY_RIG, "To the Repair check, by system.")] = (
        RigPenalties()
    )

    engine_wash_dice: Annotated[
        BySize[_Few], _book(Rule.ENGINE_WASH, "How many dice, by the size of the ship in front.")
    ] = BySize(1, 1, 1, 2, 3, 4, 6, 8, 10)
    engine_wash_die: Annotated[_Sides, _book(Rule.ENGINE_WASH, "The sides of those dice.")] = 6
    ram_attack: Annotated[Bonus, _book(Rule.RAM, "To the attack roll of a ram.")] = 2
    ram_own_ac: Annotated[Bonus, _book(Rule.RAM, "To the AC of the ship that rams.")] = -2
    ram_target_ac: Annotated[Bonus, _book(Rule.RAM, "To the AC of its target.")] = -10
    collision_dice: Annotated[
        BySize[_Many], _book(Rule.COLLISION, "How many dice, by the size of what strikes.")
    ] = BySize(2, 4, 6, 8, 10, 12, 16, 20, 24)
    collision_die: Annotated[
        ByPace[_Sides], _book(Rule.COLLISION, "The sides of those dice, by the faster ship's speed.")
    ] = ByPace(4, 4, 8, 10, 12)
    head_on: Annotated[_Many, _book(Rule.COLLISION, "Damage is multiplied by this head on.")] = 2
    from_behind: Annotated[_Many, _book(Rule.COLLISION, "Damage is divided by this from behind.")] = 2
    control_margin: Annotated[
        _Many, _book(Rule.LOSE_CONTROL, "A check failed by this much puts control at risk.")
    ] = 10
    strafe_penalties: Annotated[HullPenalties, _book(Rule.STRAFE, "To skimming a hull, by its size.")] = (
        HullPenalties()
    )
    landing_claw_penalty: Annotated[Bonus, _book(Rule.LANDING_CLAW, "To the Piloting check.")] = -12

    repair_minutes: Annotated[
        Positive, _book(Rule.REPAIR_SYSTEM, "To mend a damaged system, or for a check on the hull.")
    ] = 60
    replace_minutes: Annotated[
        Positive, _book(Rule.REPAIR_SYSTEM, "To replace a destroyed system, or jury-rig dead engines.")
    ] = 1_440
    repair_retry: Annotated[
        DiceText, _book(Rule.REPAIR_SYSTEM, "Minutes for another try, or hours for a destroyed system.")
    ] = "2d12"
    helper_bonus: Annotated[
        Bonus, _book(Rule.REPAIR_SYSTEM, "To Repair after the battle, for each helper.")
    ] = 2
    most_helpers: Annotated[Count, _book(Rule.REPAIR_SYSTEM, "Helpers who count.")] = 4
    engine_rig_penalty: Annotated[Bonus, _book(Rule.REPAIR_SYSTEM, "To jury-rigging dead engines.")] = -12
    beyond_repair: Annotated[
        Annotated[int, Meta(ge=-100_000, le=0)],
        _book(Rule.REPAIR_HULL, "Hit points at which a ship is past repair."),
    ] = -10
