"""What a battle by post keeps beside its record: the players' orders, and what became of them."""

from msgspec import MsgspecError, Struct, json

from starfray.errors import DamagedError, StorageError
from starfray.storage.database import Database

FORMAT = 1


class Choice(Struct, frozen=True):
    """One thing that a player asks for."""

    words: tuple[str, ...]
    shown: str


class Order(Struct, frozen=True):
    """One line of a form."""

    title: str
    text: str
    """As it was written."""
    steps: tuple[tuple[Choice, ...], ...]
    """For each time that the question is put, the wish and then its fallbacks."""
    understood: bool = True
    explained: str = ""
    """What followed a colon, for a choice that goes on to ask for the player's own words."""


class ForumRoll(Struct, frozen=True):
    purpose: str
    """The rule or kind of roll that it is for; empty for any."""
    dice: str
    numbers: tuple[int, ...]


class Reply(Struct):
    """All that one player has sent for one round."""

    sent: bool = False
    orders: dict[str, Order] = {}
    dice: list[ForumRoll] = []
    entered: list[ForumRoll] = []
    """By the referee, so that pasting the thread again doesn't replace them."""
    seen: list[str] = []
    """Lines that have been posted before, which count for nothing when they are quoted."""


class Mark(Struct, frozen=True, order=True, array_like=True):
    """A moment in a record. Whatever is marked later than the present has been undone."""

    chapter: int
    entries: int
    events: int


class Note(Struct, frozen=True, omit_defaults=True):
    """An order or a forum roll has met its question."""

    mark: Mark
    round: int
    seat: str
    key: str = ""
    post: str = ""
    text: str = ""
    """Why the order wasn't followed, if it wasn't."""
    roll: ForumRoll | None = None


class Resolution(Struct):
    """The play that makes one post."""

    since: Mark
    """Where the post before it ended."""
    start: Mark
    end: Mark
    first: int
    last: int
    """The rounds that it was asked to play."""
    halted: bool = False
    """It stopped short, so play at the table may have finished it, beyond `end`."""
    absent: list[str] = []
    """The seats from which orders were due, and none came."""


class Correspondence(Struct, kw_only=True):
    """One value, with nothing in it that depends on this database, so it can travel with its battle."""

    format: int = FORMAT
    at_table: list[str] = []
    """The seats whose players answer at the table."""
    replies: dict[int, dict[str, Reply]] = {}
    """By round and seat."""
    standing: dict[str, dict[str, Order]] = {}
    notes: list[Note] = []
    resolutions: list[Resolution] = []

    def reply(self, round: int, seat: str) -> Reply:
        return self.replies.setdefault(round, {}).setdefault(seat, Reply())


class _Versioned(Struct):
    format: int


def decode(content: bytes, source: str, damaged: type[StorageError] = StorageError) -> Correspondence:
    try:
        if (version := json.decode(content, type=_Versioned).format) > FORMAT:
            raise StorageError(f"{source}: its orders are in format {version}, from a later Starfray.")
        return json.decode(content, type=Correspondence)
    except (MsgspecError, TypeError, UnicodeError) as error:
        raise damaged(f"{source}: its orders are damaged and can't be read: {error}.") from None


class CorrespondenceStore(Database):
    def load(self, battle: int) -> Correspondence | None:
        """None for a battle that isn't played by post."""
        with self._transaction(writing=False) as db:
            rows = db.execute("SELECT content FROM correspondence WHERE battle = ?", (battle,)).fetchall()
        return decode(rows[0][0], f"{self.path}, battle {battle}", DamagedError) if rows else None

    def battles(self) -> set[int]:
        """Those that are played by post."""
        if not self.path.exists():
            return set()
        with self._transaction(writing=False) as db:
            return {battle for (battle,) in db.execute("SELECT battle FROM correspondence")}

    def erase(self, battle: int) -> None:
        with self._transaction(writing=True) as db:
            db.execute("DELETE FROM correspondence WHERE battle = ?", (battle,))

    def save(self, battle: int, correspondence: Correspondence) -> None:
        with self._transaction(writing=True) as db:
            row = (battle, json.encode(correspondence))
            db.execute("INSERT OR REPLACE INTO correspondence VALUES (?, ?)", row)
