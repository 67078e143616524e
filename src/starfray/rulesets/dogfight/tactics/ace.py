"""An ace's shots: the most enemy firepower removed, by exact odds, less what lining up exposes."""

from starfray.dice import mean
from starfray.engine import AnyQuestion, able_crew, all_at_station, is_prize
from starfray.errors import TooManyDiceError
from starfray.rulesets.dogfight.models.choices import Action, Fire, Turn
from starfray.rulesets.dogfight.models.designs import Field, System
from starfray.rulesets.dogfight.models.state import Crew, DogfightShip, DogfightState
from starfray.rulesets.dogfight.odds import shot_odds
from starfray.rulesets.dogfight.rules.attacks import ChooseAction
from starfray.rulesets.dogfight.rules.bearings import bearing, distance, watched
from starfray.rulesets.dogfight.rules.gunnery import Shot, can_line_up, weapons_of
from starfray.rulesets.dogfight.rules.lining_up import chance_to_line_up, fields_to_line_up, line_up_on
from starfray.rulesets.dogfight.rules.systems import GUNNER
from starfray.rulesets.dogfight.tactics.targeting import PRIZE, is_wasteful

_FINISHING = 0.3
"""A ship fires at full strength until it is gone, so the last of its hull is worth more."""
_FIRES_AND_FAULTS = 0.1
"""What the damage table adds to a hit, as a share of the target."""
_HITS_THAT_LAND = 0.6


def firepower(ship: DogfightShip) -> float:
    """Mean damage a round if everything that bears were to hit. A pilot can line up; a gunner can't."""
    loaded = (weapon for weapon in ship.weapons if weapon.ammunition != 0)
    return 1 + sum(max(0, mean(each.design.damage)) * max(2, len(each.fields)) / 4 for each in loaded)


def _toughness(ship: DogfightShip) -> int:
    return max(1, ship.hull or sum(person.hit_points for person in able_crew(ship)))


def _worth(state: DogfightState, shot: Shot, penalty: int) -> float:
    odds, target = shot_odds(state, shot, penalty), shot.target
    left = _toughness(target)
    share = sum(chance * min(damage, left) for damage, chance in odds.damage) / left
    share += _FINISHING * odds.knockout + _FIRES_AND_FAULTS * (1 - odds.damage[0][1] - odds.knockout)
    return share * firepower(target) * (PRIZE if is_prize(state, shot.ship.side, target) else 1)


def _best_shot(
    state: DogfightState,
    ship: DogfightShip,
    person: Crew,
    marks: list[tuple[DogfightShip, Field]],
    penalty: int = 0,
) -> tuple[float, Turn]:
    best: tuple[float, Turn] = 0.0, Action.HOLD
    for index, fault in weapons_of(state, ship, person, out_of_turn=False).items():
        weapon = ship.weapons[index]
        for enemy, field in () if fault else marks:
            if field in weapon.fields and distance(state, ship, enemy) <= weapon.design.reach:
                shot = Shot(ship, person, weapon.design, enemy)
                worth = _worth(state, shot, penalty)
                if is_wasteful(weapon, enemy, shot_odds(state, shot, penalty).hit):
                    worth /= 4
                if worth > best[0]:
                    best = worth, Fire(index, enemy.id)
    return best


def _cost_of_lining_up(
    state: DogfightState, ship: DogfightShip, marks: list[tuple[DogfightShip, Field]]
) -> float:
    """The gunners shoot worse, and enemies who have yet to fire find the ship easier to hit."""
    settings = state.settings
    penalty = settings.line_up_modifier
    cost = sum(
        _best_shot(state, ship, gunner, marks)[0] - _best_shot(state, ship, gunner, marks, penalty)[0]
        for gunner in all_at_station(ship, GUNNER)
    )
    if settings.line_up_penalty == "all_checks":
        waiting = sum(firepower(enemy) for enemy, _ in marks if enemy.initiative <= ship.initiative)
        damage = waiting * _HITS_THAT_LAND * -penalty / settings.check_die
        cost += firepower(ship) * min(1, damage / _toughness(ship))
    return cost


def _best_attack(state: DogfightState, question: ChooseAction) -> Turn:
    ship = state.ships[question.ship]
    person = ship.crew[question.crew]
    marks = [(enemy, bearing(state, ship, enemy)) for enemy in watched(state, ship)]
    most, best = _best_shot(state, ship, person, marks)
    if question.turned or ship.fleeing or not can_line_up(state, ship, person):
        return best
    penalty = state.settings.line_up_modifier
    cost = _cost_of_lining_up(state, ship, marks)
    otherwise = _best_shot(state, ship, person, marks, penalty)[0]
    gunners = [
        (each, _best_shot(state, ship, each, marks, penalty)[0]) for each in all_at_station(ship, GUNNER)
    ]
    for enemy, _ in marks:
        for field in fields_to_line_up(state, ship, enemy):
            chance = chance_to_line_up(state, ship, person, enemy)
            gain = sum(
                max(0, _best_shot(state, ship, each, [(enemy, field)], penalty)[0] - anyway)
                for each, anyway in ((person, otherwise), *gunners)
            )
            if gain and (worth := otherwise + chance * gain - cost) > most:
                most, best = worth, line_up_on(enemy, field)
    return best


def ace_answer(state: DogfightState, question: AnyQuestion) -> object:
    """When to run, and when to leave a gun for a repair, stay a regular captain's decisions."""
    usual = question.suggest(state)
    if not isinstance(question, ChooseAction) or question.out_of_turn or isinstance(usual, Action):
        return usual
    try:
        return _best_attack(state, question)
    except TooManyDiceError:
        return usual


def strength(state: DogfightState, ship: DogfightShip) -> float:
    if ship.design.on_foot:
        return sum(person.hit_points for person in ship.crew)
    troubles = ship.large_fires + sum(bool(ship.offline.of(system)) for system in System)
    return ship.hull + ship.design.hull / (2 + troubles)
