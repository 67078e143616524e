"""An ace's gunnery. Either result of the disabling chart ends a ship's fight, so it fires to disable."""

from starfray.engine import AnyQuestion
from starfray.rulesets.kloane.models.choices import Fire, Intent
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.systems import is_armed


def ace_answer(state: KloaneState, question: AnyQuestion) -> object:
    usual = question.suggest(state)
    if isinstance(usual, Fire) and not state.ships[usual.target].design.wing:
        return Fire(Intent.DISABLE, usual.target)
    return usual


def strength(state: KloaneState, ship: KloaneShip) -> float:
    return ship.hull + ship.max_hull * (1 if is_armed(ship) else 0.25)
