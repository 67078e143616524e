"""A battle as it is stored: a checkpoint for each phase, and a journal of every input since."""

from msgspec import Struct
from msgspec.structs import replace

from starfray.battle.edits import CallFor, Change
from starfray.battle.seats import Seating
from starfray.engine.events import Event
from starfray.engine.questions import Value


class _Entry(Struct, frozen=True, tag_field="entry", omit_defaults=True):
    """A journal only grows. Of two entries with one key, the later counts."""


class Answered(_Entry, frozen=True, tag="answer"):
    key: str
    value: Value
    seat: str | None = None
    """None for the computer."""
    summary: str = ""


class Thrown(_Entry, frozen=True, tag="dice"):
    key: str
    """The roll's key, its expression and its reroll count."""
    numbers: tuple[int, ...]
    seat: str | None = None
    """Who typed them in, if anyone did."""
    summary: str = ""


class Withdrawn(_Entry, frozen=True, tag="withdrawn"):
    key: str
    thrown: Thrown | None = None
    """The dice that were typed. They stand unless others are typed, so taking them back is no reroll."""


class Amended(_Entry, frozen=True, tag="amended"):
    key: str
    reroll: bool = False
    modifier: int = 0


class Edited(_Entry, frozen=True, tag="edit"):
    """Edits apply in the order in which they were made. One whose place is gone goes with the next."""

    number: int
    """What `Step.called` becomes, if it calls for a step."""
    change: Change
    after: str
    """The step at whose end it applies; empty for the start of the phase."""
    waiting: str | None = None
    """The input at which it applies instead, if that step still asks for it."""


Entry = Answered | Thrown | Withdrawn | Amended | Edited


class Chapter(Struct):
    """One phase."""

    round: int
    phase: str
    checkpoint: bytes
    journal: list[Entry] = []
    events: list[Event] = []

    def copy(self) -> "Chapter":
        return replace(self, journal=list(self.journal), events=list(self.events))


class Held(Struct, frozen=True):
    """The journal of a phase that an amended roll has put back into the future."""

    round: int
    phase: str
    journal: tuple[Entry, ...]


class Bookmark(Struct, frozen=True):
    """A moment to return to."""

    chapter: int
    entries: int
    steps: int
    begun: bool
    held: tuple[Held, ...]
    tail: tuple[Chapter, ...] = ()
    """The chapters from `chapter` on, if they were to be rewritten. Otherwise cutting back is enough."""


class Undoable(Struct, frozen=True):
    seat: str
    summary: str
    before: Bookmark
    retractable: bool = False
    """Its player may take it back, for as long as `retraction` allows."""


class Redoable(Struct, frozen=True):
    command: Undoable
    after: Bookmark


class Ticket(Struct, frozen=True):
    token: str
    content: bytes
    """A digest of the question as it was shown."""


class Record(Struct, kw_only=True):
    rules: str
    title: str
    seed: int
    seating: Seating
    chapters: list[Chapter] = []
    steps: int = 0
    """How many steps of the last chapter are finished."""
    begun: bool = False
    """The next step has started, and waits for an input."""
    held: tuple[Held, ...] = ()
    paused: bool = False
    paused_by: str | None = None
    """The seat that asked for the pause. None after going back, when anyone's answer ends it."""
    undo: list[Undoable] = []
    redo: list[Redoable] = []
    tickets: dict[str, Ticket] = {}

    @property
    def calls(self) -> int:
        """The number of this phase's last call. Undo takes it back, so a repeat gets the same dice."""
        edits = (entry for entry in self.chapters[-1].journal if isinstance(entry, Edited))
        return max((edit.number for edit in edits if isinstance(edit.change, CallFor)), default=0)

    def copy(self) -> "Record":
        """A copy that shares only what is never changed in place: finished chapters and entries."""
        return replace(
            self,
            seating=Seating(list(self.seating.seats), dict(self.seating.captains)),
            chapters=[*self.chapters[:-1], self.chapters[-1].copy()],
            undo=list(self.undo),
            redo=list(self.redo),
        )

    def bookmark(self, rewriting_from: int | None = None) -> Bookmark:
        last = len(self.chapters) - 1
        entries = len(self.chapters[last].journal)
        if rewriting_from is None:
            return Bookmark(last, entries, self.steps, self.begun, self.held)
        tail = (*self.chapters[rewriting_from:last], self.chapters[last].copy())
        return Bookmark(rewriting_from, entries, self.steps, self.begun, self.held, tail)

    def return_to(self, mark: Bookmark) -> None:
        *finished, current = mark.tail or (self.chapters[mark.chapter],)
        current = replace(current, journal=current.journal[: mark.entries], events=list(current.events))
        self.chapters[mark.chapter :] = [*finished, current]
        self.steps, self.begun, self.held = mark.steps, mark.begun, mark.held

    def entries_since(self, mark: Bookmark) -> list[Entry]:
        return [entry for chapter in self.chapters[mark.chapter :] for entry in chapter.journal][
            mark.entries :
        ]
