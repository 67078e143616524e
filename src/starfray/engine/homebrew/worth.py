"""What an action is worth to a captain, in hull points, worked out from its results alone."""

from collections.abc import Mapping, Sequence

from starfray.dice import mean
from starfray.engine.homebrew.actions import UseAction
from starfray.engine.homebrew.checks import chance_of
from starfray.engine.homebrew.circumstances import sighting
from starfray.engine.homebrew.models import Action, Result
from starfray.engine.homebrew.results import Cause, effect_of, subjects
from starfray.engine.homebrew.vocabulary import HULL, Harm
from starfray.engine.questions import AnyQuestion
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyShip, AnyState

_MOST_WEIGHED = 3
"""The nearest enemies that a ship's modifiers are weighed against."""


def best_action(
    rules: AnyRuleSet,
    state: AnyState,
    available: Mapping[UseAction, tuple[Action, Cause]],
    question: AnyQuestion,
    usual: object,
) -> UseAction | None:
    """The action that gains most over the usual answer, if any gains."""
    usual_worth = rules.vocabulary.usual_worth
    forgone = usual_worth(state, question, usual) if usual_worth else float("inf")
    gains = {
        choice: worth_of(rules, state, action, cause) - (0 if action.free else forgone)
        for choice, (action, cause) in available.items()
    }
    best = max(gains, key=gains.__getitem__)
    return best if gains[best] > 0 else None


def worth_of(rules: AnyRuleSet, state: AnyState, action: Action, cause: Cause) -> float:
    def of(results: Sequence[Result]) -> float:
        return sum(
            _good_for(rules, state, ship, result, cause) * (1 if ship.side == cause.ship.side else -1)
            for result in results
            for ship in subjects(rules, state, result, cause)
            if state.shows(ship, cause.ship.side)
        )

    chance = chance_of(rules, state, action.check, cause)
    return of(action.results) + chance * of(action.success) + (1 - chance) * of(action.failure)


def _good_for(rules: AnyRuleSet, state: AnyState, ship: AnyShip, result: Result, cause: Cause) -> float:
    vocabulary = rules.vocabulary
    hull = vocabulary.gauges[HULL].level(state, ship)[1] if HULL in vocabulary.gauges else 1
    match result:
        case Result(damage=str(dice)) if vocabulary.damage_odds:
            ways = vocabulary.damage_odds(state, ship, Harm(dice, cause.name, cause.ship, result.ignores))
            return -sum(chance * lost for chance, lost, _ in ways)
        case Result(restore=str(name), amount=str(dice)):
            now, most = vocabulary.gauges[name].level(state, ship)
            return max(-now, min(most - now, mean(dice))) * vocabulary.gauges[name].worth
        case Result(modify=str()):
            before, effects = _exchange(rules, state, ship), ship.effects
            ship.effects = [*effects, effect_of(state, result, cause)]
            after, ship.effects = _exchange(rules, state, ship), effects
            return (after - before) * result.rounds
        case Result(inflict=str(name)) if not vocabulary.conditions[name].has(state, ship):
            return -vocabulary.conditions[name].cost * hull
        case Result(clear=str(name)) if vocabulary.conditions[name].has(state, ship):
            return vocabulary.conditions[name].cost * hull
        case Result(roll_on=str(name)) if name in vocabulary.tables:
            return -vocabulary.tables[name].cost * hull
    return 0.0


def _exchange(rules: AnyRuleSet, state: AnyState, ship: AnyShip) -> float:
    """The harm that a ship does in a round, less the harm that it takes."""
    firepower = rules.vocabulary.firepower
    near = sorted(state.enemies(ship), key=lambda enemy: sighting(rules, state, ship, enemy).distance)
    if not (firepower and near):
        return 0.0
    dealt = max(firepower(state, ship, None, enemy) for enemy in near[:_MOST_WEIGHED])
    return dealt - sum(firepower(state, enemy, None, ship) for enemy in near[:_MOST_WEIGHED])
