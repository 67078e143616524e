"""When to use the Force, and when to leave the guns to fight intruders."""

from starfray.engine import d20_chance
from starfray.engine.homebrew.models import Action
from starfray.engine.homebrew.results import MID_ROUND, Cause
from starfray.engine.homebrew.worth import worth_of
from starfray.engine.registry import rule_set
from starfray.rulesets.osr.models.choices import UsePower
from starfray.rulesets.osr.models.designs import PILOT, Power, Subject
from starfray.rulesets.osr.models.state import Crew, OsrShip, OsrState
from starfray.rulesets.osr.rules.range_and_arcs import distance_between
from starfray.rulesets.osr.rules.systems import has_a_weapon, intruders_in, pilot_of
from starfray.rulesets.osr.rules.targets import nearest_first


def subjects_of(state: OsrState, ship: OsrShip, power: Power) -> dict[int, str]:
    """What a power can be used on now, nearest first: the name of each ship or intruder, by id."""
    if power.on is Subject.OWN_SHIP:
        return {ship.id: ship.name}
    if power.on is Subject.INTRUDER:
        return {index: each.name for index, each in intruders_in(ship).items()}
    near = [each for each in nearest_first(state, ship) if distance_between(state, ship, each) <= power.reach]
    if power.on is Subject.ENEMY_PILOT:
        return {enemy.id: f"the pilot of {enemy.name}" for enemy in near if pilot_of(enemy)}
    return {enemy.id: enemy.name for enemy in near}


def cause_of(state: OsrState, ship: OsrShip, person: Crew, power: Power, subject: int) -> Cause:
    aimed = power.on in (Subject.ENEMY_SHIP, Subject.ENEMY_PILOT)
    return Cause(power.name, ship, person, state.ships[subject] if aimed else None, MID_ROUND)


def best_power(state: OsrState, ship: OsrShip, person: Crew) -> UsePower | None:
    """The likeliest power that would do damage or other good, or give a modifier not already lasting."""
    best, best_worth = None, 0.0
    for index, power in enumerate(person.powers):
        worth = d20_chance(0, power.check, under=True, naturals=True) * (2 if power.damage else 1)
        for subject in subjects_of(state, ship, power) if worth > best_worth else ():
            good = 0.0
            if power.results:
                action = Action(name=power.name, target="enemy", results=power.results)
                good = worth_of(rule_set("osr"), state, action, cause_of(state, ship, person, power, subject))
            fresh = power.modifier and not _is_lasting(state, state.ships[subject], power)
            if good > 0 or (good == 0 and (power.damage or fresh)):
                best, best_worth = UsePower(index, subject), worth
                break
    return best


def has_better_to_do(state: OsrState, ship: OsrShip, person: Crew) -> bool:
    """Than a shot or a task. The pilot stays at the helm while anyone else can fight."""
    if person.station == PILOT and any(other.able and other is not person for other in ship.crew):
        return False
    return bool(intruders_in(ship) or (not has_a_weapon(ship, person) and best_power(state, ship, person)))


def _is_lasting(state: OsrState, ship: OsrShip, power: Power) -> bool:
    return any(each.name == power.name and (each.until or 0) > state.round for each in ship.effects)
