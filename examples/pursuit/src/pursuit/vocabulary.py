"""The words in which a referee writes actions, traits and rulings for this game."""

from pursuit import play
from pursuit.state import Boat, Pursuit
from starfray.dice import mean
from starfray.engine import HULL, AnyQuestion, Harm, Refill, Vocabulary, chances, d20_chance, total


def _patch(state: Pursuit, ship: Boat, points: int) -> None:
    ship.hull += points


def _damage_odds(state: Pursuit, ship: Boat, harm: Harm) -> list[tuple[float, int, float]]:
    return [(chance, max(0, damage), damage >= ship.hull) for damage, chance in chances(harm.dice)]


def _push(state: Pursuit, ship: Boat, origin: Boat, distance: int) -> None:
    ship.x = max(-100, min(100, ship.x + (distance if ship.x >= origin.x else -distance)))


def _firepower(state: Pursuit, ship: Boat, person: None, target: Boat) -> float:
    chance = d20_chance(total(play.to_hit(state, ship, target)), total(play.defense(state, target, ship)))
    return chance * max(0, mean(ship.design.damage) + total(play.extra_damage(state, ship, target)))


def _usual_worth(state: Pursuit, question: AnyQuestion, answer: object) -> float:
    if isinstance(answer, play.Fire):
        return _firepower(state, state.ships[question.ship], None, state.ships[answer.target])
    return 0


VOCABULARY = Vocabulary[Pursuit, Boat](
    damage=lambda table, ship, harm, roll: play.take_damage(table, ship, roll, harm.cause),
    damage_odds=_damage_odds,
    gauges={HULL: Refill("hull", lambda state, ship: (ship.hull, ship.design.hull), _patch)},
    push=_push,
    firepower=_firepower,
    usual_worth=_usual_worth,
)
