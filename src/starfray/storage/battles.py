"""The database of battles. Each save is one transaction, so a crash leaves the last one whole."""

import sqlite3
import zlib
from datetime import UTC, datetime

from msgspec import MsgspecError, Struct, msgpack
from msgspec.structs import replace

from starfray.engine.record import Chapter, Record
from starfray.engine.state import AnyState
from starfray.errors import InputError, StorageError
from starfray.storage.database import Database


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
    finished: list[Chapter] = []


class BattleStore(Database):
    def listing(self, *, deleted: bool = False) -> list[Listing]:
        """Most recently saved first."""
        if not self.path.exists():
            return []
        with self._transaction(writing=False) as db:
            query = "SELECT id, name, rules, round, result, saved FROM battles WHERE deleted = ?"
            return [Listing(*row) for row in db.execute(f"{query} ORDER BY saved DESC, id DESC", (deleted,))]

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

    def load(self, id: int) -> tuple[Slot, Record]:
        if id not in {each.id for each in self.listing()}:
            raise InputError(f"There is no saved battle {id}. `starfray list battles` shows those there are.")
        with self._transaction(writing=False) as db:
            revision, head = db.execute("SELECT revision, head FROM battles WHERE id = ?", (id,)).fetchone()
            rows = db.execute(
                "SELECT content FROM chapters WHERE battle = ? ORDER BY number", (id,)
            ).fetchall()
        try:
            record = msgpack.decode(zlib.decompress(head), type=Record)
            record.chapters = [msgpack.decode(zlib.decompress(content), type=Chapter) for (content,) in rows]
        except (zlib.error, MsgspecError) as error:
            raise StorageError(f"{self.path}: battle {id} is damaged and can't be opened: {error}.") from None
        return Slot(id, revision, record.chapters[:-1]), record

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
            _packed(replace(record, chapters=[])),
            slot.id,
            slot.revision,
        ),
    )
    if not updated.rowcount:
        raise StorageError(
            "This battle has been played on somewhere else since it was opened. Open it again."
        )
    # A finished chapter is never changed in place, so the same object needs no second write.
    same = 0
    while (
        same < min(len(slot.finished), len(record.chapters)) and slot.finished[same] is record.chapters[same]
    ):
        same += 1
    db.execute("DELETE FROM chapters WHERE battle = ? AND number >= ?", (slot.id, same))
    rows = [(slot.id, number, _packed(each)) for number, each in enumerate(record.chapters[same:], same)]
    db.executemany("INSERT INTO chapters VALUES (?, ?, ?)", rows)
    return Slot(slot.id, slot.revision + 1, record.chapters[:-1])


def _packed(value: Struct) -> bytes:
    return zlib.compress(msgpack.encode(value), 1)
