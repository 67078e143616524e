"""The captains that a side can be given."""

from collections.abc import Mapping
from random import Random
from typing import Any

from starfray.battle.seats import REGULAR
from starfray.captains.ace import AceCaptain
from starfray.engine.questions import AnswerT, Question
from starfray.engine.table import AnyTable, Captain
from starfray.text import require


class RandomCaptain:
    """Gives any legal answer."""

    def answer(self, table: AnyTable, question: Question[Any, AnswerT], luck: Random) -> AnswerT:
        return question.any_answer(table.state, luck)


class RegularCaptain:
    """Follows the rule set's tactics, which are also what a person sees as the suggested answer."""

    def answer(self, table: AnyTable, question: Question[Any, AnswerT], luck: Random) -> AnswerT:
        return question.suggest(table.state)


CAPTAINS: Mapping[str, Captain] = {"random": RandomCaptain(), REGULAR: RegularCaptain(), "ace": AceCaptain()}


def captain_level(name: str) -> str:
    return require("captain", name, CAPTAINS)


def captains_by_side(levels: Mapping[str, str]) -> dict[str, Captain]:
    """For a Table that keeps nothing, which takes suggestions itself without the cost of a captain."""
    return {side: CAPTAINS[level] for side, level in levels.items() if level != REGULAR}
