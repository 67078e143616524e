"""The secrets in links. Each opens one seat of one battle, until it is revoked."""

import secrets
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from starfray.storage.database import Database

EVERY_BATTLE = 0
"""In place of a battle's id, which is never 0."""


class Link(Struct, frozen=True):
    secret: str
    battle: int
    seat: str


class LinkStore(Database):
    def all(self) -> list[Link]:
        with self._transaction(writing=False) as db:
            return [Link(*row) for row in db.execute("SELECT secret, battle, seat FROM links")]

    def issue(self, battle: int, seat: str) -> Link:
        """A new link for the seat, in place of any that it had."""
        link = Link(secrets.token_urlsafe(16), battle, seat)
        with self._transaction(writing=True) as db:
            db.execute("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", (link.secret, battle, seat))
        return link

    def revoke(self, battle: int, seat: str) -> None:
        with self._transaction(writing=True) as db:
            db.execute("DELETE FROM links WHERE battle = ? AND seat = ?", (battle, seat))

    def put_back(self, links: Iterable[Link]) -> None:
        """Each link whose seat has none."""
        with self._transaction(writing=True) as db:
            db.executemany("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", map(astuple, links))
