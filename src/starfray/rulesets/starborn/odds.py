"""The exact odds of shots, spells and rams."""

from functools import lru_cache

from starfray.engine import NO_CHANCE, AnyQuestion, Odds, Option, WeaponOdds, chances, odds_of, total
from starfray.rulesets.starborn.models.choices import HULL, Casting, Part, Ramming, Shot
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.attacks.gunnery import (
    SPARING_THE_HULL,
    bearing_fault,
    damage_through,
    landing,
    spell_fault,
    weapon_fault,
)
from starfray.rulesets.starborn.rules.attacks.ramming import multiplier_chances, ram_dice
from starfray.rulesets.starborn.rules.ranges import arcs_holding, distance_between
from starfray.rulesets.starborn.rules.ship_stats import armor_value
from starfray.rulesets.starborn.rules.stations import gunners, helmsman

Blows = tuple[tuple[str, float], ...]
"""The dice that a hit may roll against the hull, each with its chance."""

_HARMLESS: Blows = (("0", 1.0),)


def odds(state: StarbornState, question: AnyQuestion, option: Option) -> Odds | None:
    """A grapple and a blow on deck have their `chance`, and no more to tell."""
    if not isinstance(question, CrewAction | HelmAction) or option.chance is None:
        return None
    ship, target = state.ships[question.ship], state.ships[option.target]
    person = ship.crew[question.crew]
    match question.read(option.id):
        case Ramming():
            multipliers = multiplier_chances(state.settings.ram_specials).items()
            blows = tuple((ram_dice(ship.design.tons, times), chance) for times, chance in multipliers)
        case Shot(part=part):
            blows = _blows(ship.weapons[person.weapon].type.damage, part)
        case Casting(spell, part=part):
            blows = _blows(state.settings.spells[person.spells[spell]].damage, part)
        case _:
            return None
    return _against(state, target, option.chance, blows)


def weapon_odds(state: StarbornState, ship: StarbornShip, target: StarbornShip) -> list[WeaponOdds]:
    """Aimed at the hull. The helmsman's harmful spells follow the weapons, as they do on the sheet."""
    distance, arcs = distance_between(state, ship, target), arcs_holding(state, ship, target)
    manned, found = gunners(ship), []
    for index, weapon in enumerate(ship.weapons):
        fault = weapon_fault(state, ship, weapon) or bearing_fault(weapon, distance, arcs)
        if fault or index not in manned:
            found.append(WeaponOdds(weapon.name, NO_CHANCE, fault or "no crew"))
        else:
            hit = landing(state, ship, manned[index], target, HULL)[0]
            blows = _blows(weapon.type.damage)
            found.append(WeaponOdds(weapon.name, _against(state, target, hit, blows)))
    if helm := helmsman(ship):
        for name in helm.spells:
            spell = state.settings.spells[name]
            if spell.damage and (fault := spell_fault(ship, spell, distance)):
                found.append(WeaponOdds(name, NO_CHANCE, fault))
            elif spell.damage:
                hit = landing(state, ship, helm, target, HULL, spell)[0]
                found.append(WeaponOdds(name, _against(state, target, hit, _blows(spell.damage))))
    return found


def _blows(dice: str | None, part: Part = Part.HULL) -> Blows:
    return _HARMLESS if dice is None or part in SPARING_THE_HULL else ((dice, 1.0),)


def _against(state: StarbornState, target: StarbornShip, hit: float, blows: Blows) -> Odds:
    return _odds(hit, blows, total(armor_value(state, target)), target.hit_points - state.settings.wrecked_at)


@lru_cache(maxsize=4096)
def _odds(hit: float, blows: Blows, armor: int, left: int) -> Odds:
    return odds_of(
        (hit * share * chance, through, float(through >= left))
        for dice, share in blows
        for damage, chance in chances(dice)
        for through in [damage_through(damage, armor)]
    )
