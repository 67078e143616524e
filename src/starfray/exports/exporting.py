"""The files that a battle can become."""

from pathlib import Path

from msgspec import Struct, json

from starfray.battle.battle import Battle
from starfray.battle.knowledge import sole_side
from starfray.battle.seats import Seat
from starfray.campaigns.changes import take_in_campaign
from starfray.errors import InputError
from starfray.exports import battle_file, pages
from starfray.exports.kinds import Export
from starfray.files.safe_csv import csv_text
from starfray.files.scenarios import side_named
from starfray.hosting.host import Host
from starfray.hosting.renumbering import renumbered
from starfray.hosting.views import view_of
from starfray.render import posts
from starfray.render.logs import LogLine
from starfray.render.map_picture import map_png, map_svg
from starfray.storage.battles import BattleStore
from starfray.storage.correspondence import Correspondence, CorrespondenceStore
from starfray.storage.disk import file_stem
from starfray.storage.user_files import UserFiles

_OPENING = 100
"""A campaign's first brace comes within so many bytes."""


class Opened(Struct, frozen=True):
    name: str
    battle: int | None = None
    """Its number, if it was a battle and not a campaign."""


class Exporter:
    """Exports a battle as it stood when this was made, so play may go on while another thread writes it."""

    def __init__(self, host: Host, folder: Path) -> None:
        self._battle = host.battle.copy()
        self._orders = CorrespondenceStore(folder).load(host.id) if host.id else None

    def file_name(self, what: Export) -> str:
        return file_stem(self._battle.record.title) + what.ending

    def content(self, what: Export, *, secrets: bool, side: str | None) -> bytes:
        return export(self._battle, what, secrets=secrets, side=side, orders=self._orders)


def has_rival_players(host: Host) -> bool:
    """Then an export holds only what all sides know, unless it is made for one of them."""
    return sole_side(host.battle.state, host.battle.record.seating) is None


def export(
    battle: Battle,
    what: Export,
    *,
    secrets: bool = False,
    side: str | None = None,
    orders: Correspondence | None = None,
) -> bytes:
    """As all the players know it, as one `side` does, or with `secrets` as the referee does.

    A whole battle holds everything.
    """
    side = side_named(battle.state, side) if side else sole_side(battle.state, battle.record.seating)
    seat = Seat(id="", referee=secrets, sides=(side,) if side else ())
    match what:
        case Export.BATTLE:
            return battle_file.battle_bytes(battle.record, orders)
        case Export.REPLAY:
            return pages.replay(battle, seat).encode()
        case Export.SHEETS:
            return pages.ship_sheets(battle, seat).encode()
        case Export.CARDS:
            return pages.station_cards(battle, seat).encode()
        case Export.SVG:
            return map_svg(view_of(battle, seat, 0)).encode()
        case Export.PNG:
            return map_png(view_of(battle, seat, 0))
    return _log(battle.record.title, renumbered(battle, view_of(battle, seat, None)).log, what)


def take_in(folder: Path, content: bytes, source: str) -> Opened:
    """Add a battle or a campaign from another machine to a data folder."""
    if not battle_file.is_battle_file(content):
        if b"{" not in content[:_OPENING]:
            raise InputError(f"{source}: this is neither a battle (.starfray) nor a campaign (.json).")
        return Opened(take_in_campaign(UserFiles(folder), content, source).name)
    store = BattleStore(folder)
    id = battle_file.take_in(store, content, source)
    return Opened(next(each.name for each in store.listing() if each.id == id), id)


def _log(title: str, lines: list[LogLine], what: Export) -> bytes:
    if what is Export.JSON:
        return json.format(json.encode(lines))
    if what is Export.CSV:
        rows = ((e.round, e.phase, e.rule, e.text, e.roll.arithmetic if e.roll else "") for e in lines)
        return csv_text([("round", "phase", "rule", "what happened", "roll"), *rows]).encode("utf-8-sig")
    return f"{posts.story(posts.MARKUPS[what], title, lines)}\n".encode()
