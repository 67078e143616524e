"""What a round's shooting and each declaration are worth, in hull points, to weigh homebrew against."""

from starfray.engine import NOBODY, AnyQuestion, all_at_station, modifiers_to, total
from starfray.rulesets.osr.models import choices
from starfray.rulesets.osr.models.choices import Declaration, Order
from starfray.rulesets.osr.models.designs import ION, OFFICER, PILOT, TRACTOR, TURRET
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState, Stat
from starfray.rulesets.osr.models.tables import Agility
from starfray.rulesets.osr.rules import checks
from starfray.rulesets.osr.rules.attacks.gunnery import (
    Shot,
    armor_class,
    hit_chance,
    most_at_one_target,
    target_fault,
    to_hit,
    weapon_fault,
)
from starfray.rulesets.osr.rules.damage.hull import split_damage
from starfray.rulesets.osr.rules.range_and_arcs import arcs_holding, distance_between
from starfray.rulesets.osr.rules.systems import helmsman, pilot_of, top_speed
from starfray.rulesets.osr.rules.vicinity import enemies_in_mind
from starfray.rulesets.osr.tactics.personal import has_better_to_do
from starfray.rulesets.osr.tactics.targeting import mean_damage, useful_reach

_SPREAD = (0.7, 1.0, 1.3)
"""A low, a middling and a high roll of damage, as shares of the mean."""
_PER_PILOTING = 0.03
"""What a point of Piloting adds to the chance of moving last, and so of bringing a fixed gun to bear."""
_PER_INITIATIVE = 0.02
_PER_POINT = 0.12
"""Roughly what a point to hit adds to the harm done."""
_STEERING = 0.05
"""What a pilot who holds course gives up, as a share of the hull."""
_MOST_ENEMIES = 3


def firepower(state: OsrState, ship: OsrShip, person: Crew | None, target: OsrShip) -> float:
    """At the range that they can close to, with each person at the best weapon that is left."""
    if ship.clamped_to != NOBODY or ship.defensive:
        return 0.0
    closing = (
        0 if state.mapless else sum(top_speed(state, each) for each in (ship, target) if not each.fleeing)
    )
    distance = max(1, distance_between(state, ship, target) - closing)
    struck, bearing = arcs_holding(state, target, ship)[0], _bearing(state, ship, target)
    worths: dict[str, list[float]] = {}
    first = 0
    for design in ship.design.weapons:
        group, first = range(first, first + design.count), first + design.count
        ready = [index for index in group if not weapon_fault(state, ship, index, out_of_turn=True)]
        if not ready or distance > useful_reach(state, design) or design.kind is TRACTOR:
            continue
        if target_fault(state, ship, ready[0], target):
            continue
        station = ship.weapons[ready[0]].station
        hands = [each for each in all_at_station(ship, station) if person is None or each is person]
        if hands:
            harm = _harm(state, Shot(ship, hands[0], ready[0], target, distance, struck))
            count = min(len(ready), most_at_one_target(state, ship, design, target))
            worths.setdefault(station, []).extend([harm * (1 if design.arc is TURRET else bearing)] * count)
    harm = sum(
        sum(
            each
            if station == OFFICER
            else sorted(each)[-(1 if person else len(all_at_station(ship, station))) :]
        )
        for station, each in worths.items()
    )
    quickness = total(modifiers_to(state, ship, Stat.INITIATIVE, pilot_of(ship)))
    return harm * (1 + _PER_INITIATIVE * max(-6, min(6, quickness)))


def _harm(state: OsrState, shot: Shot) -> float:
    target, damage = shot.target, mean_damage(state, shot)
    chance = hit_chance(state, to_hit(state, shot), armor_class(state, target, shot.struck, shot.ship))
    if shot.ship.weapons[shot.weapon].design.kind is ION:
        return chance * min(1, damage / target.ion_lock) * target.hit_points / 2
    splits = [split_damage(target, damage * share, shot.struck) for share in _SPREAD]
    return chance * sum(absorbed + min(hull, target.hit_points) for absorbed, hull in splits) / len(splits)


def _bearing(state: OsrState, ship: OsrShip, target: OsrShip) -> float:
    """How likely a gun that isn't a turret is to get its shot."""
    ours, theirs = helmsman(ship), helmsman(target)
    if not ours or state.settings.agility[ship.design.size] is not Agility.NIMBLE:
        return 0.4
    if not theirs:
        return 1.0
    lead = total(checks.piloting(state, ship, ours)) - total(checks.piloting(state, target, theirs))
    return max(0.2, min(1.0, 0.65 + _PER_PILOTING * lead))


def usual_worth(state: OsrState, question: AnyQuestion, order: Declaration) -> float:
    """An order that isn't routine, such as a jump or a repair, counts as pressing."""
    ship = state.ships[question.ship]
    person, enemies = ship.crew[question.crew], enemies_in_mind(state, ship, _MOST_ENEMIES)

    def best(who: Crew | None) -> float:
        return max((firepower(state, ship, who, enemy) for enemy in enemies), default=0.0)

    settings, steering = state.settings, _STEERING * ship.design.hp * (person.station == PILOT)
    match order:
        case Order.NORMAL if person.station != PILOT and has_better_to_do(state, ship, person):
            return max(best(person), _STEERING * ship.design.hp)
        case Order.NORMAL:
            return best(person) + steering
        case choices.LockSensors():
            chance = checks.chance_of(checks.sensor_check(state, ship, person))
            return chance * settings.sensor_lock_bonus * _PER_POINT * best(None)
        case Order.ASSIST:
            chance = checks.chance_of(checks.piloting(state, ship, person))
            return chance * settings.assist_bonus * 2 * _PER_PILOTING * best(None)
        case Order.REPAIR_SHIELDS:
            return checks.chance_of(checks.shield_repair(state, ship, person)) * settings.shield_repair_points
        case choices.Angle() | choices.JuryRig() | Order.LEVEL | Order.CLEAR_ION | Order.SWEEP:
            return _STEERING * ship.design.hp + steering
    return ship.design.hp / 2
