"""How long a player may take back their own last input.

A choice stands once anything follows it, so that nobody chooses after seeing dice. Typed dice are no choice,
so they can be corrected whatever the computer has done since, until another person acts.
"""

from msgspec.structs import replace

from starfray.battle.record import Record, Thrown, Withdrawn
from starfray.engine.rounds import AFTERMATH
from starfray.engine.state import AnyState


def can_retract(record: Record, state: AnyState, seat: str) -> bool:
    last = record.undo[-1] if record.undo else None
    if not (last and last.seat == seat and last.retractable):
        return False
    phase = record.phases[last.before.phase]
    if state.outcome and phase.name != AFTERMATH:
        return False
    since = record.entries_since(last.before)
    if not (since and isinstance(since[0], Thrown)):
        return len(since) == 1
    # Dice taken back since must stay on record, which they can only in their own phase.
    withdrawn = [each for each in since if isinstance(each, Withdrawn) and each.thrown]
    return all(each in phase.journal and each.thrown and each.thrown.seat == seat for each in withdrawn)


def retract(record: Record) -> None:
    """Cut the record back to before its last command, but for a note of any typed dice."""
    before = record.undo.pop().before
    first, *later = record.entries_since(before)
    record.return_to(before)
    record.redo.clear()
    if isinstance(first, Thrown):
        notes = [each for each in later if isinstance(each, Withdrawn) and each.thrown]
        record.phases[-1].journal += [*notes, Withdrawn(first.key, first)]


def let_stand(record: Record, seat: str) -> None:
    """Once the computer plays for a seat, going back would let its player choose after seeing the dice."""
    record.undo = [replace(each, retractable=False) if each.seat == seat else each for each in record.undo]
