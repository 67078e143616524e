"""What happened, as data. Text is made from an event only when someone reads it."""

import re
from enum import StrEnum

from msgspec import Struct

from starfray.engine.modifiers import Modifier
from starfray.engine.state import NOBODY

_NUMBERS = re.compile(r"\[([^\[\]]*)\]")
_FACT = re.compile(r"\{(\w+)\}")


class Cue(StrEnum):
    """What a map may animate for an event, from its `ship` to its `target`."""

    MOVE = "move"
    HIT = "hit"
    MISS = "miss"
    SHIELDS = "shields"
    DAMAGE = "damage"
    EXPLOSION = "explosion"
    JUMP = "jump"
    STORY = "story"
    """Text to read aloud."""
    WHISPER = "whisper"
    """Text for one seat alone."""


class RollRecord(Struct, frozen=True, omit_defaults=True):
    key: str
    dice: str
    faces: tuple[int, ...]
    """Empty when a player typed in only their sum."""
    natural: int
    total: int
    post: str = ""
    modifiers: tuple[Modifier, ...] = ()
    against: tuple[Modifier, ...] = ()
    under: bool = False
    succeeded: bool | None = None
    typed: bool = False
    rerolls: int = 0


class Event(Struct, frozen=True, omit_defaults=True):
    round: int
    rule: str
    line: str
    """A sentence with `{facts}` in it. What stands in [square brackets] gives away a ship's numbers."""
    facts: dict[str, str | int] = {}
    ship: int = NOBODY
    target: int = NOBODY
    cue: Cue | None = None
    roll: RollRecord | None = None
    audience: tuple[str, ...] | None = None
    """The sides that may know of it, besides the referee. None is everyone."""
    to_seat: str = ""
    to_post: str = ""
    """A whisper is for a seat, or for whoever holds a post while it is on the `audience`'s side."""

    def text(self, *, numbers: bool = True) -> str:
        line = _NUMBERS.sub(r"\1" if numbers else "", self.line)
        return _FACT.sub(lambda fact: str(self.facts.get(fact[1], "?")), line)
