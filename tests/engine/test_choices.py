from enum import StrEnum
from random import Random
from typing import Literal

import pytest

from starfray.engine.choices import Choice, as_value
from starfray.engine.questions import Option, Pick, PickSeveral
from starfray.engine.state import AnyState
from starfray.errors import IllegalError


class Part(StrEnum):
    HULL = "hull"
    HULL_PLATING = "hull-plating"


class Order(StrEnum):
    HOLD = "hold"


class Fire(Choice, frozen=True):
    spelling = "{weapon}:{target}[:{part}]"
    weapon: int
    target: int
    part: Part | None = None


class Intercept(Choice, frozen=True):
    spelling = "{weapon}:m{missile}"
    weapon: int
    missile: int


class Cast(Choice, frozen=True):
    spelling = "cast-{spell+1}[:weapon-{weapon+1}]"
    spell: int
    weapon: int | None = None


CHOICES = {
    "cast-1": Cast(0),
    "cast-3:weapon-1": Cast(2, 0),
    "0:3": Fire(0, 3),
    "1:-1:hull-plating": Fire(1, -1, Part.HULL_PLATING),
    "0:m3": Intercept(0, 3),
    "hold": Order.HOLD,
    "flee": "flee",
}


class Shoot(Pick[AnyState, Fire | Intercept | Cast | Order | Literal["flee"]], frozen=True):
    def options(self, state):
        return [Option(as_value(choice), f"option {id}") for id, choice in CHOICES.items()]


class ShootAgain(Shoot, frozen=True):
    pass


class Volley(PickSeveral[AnyState, Fire], frozen=True):
    def options(self, state):
        return [Option(Fire(weapon, 2).id, "") for weapon in range(3)]


@pytest.mark.parametrize(("id", "choice"), CHOICES.items())
def test_an_option_id_and_its_choice_stand_for_each_other(id, choice):
    question = ShootAgain(0, 0)
    assert as_value(choice) == id
    assert type(as_value(choice)) is str
    assert repr(question.check(None, id)) == repr(question.check(None, choice)) == repr(choice)
    assert question.describe(None, choice) == f"option {id}"


def test_only_a_choice_on_offer_is_legal():
    assert Shoot(0, 0).any_answer(None, Random(1)) in CHOICES.values()
    with pytest.raises(IllegalError):
        Shoot(0, 0).check(None, Fire(5, 5))


def test_several_choices_keep_their_order():
    answer = Volley(0, 0).check(None, ["1:2", Fire(0, 2), "1:2"])
    assert answer == [Fire(1, 2), Fire(0, 2)]
    assert as_value(answer) == ["1:2", "0:2"]
