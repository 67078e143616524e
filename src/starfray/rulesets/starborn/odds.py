"""The exact odds of shots, spells and rams."""

from collections import defaultdict
from functools import lru_cache

from starfray.engine import (
    NO_CHANCE,
    AnyQuestion,
    Harm,
    Odds,
    Option,
    WeaponOdds,
    chances,
    odds_of,
    scaled_dice,
)
from starfray.errors import TooManyDiceError
from starfray.rulesets.starborn.models.choices import HULL, Casting, Part, Ramming, Shot
from starfray.rulesets.starborn.models.state import Crew, StarbornShip, StarbornState
from starfray.rulesets.starborn.models.tables import Spell
from starfray.rulesets.starborn.rules.actions import CrewAction, HelmAction
from starfray.rulesets.starborn.rules.attacks.extra_damage import Rider, armor_against, riders_on
from starfray.rulesets.starborn.rules.attacks.gunnery import (
    SPARING_THE_HULL,
    bearing_fault,
    damage_through,
    landing,
    spell_fault,
    to_pierce,
    weapon_fault,
)
from starfray.rulesets.starborn.rules.attacks.ramming import multiplier_chances, ram_dice
from starfray.rulesets.starborn.rules.ranges import arcs_holding, distance_between
from starfray.rulesets.starborn.rules.stations import gunners, helmsman

Dealt = tuple[tuple[int, float], ...]
"""Each amount of hull damage, with its chance."""

_MOST_PAIRS = 200_000
_NOTHING: Dealt = ((0, 1.0),)


def odds(state: StarbornState, question: AnyQuestion, option: Option) -> Odds | None:
    """A grapple and a blow on deck have their `chance`, and no more to tell."""
    if not isinstance(question, CrewAction | HelmAction) or option.chance is None:
        return None
    ship, target = state.ships[question.ship], state.ships[option.target]
    person = ship.crew[question.crew]
    match question.read(option.id):
        case Ramming():
            return _of_ram(state, ship, person, target, option.chance)
        case Shot(part=part):
            return _of_shot(state, ship, person, target, option.chance, part)
        case Casting(spell, part=part):
            return _of_shot(
                state, ship, person, target, option.chance, part, state.settings.spells[person.spells[spell]]
            )
    return None


def weapon_odds(state: StarbornState, ship: StarbornShip, target: StarbornShip) -> list[WeaponOdds]:
    """Aimed at the hull. The helmsman's harmful spells follow the weapons, as they do on the sheet."""
    distance, arcs = distance_between(state, ship, target), arcs_holding(state, ship, target)
    manned, found = gunners(ship), []
    for index, weapon in enumerate(ship.weapons):
        fault = weapon_fault(state, ship, weapon) or bearing_fault(state, weapon, distance, arcs)
        if fault or index not in manned:
            found.append(WeaponOdds(weapon.name, NO_CHANCE, fault or "no crew"))
        else:
            hit = landing(state, ship, manned[index], target, HULL)[0]
            found.append(WeaponOdds(weapon.name, _of_shot(state, ship, manned[index], target, hit)))
    if helm := helmsman(ship):
        for name in helm.spells:
            spell = state.settings.spells[name]
            if spell.damage and (fault := spell_fault(state, ship, spell, distance)):
                found.append(WeaponOdds(name, NO_CHANCE, fault))
            elif spell.damage:
                hit = landing(state, ship, helm, target, HULL, spell)[0]
                found.append(WeaponOdds(name, _of_shot(state, ship, helm, target, hit, spell=spell)))
    return found


def damage_odds(state: StarbornState, ship: StarbornShip, harm: Harm) -> list[tuple[float, int, float]]:
    left = ship.hit_points - state.settings.wrecked_at
    armor = armor_against(state, ship, harm.source, harm.ignores)
    return [(chance, through, through >= left) for through, chance in _through(harm.dice, armor)]


Way = tuple[float, tuple[str, int], tuple[Rider, ...]]
"""A way to hit: its chance, its dice with what they must beat, and what rides on it."""


def _of_ram(state: StarbornState, ship: StarbornShip, helm: Crew, target: StarbornShip, hit: float) -> Odds:
    armor = to_pierce(state, ship, helm, target)
    ways = tuple(
        (
            hit * share,
            (ram_dice(state, ship, times), armor),
            riders_on(state, ship, helm, target, critical=times > 1),
        )
        for times, share in multiplier_chances(state).items()
    )
    return _odds(ways, target.hit_points - state.settings.wrecked_at)


def _of_shot(
    state: StarbornState,
    ship: StarbornShip,
    person: Crew,
    target: StarbornShip,
    hit: float,
    part: Part = Part.HULL,
    spell: Spell | None = None,
) -> Odds:
    dice = spell.damage if spell else ship.weapons[person.weapon].type.damage
    traits = () if spell else ship.weapons[person.weapon].traits
    harmless = dice is None or part in SPARING_THE_HULL
    dice = scaled_dice(state, dice or "0", ship, person, target, traits)
    blow = ("0", 0) if harmless else (dice, to_pierce(state, ship, person, target, traits))
    usual = riders_on(state, ship, person, target, spell, traits)
    critical = riders_on(state, ship, person, target, spell, traits, critical=True)
    twenty = min(hit, 1 / 20) if critical != usual and (spell is None or spell.save is None) else 0
    ways = ((hit - twenty, blow, usual), (twenty, blow, critical))
    return _odds(ways if twenty else ways[:1], target.hit_points - state.settings.wrecked_at)


@lru_cache(maxsize=4096)
def _odds(ways: tuple[Way, ...], left: int) -> Odds:
    hits = []
    for share, blow, riders in ways:
        dealt = _through(*blow)
        for chance, blows in riders:
            ridden = dealt
            for rider in blows:
                ridden = _followed(ridden, _through(*rider), left)
            dealt = (
                *((d, c * (1 - chance)) for d, c in dealt if chance < 1),
                *((d, c * chance) for d, c in ridden),
            )
            dealt = _followed(dealt, _NOTHING, left)
        hits += [(share * chance, through, float(through >= left)) for through, chance in dealt]
    return odds_of(hits)


def _through(dice: str, armor: int) -> Dealt:
    return tuple((damage_through(damage, armor), chance) for damage, chance in chances(dice))


def _followed(first: Dealt, second: Dealt, left: int) -> Dealt:
    """The two together. Nothing follows a blow that wrecks the ship."""
    if len(first) * len(second) > _MOST_PAIRS:
        raise TooManyDiceError("With what its traits add, this is too many dice for exact odds.")
    sums: dict[int, float] = defaultdict(float)
    for damage, chance in first:
        for more, its_chance in second if damage < left else _NOTHING:
            sums[damage + more] += chance * its_chance
    return tuple(sums.items())
