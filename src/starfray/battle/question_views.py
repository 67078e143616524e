"""A question as it is shown: everything that a front end needs in order to put it."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType, json
from msgspec.structs import replace

from starfray.battle.knowledge import known_option
from starfray.battle.menus import Menu
from starfray.battle.typed_dice import EnterDice
from starfray.dice import parse
from starfray.engine.choices import as_value
from starfray.engine.homebrew.rulings import Adjudicate
from starfray.engine.questions import Amount, AnyQuestion, Option, PickSeveral, Plot, Route, Value
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import NOBODY, AnyState
from starfray.errors import TooManyDiceError


class QuestionView(Struct, kw_only=True):
    ticket: str = ""
    kind: str
    """`pick`, `several`, `plot`, `amount`, `say`, `dice` or `ruling`."""
    rule: str
    post: str
    ship: int
    who: str
    prompt: str
    options: list[Option]
    suggested: Value
    least: int = 0
    most: int = 0
    """For `amount`, its bounds; for `several`, how many may be chosen."""
    routes: tuple[Route, ...] = ()
    dice: str = ""
    sides: tuple[int, ...] = ()
    every_face: bool = False
    """The sum of the faces isn't enough."""
    proposal: dict[str, Any] | UnsetType = UNSET
    """For `ruling`: the one that its options stand for, with the keys that an answer may have."""
    menu: Menu | UnsetType = UNSET
    """For `pick`, `several` and `plot`, in a seat's view."""


def question_view(rules: AnyRuleSet, question: AnyQuestion, seen: AnyState) -> QuestionView:
    """`seen` is the state as the reader knows it."""
    who = "Referee"
    if question.ship != NOBODY:
        ship = seen.ships[question.ship]
        who = ship.name if question.crew == NOBODY else ship.crew[question.crew].name
    asked = QuestionView(
        kind=question.kind,
        rule=str(question.rule),
        post=question.post,
        ship=question.ship,
        who=who,
        prompt=question.prompt(seen),
        options=[
            known_option(seen, _with_odds(rules, question, seen, each)) for each in question.options(seen)
        ],
        suggested=as_value(question.preselect(seen)),
    )
    match question:
        case Amount():
            asked.least, asked.most = question.bounds(seen)
        case PickSeveral():
            asked.most = question.most(seen)
        case Plot():
            asked.routes = question.routes(seen)
        case Adjudicate():
            asked.proposal = json.decode(question.proposal(seen).text)
        case EnterDice():
            dice = parse(question.dice)
            asked.dice, asked.sides, asked.every_face = question.dice, dice.sides, dice.factor is None
    return asked


def _with_odds(rules: AnyRuleSet, question: AnyQuestion, seen: AnyState, option: Option) -> Option:
    if option.target == NOBODY or option.unavailable or isinstance(question, EnterDice):
        return option
    try:
        return replace(option, odds=question.odds(rules, seen, option))
    except TooManyDiceError:
        return option
