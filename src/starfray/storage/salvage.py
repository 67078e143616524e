"""Getting what can still be read out of a damaged database, and putting a sound one in its place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

from starfray.errors import StorageError
from starfray.storage.database import Database, check_version

_ENDS = ("", "-wal")
_HEADER_BYTES = 100
_TABLE_LEAF = 13
_MOST_LOST_IN_A_ROW = 20_000


class Salvage:
    """Reads only a copy of the database, which it makes in the empty folder `scratch`."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self._path, self._copy = path, scratch / "damaged.sqlite"
        self._found = _contents(path)

    def copy_into(self, fresh: Database) -> bool:
        """Copy every row that can be read to a new database. Returns whether the file was sound."""
        fresh.create()
        with closing(sqlite3.connect(fresh.path)) as new:
            tables = _tables(new)
            (page_bytes,) = new.execute("PRAGMA page_size").fetchone()
        first_page, content = fresh.path.read_bytes()[:page_bytes], self._found[0]
        # Every such database starts alike, so a new one's header, or its whole list of tables, can stand in.
        for start in (b"", first_page[:_HEADER_BYTES], first_page):
            patched = start + content[len(start) :]
            # SQLite refuses a file that is shorter than its header says, unless that says 0 pages.
            patched = patched[:28] + bytes(4) + patched[32:] + bytes(-len(content) % page_bytes)
            for end, data in zip(_ENDS, (patched, self._found[1]), strict=True):
                Path(f"{self._copy}{end}").write_bytes(data)
            with closing(sqlite3.connect(self._copy)) as old, closing(sqlite3.connect(fresh.path)) as new:
                old.text_factory = lambda text: text.decode(errors="replace")
                if not set(tables) <= set(_tables(old)):
                    continue
                check_version(self._path, old.execute("PRAGMA user_version").fetchone()[0])
                sound = not start and not len(content) % page_bytes and _is_sound(old)
                with new:
                    for table in tables:
                        _insert(new, table, _rows(old, table))
                    if not sound:
                        _insert(new, "chapters", self._stray_phases(_leaves(patched, page_bytes)))
                return sound
        return False

    def _stray_phases(self, pages: list[int]) -> Iterator[list[Any]]:
        """A bad page hides the good ones that it leads to. So each is read as if it were the table."""
        for page in pages:
            with closing(sqlite3.connect(self._copy, isolation_level=None)) as db, suppress(sqlite3.Error):
                db.executescript(
                    "PRAGMA synchronous = OFF; PRAGMA writable_schema = ON;"
                    f"UPDATE sqlite_master SET rootpage = {page} WHERE name = 'chapters';"
                    "PRAGMA writable_schema = RESET"
                )
                rows = db.execute("SELECT * FROM chapters").fetchall()
                yield from (list(row) for row in rows if tuple(map(type, row)) == (int, int, bytes))

    def replace_with(self, fresh: Database) -> Path:
        """Returns where the damaged file is kept."""
        if _contents(self._path) != self._found:
            raise StorageError(f"{self._path} was saved to meanwhile. Close Starfray, and try again.")
        names = (f"damaged-{date.today()}-{number}.sqlite" for number in count(1))
        kept = next(path for path in map(self._path.with_name, names) if not path.exists())
        for end, content in zip(_ENDS, self._found, strict=True):
            if content:
                shutil.copy(f"{self._path}{end}", f"{kept}{end}")
        with closing(sqlite3.connect(fresh.path)) as new, closing(sqlite3.connect(self._path)) as live:
            if _tables(live):
                # Through SQLite, so that a table that is open meanwhile sees the change.
                live.execute("BEGIN IMMEDIATE")
                live.rollback()
                new.backup(live)
                return kept
        for end in ("-wal", "-shm"):
            Path(f"{self._path}{end}").unlink(missing_ok=True)
        fresh.path.replace(self._path)
        return kept


def _contents(path: Path) -> list[bytes]:
    """Of the file and of its log, which holds the latest saves."""
    return [each.read_bytes() if each.exists() else b"" for each in (Path(f"{path}{end}") for end in _ENDS)]


def _tables(db: sqlite3.Connection) -> list[str]:
    try:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    except (sqlite3.Error, UnicodeError):
        return []
    return [name for (name,) in names if name != "sqlite_sequence"]


def _leaves(content: bytes, page_bytes: int) -> list[int]:
    """The numbers of the pages that hold rows. Those on SQLite's free list hold only what was deleted."""
    free, trunk = set(), int.from_bytes(content[32:36])
    while trunk and trunk not in free:
        page = content[(trunk - 1) * page_bytes : trunk * page_bytes]
        words = [int.from_bytes(page[at : at + 4]) for at in range(0, page_bytes, 4)]
        free |= {trunk, *words[2 : 2 + words[1]]}
        trunk = words[0]
    kinds = enumerate(content[::page_bytes], start=1)
    return [number for number, kind in kinds if kind == _TABLE_LEAF and number not in free]


def _insert(db: sqlite3.Connection, table: str, rows: Iterator[list[Any]]) -> None:
    for row in rows:
        # A row may be garbled, or there already.
        with suppress(sqlite3.Error):
            db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _is_sound(db: sqlite3.Connection) -> bool:
    try:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.Error:
        return False


def _rows(db: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    """Each row is sought afresh, so that a bad page costs only the rows on it."""
    wanted = failures = 0
    while failures < _MOST_LOST_IN_A_ROW:
        try:
            found = db.execute(f"SELECT rowid, * FROM {table} WHERE rowid >= ? LIMIT 1", (wanted,)).fetchall()
        except (sqlite3.Error, OverflowError):
            wanted, failures = wanted + 1, failures + 1
            continue
        if not found:
            return
        id, *row = found[0]
        wanted, failures = max(id, wanted) + 1, 0
        yield row
