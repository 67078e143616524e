"""Which shot to take."""

from starfray.dice import mean
from starfray.engine.objectives import is_prize
from starfray.rulesets.osr.damage import split_damage
from starfray.rulesets.osr.gunnery import (
    MISSILE,
    Shot,
    aim,
    arcs_holding,
    armor_class,
    bears,
    distance_between,
    hit_chance,
    to_hit,
)
from starfray.rulesets.osr.state import Crew, OsrShip, OsrState
from starfray.rulesets.osr.systems import damage_dice

_MISSILE_PASSES = 3
"""About how often a missile gets to attack a dodging target before its fuel is gone."""
_AMMUNITION_THRIFT = 0.8
_PRIZE = 2.0
_LUCKY_ROLL = 0.02
"""The worth of a hit whose average damage doesn't get through."""


def best_shot(state: OsrState, ship: OsrShip, gunner: Crew, weapons: list[int]) -> Shot | None:
    best, best_worth = None, 0.0
    longest = state.settings.ranges.long
    for enemy in state.enemies(ship):
        distance = distance_between(state, ship, enemy)
        if distance > longest:
            continue
        arcs = arcs_holding(state, ship, enemy)
        for index in weapons:
            if bears(state, ship.weapons[index].design, distance, arcs):
                shot = aim(state, ship, gunner, index, enemy)
                worth = worth_of(state, shot)
                if worth > best_worth:
                    best, best_worth = shot, worth
    return best


def worth_of(state: OsrState, shot: Shot) -> float:
    """The share of what keeps the target fighting that this shot can be expected to take away."""
    ship, target = shot.ship, shot.target
    weapon = ship.weapons[shot.weapon]
    chance = hit_chance(state, to_hit(state, shot), armor_class(state, target, shot.struck))
    if weapon.design.kind is MISSILE:
        chasing = sum(missile.target == target.id for missile in state.missiles)
        chance = (1 - (1 - chance) ** _MISSILE_PASSES) * (1 - chance) ** (_MISSILE_PASSES * chasing)
    absorbed, hull = split_damage(target, mean(damage_dice(ship, shot.weapon)), shot.struck)
    worth = chance * max(_LUCKY_ROLL, min(1, (absorbed + hull) / max(1, target.hit_points + absorbed)))
    if weapon.ammunition is not None:
        worth *= _AMMUNITION_THRIFT
    return worth * _PRIZE if state.objectives and is_prize(state, ship.side, target) else worth
