"""The exact odds of a shot, from the same functions that resolve it. A missile's are those of one pass."""

from functools import lru_cache

from starfray.engine import (
    NO_CHANCE,
    AnyQuestion,
    Odds,
    Option,
    WeaponOdds,
    at_station,
    chances,
    d20_rolls,
    odds_of,
    total,
)
from starfray.rulesets.osr.models.choices import Fire
from starfray.rulesets.osr.models.designs import ION, TRACTOR
from starfray.rulesets.osr.models.state import OsrShip, OsrState
from starfray.rulesets.osr.rules.attacks.firing import shot_fault
from starfray.rulesets.osr.rules.attacks.gun_orders import GroupFire
from starfray.rulesets.osr.rules.attacks.gunnery import Shot, aim, armor_class, to_hit, weapon_fault
from starfray.rulesets.osr.rules.attacks.hits import dice_of
from starfray.rulesets.osr.rules.attacks.shots import ChooseShot
from starfray.rulesets.osr.rules.attacks.volleys import Concentrate, DirectGuns, leading_shot
from starfray.rulesets.osr.rules.damage.criticals import OBLITERATION_CHANCE, is_major
from starfray.rulesets.osr.rules.damage.hull import is_crippled, through_defences
from starfray.rulesets.osr.rules.systems import shields_toward


def of_option(state: OsrState, question: AnyQuestion, option: Option) -> Odds | None:
    if not isinstance(question, ChooseShot | DirectGuns):
        return None
    ship = state.ships[question.ship]
    gunner = ship.crew[question.crew]
    match question.read(option.id):
        case Fire(weapon, target, part):
            return of_shot(state, aim(state, ship, gunner, weapon, state.ships[target], part))
        case Concentrate() | GroupFire() as order:
            shot = leading_shot(state, ship, gunner, order, question.out_of_turn)
            return of_shot(state, shot) if shot else None
    return None


def of_weapons(state: OsrState, ship: OsrShip, target: OsrShip) -> list[WeaponOdds]:
    found = []
    for index, weapon in enumerate(ship.weapons):
        gunner = at_station(ship, weapon.station)
        shot = aim(state, ship, gunner, index, target) if gunner else None
        fault = weapon_fault(state, ship, index) or (
            shot_fault(state, shot) if shot else "nobody is at its station"
        )
        odds = of_shot(state, shot) if shot and not fault else NO_CHANCE
        found.append(WeaponOdds(weapon.design.name, odds, fault))
    return found


def of_shot(state: OsrState, shot: Shot) -> Odds:
    target = shot.target
    harmless = shot.ship.weapons[shot.weapon].design.kind in (ION, TRACTOR)
    needed = total(armor_class(state, target, shot.struck)) - total(to_hit(state, shot))
    defences = (shields_toward(target, shot.struck), target.shield_dr, target.dr)
    hull = (target.hit_points, target.design.hp)
    dice = "0" if harmless else dice_of(shot)
    return _odds(needed, state.settings.naturals, dice, defences, hull, bool(shot.part))


@lru_cache(maxsize=4096)
def _odds(
    needed: int,
    naturals: bool,
    dice: str,
    defences: tuple[int, int, int],
    hull: tuple[int, int],
    called: bool,
) -> Odds:
    """A called shot rolls on its own tables, and none of those destroys a ship outright."""
    hits = [roll for roll in d20_rolls(0, needed, naturals=naturals) if roll.succeeded]
    # The share of hits whose critical is major, on a ship that is still sound and on one that is crippled.
    major = [sum(is_major(roll, crippled) for roll in hits) / max(1, len(hits)) for crippled in (False, True)]
    outcomes = []
    for damage, chance in chances(dice):
        lost = int(through_defences(max(0, damage), *defences)[1])
        left = hull[0] - lost
        obliterated = major[is_crippled(left, hull[1])] * OBLITERATION_CHANCE if lost and not called else 0.0
        outcomes.append((chance * len(hits) / 20, lost, 1.0 if left <= 0 else obliterated))
    return odds_of(outcomes) if hits else NO_CHANCE
