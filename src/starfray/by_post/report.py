"""What the referee is shown of a round: the marked thread, and each player's orders."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from msgspec import Struct

from starfray.battle.battle import Battle
from starfray.by_post.forum_dice import in_words
from starfray.by_post.players import players_of
from starfray.by_post.replies import Reply, in_form_words, reply_of
from starfray.by_post.resolving import unspent
from starfray.hosting.seating import describe
from starfray.orders.reading import meaning
from starfray.storage.correspondence import Correspondence, Line, LineKind, Order


class Presence(StrEnum):
    SENT = "orders in"
    UNSETTLED = "to settle"
    REPLIED = "replied, with no order"
    MISSING = "missing"
    AT_TABLE = "at the table"
    IDLE = "nothing to decide"


class OrderLine(Struct, frozen=True):
    title: str
    reading: str
    understood: bool


class PlayerReport(Struct, frozen=True):
    seat: str
    name: str
    holds: str
    state: Presence
    orders: list[OrderLine]
    standing: list[OrderLine]
    dice: str


class MarkedLine(Struct, frozen=True):
    line: int
    text: str
    kind: LineKind
    player: str
    reading: str
    """Its orders and dice as a form would say them, or those proposed. Empty for none."""
    proposal: str | None
    """The same, while it is unsettled. None proposes that it is story."""
    why: str
    settled: bool
    shared: bool

    @property
    def proposed(self) -> str:
        return f"for {self.player}, {self.reading}" if self.reading else "story, with no order or dice"


class Report(Struct, frozen=True):
    round: int
    players: list[PlayerReport]
    missing: list[str]
    lines: list[MarkedLine]
    unsettled: list[MarkedLine]
    problems: list[MarkedLine]
    """The same as `unsettled`."""
    story: list[MarkedLine]
    """The players' own lines that were taken as no order."""
    remarks: list[MarkedLine]
    """Orders and dice that count, but are worth a look."""
    earlier_forms: int
    """Replies to earlier rounds, which were passed over."""


def report_of(battle: Battle, letters: Correspondence, asked: Collection[str]) -> Report:
    """`asked` is the seats that have something to decide."""
    round, players, replaced = battle.state.round, [], dict[int, str]()
    for seat in players_of(battle):
        reply = reply_of(letters, round, seat.id)
        replaced |= reply.replaced
        state = Presence.AT_TABLE if seat.id in letters.at_table else _presence(reply, seat.id in asked)
        orders, dice = (
            (_lines(reply.orders), _lines(reply.standing)),
            in_words(unspent(letters, round, seat.id)),
        )
        players.append(PlayerReport(seat.id, seat.name, describe(battle, seat), state, *orders, dice))
    names = {player.seat: player.name for player in players}
    lines = [_marked(line, names, replaced) for line in letters.threads.get(round, [])]
    unsettled = [line for line in lines if line.kind is LineKind.UNSETTLED]
    return Report(
        round,
        players,
        [player.name for player in players if player.state is Presence.MISSING],
        lines,
        unsettled,
        unsettled,
        [line for line in lines if line.kind is LineKind.STORY and line.player],
        [line for line in lines if line.why and line.kind in (LineKind.ORDER, LineKind.DICE)],
        sum(bool(line.why) and line.kind is LineKind.QUOTE for line in lines),
    )


def _presence(reply: Reply, asked: bool) -> Presence:
    if any(line.kind is LineKind.UNSETTLED for line in reply.lines):
        return Presence.UNSETTLED
    if any(line.kind is LineKind.ORDER for line in reply.lines):
        return Presence.SENT
    return Presence.IDLE if not asked else Presence.REPLIED if reply.lines else Presence.MISSING


def _lines(orders: Mapping[str, Order]) -> list[OrderLine]:
    return [OrderLine(order.title, meaning(order), order.understood) for order in orders.values()]


def _marked(line: Line, names: Mapping[str, str], replaced: Mapping[int, str]) -> MarkedLine:
    why = (
        f"{line.why} This replaces: {replaced[line.number]}.".strip() if line.number in replaced else line.why
    )
    player = names.get(line.reading.seat or line.writer, "")
    reading = in_form_words(line.reading)
    proposal = reading if reading and line.kind is LineKind.UNSETTLED else None
    return MarkedLine(
        line.number, line.text, line.kind, player, reading, proposal, why, line.settled, line.shared
    )
