"""The question that a roll becomes when its seat rolls real dice."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from starfray.dice import parse
from starfray.engine.modifiers import Modifiers
from starfray.engine.questions import Option, Question
from starfray.engine.state import AnyState
from starfray.errors import IllegalError
from starfray.text import fold

ROLL_FOR_ME = "roll"


class EnterDice(Question[AnyState, str], frozen=True):
    """The answer is each face, or their sum alone, or `roll` to have them rolled."""

    title: str
    cited: str
    dice: str
    modifiers: Modifiers
    against: Modifiers
    target: int
    withdrawn: str = ""
    """What was typed and then taken back. `roll` keeps it."""

    kind: ClassVar[str] = "dice"

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.cited

    def prompt(self, state: AnyState) -> str:
        return f"{self.title}: roll {parse(self.dice).text}"

    def options(self, state: AnyState) -> list[Option]:
        label = f"Keep {self.withdrawn}" if self.withdrawn else "Roll for me"
        return [
            Option(ROLL_FOR_ME, label, modifiers=self.modifiers, against=self.against, target=self.target)
        ]

    def suggest(self, state: AnyState) -> str:
        return ROLL_FOR_ME

    def any_answer(self, state: AnyState, luck: Random) -> str:
        return " ".join(str(luck.randint(1, sides)) for sides in parse(self.dice).sides)

    def check(self, state: AnyState, answer: object) -> str:
        if isinstance(answer, str) and fold(answer) in (ROLL_FOR_ME, "rollforme"):
            return ROLL_FOR_ME
        return " ".join(map(str, read_faces(self.dice, answer)))


def read_faces(expression: str, typed: object) -> list[int]:
    """Each face of `expression`, or a list of one number that is their sum."""
    dice = parse(expression)
    count = len(dice.sides)
    numbers = _numbers(typed)
    if len(numbers) == count:
        for face, sides in zip(numbers, dice.sides, strict=True):
            if not 1 <= face <= sides:
                raise IllegalError(f"A d{sides} shows 1 to {sides}, not {face}. Leave out any modifiers.")
        return numbers
    if len(numbers) == 1 and dice.factor is not None:
        if not count <= numbers[0] <= sum(dice.sides):
            raise IllegalError(
                f"Those dice add up to between {count} and {sum(dice.sides)}, not {numbers[0]}."
                " Give the sum before any multiplier or modifier."
            )
        return numbers
    if count == 1:
        raise IllegalError("Give the one number that the die shows.")
    raise IllegalError(f"Give all {count} faces{', or their sum' if dice.factor is not None else ''}.")


def _numbers(typed: object) -> list[int]:
    if isinstance(typed, str):
        words = re.split(r"[\s,;+]+", typed.strip())
        return [int(word) for word in words] if all(re.fullmatch("[0-9]{1,9}", w) for w in words) else []
    values: Sequence[Any] = typed if isinstance(typed, list | tuple) else [typed]
    return list(values) if all(type(value) is int for value in values) else []
