"""The exact odds of a shot, from the arithmetic and the charts that resolve it."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from starfray.engine import (
    NO_CHANCE,
    AnyQuestion,
    Odds,
    Option,
    WeaponOdds,
    all_at_station,
    chances,
    d20_rolls,
    look_up,
    odds_of,
    total,
)
from starfray.rulesets.kloane.models.choices import Fire
from starfray.rulesets.kloane.models.designs import GRADES, Quality, Station
from starfray.rulesets.kloane.models.state import Crew, KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.attacks import ChooseTarget
from starfray.rulesets.kloane.rules.damage.charts import CRITICAL_CHART, Critical, System, critical_modifiers
from starfray.rulesets.kloane.rules.gunnery import (
    armor_class,
    damage_dice,
    forces_a_roll,
    reach_fault,
    to_hit,
)
from starfray.rulesets.kloane.rules.systems import is_armed, pilot_fires, pilot_of
from starfray.rulesets.kloane.tactics.targeting import wants_intact


class _Mark(NamedTuple):
    """A target in plain numbers."""

    hull: int
    rolls_at_zero: bool
    out_at_zero: float
    """The chance that the roll for an empty hull puts it out."""
    out_by_luck: float


def _survives(rolls: int, injuries_left: int, systems: int) -> float:
    """The chance that so many systems struck include no engine, and not one crew injury too many."""
    if injuries_left < 0 or not rolls:
        return float(injuries_left >= 0)
    harmless = (systems - 2) * _survives(rolls - 1, injuries_left, systems)
    return (harmless + _survives(rolls - 1, injuries_left - 1, systems)) / systems


@lru_cache(maxsize=256)
def _out_on_a_critical(modifier: int, quality: Quality, carrier: bool) -> float:
    systems, injuries = len(System) - (not carrier), GRADES[quality]
    several = fmean(_survives(rolls, injuries, systems) for rolls in range(1, 5))
    survives = (systems * _survives(1, injuries, systems) + several) / (systems + 1)
    out = {Critical.EXPLOSION: 1.0, Critical.SYSTEM: 1 - survives}
    return fmean(out.get(look_up(CRITICAL_CHART, face + modifier), 0.0) for face in range(1, 9))


@lru_cache(maxsize=4_096)
def _odds(bonus: int, against: int, naturals: bool, dice: str, mark: _Mark) -> Odds:
    hits = [roll for roll in d20_rolls(bonus, against, naturals=naturals) if roll.succeeded]
    lucky = sum(roll.natural == 20 for roll in hits) / len(hits) if hits else 0
    ways = []
    for rolled, chance in chances(dice) if hits else ():
        emptied = forces_a_roll(mark.hull, rolled, again_at_zero=mark.rolls_at_zero)
        out = mark.out_at_zero if emptied else lucky * mark.out_by_luck
        ways.append((chance * len(hits) / 20, max(0, rolled), out))
    return odds_of(ways)


def shot_odds(
    state: KloaneState, ship: KloaneShip, gunner: Crew, target: KloaneShip, *, disable: bool
) -> Odds:
    settings = state.settings
    modifier = total(critical_modifiers(state, target))
    out = _out_on_a_critical(modifier, target.quality, bool(target.design.complement))
    # A wing is gone at 0, and both results of the disabling chart end a ship's fight.
    out_at_zero = 1.0 if disable or target.design.wing else out
    mark = _Mark(target.hull, settings.criticals_at_zero, out_at_zero, out * settings.lucky_shot)
    bonus, against = total(to_hit(state, ship, gunner, target)), total(armor_class(target))
    return _odds(bonus, against, settings.naturals, damage_dice(state, ship), mark)


def option_odds(state: KloaneState, question: AnyQuestion, option: Option) -> Odds | None:
    """For a battery, the odds of each gun's shot."""
    if not isinstance(question, ChooseTarget) or not isinstance(shot := question.read(option.id), Fire):
        return None
    ship, target = state.ships[question.ship], state.ships[shot.target]
    return shot_odds(state, ship, ship.crew[question.crew], target, disable=shot.disables)


def weapon_odds(state: KloaneState, ship: KloaneShip, target: KloaneShip) -> list[WeaponOdds]:
    gunners = [pilot_of(ship)] if pilot_fires(ship) else all_at_station(ship, Station.GUNNER)
    fault = reach_fault(state, ship, target) if is_armed(ship) else "the weapons are off-line"
    found = []
    for index in range(ship.guns):
        name, gunner = f"gun {index + 1}" if ship.guns > 1 else "gun", next(iter(gunners[index:]), None)
        if fault or gunner is None:
            found.append(WeaponOdds(name, NO_CHANCE, fault or "it has no gunner"))
        else:
            odds = shot_odds(state, ship, gunner, target, disable=wants_intact(state, ship, target))
            found.append(WeaponOdds(f"{name} ({gunner.name})" if gunner.named else name, odds))
    return found
