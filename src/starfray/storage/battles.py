"""The database of battles. Each save is one transaction, so a crash leaves the last one whole."""

import sqlite3
import zlib
from datetime import UTC, datetime
from typing import Any, TypeVar

from msgspec import MsgspecError, Struct, convert, msgpack
from msgspec.structs import replace

from starfray.battle.record import PhaseRecord, Record
from starfray.engine.state import AnyState
from starfray.errors import DamagedError, InputError, StorageError
from starfray.storage.database import FORMAT, Database

T = TypeVar("T")
_MOST_PHASES = 1_000_000
"""No battle has so many, so a greater number is damage."""


class Listing(Struct, frozen=True):
    id: int
    name: str
    rules: str
    round: int
    result: str | None
    """None while it is still being fought."""
    saved: str


class Slot(Struct):
    """One battle's place in the database, and what it held when it was last read or written."""

    id: int
    revision: int = 0
    finished: list[PhaseRecord] = []


class Remains(Struct, frozen=True):
    """What can be read of one battle."""

    record: Record | None
    """Without its phases."""
    phases: dict[int, PhaseRecord]
    last: int
    """The number of its last stored phase, readable or not."""
    name: str
    round: int
    revision: int


class BattleStore(Database):
    def listing(self, *, deleted: bool = False) -> list[Listing]:
        """Most recently saved first."""
        if not self.path.exists():
            return []
        with self._transaction(writing=False) as db:
            query = "SELECT id, name, rules, round, result, saved FROM battles WHERE deleted = ?"
            return [_listing(row) for row in db.execute(f"{query} ORDER BY saved DESC, id DESC", (deleted,))]

    def add(self, record: Record, state: AnyState) -> Slot:
        with self._transaction(writing=True) as db:
            cursor = db.execute(
                "INSERT INTO battles (name, rules) VALUES (?, ?)", (record.title, record.rules)
            )
            return _write(db, Slot(cursor.lastrowid or 0), record, state)

    def save(self, slot: Slot, record: Record, state: AnyState) -> Slot:
        """Write what has changed since `slot` was handed out, and return the slot for the next save."""
        with self._transaction(writing=True) as db:
            return _write(db, slot, record, state)

    def load(self, id: int, *, deleted: bool = False) -> tuple[Slot, Record]:
        if id not in {each.id for each in self.listing(deleted=deleted)}:
            raise InputError(f"There is no saved battle {id}. `starfray list battles` shows those there are.")
        found = self.remains(id)
        record, numbers = found.record, range(found.last + 1)
        if not (record and numbers and all(number in found.phases for number in numbers)):
            raise DamagedError(f"Battle {id} is damaged: part of what was saved of it can't be read.")
        record.phases = [found.phases[number] for number in numbers]
        return Slot(id, found.revision, record.phases[:-1]), record

    def remains(self, id: int) -> Remains:
        with self._transaction(writing=False) as db:
            found = db.execute(
                "SELECT head, name, round, revision FROM battles WHERE id = ?", (id,)
            ).fetchone()
            rows = db.execute("SELECT number, content FROM chapters WHERE battle = ?", (id,)).fetchall()
        head, name, round, revision = found or (None, "", 0, 0)
        stored = {n: _unpacked(content, PhaseRecord) for n, content in rows if n in range(_MOST_PHASES)}
        phases = {number: phase for number, phase in stored.items() if phase}
        return Remains(_unpacked(head, Record), phases, max(stored, default=-1), str(name), round, revision)

    def traces(self) -> list[int]:
        """The id of every battle of which anything is stored, the deleted included."""
        query = "SELECT id FROM battles UNION SELECT battle FROM chapters UNION SELECT battle FROM links"
        with self._transaction(writing=False) as db:
            return [id for (id,) in db.execute(query) if isinstance(id, int) and id > 0]

    def put(self, id: int, record: Record, state: AnyState) -> None:
        """Write a whole battle in place of whatever is left of it."""
        with self._transaction(writing=True) as db:
            db.execute(
                "INSERT OR IGNORE INTO battles (id, name, rules) VALUES (?, '', ?)", (id, record.rules)
            )
            (revision,) = db.execute("SELECT revision FROM battles WHERE id = ?", (id,)).fetchone()
            _write(db, Slot(id, revision), record, state)

    def erase(self, id: int) -> None:
        """For good, with its links and orders."""
        with self._transaction(writing=True) as db:
            for table in ("chapters", "correspondence", "links"):
                db.execute(f"DELETE FROM {table} WHERE battle = ?", (id,))
            db.execute("DELETE FROM battles WHERE id = ?", (id,))

    def revision(self, id: int) -> int | None:
        with self._transaction(writing=False) as db:
            rows = db.execute("SELECT revision FROM battles WHERE id = ?", (id,)).fetchall()
        return rows[0][0] if rows else None

    def set_deleted(self, id: int, deleted: bool) -> None:
        """A deleted battle is only put out of sight, so there is a way back."""
        with self._transaction(writing=True) as db:
            db.execute("UPDATE battles SET deleted = ? WHERE id = ?", (deleted, id))


def _write(db: sqlite3.Connection, slot: Slot, record: Record, state: AnyState) -> Slot:
    updated = db.execute(
        "UPDATE battles SET name = ?, round = ?, result = ?, saved = ?, head = ?, revision = revision + 1"
        " WHERE id = ? AND revision = ?",
        (
            record.title,
            state.round,
            state.outcome.text if state.outcome else None,
            datetime.now(UTC).isoformat(timespec="milliseconds"),
            _packed(replace(record, phases=[])),
            slot.id,
            slot.revision,
        ),
    )
    if not updated.rowcount:
        raise StorageError(
            "This battle has been played on somewhere else since it was opened. Open it again."
        )
    if db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
        db.execute(f"PRAGMA user_version = {FORMAT}")
    # A finished phase is never changed in place, so the same object needs no second write.
    same = 0
    while same < min(len(slot.finished), len(record.phases)) and slot.finished[same] is record.phases[same]:
        same += 1
    db.execute("DELETE FROM chapters WHERE battle = ? AND number >= ?", (slot.id, same))
    rows = [(slot.id, number, _packed(each)) for number, each in enumerate(record.phases[same:], same)]
    db.executemany("INSERT INTO chapters VALUES (?, ?, ?)", rows)
    return Slot(slot.id, slot.revision + 1, record.phases[:-1])


def _listing(row: tuple[Any, ...]) -> Listing:
    """One garbled row mustn't hide the other battles. Its next save writes it afresh."""
    try:
        listing = convert(dict(zip(Listing.__struct_fields__, row, strict=True)), Listing)
        if datetime.fromisoformat(listing.saved).tzinfo:
            return listing
    except (MsgspecError, ValueError):
        pass
    return Listing(row[0], str(row[1]), str(row[2]), 0, None, datetime.now(UTC).isoformat())


def _unpacked(content: Any, kind: type[T]) -> T | None:
    try:
        return msgpack.decode(zlib.decompress(content), type=kind)
    except (zlib.error, MsgspecError, TypeError):
        return None


def _packed(value: Struct) -> bytes:
    return zlib.compress(msgpack.encode(value), 1)
