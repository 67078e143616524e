"""The log as people and programs read it: each event's sentence, with the arithmetic of its roll."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import UNSET, Struct, UnsetType

from starfray.battle.record import PhaseRecord
from starfray.engine.events import Cue, Event, RollRecord
from starfray.engine.modifiers import Modifiers, total

_MOST_FACES = 12


class Tone(StrEnum):
    """How something went for the reader."""

    GOOD = "good"
    BAD = "bad"
    NEUTRAL = "neutral"


class Term(Struct, frozen=True):
    name: str
    value: int
    rule: str


class LoggedRoll(Struct, frozen=True):
    key: str
    dice: str
    faces: tuple[int, ...]
    modifiers: list[Term]
    total: int
    target: int | None
    against: list[Term]
    """What the target is made of."""
    under: bool
    succeeded: bool | None
    arithmetic: str
    typed: bool = False
    """A person gave the dice, and Starfray didn't roll them."""
    post: str = ""
    """Who rolled."""


class LogLine(Struct, frozen=True):
    round: int
    phase: str
    rule: str
    text: str
    ship: int
    target: int
    cue: Cue | None
    roll: LoggedRoll | UnsetType = UNSET
    follows: int | UnsetType = UNSET
    """At the table: how many lines back the last line of its entry is, or 0 if it starts one."""
    tone: Tone | UnsetType = UNSET
    critical: bool | UnsetType = UNSET
    """Like `tone`, this is of its entry so far."""


def log_line(event: Event, phase: str) -> LogLine:
    roll = _logged(event.roll) if event.roll else UNSET
    return LogLine(event.round, phase, event.rule, event.text(), event.ship, event.target, event.cue, roll)


def log_of(phases: Iterable[PhaseRecord]) -> list[LogLine]:
    """The whole log, as the referee knows it."""
    return [log_line(event, phase.name) for phase in phases for event in phase.events]


def sum_of(modifiers: Modifiers) -> str:
    """`+5 ranged -2 speed`."""
    return " ".join(f"{value:+} {name}" for name, value, _ in modifiers if value)


def _logged(roll: RollRecord) -> LoggedRoll:
    return LoggedRoll(
        roll.key,
        roll.dice,
        roll.faces,
        [Term(*modifier) for modifier in roll.modifiers],
        roll.total,
        total(roll.against) if roll.against else None,
        [Term(*modifier) for modifier in roll.against],
        roll.under,
        roll.succeeded,
        _arithmetic(roll),
        roll.typed,
        roll.post,
    )


def _arithmetic(roll: RollRecord) -> str:
    shown = ", ".join(map(str, roll.faces)) if 0 < len(roll.faces) <= _MOST_FACES else f"sum {roll.natural}"
    shown = f"typed {shown}" if roll.typed else shown
    thrown = bool(roll.natural)  # A setting may give a plain number where dice would go.
    words = [f"{roll.dice} ({shown})" if thrown else roll.dice, sum_of(roll.modifiers)]
    if (thrown and roll.total != roll.natural) or roll.modifiers or len(roll.faces) > 1:
        words.append(f"= {roll.total}")
    if roll.against:
        needed = total(roll.against)
        words.append(f"vs {needed} or under" if roll.under else f"vs {needed}")
        if len(roll.against) > 1:
            words.append(f"({sum_of(roll.against).removeprefix('+')})")
    if roll.rerolls:
        words.append("(changed by the referee)")
    return " ".join(filter(None, words))
