"""Which enemy to go for."""

from starfray.dice import mean
from starfray.engine import NOBODY, is_prize, must_capture, must_escape, roughly, total
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.contacts import MOST_CONTACTS, contacts
from starfray.rulesets.kloane.rules.gunnery import (
    armor_class,
    damage_dice,
    extra_damage,
    hit_chance,
    in_reach,
    to_hit,
)
from starfray.rulesets.kloane.rules.systems import is_armed, is_crewed
from starfray.rulesets.kloane.rules.track import distance_between

_PRIZE = 4
_RUNAWAY_PRIZE = 16
_DOGFIGHT = 3
_HULL_PAST_ZERO = 10
"""About what it takes, in further hits, to finish a ship whose hull is gone."""


def _worth(state: KloaneState, ship: KloaneShip, enemy: KloaneShip) -> float:
    """The firepower that each point of damage to this enemy takes out of the fight."""
    dangerous = is_armed(enemy) and is_crewed(enemy)
    firepower = enemy.guns * max(0, mean(damage_dice(state, enemy))) if dangerous else 0
    toughness = roughly(enemy.hull, enemy.max_hull) + (0 if enemy.design.wing else _HULL_PAST_ZERO)
    worth = (1 + firepower) / max(1, toughness)
    if ship.design.wing and enemy.design.ship_class == 1:
        worth *= _DOGFIGHT
    if state.objectives and is_prize(state, ship.side, enemy):
        worth *= _RUNAWAY_PRIZE if enemy.fleeing or must_escape(state, enemy) else _PRIZE
    return worth


def ordered_target(state: KloaneState, ship: KloaneShip) -> KloaneShip | None:
    """It stands while that enemy is in the fight and in sight."""
    if ship.sent_against == NOBODY:
        return None
    return next((each for each in state.enemies(ship) if each.id == ship.sent_against), None)


def quarry_of(state: KloaneState, ship: KloaneShip) -> KloaneShip | None:
    """The enemy to steer for and plot against."""
    if ordered := ordered_target(state, ship):
        return ordered
    enemies = contacts(state, ship)
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    return max(
        enemies, key=lambda each: _worth(state, ship, each) / (3 + distance_between(state, ship, each))
    )


def best_target(state: KloaneState, ship: KloaneShip, gunner: Crew) -> KloaneShip | None:
    if (ordered := ordered_target(state, ship)) and in_reach(state, ship, ordered):
        return ordered
    near = [enemy for enemy in contacts(state, ship) if in_reach(state, ship, enemy)]
    if not near and ship.contacts:
        near = [enemy for enemy in state.enemies(ship) if in_reach(state, ship, enemy)][:MOST_CONTACTS]
    if len(near) < 2:
        return near[0] if near else None

    def promise(enemy: KloaneShip) -> float:
        chance = hit_chance(state, to_hit(state, ship, gunner, enemy), armor_class(state, enemy, ship))
        if state.homebrew and (usual := mean(damage_dice(state, ship))) > 0:
            chance *= max(0, 1 + total(extra_damage(state, ship, gunner, enemy)) / usual)
        return chance * _worth(state, ship, enemy)

    return max(near, key=promise)


def wants_intact(state: KloaneState, ship: KloaneShip, target: KloaneShip) -> bool:
    return not target.design.wing and (ship.disable or must_capture(state, ship.side, target))
