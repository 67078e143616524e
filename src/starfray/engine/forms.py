"""A question as it is shown: everything that a front end needs in order to put it."""

from msgspec import Struct

from starfray.dice import parse
from starfray.engine.knowledge import known_option
from starfray.engine.questions import Amount, AnyQuestion, Option, PickSeveral, Plot, Route, Value
from starfray.engine.state import NOBODY, AnyState
from starfray.engine.typed_dice import EnterDice


class Form(Struct, kw_only=True):
    ticket: str = ""
    kind: str
    """`pick`, `several`, `plot`, `amount`, `say` or `dice`."""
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


def form_of(question: AnyQuestion, seen: AnyState) -> Form:
    """`seen` is the state as the reader knows it."""
    who = "Referee"
    if question.ship != NOBODY:
        ship = seen.ships[question.ship]
        who = ship.name if question.crew == NOBODY else ship.crew[question.crew].name
    form = Form(
        kind=question.kind,
        rule=str(question.rule),
        post=question.post,
        ship=question.ship,
        who=who,
        prompt=question.prompt(seen),
        options=[known_option(seen, option) for option in question.options(seen)],
        suggested=question.suggest(seen),
    )
    match question:
        case Amount():
            form.least, form.most = question.bounds(seen)
        case PickSeveral():
            form.most = question.most(seen)
        case Plot():
            form.routes = question.routes(seen)
        case EnterDice():
            form.dice, form.sides = question.dice, parse(question.dice).sides
    return form
