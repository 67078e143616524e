"""The shots that one ship could take at another, in turn or out of it: the heart of play without a map."""

from msgspec import Struct
from msgspec.structs import replace

from starfray.engine.battle import Battle
from starfray.engine.edits import CallFor, calls
from starfray.engine.forms import Form, form_of
from starfray.engine.questions import AnswerT, AnyQuestion, Option, Question
from starfray.engine.reference import RollKind
from starfray.engine.rounds import rounds_of
from starfray.engine.seats import Seat, Seating
from starfray.engine.snapshots import copy_of
from starfray.engine.state import NOBODY, AnyState, Step
from starfray.engine.table import Table
from starfray.errors import IllegalError
from starfray.hosting import commands as c


class Shot(Struct, frozen=True):
    who: str
    option: Option
    command: c.Answer | c.CallAndAnswer
    """Takes the shot."""


def aims(battle: Battle, form: Form) -> bool:
    """Whether a question is the choice of an attack."""
    attacks = battle.rules.reference[form.rule].dice is RollKind.ATTACK
    return form.kind in ("pick", "several") and attacks and any(o.target != NOBODY for o in form.options)


def shots(battle: Battle, ship: int, target: int) -> list[Shot]:
    """If the ship is being asked for its attack, the answers to that. Otherwise its attacks out of turn."""
    state = battle.state
    asked = {ticket: form_of(each, state) for ticket, each in battle.questions.items() if each.ship == ship}
    if in_turn := {ticket: form for ticket, form in asked.items() if aims(battle, form)}:
        return [
            Shot(form.who, option, c.Answer(ticket, value))
            for ticket, form in in_turn.items()
            for option, value in _aimed_at(form, target)
        ]
    offered = calls(battle.rules, state, state.ships[ship])
    forms = {call.id: _first_question(battle, call.step) for call in offered}
    return [
        Shot(form.who, option, c.CallAndAnswer(ship, call, value, len(battle.record.undo)))
        for call, form in forms.items()
        if form and aims(battle, form)
        for option, value in _aimed_at(form, target)
    ]


def call_and_answer(battle: Battle, referee: Seat, command: c.CallAndAnswer) -> None:
    """Both as one command, so that one undo takes both back. If it fails, it may be half done."""
    record, seating = battle.record, battle.record.seating
    # The computer must not answer before the referee does.
    record.seating = Seating([replace(referee, sides=tuple(battle.state.sides), captain=None)])
    try:
        battle.pause(False)
        battle.edit(CallFor(command.ship, command.call), referee.id)
        if not record.begun:
            battle.advance(1)
    finally:
        record.seating = seating
    if not (battle.questions and battle.step and battle.step.called == record.calls):
        raise IllegalError("That can't be done just now. Finish the action that is under way first.")
    battle.answer(next(iter(battle.questions)), command.value, referee.id)
    record.undo[-2:] = [replace(record.undo[-2], summary=record.undo[-1].summary)]


def _aimed_at(form: Form, target: int) -> list[tuple[Option, str | list[str]]]:
    options = [option for option in form.options if option.target == target]
    return [(option, option.id if form.kind == "pick" else [option.id]) for option in options]


class _Interruption(Exception):
    def __init__(self, question: AnyQuestion) -> None:
        self.question = question


class _Rehearsal(Table[AnyState]):
    def ask(self, question: Question[AnyState, AnswerT]) -> AnswerT:
        raise _Interruption(question)


def _first_question(battle: Battle, step: Step) -> Form | None:
    """What a step would ask first, found by running it on a copy with dice that aren't the battle's."""
    table = _Rehearsal(copy_of(battle.state), 0, {})
    try:
        rounds_of(battle.rules).run_step(table, replace(step, called=battle.record.calls + 1))
    except _Interruption as asked:
        return form_of(asked.question, table.state)
    return None
