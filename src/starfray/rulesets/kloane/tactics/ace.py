"""An ace's gunnery. Either result of the disabling chart ends a ship's fight, so it fires to disable."""

from starfray.engine.questions import AnyQuestion, Value
from starfray.rulesets.kloane.models.state import KloaneState
from starfray.rulesets.kloane.rules.attacks import DISABLE, FIRE, ChooseTarget


def ace_answer(state: KloaneState, question: AnyQuestion) -> Value:
    usual: Value = question.suggest(state)
    if isinstance(question, ChooseTarget):
        intent, _, target = str(usual).partition(":")
        if intent == FIRE and not state.ships[int(target)].design.wing:
            return f"{DISABLE}:{target}"
    return usual
