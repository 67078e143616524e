"""The exact odds of a shot, from the arithmetic that resolves it."""

from functools import lru_cache
from typing import NamedTuple

from starfray.engine import (
    NO_CHANCE,
    AnyQuestion,
    Odds,
    Option,
    WeaponOdds,
    able_crew,
    all_at_station,
    chances,
    odds_of,
    total,
)
from starfray.rulesets.dogfight.models.choices import Fire, Shoot
from starfray.rulesets.dogfight.models.settings import DogfightSettings
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState
from starfray.rulesets.dogfight.rules import checks
from starfray.rulesets.dogfight.rules.arithmetic import chance_to_meet, scaled, through_shields
from starfray.rulesets.dogfight.rules.attacks import ChooseAction, shot_chosen
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs
from starfray.rulesets.dogfight.rules.gunnery import Shot, aiming_fault, reach_fault, to_hit, weapon_fault


class _Mark(NamedTuple):
    """A target in plain numbers."""

    dodges: bool
    evasion: int
    """Its bonus if it dodges, and else the difficulty."""
    shield_bonus: int | None
    rating: int
    on_foot: bool
    fatal: int | None
    """The damage that puts it out, if one shot can."""


def _mark(state: DogfightState, target: DogfightShip, victim: Crew | None) -> _Mark:
    evasion, shielding = checks.evasion(state, target, victim), checks.shielding(state, target)
    fatal: int | None = target.hull
    if target.design.on_foot:
        standing = able_crew(target)
        fatal = standing[0].hit_points if len(standing) == 1 else None
    bonus = total(shielding.modifiers) if shielding.roller else None
    dodges, design = bool(evasion.roller), target.design
    return _Mark(dodges, total(evasion.modifiers), bonus, design.shields, design.on_foot, fatal)


@lru_cache(maxsize=4_096)
def _odds(settings: DogfightSettings, bonus: int, dice: str, personal: bool, mark: _Mark) -> Odds:
    # Dodge and shield rolls oppose the same attack, so a shot that beats one is likelier to beat the other.
    bare = shielded = 0.0
    for attack in range(bonus + 1, bonus + settings.check_die + 1):
        hit = 1 - chance_to_meet(settings, mark.evasion, attack) if mark.dodges else attack >= mark.evasion
        caught = 0 if mark.shield_bonus is None else chance_to_meet(settings, mark.shield_bonus, attack)
        bare += hit * (1 - caught) / settings.check_die
        shielded += hit * caught / settings.check_die
    hits = []
    for rolled, chance in chances(dice):
        damage = scaled(settings, rolled, personal_weapon=personal, at_person=mark.on_foot)
        for share, engaged in ((bare, False), (shielded, True)):
            through = through_shields(damage, mark.rating, engaged=engaged)
            fatal = mark.fatal is not None and through >= mark.fatal
            if share:
                hits.append((share * chance, through, float(fatal)))
    return odds_of(hits)


def shot_odds(state: DogfightState, shot: Shot, penalty: int = 0) -> Odds:
    bonus = total(to_hit(state, shot.ship, shot.shooter, personal=shot.personal)) + penalty
    mark = _mark(state, shot.target, shot.victim)
    return _odds(state.settings, bonus, shot.weapon.damage, shot.personal, mark)


def option_odds(state: DogfightState, question: AnyQuestion, option: Option) -> Odds | None:
    """For a personal weapon, the odds of each of its shots."""
    if not isinstance(question, ChooseAction | ChooseJobs):
        return None
    ship = state.ships[question.ship]
    person = ship.crew[question.crew]
    choice = question.read(option.id) if isinstance(question, ChooseAction) else question.read([option.id])[0]
    match choice:
        case Fire():
            return shot_odds(state, shot_chosen(state, ship, person, choice))
        case Shoot(target) if person.weapon:
            return shot_odds(state, Shot(ship, person, person.weapon, state.ships[target]))
    return None


def weapon_odds(state: DogfightState, ship: DogfightShip, target: DogfightShip) -> list[WeaponOdds]:
    """People at a station take its weapons in turn. Before any bearing is rolled, every field may bear."""
    found = []
    for index, weapon in enumerate(ship.weapons):
        crew = all_at_station(ship, weapon.station)
        fault = weapon_fault(state, ship, weapon, out_of_turn=True) or (
            aiming_fault(state, ship, weapon, target)
            if state.round
            else reach_fault(state, ship, target, weapon.design.reach)
        )
        if fault or not crew:
            found.append(WeaponOdds(weapon.design.name, NO_CHANCE, fault or f"there is no {weapon.station}"))
            continue
        turn = sum(other.station is weapon.station for other in ship.weapons[:index])
        shot = Shot(ship, crew[turn % len(crew)], weapon.design, target)
        found.append(WeaponOdds(weapon.design.name, shot_odds(state, shot)))
    for person in able_crew(ship):
        if person.weapon:
            fault = reach_fault(state, ship, target, state.settings.personal_reach)
            odds = NO_CHANCE if fault else shot_odds(state, Shot(ship, person, person.weapon, target))
            found.append(WeaponOdds(f"{person.weapon.name} ({person.name})", odds, fault))
    return found
