"""An ace's gunnery. It fires to disable, where every result of that chart ends a ship's fight."""

from starfray.engine import AnyQuestion
from starfray.rulesets.kloane.models.charts import FINAL
from starfray.rulesets.kloane.models.choices import Fire, Intent
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState
from starfray.rulesets.kloane.rules.systems import is_armed


def ace_answer(state: KloaneState, question: AnyQuestion) -> object:
    usual = question.suggest(state)
    if not isinstance(usual, Fire) or state.ships[usual.target].design.wing:
        return usual
    if all(row.result in FINAL for row in state.settings.disabling_chart):
        return Fire(Intent.DISABLE, usual.target)
    return usual


def strength(state: KloaneState, ship: KloaneShip) -> float:
    return ship.hull + ship.max_hull * (1 if is_armed(ship) else 0.25)
