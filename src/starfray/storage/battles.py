"""The database of battles. Each save is one transaction, so a crash leaves the last one whole."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from msgspec import MsgspecError, Struct, msgpack
from msgspec.structs import replace

from starfray.engine.record import Chapter, Record
from starfray.engine.state import AnyState
from starfray.errors import InputError, StorageError

FORMAT = 1
"""The version of the tables and of everything encoded in them, kept as SQLite's `user_version`."""

FILE_NAME = "battles.sqlite"
_LOCK_WAIT_SECONDS = 2.0
_TABLES = (
    """CREATE TABLE battles (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,
        round INTEGER NOT NULL DEFAULT 0,
        result TEXT,
        saved TEXT NOT NULL DEFAULT '',
        revision INTEGER NOT NULL DEFAULT 0,
        deleted INTEGER NOT NULL DEFAULT 0,
        head BLOB NOT NULL DEFAULT x''
    )""",
    """CREATE TABLE chapters (
        battle INTEGER NOT NULL REFERENCES battles,
        number INTEGER NOT NULL,
        content BLOB NOT NULL,
        PRIMARY KEY (battle, number)
    )""",
)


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


class BattleStore:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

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

    def set_deleted(self, id: int, deleted: bool) -> None:
        """A deleted battle is only put out of sight, so there is a way back."""
        with self._transaction(writing=True) as db:
            db.execute("UPDATE battles SET deleted = ? WHERE id = ?", (deleted, id))

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, _LOCK_WAIT_SECONDS, isolation_level=None)) as db:
                self._prepare(db)
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield db
                db.execute("COMMIT")
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            doing = "save to" if writing else "read"
            raise StorageError(
                f"Can't {doing} {self.path}: {cause}. What was saved before is untouched."
            ) from None

    def _prepare(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StorageError(
                f"{self.path} is in format {version}, from a later Starfray. Upgrade to open it."
            )
        if version == 0:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("BEGIN IMMEDIATE")
            # Another process may have made the tables while this one waited for the lock.
            if db.execute("PRAGMA user_version").fetchone() == (0,):
                for table in _TABLES:
                    db.execute(table)
                db.execute(f"PRAGMA user_version = {FORMAT}")
            db.execute("COMMIT")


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
