"""Trying a step on a copy of the state, with dice that aren't the battle's, to see how it would begin."""

from starfray.battle.question_views import QuestionView, question_view
from starfray.battle.seats import Seating
from starfray.engine.homebrew.rulings import IMPROVISE
from starfray.engine.questions import AnswerT, AnyQuestion, Question
from starfray.engine.rounds import rounds_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.snapshots import copy_of, freeze
from starfray.engine.state import AnyState, Step
from starfray.engine.table import Roll, Table
from starfray.errors import IllegalError


class _Asked(Exception):
    def __init__(self, question: AnyQuestion) -> None:
        self.question = question


class _UntilAsked(Table[AnyState]):
    def ask(self, question: Question[AnyState, AnswerT]) -> AnswerT:
        raise _Asked(question)


def first_question(rules: AnyRuleSet, state: AnyState, step: Step) -> QuestionView | None:
    table = _UntilAsked(rules, copy_of(state))
    try:
        rounds_of(rules).run_step(table, step)
    except _Asked as asked:
        return question_view(rules, asked.question, table.state)
    return None


class _Witness(Table[AnyState]):
    """Notes whether anything is told or asked of a person, and why the rest of a choice was closed."""

    listening = True

    def __init__(self, rules: AnyRuleSet, state: AnyState, seating: Seating) -> None:
        super().__init__(rules, state)
        self.eventful = False
        self.why = ""
        self._seating = seating

    def ask(self, question: Question[AnyState, AnswerT]) -> AnswerT:
        state = self.state
        listed = question.options(state) if question.kind in ("pick", "several") else None
        # "Something else" is always there, and isn't what was called for.
        options = [each for each in listed or () if each.id != IMPROVISE]
        closed = [f"{each.label}: {each.unavailable}." for each in options if each.unavailable]
        # Without a map, even a lone option is asked, so that the range can be put right.
        no_choice = listed is not None and len(options) - len(closed) == (question.kind == "pick")
        if question.forced(state) or no_choice:
            self.why = next(iter(closed), "")
        elif self._seating.computer_for(state, question.post):
            self.why = "The computer sees nothing worth doing. To choose for it, fly it yourself."
        else:
            self.eventful = True
        return question.suggest(state)

    def tell(self, rule: str, line: str, roll: Roll | None = None, /, **facts: object) -> None:
        self.eventful = True


def check_not_idle(rules: AnyRuleSet, called: AnyState, seating: Seating) -> None:
    """Refuse the call that heads this state's agenda if it would do nothing, as with no target in range."""
    before, table = copy_of(called), _Witness(rules, copy_of(called), seating)
    del before.agenda[0]
    state = table.state
    while len(state.agenda) > len(before.agenda) and not (table.eventful or table.rolls):
        rounds_of(rules).run_step(table, state.agenda[0])
    if not (table.eventful or table.rolls) and freeze(state) == freeze(before):
        raise IllegalError(f"Nothing would come of that just now. {table.why}".strip())
